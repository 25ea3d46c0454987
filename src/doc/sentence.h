// Where sentences start and end, past abbreviations, initials, figures, brackets and quotations.
#pragma once

#include "core/unicode.h"

// The bytes [from, to) of a text.
typedef struct Range {
    size_t from, to;
} Range;

typedef VEC(Range) Ranges;

// The sentences of `text` from offset `from` on, each with its closing stop, quotes and brackets and without the
// spaces around it. What follows the last stop is a sentence too.
Ranges sentences_of(Arena *arena, Str text, size_t from);

// Whether the text ends with . ! or ?, perhaps inside closing quotes or brackets.
bool ends_sentence(Str text);

// The same, or with a colon that leads into what follows.
static inline bool ends_statement(Str text) { return ends_sentence(text) || str_last(text) == ':'; }
