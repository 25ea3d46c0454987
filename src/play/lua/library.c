// Lua's standard library without what reaches outside, loads code, or differs from run to run.
#include "play/lua/runner.h"

#include <lualib.h>

// A table's key, as far as its order needs.
typedef struct SortKey {
    int type;
    lua_Number number;
    lua_Integer whole; // tells apart integers too large for `number`; the address of a table or function
    Str text;
    lua_Integer place;
} SortKey;

static SortKey rank_of(lua_State *lua, int index) {
    SortKey key = {.type = lua_type(lua, index)};
    if (key.type == LUA_TSTRING) {
        key.text.p = lua_tolstring(lua, index, &key.text.len);
    } else if (key.type == LUA_TNUMBER) {
        key.number = lua_tonumber(lua, index);
        key.whole = lua_tointeger(lua, index);
    } else {
        key.whole =
            key.type == LUA_TBOOLEAN ? lua_toboolean(lua, index) : (lua_Integer)(uintptr_t)lua_topointer(lua, index);
    }
    return key;
}

static int by_rank(const void *a, const void *b) {
    const SortKey *left = a;
    const SortKey *right = b;
    if (left->type != right->type) {
        return left->type - right->type;
    }
    if (left->number != right->number) {
        return left->number < right->number ? -1 : 1;
    }
    const int order = (left->whole > right->whole) - (left->whole < right->whole);
    return order ? order : str_compare(left->text, right->text);
}

// Its upvalues are the table, its keys, their order, and how many are done.
static int next_in_order(lua_State *lua) {
    const SortKey *order = lua_touserdata(lua, lua_upvalueindex(3));
    const lua_Integer count = (lua_Integer)lua_rawlen(lua, lua_upvalueindex(2));
    for (lua_Integer done = lua_tointeger(lua, lua_upvalueindex(4)); done < count; done++) {
        lua_rawgeti(lua, lua_upvalueindex(2), order[done].place);
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) {
            lua_pushinteger(lua, done + 1);
            lua_replace(lua, lua_upvalueindex(4));
            return 2;
        }
        lua_pop(lua, 2);
    }
    return 0;
}

// Lua's own order depends on a hash that it seeds anew in each process.
static int sorted_pairs(lua_State *lua) {
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    lua_newtable(lua);
    lua_Integer count = 0;
    for (lua_pushnil(lua); lua_next(lua, 1); lua_rawseti(lua, 2, ++count)) {
        lua_copy(lua, -2, -1);
    }
    SortKey *order = lua_newuserdatauv(lua, (size_t)count * sizeof(SortKey), 0);
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(lua, 2, i + 1);
        order[i] = rank_of(lua, -1);
        order[i].place = i + 1;
        lua_pop(lua, 1);
    }
    sort_items(order, (size_t)count, sizeof(SortKey), by_rank);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_in_order, 4);
    return 1;
}

static int sorted_next(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    lua_settop(lua, 4); // the least key above the one given, and its value
    const SortKey after = rank_of(lua, 2);
    SortKey least = {0};
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        const SortKey key = rank_of(lua, -2);
        if (by_rank(&key, &after) > 0 && (lua_isnil(lua, 3) || by_rank(&key, &least) < 0)) {
            least = key;
            lua_copy(lua, -2, 3);
            lua_copy(lua, -1, 4);
        }
    }
    return 2;
}

static int withheld(lua_State *lua) { return luaL_error(lua, "%s", lua_tostring(lua, lua_upvalueindex(1))); }

static void withhold(lua_State *lua, const char *name, const char *why) {
    lua_pushstring(lua, why);
    lua_pushcclosure(lua, withheld, 1);
    lua_setfield(lua, -2, name);
}

// A name that was never set is nearly always a slip, or a library that scripts do not have.
static int unknown_global(lua_State *lua) {
    const char *name = luaL_tolstring(lua, 2, NULL);
    if (str_in(str_of(name), "io os package debug coroutine require load loadfile dofile collectgarbage warn")) {
        return luaL_error(lua, "'%s' is not available to procedures", name);
    }
    return luaL_error(lua, "'%s' is not defined", name);
}

static void clear_field(lua_State *lua, const char *name) {
    lua_pushnil(lua);
    lua_setfield(lua, -2, name);
}

void library_open(lua_State *lua) {
    static const char *const dropped[] = {"load", "loadfile", "dofile", "collectgarbage", "warn"};
    luaL_requiref(lua, LUA_TABLIBNAME, luaopen_table, 1);
    luaL_requiref(lua, LUA_UTF8LIBNAME, luaopen_utf8, 1);
    luaL_requiref(lua, LUA_STRLIBNAME, luaopen_string, 1);
    clear_field(lua, "dump");
    luaL_requiref(lua, LUA_MATHLIBNAME, luaopen_math, 1);
    withhold(lua, "random", "math.random would escape the odds; use emend.roll");
    withhold(lua, "randomseed", "math.randomseed is not available; use emend.roll, and --seed");
    luaL_requiref(lua, LUA_GNAME, luaopen_base, 1);
    for (size_t i = 0; i < COUNT_OF(dropped); i++) {
        clear_field(lua, dropped[i]);
    }
    withhold(lua, "print", "print is not available; use emend.say");
    luaL_setfuncs(lua, (const luaL_Reg[]){{"pairs", sorted_pairs}, {"next", sorted_next}, {0}}, 0);
    lua_newtable(lua);
    lua_pushcfunction(lua, unknown_global);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_settop(lua, 0);
}
