// Slices of text. A Str does not own its bytes and has no terminator. A zeroed one is empty.
//
// Functions here work on bytes and know ASCII only; core/unicode.h knows the rest.
#pragma once

#include "core/vec.h"

#include <string.h>

typedef struct Str {
    const char *p;
    size_t len;
} Str;

typedef VEC(Str) Strs;

#define S(literal) ((Str){"" literal, sizeof(literal) - 1})
// For printf's "%.*s".
#define FMT(s) (int)(s).len, ((s).p ? (s).p : "")
#define NOT_FOUND SIZE_MAX
#define PRINTF_LIKE(format_at) __attribute__((format(printf, (format_at), (format_at) + 1)))

static inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
static inline bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
static inline bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
static inline bool is_alpha(char c) { return is_upper(c) || is_lower(c); }
static inline bool is_alnum(char c) { return is_alpha(c) || is_digit(c); }
static inline bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
static inline bool is_one_of(char c, const char *set) { return c != '\0' && strchr(set, c) != NULL; }
static inline char to_lower(char c) { return (char)(is_upper(c) ? c + ('a' - 'A') : c); }
static inline char to_upper(char c) { return (char)(is_lower(c) ? c - ('a' - 'A') : c); }

// NULL gives the empty string.
static inline Str str_of(const char *text) { return (Str){text, text ? strlen(text) : 0}; }

// The byte at `i`, or '\0' past either end.
static inline char str_at(Str s, size_t i) { return (char)(i < s.len ? s.p[i] : '\0'); }
static inline char str_last(Str s) { return str_at(s, s.len - 1); }

// Bounds are clamped to the slice.
static inline Str str_slice(Str s, size_t from, size_t to) {
    to = MIN(to, s.len);
    from = MIN(from, to);
    return s.p ? (Str){s.p + from, to - from} : (Str){0};
}
static inline Str str_from(Str s, size_t from) { return str_slice(s, from, s.len); }

static inline bool str_eq(Str a, Str b) {
    return a.len == b.len && (a.len == 0 || (a.p && b.p && memcmp(a.p, b.p, a.len) == 0));
}
static inline bool str_starts(Str s, Str start) { return str_eq(str_slice(s, 0, start.len), start); }
static inline bool str_ends(Str s, Str end) { return s.len >= end.len && str_eq(str_from(s, s.len - end.len), end); }

// These three ignore ASCII letter case.
bool str_ieq(Str a, Str b);
bool str_istarts(Str s, Str start);
size_t str_ifind(Str s, Str needle);

// Whether `word` is among the space-separated `words`, ignoring ASCII letter case.
bool str_in(Str word, const char *words);

int str_compare(Str a, Str b);
size_t str_find(Str s, Str needle); // offset or NOT_FOUND
size_t str_find_char(Str s, char c);
size_t str_rfind_char(Str s, char c);
Str str_trim(Str s);
Str str_trim_set(Str s, const char *set);

// Returns what precedes the first `separator`, or everything, and leaves what follows in `*rest`.
Str str_cut(Str *rest, char separator);

// Takes the next run of non-spaces from `*rest`; empty at the end.
Str str_next_word(Str *rest);

// The whole slice as an integer with an optional sign. False if it is anything else, or has over 18 digits.
bool str_to_int(Str s, int64_t *value);

uint64_t str_hash(Str s);

// Strings made in an arena end with a '\0' that `len` does not count.
Str str_copy(Arena *arena, Str s);
Str str_lower(Arena *arena, Str s);
Str str_join(Arena *arena, const Strs *parts, Str separator);
PRINTF_LIKE(2) Str str_format(Arena *arena, const char *format, ...);
char *str_c(Arena *arena, Str s);
