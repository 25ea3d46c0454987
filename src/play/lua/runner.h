// The child process that runs scripts. Private to play/lua/.
//
// It never frees and never returns: every way out is host_end, which no pcall can stand in the way of.
#pragma once

#include "core/map.h"
#include "play/lua/heap.h"
#include "play/lua/wire.h"

#include <lauxlib.h>
#include <lua.h>
#include <signal.h>

enum { TICKS_PER_SECOND = 4 };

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
    Strs results;
    int run; // a reference in Lua's registry
} Procedure;

typedef struct Explorer Explorer;

typedef struct Host {
    Arena *arena;
    Arena scratch; // for one call from Lua
    const Tables *tables;
    const Scripts *scripts;
    const Call *call;
    int pipe;
    Buf wire;
    size_t kept; // bytes held outside the wire for declarations and outcomes

    Heap heap;
    lua_State *lua;
    volatile sig_atomic_t ticks, deadline;

    const Script *loading; // NULL once all are loaded
    VEC(Procedure *) procedures;
    const Procedure *running;
    Map found_tables, warnings;

    Roller roller;
    size_t rolls;       // dice thrown so far
    Explorer *explorer; // set while the odds are worked out
} Host;

static inline Host *host_of(lua_State *lua) { return *(Host **)lua_getextraspace(lua); }
static inline bool host_traces(const Host *host) { return host->call->kind == CALL_RUN && !host->loading; }

// host.c
_Noreturn void host_main(Host *host);
PRINTF_LIKE(4) _Noreturn void host_end(Host *host, Ending ending, Where where, const char *format, ...);
Where host_where(const Host *host);        // the script's line that is running
void host_spend(Host *host, size_t bytes); // counts them against SCRIPT_OUTPUT
Str host_keep(Host *host, Str text);

// Calls the function that is on the stack with its one argument, and appends the fields of its result.
void host_run(Host *host, Buf *fields);

// library.c: the parts of Lua's standard library that are safe and repeatable.
void library_open(lua_State *lua);

// declare.c: emend.procedure, input, step and replace, set in the table on top of the stack.
void declare_open(lua_State *lua);
void declare_list(Host *host);
bool is_step(lua_State *lua, int index);
const StepInfo *step_running(const Host *host);

// inputs.c
InputSpec input_read(lua_State *lua, int index);
void input_describe(Host *host, const InputSpec *input);
void inputs_push(Host *host, const Procedure *procedure);

// narrate.c: emend.say, record, warn and refuse.
void narrate_open(lua_State *lua);
void narrate(Host *host, Str text);

// throws.c: emend.roll and count.
void throws_open(lua_State *lua);
int32_t throw_dice(Host *host, Dice dice, Str purpose);

// consult.c: emend.lookup, roll_on and table.
void consult_open(lua_State *lua);

// explore.c. A throw is all of `dice`, or with `hits` >= 0 the count of them that show one of so many faces.
void explore_odds(Host *host);
int32_t explore_throw(Host *host, Dice dice, int32_t hits);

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
