// What scripts declare as they load: procedures, their inputs, and the steps that later scripts may replace.
#include "play/lua/runner.h"

#include "core/suggest.h"

#define STEPS "emend.steps"

enum { MOST_DECLARED = 1000 };

// The upvalues of a step.
enum { STEP_INFO = 1, STEP_BODY, STEP_PREVIOUS };

static int call_step(lua_State *lua) {
    const int replaces = !lua_isnil(lua, lua_upvalueindex(STEP_PREVIOUS));
    if (replaces) {
        lua_pushvalue(lua, lua_upvalueindex(STEP_PREVIOUS));
        lua_insert(lua, 1);
    }
    lua_pushvalue(lua, lua_upvalueindex(STEP_BODY));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    return lua_gettop(lua);
}

bool is_step(lua_State *lua, int index) { return lua_tocfunction(lua, index) == call_step; }

static const StepInfo *info_of(lua_State *lua, int index) {
    if (!is_step(lua, index)) {
        return NULL;
    }
    lua_getupvalue(lua, index, STEP_INFO);
    const StepInfo *info = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    return info;
}

const StepInfo *step_running(const Runner *runner) {
    lua_Debug frame;
    const StepInfo *info = NULL;
    for (int level = 0; !info && lua_getstack(runner->lua, level, &frame); level++) {
        lua_getinfo(runner->lua, "f", &frame);
        info = info_of(runner->lua, -1);
        lua_pop(runner->lua, 1);
    }
    return info ? info : &runner->running->step;
}

static Runner *declaring(lua_State *lua, const char *keys) {
    Runner *runner = runner_of(lua);
    arena_reset(&runner->scratch);
    if (!runner->loading) {
        luaL_error(lua, "procedures, inputs and steps must be declared as the script loads, not as it runs");
    }
    options_check(lua, 1, keys);
    return runner;
}

static StepInfo read_step(Runner *runner, lua_State *lua) {
    const Str name = runner_keep(runner, option_name(lua, 1, "name"));
    return (StepInfo){name, runner_keep(runner, option_text(lua, 1, "rule")), runner->loading->layer};
}

static void push_body(lua_State *lua) {
    lua_pushliteral(lua, "run");
    if (lua_rawget(lua, 1) != LUA_TFUNCTION) {
        luaL_error(lua, "'run' must be a function");
    }
}

static void add_input(lua_State *lua, Procedure *procedure, int index) {
    const InputSpec input = input_read(lua, index);
    const size_t known = strs_find(&procedure->input_names, input.name);
    if (known != NOT_FOUND) {
        procedure->inputs.at[known] = input;
        return;
    }
    if (procedure->inputs.len == MOST_DECLARED) {
        luaL_error(lua, "a procedure may have at most %d inputs", MOST_DECLARED);
    }
    PUSH(runner_of(lua)->arena, &procedure->inputs, input);
    PUSH(runner_of(lua)->arena, &procedure->input_names, input.name);
}

// emend.procedure { name, rule, help, inputs, results, run }
static int declare_procedure(lua_State *lua) {
    Runner *runner = declaring(lua, "name rule help inputs results run");
    Procedure *procedure = NEW(runner->arena, Procedure);
    procedure->step = read_step(runner, lua);
    if (strs_have(&runner->names, procedure->step.name)) {
        return luaL_error(lua, "there is already a procedure '%s'; replace its steps instead", procedure->step.name.p);
    }
    if (runner->procedures.len == MOST_DECLARED) {
        return luaL_error(lua, "a book may have at most %d procedures", MOST_DECLARED);
    }
    procedure->help = runner_keep(runner, option_text(lua, 1, "help"));
    procedure->results = option_list(lua, 1, "results");
    push_body(lua);
    lua_Debug body;
    lua_pushvalue(lua, -1);
    lua_getinfo(lua, ">S", &body);
    procedure->where = (Where){runner->loading->path, (uint32_t)MAX(body.linedefined, 0)};
    procedure->run = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_settop(lua, 1);
    lua_pushliteral(lua, "inputs");
    const int inputs = lua_rawget(lua, 1);
    lua_pushnil(lua);
    const bool is_list = inputs == LUA_TTABLE && (lua_rawlen(lua, 2) > 0 || !lua_next(lua, 2));
    if (inputs != LUA_TNIL && !is_list) {
        return luaL_error(lua, "'inputs' must be a list, such as { { name = \"range\", type = \"integer\" } }");
    }
    lua_settop(lua, 2);
    for (lua_Integer i = 1; inputs == LUA_TTABLE && lua_rawgeti(lua, 2, i) != LUA_TNIL; i++) {
        add_input(lua, procedure, 3);
        lua_settop(lua, 2);
    }
    PUSH(runner->arena, &runner->procedures, procedure);
    PUSH(runner->arena, &runner->names, procedure->step.name);
    return 0;
}

// emend.input(procedure, { name, type, ... })
static int declare_input(lua_State *lua) {
    Runner *runner = runner_of(lua);
    const char *name = luaL_checkstring(lua, 1);
    const size_t at = strs_find(&runner->names, str_of(name));
    arena_reset(&runner->scratch);
    if (at == NOT_FOUND) {
        return luaL_error(lua, "there is no procedure '%s'", name);
    }
    if (!runner->loading) {
        return luaL_error(lua, "an input of '%s' must be declared as the script loads", name);
    }
    add_input(lua, runner->procedures.at[at], 2);
    return 0;
}

static int no_such_step(lua_State *lua, Str name) {
    Arena *scratch = &runner_of(lua)->scratch;
    Strs names = {0};
    lua_getfield(lua, LUA_REGISTRYINDEX, STEPS);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) == LUA_TSTRING) {
            PUSH(scratch, &names, str_of(lua_tostring(lua, -2)));
        }
    }
    return luaL_error(lua, "there is no step '%s'%s", name.p, did_you_mean(scratch, name, &names));
}

static int index_steps(lua_State *lua) {
    const Str name = str_of(luaL_checkstring(lua, 2));
    arena_reset(&runner_of(lua)->scratch);
    return no_such_step(lua, name);
}

// Leaves the table of steps at 2, and the step of that name at 3.
static StepInfo *open_step(lua_State *lua) {
    Runner *runner = declaring(lua, "name rule run");
    StepInfo *info = NEW(runner->arena, StepInfo);
    *info = read_step(runner, lua);
    lua_settop(lua, 1);
    lua_getfield(lua, LUA_REGISTRYINDEX, STEPS);
    lua_pushstring(lua, info->name.p);
    lua_rawget(lua, 2);
    lua_pushstring(lua, info->name.p);
    lua_pushlightuserdata(lua, info);
    return info;
}

static int close_step(lua_State *lua) {
    lua_pushcclosure(lua, call_step, STEP_PREVIOUS);
    lua_rawset(lua, 2);
    return 0;
}

// emend.step { name, rule, run }
static int declare_step(lua_State *lua) {
    const StepInfo *info = open_step(lua);
    if (!lua_isnil(lua, 3)) {
        return luaL_error(lua, "there is already a step '%s'; use emend.replace to change it", info->name.p);
    }
    push_body(lua);
    lua_pushnil(lua);
    return close_step(lua);
}

// emend.replace { name, rule, run }, where either of the last two may be left as it was.
static int replace_step(lua_State *lua) {
    StepInfo *info = open_step(lua);
    const StepInfo *previous = info_of(lua, 3);
    if (!previous) {
        return no_such_step(lua, info->name);
    }
    info->rule = info->rule.len > 0 ? info->rule : previous->rule;
    lua_pushliteral(lua, "run");
    const bool keeps_body = lua_rawget(lua, 1) == LUA_TNIL;
    lua_pop(lua, 1);
    if (keeps_body) {
        info->layer = previous->layer;
        lua_getupvalue(lua, 3, STEP_BODY);
        lua_getupvalue(lua, 3, STEP_PREVIOUS);
    } else {
        push_body(lua);
        lua_pushvalue(lua, 3);
    }
    return close_step(lua);
}

void declare_open(lua_State *lua) {
    static const luaL_Reg functions[] = {{"procedure", declare_procedure},
                                         {"input", declare_input},
                                         {"step", declare_step},
                                         {"replace", replace_step},
                                         {0}};
    luaL_setfuncs(lua, functions, 0);
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushcfunction(lua, index_steps);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, LUA_REGISTRYINDEX, STEPS);
    lua_setfield(lua, -2, "steps");
}

void declare_list(Runner *runner) {
    for (size_t i = 0; i < runner->procedures.len; i++) {
        const Procedure *procedure = runner->procedures.at[i];
        WIRE(runner->wire, WIRE_PROCEDURE, procedure->step.name, procedure->step.rule, procedure->help);
        for (size_t j = 0; j < procedure->inputs.len; j++) {
            input_describe(runner, &procedure->inputs.at[j]);
        }
        for (size_t j = 0; j < procedure->results.len; j++) {
            WIRE(runner->wire, WIRE_DECLARED, procedure->results.at[j]);
        }
    }
}
