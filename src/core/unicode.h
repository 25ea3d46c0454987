// Characters of UTF-8 text, and the folding under which layout and typographic style do not count.
#pragma once

#include "core/buf.h"

#include <uchar.h>

typedef int32_t Rune;

// The character at `*at`, which moves past it. 0 at the end; U+FFFD for a byte that is not UTF-8.
Rune rune_decode(Str text, size_t *at);
// The same, without a call for ASCII.
static inline Rune rune_next(Str text, size_t *at) {
    const unsigned char byte = (unsigned char)str_at(text, *at);
    if (byte == 0 || byte >= 0x80) {
        return rune_decode(text, at);
    }
    ++*at;
    return byte;
}
// The character that ends at `*at`, which moves to its start. 0 at the start.
Rune rune_prev(Str text, size_t *at);
static inline Rune rune_at(Str text, size_t at) { return rune_next(text, &at); }
static inline Rune rune_before(Str text, size_t at) { return rune_prev(text, &at); }
void buf_rune(Buf *buf, Rune rune);

// Footnote marks and powers are raised characters, which are neither letters nor part of a word.
bool rune_is_raised(Rune rune);
Rune rune_raised(Rune rune);   // '1' gives '¹'; what has no raised form stays
Rune rune_unraised(Rune rune); // and back

bool rune_is_letter(Rune rune);
bool rune_is_word(Rune rune); // a letter, a digit, a fraction or a combining mark
bool rune_is_upper(Rune rune);
bool rune_is_lower(Rune rune);
bool rune_is_space(Rune rune); // no-break and thin spaces too
Rune rune_upper(Rune rune);
Rune rune_lower(Rune rune);

// The offset of the first byte that is not valid UTF-8, or NOT_FOUND.
size_t utf8_invalid_at(Str text);
size_t utf8_width(Str text); // terminal columns

// At most `runes` characters, with "…" in place of the rest.
Str utf8_shorten(Arena *arena, Str text, size_t runes);

// Appends one character without its style: ligatures spelt out, every single quote as ', every double quote as ",
// every dash as -, "…" as "...", any space as ' ', and nothing for a soft hyphen or a zero-width character.
// Fractions and superscripts stay as they are, since 1½ is not 11/2.
void fold_rune(Buf *out, Rune rune);

// The text with each character folded, trimmed, and with single spaces. May return `text` itself.
Str fold(Arena *arena, Str text);

// For comparing names: only the words, in lower case, with single spaces between.
Str fold_name(Arena *arena, Str text);

// Appends text with every control character but newline and tab made visible, so that it cannot drive a terminal.
void buf_printable(Buf *out, Str text);

bool rune_in(Rune rune, const char32_t *set); // U"†‡"

// Where the run of characters that pass the test ends, going on from `at`, and where it starts, going back.
size_t runes_end(Str text, size_t at, bool (*is_wanted)(Rune));
size_t runes_start(Str text, size_t at, bool (*is_wanted)(Rune));
