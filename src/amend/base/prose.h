// What a few words are by their shape: a sentence, the rest of one, or an item of a list.
#pragma once

#include "doc/flat.h"

// The runs of non-spaces that have a letter or a figure.
size_t count_words(Str text);

// The text without a last full stop or comma.
Str without_stop(Str text);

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
