// What runs one call's scripts, inside a sandbox. Private to play/lua/.
//
// Every way out is runner_end, which jumps past Lua, so that no pcall can stand in its way.
#pragma once

#include "core/map.h"
#include "core/sandbox.h"
#include "core/words.h"
#include "play/lua/heap.h"
#include "play/lua/wire.h"

#include <lauxlib.h>
#include <lua.h>
#include <setjmp.h>

typedef enum InputType { INPUT_INTEGER, INPUT_NUMBER, INPUT_BOOLEAN, INPUT_TEXT } InputType;

typedef struct InputSpec {
    Str name, help;
    InputType type;
    Strs choices;
    double least, most;
    Str fallback; // as a user would type it; `p` is NULL if there is none
    bool optional, list;
} InputSpec;

typedef struct StepInfo {
    Str name, rule, layer;
} StepInfo;

typedef struct Procedure {
    StepInfo step;
    Where where;
    Str help;
    VEC(InputSpec) inputs;
    Strs input_names;
    Strs results;
    int run; // a reference in Lua's registry
} Procedure;

typedef struct Explorer Explorer;

typedef struct Runner {
    Ctx *ctx;
    Sandbox *sandbox;
    Arena *arena;  // for the whole call
    Arena scratch; // for one call from Lua
    const Tables *tables;
    const Scripts *scripts;
    const Call *call;
    jmp_buf ended;
    Buf *wire;
    size_t kept; // bytes held outside the wire for declarations and outcomes

    Heap heap;
    lua_State *lua;
    _Atomic int ticks, deadline; // of processor time
    size_t began;                // by the host's clock, if the sandbox does not tick

    const Script *loading; // NULL once all are loaded
    VEC(Procedure *) procedures;
    Strs names; // of the procedures
    const Procedure *running;
    Map found_tables, warnings;

    Roller roller;
    size_t rolls;       // dice thrown so far
    Explorer *explorer; // set while the odds are worked out
} Runner;

static inline Runner *runner_of(lua_State *lua) { return *(Runner **)lua_getextraspace(lua); }
static inline bool runner_traces(const Runner *runner) { return runner->call->kind == CALL_RUN && !runner->loading; }

// runner.c
PRINTF_LIKE(4) _Noreturn void runner_end(Runner *runner, Ending ending, Where where, const char *format, ...);
Where runner_where(const Runner *runner);        // the script's line that is running
void runner_spend(Runner *runner, size_t bytes); // counts them against SCRIPT_OUTPUT
Str runner_keep(Runner *runner, Str text);
int runner_ticks(Runner *runner);
void runner_allow(Runner *runner, int seconds); // from now

// Has Lua look at the clock now and then, unless the sandbox ticks. Its count of instructions starts anew.
void runner_watch(const Runner *runner);

// To end a message about an unknown name: the nearest of the names, or else all of them after `lead`.
const char *advice_for(Arena *arena, Str typed, const Strs *names, const char *lead, const char *if_none);

// Calls the function that is on the stack with its one argument, and appends the fields of its result.
void runner_run(Runner *runner, Buf *fields);

// library.c: the parts of Lua's standard library that are safe and repeatable.
void library_open(lua_State *lua);

// declare.c: emend.procedure, input, step and replace, set in the table on top of the stack.
void declare_open(lua_State *lua);
void declare_list(Runner *runner);
bool is_step(lua_State *lua, int index);
const StepInfo *step_running(const Runner *runner);

// inputs.c
InputSpec input_read(lua_State *lua, int index);
void input_describe(Runner *runner, const InputSpec *input);
void inputs_push(Runner *runner, const Procedure *procedure);

// narrate.c: emend.say, record, warn and refuse.
void narrate_open(lua_State *lua);
void narrate(Runner *runner, Str text);

// dice.c: emend.roll and count.
void throws_open(lua_State *lua);
int32_t throw_dice(Runner *runner, Dice dice, Str purpose);

// tables.c: emend.lookup, roll_on and table.
void consult_open(lua_State *lua);

// explore.c. A throw is all of `dice`, or with `hits` >= 0 the count of them that show one of so many faces.
void explore_odds(Runner *runner);
void explore_close(Explorer *explorer); // clears what GMP holds, however the search ended
int32_t explore_throw(Runner *runner, Dice dice, int32_t hits);

// values.c. These raise Lua errors. Texts from options stay on the stack, and are absent if `p` is NULL.
void options_check(lua_State *lua, int index, const char *keys);
Str option_text(lua_State *lua, int index, const char *key);
Str option_name(lua_State *lua, int index, const char *key); // required, and a word
bool option_flag(lua_State *lua, int index, const char *key);
double option_number(lua_State *lua, int index, const char *key, double absent);
Strs option_list(lua_State *lua, int index, const char *key); // kept

// A string, number, boolean or list of those, as a user would type it; in the scratch arena.
Str value_text(lua_State *lua, int index);
void value_write(lua_State *lua, int index, WireTag tag, Str name, Buf *wire);
void result_write(lua_State *lua, int index, const Strs *declared, Buf *wire);

// Pushes a whole number as an integer, so that it prints as one.
void number_push(lua_State *lua, double number);
