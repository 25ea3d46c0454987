// A block's text at one stage as a single string, with the way back to its spans.
//
// A Flat is a snapshot: make a new one after the block changes.
#pragma once

#include "doc/doc.h"

typedef struct Piece {
    Span *span;
    size_t at; // where its text starts in the Flat's
} Piece;

typedef struct Flat {
    Arena *arena;
    Block *block;
    Str text;
    size_t title; // where the number or marker ends
    size_t body;  // where the run-in title ends too
    VEC(Piece) pieces;
} Flat;

Flat flat_of(Arena *arena, const Block *block, Stage stage);

// The piece that holds the byte at `at`, the last one for the end of the text, and NULL if there is no text.
const Piece *flat_piece(const Flat *flat, size_t at);

// Splits spans so that one starts at `at`, and returns it; NULL at the end of the text. The Flat stays true.
Span *flat_cut(Doc *doc, Flat *flat, size_t at);

// The whole text, trimmed. A row's has tabs between its cells, and a table's has a line for each row.
// It may share memory with the block.
Str block_text(Arena *arena, const Block *block, Stage stage);

// The text without the rule number or marker.
Str block_words(Arena *arena, const Block *block, Stage stage);

// A heading's words without its number, or a run-in title without its stop, or a term; else empty. A title
// has no footnote marks.
Str block_title(Arena *arena, const Block *block, Stage stage);

// An item's bare marker ("2" for "2)", "H" for "H."), or empty.
Str block_marker(Arena *arena, const Block *block, Stage stage);
