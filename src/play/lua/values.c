// Lua values to text: the options that scripts pass, and the results that they give.
#include "play/lua/runner.h"

#include "core/pattern.h"
#include "core/unicode.h"

#include <math.h>

enum { MOST_FIELDS = 64, MOST_ITEMS = 1000 };

static Str string_at(lua_State *lua, int index) {
    Str text = {0};
    text.p = lua_tolstring(lua, index, &text.len);
    if (text.len > SCRIPT_TEXT || utf8_invalid_at(text) != NOT_FOUND || str_find_char(text, '\0') != NOT_FOUND) {
        luaL_error(lua, "a text must be UTF-8 of at most %d bytes", SCRIPT_TEXT);
    }
    return text;
}

void options_check(lua_State *lua, int index, const char *keys) {
    const Strs known = split_words(&runner_of(lua)->scratch, str_of(keys));
    if (!lua_istable(lua, index)) {
        luaL_error(lua, "expected a table of options, such as { %s = ... }",
                   str_c(&runner_of(lua)->scratch, known.at[0]));
    }
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        const Str key = lua_type(lua, -2) == LUA_TSTRING ? string_at(lua, -2) : S("");
        if (!strs_have(&known, key)) {
            luaL_error(lua, "there is no option '%s'; the options are: %s", key.p, keys);
        }
    }
}

// Metamethods are passed by, so that no script runs while the scratch arena is in use.
static int push_option(lua_State *lua, int index, const char *key, int type) {
    lua_pushstring(lua, key);
    const int found = lua_rawget(lua, index);
    if (found != LUA_TNIL && found != type) {
        luaL_error(lua, "'%s' must be a %s, not a %s", key, lua_typename(lua, type), lua_typename(lua, found));
    }
    return found;
}

Str option_text(lua_State *lua, int index, const char *key) {
    return push_option(lua, index, key, LUA_TSTRING) != LUA_TNIL ? string_at(lua, -1) : (Str){0};
}

Str option_name(lua_State *lua, int index, const char *key) {
    PATTERN(WORD, "[A-Za-z][\\w-]*");
    const Str name = option_text(lua, index, key);
    if (!pattern_is(&WORD, name, NULL)) {
        luaL_error(lua, "'%s' must be a word of letters, digits, - and _", key);
    }
    return name;
}

bool option_flag(lua_State *lua, int index, const char *key) {
    push_option(lua, index, key, LUA_TBOOLEAN);
    const bool flag = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return flag;
}

double option_number(lua_State *lua, int index, const char *key, double absent) {
    const double number = push_option(lua, index, key, LUA_TNUMBER) == LUA_TNIL ? absent : lua_tonumber(lua, -1);
    lua_pop(lua, 1);
    return number;
}

Strs option_list(lua_State *lua, int index, const char *key) {
    Runner *runner = runner_of(lua);
    Strs list = {0};
    const bool given = push_option(lua, index, key, LUA_TTABLE) != LUA_TNIL;
    for (lua_Integer i = 1; given && i <= (lua_Integer)lua_rawlen(lua, -1); i++) {
        if (lua_rawgeti(lua, -1, i) != LUA_TSTRING || i > MOST_ITEMS) {
            luaL_error(lua, "'%s' must be a list of at most %d strings", key, MOST_ITEMS);
        }
        PUSH(runner->arena, &list, runner_keep(runner, string_at(lua, -1)));
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    return list;
}

void number_push(lua_State *lua, double number) {
    lua_Integer whole = 0;
    if (floor(number) == number && lua_numbertointeger(number, &whole)) {
        lua_pushinteger(lua, whole);
    } else {
        lua_pushnumber(lua, number);
    }
}

static void add_quoted(Buf *out, Str text) {
    buf_char(out, '"');
    for (size_t i = 0; i < text.len; i++) {
        if ((unsigned char)text.p[i] < ' ' || is_one_of(text.p[i], "\"\\")) {
            buf_format(out, "\\u%04x", (unsigned)text.p[i]);
        } else {
            buf_char(out, text.p[i]);
        }
    }
    buf_char(out, '"');
}

static void add_scalar(lua_State *lua, int index, bool json, Buf *out) {
    const int type = lua_type(lua, index);
    int whole = 0;
    if (type == LUA_TSTRING) {
        (json ? add_quoted : buf_add)(out, string_at(lua, index));
    } else if (type == LUA_TBOOLEAN) {
        buf_add(out, lua_toboolean(lua, index) ? S("true") : S("false"));
    } else if (type == LUA_TNUMBER && isfinite(lua_tonumber(lua, index))) {
        const lua_Integer integer = lua_tointegerx(lua, index, &whole);
        whole ? buf_format(out, "%lld", integer) : buf_format(out, "%.14g", lua_tonumber(lua, index));
    } else {
        luaL_error(lua, "expected a string, a finite number, a boolean or a list of those, not a %s",
                   lua_typename(lua, type));
    }
}

static Str value_as(lua_State *lua, int index, bool json) {
    Buf out = {.arena = &runner_of(lua)->scratch};
    index = lua_absindex(lua, index);
    if (!lua_istable(lua, index)) {
        add_scalar(lua, index, json, &out);
        return buf_str(&out);
    }
    lua_Integer count = 0;
    buf_repeat(&out, '[', json);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 2)) {
        if (lua_rawgeti(lua, index, ++count) == LUA_TNIL || out.len > SCRIPT_TEXT) {
            luaL_error(lua, "a table here must be a list, of at most %d bytes", SCRIPT_TEXT);
        }
        buf_repeat(&out, ',', count > 1);
        add_scalar(lua, -1, json, &out);
    }
    buf_repeat(&out, ']', json);
    return buf_str(&out);
}

Str value_text(lua_State *lua, int index) { return value_as(lua, index, false); }

void value_write(lua_State *lua, int index, WireTag tag, Str name, Buf *wire) {
    const Str text = value_text(lua, index);
    const Str json = lua_type(lua, index) == LUA_TNUMBER ? text : value_as(lua, index, true);
    WIRE(wire, tag, name, text, json);
}

typedef struct ResultName {
    size_t rank;
    Str name;
} ResultName;

static int by_declared_order(const void *a, const void *b) {
    const ResultName *left = a;
    const ResultName *right = b;
    const int order = (left->rank > right->rank) - (left->rank < right->rank);
    return order ? order : str_compare(left->name, right->name);
}

void result_write(lua_State *lua, int index, const Strs *declared, Buf *wire) {
    ResultName names[MOST_FIELDS];
    size_t count = 0;
    if (!lua_istable(lua, index)) {
        luaL_error(lua, "a procedure must return a table of results, such as { hits = 2 }");
    }
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING || count == MOST_FIELDS) {
            luaL_error(lua, "a procedure's results must have names, and be at most %d", MOST_FIELDS);
            return;
        }
        const Str name = string_at(lua, -2);
        names[count++] = (ResultName){strs_find(declared, name), name};
    }
    sort_items(names, count, sizeof(ResultName), by_declared_order);
    for (size_t i = 0; i < count; i++) {
        lua_pushlstring(lua, names[i].name.p, names[i].name.len);
        lua_rawget(lua, index);
        value_write(lua, -1, WIRE_FIELD, names[i].name, wire);
        lua_pop(lua, 1);
    }
}
