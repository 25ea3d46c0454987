// Running a book's procedures, which are Lua and may come from a stranger.
//
// Scripts run in a sandbox that can open nothing, under limits that they cannot catch. docs/procedures.md is
// the reference for what they may call.
#pragma once

#include "play/chance.h"
#include "play/table.h"

enum {
    SCRIPT_SECONDS = 5,        // of processor time, for loading and one run
    SCRIPT_ODDS_SECONDS = 10,  // after which the rolls not yet followed are left unresolved
    SCRIPT_MEMORY = 128 << 20, // bytes of Lua values
    SCRIPT_OUTPUT = 32 << 20,  // bytes of trace, results and declarations
    SCRIPT_ROLLS = 10000,      // in one run
    SCRIPT_SEQUENCES = 400000, // of rolls, whole or begun, that the odds follow
    SCRIPT_TEXT = 4096,        // bytes in one line of trace or one value
};

typedef struct Script {
    Str path, source;
    Str layer; // the version or module that brings it; empty for the base
} Script;

typedef VEC(Script) Scripts;
typedef VEC(int32_t) Faces;

typedef enum CallKind { CALL_LIST, CALL_RUN, CALL_ODDS } CallKind;

typedef struct Call {
    CallKind kind;
    Str procedure;
    Strs arguments; // "key=value"
    bool dice_given;
    Faces faces; // if so, one for each die
    uint64_t seed;
} Call;

typedef struct Field {
    Str name;
    Str text; // "7 to 10", "true", "1, 2"
    Str json;
    double number; // NaN unless it is one
} Field;

typedef VEC(Field) Fields;

typedef struct TraceLine {
    Str step, rule, layer, text;
} TraceLine;

typedef struct ResultOdds {
    Fields result;
    Odds odds;
} ResultOdds;

typedef VEC(ResultOdds) ResultOddsList;

typedef struct InputInfo {
    Str name, type, help;
    Str accepts;  // "a whole number from 1 to 10"
    Str fallback; // its default; `p` is NULL if it has none
    bool required, list;
} InputInfo;

typedef struct ProcedureInfo {
    Str name, rule, help;
    VEC(InputInfo) inputs;
    Strs results;
} ProcedureInfo;

typedef enum Ending {
    ENDED_WELL,
    ENDED_REFUSED, // the inputs were wrong, or the rules forbid it
    ENDED_NO_DICE, // it needed more dice than were given
    ENDED_BROKEN,  // an error in a script, or a limit
} Ending;

// As far as the call got.
typedef struct CallResult {
    Ending ending;
    Where where; // in the script, if it did not end well
    Str error;
    Strs warnings;
    VEC(ProcedureInfo) procedures; // CALL_LIST
    VEC(TraceLine) trace;          // CALL_RUN, with the next three
    Faces faces;
    Fields records;
    Fields result;
    ResultOddsList outcomes; // CALL_ODDS, in the order of fields_compare
    Odds unresolved;
} CallResult;

// False only if the host has no sandbox: `result` says how the call ended.
bool procedure_call(Ctx *ctx, const Tables *tables, const Scripts *scripts, const Call *call, CallResult *result);

// Reports the warnings, and the error if there is one. True if it ended well.
bool call_report(Ctx *ctx, const CallResult *reply);

// Reads "5,6". False after reporting anything else.
bool faces_parse(Ctx *ctx, Where where, Str text, Faces *faces);

// Reads `fire sp=7 weapon="long bow"` into a call's procedure and arguments.
void call_parse(Arena *arena, Str line, Call *call);

// "column=7 to 10, loss=1".
Str fields_text(Arena *arena, const Fields *fields);
const Field *fields_get(const Fields *fields, Str name);

// Field by field: numbers by size, and the rest as text.
int fields_compare(const Fields *a, const Fields *b);
void outcomes_sort(ResultOddsList *outcomes);

// The odds of each value of each field by itself, in the order of the fields.
ResultOddsList odds_by_field(Arena *arena, const ResultOddsList *outcomes);
