#include "core/str.h"

#include "core/buf.h"

bool str_ieq(Str a, Str b) {
    if (a.len != b.len) {
        return false;
    }
    for (size_t i = 0; i < a.len; i++) {
        if (to_lower(a.p[i]) != to_lower(b.p[i])) {
            return false;
        }
    }
    return true;
}

bool str_istarts(Str s, Str start) { return str_ieq(str_slice(s, 0, start.len), start); }

size_t str_ifind(Str s, Str needle) {
    if (needle.len == 0) {
        return 0;
    }
    const char first = to_lower(needle.p[0]);
    for (size_t at = 0; at + needle.len <= s.len; at++) {
        if (to_lower(s.p[at]) == first && str_ieq((Str){s.p + at, needle.len}, needle)) {
            return at;
        }
    }
    return NOT_FOUND;
}

bool str_in(Str word, const char *words) {
    if (word.len == 0) {
        return false;
    }
    const char first = to_lower(word.p[0]);
    for (const char *at = words; *at;) {
        const char *end = at;
        while (*end > ' ' || *end < 0) {
            end++;
        }
        if ((size_t)(end - at) == word.len && to_lower(*at) == first && str_ieq((Str){at, word.len}, word)) {
            return true;
        }
        at = *end ? end + 1 : end;
    }
    return false;
}

int str_compare(Str a, Str b) {
    const int order = a.len && b.len ? memcmp(a.p, b.p, MIN(a.len, b.len)) : 0;
    return order ? order : (a.len > b.len) - (a.len < b.len);
}

static size_t offset_in(Str s, const char *found) { return found ? (size_t)(found - s.p) : NOT_FOUND; }

size_t str_find(Str s, Str needle) {
    if (needle.len == 0) {
        return 0;
    }
    return s.len ? offset_in(s, memmem(s.p, s.len, needle.p, needle.len)) : NOT_FOUND;
}

size_t str_find_char(Str s, char c) { return s.len ? offset_in(s, memchr(s.p, c, s.len)) : NOT_FOUND; }

size_t str_rfind_char(Str s, char c) { return s.len ? offset_in(s, memrchr(s.p, c, s.len)) : NOT_FOUND; }

Str str_trim(Str s) {
    while (s.len && is_space(s.p[s.len - 1])) {
        s.len--;
    }
    while (s.len && is_space(s.p[0])) {
        s = (Str){s.p + 1, s.len - 1};
    }
    return s;
}

Str str_trim_set(Str s, const char *set) {
    while (s.len && is_one_of(s.p[s.len - 1], set)) {
        s.len--;
    }
    while (s.len && is_one_of(s.p[0], set)) {
        s = (Str){s.p + 1, s.len - 1};
    }
    return s;
}

Str str_cut(Str *rest, char separator) {
    const size_t at = MIN(str_find_char(*rest, separator), rest->len);
    const Str head = str_slice(*rest, 0, at);
    *rest = str_from(*rest, at + 1);
    return head;
}

Str str_next_word(Str *rest) {
    size_t from = 0;
    while (from < rest->len && is_space(rest->p[from])) {
        from++;
    }
    size_t to = from;
    while (to < rest->len && !is_space(rest->p[to])) {
        to++;
    }
    const Str word = str_slice(*rest, from, to);
    *rest = str_from(*rest, to);
    return word;
}

bool str_to_int(Str s, int64_t *value) {
    const bool negative = str_at(s, 0) == '-';
    const Str digits = str_from(s, negative || str_at(s, 0) == '+');
    if (digits.len == 0 || digits.len > 18) {
        return false;
    }
    int64_t sum = 0;
    for (size_t i = 0; i < digits.len; i++) {
        if (!is_digit(digits.p[i])) {
            return false;
        }
        sum = sum * 10 + (digits.p[i] - '0');
    }
    *value = negative ? -sum : sum;
    return true;
}

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 32);
}

uint64_t str_hash(Str s) {
    uint64_t hash = s.len;
    size_t at = 0;
    for (; at + 8 <= s.len; at += 8) {
        uint64_t word = 0;
        memcpy(&word, s.p + at, 8);
        hash = mix(hash, word);
    }
    uint64_t tail = 0;
    for (; at < s.len; at++) {
        tail = tail << 8 | (unsigned char)s.p[at];
    }
    return mix(mix(hash, tail), 1);
}

char *str_c(Arena *arena, Str s) {
    char *copy = arena_alloc(arena, s.len + 1);
    if (s.len) {
        memcpy(copy, s.p, s.len);
    }
    copy[s.len] = '\0';
    return copy;
}

Str str_copy(Arena *arena, Str s) { return (Str){str_c(arena, s), s.len}; }

Str str_lower(Arena *arena, Str s) {
    char *copy = str_c(arena, s);
    for (size_t i = 0; i < s.len; i++) {
        copy[i] = to_lower(copy[i]);
    }
    return (Str){copy, s.len};
}

Str str_join(Arena *arena, const Strs *parts, Str separator) {
    Buf out = {.arena = arena};
    for (size_t i = 0; i < parts->len; i++) {
        buf_add(&out, i ? separator : S(""));
        buf_add(&out, parts->at[i]);
    }
    return buf_str(&out);
}

Str str_format(Arena *arena, const char *format, ...) {
    Buf out = {.arena = arena};
    va_list args;
    va_start(args, format);
    buf_vformat(&out, format, args);
    va_end(args);
    return buf_str(&out);
}
