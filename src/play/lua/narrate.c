// What a procedure says as it runs.
#include "play/lua/runner.h"

enum { MOST_WARNINGS = 100 };

void narrate(Runner *runner, Str text) {
    const StepInfo *step = step_running(runner);
    WIRE(runner->wire, WIRE_TRACE, step->name, step->rule, step->layer, text);
    runner_spend(runner, 0);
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
    arena_reset(&runner_of(lua)->scratch);
    return value_text(lua, 1);
}

// emend.say(format, ...)
static int say(lua_State *lua) {
    if (runner_traces(runner_of(lua))) {
        narrate(runner_of(lua), message(lua));
    }
    return 0;
}

// The text with the rule of the step that is running.
static Str with_rule(Runner *runner, Str text) {
    const Str rule = runner->loading ? S("") : step_running(runner)->rule;
    return rule.len > 0 ? str_format(&runner->scratch, "%s [%s]", text.p, rule.p) : text;
}

// emend.warn(format, ...)
static int warn(lua_State *lua) {
    Runner *runner = runner_of(lua);
    const Str text = message(lua);
    if (runner->warnings.len < MOST_WARNINGS && !map_get(&runner->warnings, text)) {
        *map_slot(runner->arena, &runner->warnings, runner_keep(runner, text)) = runner;
        WIRE(runner->wire, WIRE_WARNING, with_rule(runner, text));
    }
    return 0;
}

// emend.refuse(format, ...)
static int refuse(lua_State *lua) {
    Runner *runner = runner_of(lua);
    runner_end(runner, ENDED_REFUSED, NOWHERE, "%s", with_rule(runner, message(lua)).p);
}

// emend.record(name, value)
static int record(lua_State *lua) {
    Runner *runner = runner_of(lua);
    luaL_checktype(lua, 1, LUA_TSTRING);
    luaL_checkany(lua, 2);
    if (runner_traces(runner)) {
        arena_reset(&runner->scratch);
        value_write(lua, 2, WIRE_RECORD, value_text(lua, 1), runner->wire);
        runner_spend(runner, 0);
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
