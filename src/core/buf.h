// Text built piece by piece in an arena: `Buf out = {.arena = arena};`
#pragma once

#include "core/str.h"

#include <stdarg.h>

typedef struct Buf {
    Arena *arena;
    char *p;
    size_t len, cap;
} Buf;

// Makes room for `more` bytes and a terminator.
void buf_reserve(Buf *buf, size_t more);

static inline void buf_char(Buf *buf, char c) {
    if (buf->len + 1 >= buf->cap) {
        buf_reserve(buf, 1);
    }
    buf->p[buf->len++] = c;
}

// `text` must not lie in the buffer itself.
void buf_add(Buf *buf, Str text);
void buf_repeat(Buf *buf, char c, size_t count);
PRINTF_LIKE(2) void buf_format(Buf *buf, const char *format, ...);
__attribute__((format(printf, 2, 0))) void buf_vformat(Buf *buf, const char *format, va_list args);

// Drops trailing white space.
void buf_trim(Buf *buf);

// The text so far, terminated. Valid until the next addition.
Str buf_str(Buf *buf);
