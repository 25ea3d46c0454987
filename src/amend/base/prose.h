// Pieces of a text, and what a few words are by their shape: a sentence, the rest of one, or an item of a list.
#pragma once

#include "doc/flat.h"
#include "doc/sentence.h"

static inline Str range_text(Str text, Range range) { return str_slice(text, range.from, range.to); }
static inline bool ranges_overlap(Range a, Range b) { return a.from < b.to && b.from < a.to; }
Range range_trim(Str text, Range range);

// Where a slice of the text lies in it.
static inline Range range_of(Str text, Str slice) {
    return (Range){(size_t)(slice.p - text.p), (size_t)(slice.p - text.p) + slice.len};
}

Str with_splice(Arena *arena, Str text, Range cut, Str words);
Str with_words(Arena *arena, Str text, Str more); // after a space, if there are both
Str with_stop(Arena *arena, Str text);

// The ASCII letters that a text ends with.
Str last_letters(Str text);

// For quoting in a message.
static inline Str shortened(Arena *arena, Str text) { return utf8_shorten(arena, text, 60); }

static inline bool rune_opens(Rune rune) { return rune == '(' || rune == '[' || rune == U'‘' || rune == U'“'; }

static inline bool has_break(Str text) { return str_find_char(text, '\n') != NOT_FOUND; }

// Takes the next word, without the brackets and stops around it.
static inline Str next_bare_word(Str *rest) { return str_trim_set(str_next_word(rest), "(),.;:"); }

// Whether `at` has a letter or a figure on both sides.
static inline bool between_letters(Str text, size_t at) {
    return rune_is_word(rune_before(text, at)) && rune_is_word(rune_at(text, at));
}
static inline bool ends_in_word(Str text) { return rune_is_word(rune_before(text, text.len)); }

// Whether the byte at `at` is the mark in "1,800", "5.2" or "1/2".
static inline bool joins_figures(Str text, size_t at) {
    return is_one_of(str_at(text, at), ".,/") && is_digit(str_at(text, at - 1)) && is_digit(str_at(text, at + 1));
}

// The runs of non-spaces that have a letter or a figure.
size_t count_words(Str text);

// The text without a last full stop or comma.
Str without_stop(Str text);

// Whether `at` is inside a figure such as "1 1/2", "1-1/2" or "1 ½".
bool splits_mixed_number(Str text, size_t at);

// New text without the ellipses at its edges, which only say that the rest stays.
Str without_edges(Arena *arena, Str text);

// Whether new text is one or more whole sentences.
bool is_sentence(Str words);

// Whether it starts as an item of a list does: "(c) The chair votes last."
bool starts_with_marker(Str words);

// Whether it carries on the sentence before it: "or a leader", ", unless routed", "(see 5.2)".
bool is_continuation(Str words);

bool opens_sentence(const Flat *flat, size_t at);

// Where the full stop is that ends a sentence just before `at`, or NOT_FOUND.
size_t stop_before(const Flat *flat, size_t at);

// Whether the text's last stop is that of "etc." or the like.
bool ends_abbreviation(Str text);

// The offset of the first letter or figure, past opening brackets and quotes, and the case of that.
size_t first_letter(Str text);
bool begins_upper(Str text);
bool begins_lower(Str text);
