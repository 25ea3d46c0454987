// Messages, which are data until someone shows them. Control characters in them are made visible here.
#pragma once

#include "core/buf.h"
#include "messages.h" // made from core/messages.txt

#include <emend.h>

typedef struct Ctx Ctx;
typedef emend_message Message;
typedef VEC(Message) Messages;

// The file may be empty, and the line 0.
typedef struct Where {
    Str file;
    uint32_t line;
} Where;

#define NOWHERE ((Where){0})

// Takes an entry of the catalogue, then its values: report(ctx, where, MSG_FILE_UNREADABLE, cause).
PRINTF_LIKE(5) void report(Ctx *ctx, Where where, const char *name, emend_severity severity, const char *format, ...);
__attribute__((format(printf, 5, 0))) void vreport(Ctx *ctx, Where where, const char *name, emend_severity severity,
                                                   const char *format, va_list args);

// The same, to return from a function that cannot go on.
#define fail(...) (report(__VA_ARGS__), false)

// Quotes one line of a source under the last message, and points at its bytes [from, to) if there are any.
// A long line is cut around them.
void report_excerpt(Ctx *ctx, uint32_t line, Str text, size_t from, size_t to);

// Reports that `what` ("table cells") passes a limit of core/limits.h.
void ctx_limit(Ctx *ctx, Where where, const char *what, size_t limit);

// Passes on a message that was kept in a log, or made in a sandbox.
void report_again(Ctx *ctx, const Message *message);
void report_all(Ctx *ctx, const Messages *messages);

// A log as bytes, to leave a sandbox. The second reports what it takes off the start of `*bytes`.
void messages_pack(const Messages *messages, Buf *out);
void messages_unpack(Ctx *ctx, Str *bytes);

// Says what is going on. `total` may be 0.
void progress(Ctx *ctx, Str what, size_t done, size_t total);
void progress_end(Ctx *ctx);

// As a compiler would print it: `file:line: severity: text`, and a line end.
void message_render(const Message *message, bool colour, Buf *out);
Str messages_text(Arena *arena, const Messages *messages);
