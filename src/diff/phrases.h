// Text as the tokens that are compared, and the stretches in which two such texts differ.
//
// Spaces, line breaks, ligatures and the style of quotes, dashes and figures make no token and no difference.
#pragma once

#include "diff/align.h"
#include "diff/compare.h"

typedef enum TokenKind {
    TOKEN_MARK,
    TOKEN_WORD,
    TOKEN_FIGURE, // has a digit or a fraction
} TokenKind;

typedef struct Token {
    uint64_t key;      // of its folded text in lower case
    uint32_t spelling; // a hash of which letters are capitals
    uint32_t from, to;
    uint8_t kind; // TokenKind
    bool titled;  // in a heading or run-in title, where capitals are only style
    const Citation *citation;
} Token;

// `Wording wording = {.text = {.arena = arena}};`
typedef struct Wording {
    Buf text;
    VEC(Token) tokens;
    Arena *scratch; // if set, only the text and its styles are kept in the text's arena
    Buf styles;     // only with `scratch`: the Style of each byte, as far as the last that has any
} Wording;

// A block's text without its rule number.
Str block_wording(Arena *arena, const Block *block);

// Each appends its text on a new line.
void wording_add_text(Wording *wording, Str text);
void wording_add_block(Wording *wording, const Text *text, const Block *block);
void wording_add_passage(Wording *wording, const Text *text, const Passage *passage);

// The key that a token of this text has.
uint64_t word_key(Str word);

// One key for all the tokens.
uint64_t wording_key(const Wording *wording);

// The differences, joined into phrases. With a `diff`, citations are followed through its pairs, and `summary` learns
// of those kept and followed and of any change; both may be NULL. The stretches point into the wordings' texts.
Stretches words_compare(Arena *arena, const Diff *diff, Wording *old, Wording *new, Comparison *summary);
