#include "core/buf.h"

#include <stdio.h>

void buf_reserve(Buf *buf, size_t more) {
    if (more > PTRDIFF_MAX / 4) {
        out_of_memory();
    }
    const size_t need = buf->len + more + 1;
    if (need > buf->cap) {
        const size_t cap = MAX(MAX(need, buf->cap * 2), 32);
        buf->p = arena_grow(buf->arena, buf->p, buf->cap, cap);
        buf->cap = cap;
    }
}

void buf_add(Buf *buf, Str text) {
    if (text.len) {
        buf_reserve(buf, text.len);
        memcpy(buf->p + buf->len, text.p, text.len);
        buf->len += text.len;
    }
}

void buf_repeat(Buf *buf, char c, size_t count) {
    buf_reserve(buf, count);
    memset(buf->p + buf->len, c, count);
    buf->len += count;
}

void buf_vformat(Buf *buf, const char *format, va_list args) {
    va_list again;
    va_copy(again, args);
    char small[256];
    const int length = vsnprintf(small, sizeof small, format, args);
    if (length >= (int)sizeof small) {
        buf_reserve(buf, (size_t)length);
        vsnprintf(buf->p + buf->len, (size_t)length + 1, format, again);
        buf->len += (size_t)length;
    } else if (length > 0) {
        buf_add(buf, (Str){small, (size_t)length});
    }
    va_end(again);
}

void buf_format(Buf *buf, const char *format, ...) {
    va_list args;
    va_start(args, format);
    buf_vformat(buf, format, args);
    va_end(args);
}

void buf_trim(Buf *buf) {
    while (buf->len && is_space(buf->p[buf->len - 1])) {
        buf->len--;
    }
}

Str buf_str(Buf *buf) {
    buf_reserve(buf, 0);
    buf->p[buf->len] = '\0';
    return (Str){buf->p, buf->len};
}
