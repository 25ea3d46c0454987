// What every stage is handed: memory that lasts the run, somewhere to send messages, and the files read so far.
//
// A function that cannot go on reports an ERROR and returns NULL or false; its callers add nothing.
// Messages read `file:line: severity: text`. Control characters in them are made visible here.
#pragma once

#include "core/buf.h"

typedef enum Severity {
    NOTE,    // more about the message before, or a choice that emend made
    WARNING, // worth a look
    ERROR,   // something was not done
} Severity;

// An empty file name is written as "emend"; line 0 is left out.
typedef struct Where {
    Str file;
    uint32_t line;
} Where;

typedef struct Input {
    Str path;
    Str bytes;
    uint64_t device, inode; // to refuse an output that is an input
} Input;

typedef struct Ctx {
    Arena *arena;
    Buf *log;        // if set, messages go here and not to standard error
    bool colour;     // messages may use colour
    bool terminal;   // standard error is a terminal, so progress may be shown
    bool progressed; // a progress line is on the screen
    size_t errors;   // how many ERRORs were reported
    VEC(Input) inputs;
} Ctx;

PRINTF_LIKE(4) void report(Ctx *ctx, Severity severity, Where where, const char *format, ...);

// Quotes one line of a source under the last message, and underlines its bytes [from, to) if there are any.
// A long line is cut around the underlined part.
void report_excerpt(Ctx *ctx, uint32_t line, Str text, size_t from, size_t to);

// A line of its own without a place or a severity, such as the closing count.
PRINTF_LIKE(2) void report_plain(Ctx *ctx, const char *format, ...);

// Reports that `what` ("table cells") passes a limit of core/limits.h.
void ctx_limit(Ctx *ctx, Where where, const char *what, size_t limit);

// Shows what is going on, on a terminal only, in place of the last such line. `total` may be 0.
void progress(Ctx *ctx, Str what, size_t done, size_t total);
void progress_end(Ctx *ctx);

// A context that shares `ctx`'s memory but keeps its messages to itself, for a trial run.
Ctx ctx_quiet(const Ctx *ctx);
