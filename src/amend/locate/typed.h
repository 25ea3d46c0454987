// Finding the words that a fix quotes letter for letter. Only what two readers of one PDF may disagree on does not
// count: spaces, the ends of paragraphs, hyphens inside words, and the style of quotes and dashes.
#pragma once

#include "doc/flat.h"
#include "sheet/edit.h"

typedef VEC(Flat) Leaves;

// Whether a block stands in a rule, on a page or under a heading. Any does for an empty address.
bool block_is_in(Arena *arena, const Doc *doc, const Block *block, const Address *within);

// Whether a block may be a leaf at that stage. A picture's labels are no words of the text.
static inline bool block_is_worded(const Block *block, Stage stage) {
    return block->spans && block->kind != BLOCK_PICTURE && block_lives(block, stage);
}

// The paragraphs and cells there that have words at that stage, in reading order.
Leaves leaves_in(Arena *arena, const Doc *doc, const Address *within, Stage stage);

// From the byte `from` of one leaf to the byte `to` of another, or of the same.
typedef struct Extent {
    size_t first, from, last, to;
} Extent;

typedef struct TypedMatch {
    Extent extent;
    size_t letters_before; // in all the leaves, as letters_of has them
} TypedMatch;

typedef VEC(TypedMatch) TypedMatches;

// What counts of a text.
Str letters_of(Arena *arena, Str text);

// Every match that splits no word, in order.
TypedMatches typed_matches(Arena *arena, const Leaves *leaves, Str words);
