// What a procedure says as it runs.
#include "play/lua/runner.h"

enum { MOST_WARNINGS = 100 };

void narrate(Host *host, Str text) {
    const StepInfo *step = step_running(host);
    wire_tag(&host->wire, WIRE_TRACE);
    wire_text(&host->wire, step->name);
    wire_text(&host->wire, step->rule);
    wire_text(&host->wire, step->layer);
    wire_text(&host->wire, text);
    host_spend(host, 0);
}

// The arguments, put through string.format (the upvalue) if there are several.
static Str message(lua_State *lua) {
    luaL_checkstring(lua, 1);
    const int count = lua_gettop(lua);
    for (int i = 2; i <= count; i++) {
        if (lua_type(lua, i) == LUA_TNUMBER && !lua_isinteger(lua, i)) {
            number_push(lua, lua_tonumber(lua, i));
            lua_replace(lua, i);
        }
    }
    if (count > 1) {
        lua_pushvalue(lua, lua_upvalueindex(1));
        lua_insert(lua, 1);
        lua_call(lua, count, 1);
    }
    arena_reset(&host_of(lua)->scratch);
    return value_text(lua, 1);
}

// emend.say(format, ...)
static int say(lua_State *lua) {
    if (host_traces(host_of(lua))) {
        narrate(host_of(lua), message(lua));
    }
    return 0;
}

// emend.warn(format, ...)
static int warn(lua_State *lua) {
    Host *host = host_of(lua);
    const Str text = message(lua);
    if (host->warnings.len < MOST_WARNINGS && !map_get(&host->warnings, text)) {
        *map_slot(host->arena, &host->warnings, host_keep(host, text)) = host;
        const Str rule = host->loading ? S("") : step_running(host)->rule;
        wire_tag(&host->wire, WIRE_WARNING);
        wire_text(&host->wire, rule.len > 0 ? str_format(&host->scratch, "%s [%s]", text.p, rule.p) : text);
    }
    return 0;
}

// emend.refuse(format, ...)
static int refuse(lua_State *lua) {
    Host *host = host_of(lua);
    const Str text = message(lua);
    const Str rule = host->loading ? S("") : step_running(host)->rule;
    if (rule.len > 0) {
        host_end(host, ENDED_REFUSED, (Where){0}, "%s [%s]", text.p, rule.p);
    }
    host_end(host, ENDED_REFUSED, (Where){0}, "%s", text.p);
}

// emend.record(name, value)
static int record(lua_State *lua) {
    Host *host = host_of(lua);
    luaL_checktype(lua, 1, LUA_TSTRING);
    luaL_checkany(lua, 2);
    if (host_traces(host)) {
        arena_reset(&host->scratch);
        value_write(lua, 2, WIRE_RECORD, value_text(lua, 1), &host->wire);
        host_spend(host, 0);
    }
    return 0;
}

void narrate_open(lua_State *lua) {
    static const luaL_Reg functions[] = {{"say", say}, {"warn", warn}, {"refuse", refuse}, {"record", record}, {0}};
    lua_getglobal(lua, "string");
    lua_getfield(lua, -1, "format");
    lua_remove(lua, -2);
    luaL_setfuncs(lua, functions, 1);
}
