// Quoted words in one block's text: loose on layout, strict on words.
#pragma once

#include "doc/flat.h"
#include "doc/sentence.h"

typedef struct Quote {
    Str whole;                 // folded, without an ellipsis at either edge
    Strs parts;                // what stands between its ellipses
    bool open_start, open_end; // there was an ellipsis at that edge
    bool part_start, part_end; // it may be a fragment of a word at that edge
} Quote;

typedef struct Hit {
    Block *block;
    Range range;
    bool recased; // its first letter is in the other case

    bool compound; // a hyphen joins it to another word
} Hit;

typedef VEC(Hit) Hits;

Quote quote_of(Arena *arena, Str text);

// Appends every match that starts in `starts`, in order, in either case of the first letter.
void match_all(Arena *arena, const Flat *flat, Range starts, const Quote *quote, Hits *hits);

// Where folded words that start at `at` end, or NOT_FOUND. The first letter's case does not count.
size_t match_here(const Flat *flat, size_t at, Str folded);

// Whether two texts have the same words and marks, but for a last full stop and the first letter's case.
bool same_words(Arena *arena, Str a, Str b);
