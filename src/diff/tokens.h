// Text as the tokens that are compared.
//
// Spaces, line breaks, dot leaders, ligatures and the style of quotes, dashes and figures make no token and no
// difference.
#pragma once

#include "diff/align.h"
#include "diff/passage.h"

typedef enum TokenKind {
    TOKEN_MARK,
    TOKEN_WORD,
    TOKEN_FIGURE, // has a digit or a fraction
} TokenKind;

typedef struct DiffToken {
    uint64_t key;      // of its folded text in lower case
    uint32_t spelling; // a hash of which letters are capitals
    uint32_t from, to;
    uint8_t kind;      // TokenKind
    bool titled;       // in a heading or run-in title, where capitals are only style
    bool at_joint;     // a hyphen that ends a printed line
    uint8_t broken_at; // in a word: how many of its bytes stood before a line end whose hyphen was dropped, or 0
    const Citation *citation;
} DiffToken;

// What is noted of each byte of a wording.
enum { EMPHASIS = STYLE_BOLD | STYLE_ITALIC, OPENS_BULLET = 1 << 2 };

static inline uint16_t emphasis_at(Str styles, size_t at) { return (uint16_t)(str_at(styles, at) & EMPHASIS); }
static inline bool opens_bullet(Str styles, size_t at) { return str_at(styles, at) & OPENS_BULLET; }

// Where the words from `from` on change their emphasis or end their line. A line's end is a run by itself.
size_t emphasis_end(Str words, Str styles, size_t from);

typedef struct DiffWording {
    Buf text;
    VEC(DiffToken) tokens;
    Buf styles; // the Style of each byte, as far as the last that has any
} DiffWording;

// Of some blocks, each on a line. With a `scratch`, the tokens are kept there, and the styles are noted.
DiffWording wording_of(Arena *arena, Arena *scratch, const Text *text, Block *const *blocks, size_t count);

static inline Str token_text(const DiffWording *wording, const DiffToken *token) {
    return (Str){wording->text.p + token->from, token->to - token->from};
}

// The key that a token of this text has.
uint64_t word_key(Str word);

// One key for all the tokens.
uint64_t wording_key(DiffWording wording);
