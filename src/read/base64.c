#include "read/base64.h"

#include "core/buf.h"

static const char ALPHABET[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

Str base64_encode(Arena *arena, Str bytes) {
    Buf out = {.arena = arena};
    buf_reserve(&out, bytes.len / 3 * 4 + 4);
    for (size_t at = 0; at < bytes.len; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++) {
            group = group << 8 | (unsigned char)str_at(bytes, at + i);
        }
        for (size_t i = 0; i < 4; i++) {
            buf_char(&out, (char)(at + i <= bytes.len ? ALPHABET[(group >> (18 - 6 * i)) & 63] : '='));
        }
    }
    return buf_str(&out);
}

Str base64_decode(Arena *arena, Str text) {
    Buf out = {.arena = arena};
    uint32_t group = 0;
    unsigned bits = 0;
    for (size_t at = 0; at < text.len; at++) {
        const char *digit = text.p[at] ? strchr(ALPHABET, text.p[at]) : NULL;
        if (!digit) {
            continue;
        }
        group = (group << 6 | (uint32_t)(digit - ALPHABET)) & 0xFFFF;
        bits += 6;
        if (bits >= 8) {
            bits -= 8;
            buf_char(&out, (char)(group >> bits));
        }
    }
    return buf_str(&out);
}
