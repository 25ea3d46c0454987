// Small questions about a block and its neighbours.
#pragma once

#include "doc/flat.h"
#include "doc/outline.h"
#include "doc/sentence.h"

// For sorting.
static inline int order_of(size_t a, size_t b) { return (a > b) - (a < b); }

static inline Str block_key(const Block *block) { return (Str){(const char *)&block->id, sizeof block->id}; }

static inline bool block_trails(const Block *block) { return block->role == ROLE_EXAMPLE || block->role == ROLE_NOTE; }
static inline bool block_floats(const Block *block) {
    return block->kind == BLOCK_FOOTNOTE || block->kind == BLOCK_CAPTION;
}
static inline bool block_has_prose(const Block *block) {
    return block->kind == BLOCK_PARAGRAPH || block->kind == BLOCK_ITEM || block->kind == BLOCK_VERBATIM;
}

// These two take NULL.
static inline bool block_is(const Block *block, BlockKind kind) { return block && block->kind == kind; }
static inline bool block_is_subitem(const Block *block, const Block *of) {
    return block_is(block, BLOCK_ITEM) && (of->kind != BLOCK_ITEM || block->level > of->level);
}

// Whether it is no head and no note, but more of the text before it.
static inline bool block_carries_on(const Block *block) { return !block_is_head(block) && !block_is_remark(block); }

static inline bool flat_has_title(const Flat *flat) { return flat->body > flat->title; }
static inline Ranges flat_sentences(const Flat *flat) { return sentences_of(flat->arena, flat->text, flat->body); }
static inline Blocks blocks_from(Blocks blocks, size_t from) {
    return (Blocks){blocks.at + from, blocks.len - from, blocks.len - from};
}

// The block itself, or the copy that moves have made of it.
Block *block_arrived(Block *block);

// The head that a block is, or stands under; NULL if there is none.
Block *block_head(const Block *block);

// The next block of the book's text now, or NULL.
Block *block_after(const Block *block);

// The change that removed it, or its row or table; else NULL.
const Change *block_killer(const Block *block);

bool blocks_hold(const Block *first, const Block *last, const Block *block);

// Whether a piece is the first of a printed line, other than the block's first.
bool piece_starts_line(const Piece *piece);

// The printed line that has the byte at `at`, or NULL.
const Line *flat_line(const Doc *doc, const Flat *flat, size_t at);
