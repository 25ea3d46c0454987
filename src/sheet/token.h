// An entry as words, signs and whole quotations, and a cursor over them for the grammar.
//
// Every rule of the grammar returns whether it fitted, and leaves the cursor where it was if it did not.
#pragma once

#include "sheet/vocabulary.h"

// Quotation marks that no sheet's own can be taken for, for instructions that emend puts together.
#define OWN_OPEN "\x02"
#define OWN_CLOSE "\x03"

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_NUMBER, // also "3rd", "9.16", "B3.1" and "1-3"
    TOKEN_QUOTE,
    TOKEN_SIGN,
    TOKEN_UNCLOSED, // a quotation mark or bracket without its partner
} TokenKind;

typedef enum Space { SPACE_NONE, SPACE_WORD, SPACE_LINE, SPACE_PARAGRAPH } Space;

typedef struct Token {
    Str text; // as it stands in the entry
    Str key;  // inside a quotation's marks; "-" for any dash and "->" for any arrow; else the text
    const Listing *listing;
    uint8_t kind;    // TokenKind
    uint8_t space;   // Space, before it
    uint8_t quoting; // Quoting
} Token;

// A rule may look this far before `first` and past `end`, where it finds more of TOKEN_END.
enum { TOKEN_REACH = 3 };

typedef struct Cursor {
    Arena *arena;
    const Vocabulary *vocabulary;
    const Token *first, *at, *end; // `end` is the TOKEN_END
} Cursor;

// A mark after a digit may close a quotation or mean inches. `inches` takes it for inches wherever it can.
Cursor cursor_new(Arena *arena, const Vocabulary *vocabulary, Str text, bool inches);

// Whether the first double quotation mark or square bracket in the text closes (1) or opens (-1); 0 if it has none.
int first_mark(Str text);

// The end of the longest phrase of that term which starts at `token`, or NULL. `value` may be NULL.
const Token *phrase_match(const Token *token, Term term, int32_t *value);
static inline const Token *phrase_at(const Token *token, Term term, int32_t *value) {
    return token->listing && (token->listing->terms >> term & 1) ? phrase_match(token, term, value) : NULL;
}
static inline bool is_term(const Token *token, Term term) { return phrase_at(token, term, NULL) != NULL; }

// The first token in [from, to) at which a phrase of that term starts, or NULL.
const Token *find_term(const Token *from, const Token *to, Term term);

static inline bool is_sign(const Token *token, const char *signs) {
    if (token->kind != TOKEN_SIGN || token->key.len != 1) {
        return false;
    }
    while (*signs && *signs != token->key.p[0]) {
        signs++;
    }
    return *signs != '\0';
}
static inline bool is_word(const Token *token, const char *words) {

    if (token->kind != TOKEN_WORD || !strchr(words, to_lower(token->text.p[0]))) {
        return false;
    }
    return str_in(token->text, words);
}
static inline bool is_and(const Token *token) {
    return token->kind == TOKEN_WORD ? token->text.len == 3 && str_ieq(token->text, S("and")) : is_sign(token, "&");
}
bool is_capitalised(const Token *token);

// Whether a new sentence starts at a token that is not the first.
bool starts_sentence(const Token *token);

// The first token of the next sentence, or the TOKEN_END.
const Token *next_sentence(const Token *token);

// The token after the ")" that closes the "(" at `open`, or NULL if none is near.
const Token *after_bracket(const Token *open);

// The entry's text from the start of `from` to the end of the token before `to`.
Str text_between(const Token *from, const Token *to);

// Always true, to end a chain of conditions.
static inline bool advance(Cursor *c) {
    c->at++;
    return true;
}

static inline bool take_term(Cursor *c, Term term, int32_t *value) {
    const Token *end = phrase_at(c->at, term, value);
    c->at = end ? end : c->at;
    return end != NULL;
}
static inline bool take_sign(Cursor *c, const char *signs) { return is_sign(c->at, signs) && advance(c); }
static inline bool take_word(Cursor *c, const char *words) { return is_word(c->at, words) && advance(c); }

// For a rule that did not fit: goes back, and returns false.
static inline bool back_to(Cursor *c, const Token *start) {
    c->at = start;
    return false;
}
