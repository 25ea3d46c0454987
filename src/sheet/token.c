#include "sheet/token.h"

#include "core/unicode.h"
#include "doc/sentence.h"

enum {
    MOST_UNCLOSED = 8,    // searches for a closing mark that may fail in one entry, each of which reads all of it
    LONGEST_BRACKET = 80, // in tokens
};

typedef enum Family { FAMILY_NONE, FAMILY_DOUBLE, FAMILY_SINGLE, FAMILY_SQUARE, FAMILY_ANGLE, FAMILY_OWN } Family;
typedef enum Facing { FACING_NEITHER, FACING_OPEN, FACING_CLOSE, FACING_DOUBT } Facing;

typedef struct Lexer {
    const Vocabulary *vocabulary;
    Str text;
    bool inches;
    int unclosed;
} Lexer;

static Family family_of(Rune rune) {
    switch (rune) {
    case '"':
    case 0x201c:
    case 0x201d:
    case 0x201e:
        return FAMILY_DOUBLE;
    case '\'':
    case '`':
    case 0x2018:
    case 0x2019:
        return FAMILY_SINGLE;
    case '[':
    case ']':
        return FAMILY_SQUARE;
    case 0xab:
    case 0xbb:
        return FAMILY_ANGLE;
    case 2:
    case 3:
        return FAMILY_OWN;
    default:
        return FAMILY_NONE;
    }
}

static bool is_dash(Rune rune) { return rune == '-' || (rune >= 0x2010 && rune <= 0x2015) || rune == 0x2212; }
static bool is_blank(Rune rune) { return rune == 0 || rune_is_space(rune); }
static bool is_ascii_in(Rune rune, const char *set) { return rune < 0x80 && is_one_of((char)rune, set); }

// Which way the mark in [at, end) faces. Straight marks, and curly ones set backwards, show it by their neighbours.
static Facing facing(Str text, size_t at, size_t end, Rune mark) {
    if (mark == '[' || mark == 0xab || mark == 2) {
        return FACING_OPEN;
    }
    if (mark == ']' || mark == 0xbb || mark == 3) {
        return FACING_CLOSE;
    }
    Rune before = rune_before(text, at);
    Rune after = rune_at(text, end);
    bool single = family_of(mark) == FAMILY_SINGLE;
    if (single && rune_is_word(before) && rune_is_letter(after)) {
        return FACING_NEITHER;
    }
    bool leads = is_blank(before) || is_ascii_in(before, "([") || before == 0x201c || before == 0x2018;
    if (mark == 0x201c || mark == 0x201e || mark == 0x2018) {
        return leads || rune_is_word(after) ? FACING_OPEN : FACING_CLOSE;
    }
    if (leads) {
        return is_blank(after) ? FACING_CLOSE : FACING_OPEN;
    }
    if (rune_is_word(after)) {
        return rune_is_word(before) && !is_ascii_in(before, "0123456789") ? FACING_OPEN
               : rune_is_word(before)                                     ? FACING_NEITHER
                                                                          : FACING_OPEN;
    }
    bool measure = is_ascii_in(before, "0123456789") || (before >= 0xbc && before <= 0xbe);
    return measure || (single && before == 's') ? FACING_DOUBT : FACING_CLOSE;
}

// The next mark of a family from `*at` on, which moves past it. `*start` is where it is.
static Facing next_mark(Str text, Family family, size_t *at, size_t *start) {
    while (*at < text.len) {
        unsigned char byte = (unsigned char)text.p[*at];
        if (byte >= 'a' ? byte < 0x80 : byte == ' ') {
            ++*at;
            continue;
        }
        *start = *at;
        Rune rune = rune_next(text, at);
        Facing way = family_of(rune) == family ? facing(text, *start, *at, rune) : FACING_NEITHER;
        if (way != FACING_NEITHER) {
            return way;
        }
    }
    return FACING_NEITHER;
}

int first_mark(Str text) {
    for (size_t at = 0; at < text.len;) {
        size_t start = at;
        Rune rune = rune_next(text, &at);
        Family family = family_of(rune);
        Facing way = family == FAMILY_DOUBLE || family == FAMILY_SQUARE || family == FAMILY_SINGLE
                         ? facing(text, start, at, rune)
                         : FACING_NEITHER;
        if (way == FACING_OPEN || way == FACING_CLOSE) {
            return way == FACING_CLOSE ? 1 : -1;
        }
    }
    return 0;
}

// Whether what follows a mark suits the end of a quotation better than inches or a possessive.
static bool ends_well(Str rest) {
    Str after = str_trim(rest);
    return !after.len || is_one_of(after.p[0], ".,;:()") || rest.p[0] == '\n' ||
           str_in(str_next_word(&rest), "to with by and should after before for is in");
}

// After a doubtful mark that would close the quotation: a later mark that does so better, if one comes before the
// next quotation opens.
static void settle_doubt(const Lexer *lexer, Family family, size_t *start, size_t *end) {
    Str text = lexer->text;
    size_t at = *end;
    size_t mark = 0;
    size_t depth = 0;
    bool stopped = str_at(text, at) == '.' && is_space(str_at(text, at + 1));
    for (Facing way; (way = next_mark(text, family, &at, &mark)) != FACING_NEITHER;) {
        if (way == FACING_OPEN) {
            if (!lexer->inches || ends_well(str_from(text, *end))) {
                return;
            }
            depth++;
        } else if (depth) {
            depth--;
        } else if (way == FACING_CLOSE || (!stopped && ends_well(str_from(text, at)))) {
            *start = mark;
            *end = at;
            if (way == FACING_CLOSE) {
                return;
            }
        }
    }
}

// Finds the mark [*start, *end) that closes a quotation whose words start at `at`.
static bool find_closer(const Lexer *lexer, Family family, size_t at, size_t *start, size_t *end) {
    size_t depth = 1;
    for (Facing way; (way = next_mark(lexer->text, family, &at, start)) != FACING_NEITHER;) {
        if (way == FACING_OPEN) {
            // A quotation of several paragraphs opens each of them.
            bool reopens = family != FAMILY_SQUARE && str_ends(str_slice(lexer->text, 0, *start), S("\n\n"));
            depth += !reopens && family != FAMILY_OWN;
        } else if (--depth == 0) {
            *end = at;
            if (way == FACING_DOUBT) {
                settle_doubt(lexer, family, start, end);
            }
            return true;
        }
    }
    return false;
}

// quotation = mark words mark | "(" mark words mark ")"
static bool lex_quote(Lexer *lexer, size_t at, Token *token) {
    Str text = lexer->text;
    bool round = text.p[at] == '(';
    size_t open = at + round;
    size_t inside = open;
    Rune mark = rune_next(text, &inside);
    Family family = family_of(mark);
    bool spaced = family == FAMILY_DOUBLE && is_blank(rune_before(text, open)) && str_at(text, inside) == ' ';
    if (family == FAMILY_NONE || (round && family == FAMILY_SQUARE) ||
        (!spaced && facing(text, open, inside, mark) != FACING_OPEN)) {
        return false;
    }
    size_t start = 0;
    size_t end = 0;
    if (lexer->unclosed >= MOST_UNCLOSED || !find_closer(lexer, family, inside, &start, &end)) {
        lexer->unclosed++;
        bool apostrophe = family == FAMILY_SINGLE && (mark == 0x2019 || is_digit(str_at(text, inside)));
        token->kind = apostrophe ? TOKEN_SIGN : TOKEN_UNCLOSED;
        token->key = token->text = str_slice(text, at, inside);
        return !round;
    }
    if (round && str_at(text, end++) != ')') {
        return false;
    }
    token->kind = TOKEN_QUOTE;
    token->quoting = family == FAMILY_SQUARE || family == FAMILY_OWN ? QUOTED_BRACKETS : QUOTED_MARKS;
    token->text = str_slice(text, at, end);
    token->key = str_trim(str_slice(text, inside, start));
    return true;
}

static size_t skip_alnum(Str text, size_t at) {
    for (;;) {
        while (at < text.len && is_alnum(text.p[at])) {
            at++;
        }
        size_t next = at;
        if (at == text.len || (unsigned char)text.p[at] < 0x80 || !rune_is_word(rune_next(text, &next))) {
            return at;
        }
        at = next;
    }
}

// number = alnum (("." | dash) digit alnum | "." letter)*
static size_t number_end(Str text, size_t at) {
    for (;;) {
        at = skip_alnum(text, at);
        size_t next = at;
        Rune rune = rune_next(text, &next);
        char first = str_at(text, next);
        bool lettered = rune == '.' && is_alpha(first) && !is_alpha(str_at(text, next + 1));
        bool ordinal = is_dash(rune) && str_istarts(str_from(text, next), S("to-last"));
        if (ordinal) {
            return next + strlen("to-last");
        }
        if (!lettered && !((rune == '.' || (is_dash(rune) && rune != 0x2014)) && is_digit(first))) {
            return at;
        }
        at = next;
    }
}

// word = letters (("-" | "'") letters)*
static size_t word_end(Str text, size_t at) {
    for (;;) {
        at = skip_alnum(text, at);
        size_t next = at;
        Rune rune = rune_next(text, &next);
        if ((rune != '-' && rune != '\'' && rune != 0x2019) || !rune_is_letter(rune_at(text, next))) {
            return at;
        }
        at = next;
    }
}

static void lex_word(Arena *arena, Str text, size_t at, Token *token) {
    size_t letters = 0;
    while (is_alpha(str_at(text, at + letters))) {
        letters++;
    }
    size_t end = 0;
    token->kind = TOKEN_WORD;
    bool numbered = is_digit(str_at(text, at + letters));
    Str lead = str_slice(text, at, at + letters);
    // "A.7" is a rule, and "P.7" a page.
    bool dotted = letters == 1 && is_upper(lead.p[0]) && !is_one_of(lead.p[0], "PLQV") && str_at(text, at + 1) == '.' &&
                  is_digit(str_at(text, at + 2));
    if (numbered && letters && str_in(lead, "p pg pp page para line col v q")) {
        end = number_end(text, at);
        bool rule = letters == 1 && is_upper(lead.p[0]) && str_find_char(str_slice(text, at, end), '.') != NOT_FOUND;
        token->kind = rule ? TOKEN_NUMBER : TOKEN_WORD;
        end = rule ? end : at + letters;
    } else if (dotted || (numbered && (letters == 0 || (letters <= 3 && is_upper(str_last(lead)))))) {
        token->kind = TOKEN_NUMBER;
        end = number_end(text, at);
    } else {
        end = word_end(text, at);
    }
    token->key = token->text = str_slice(text, at, end);
    if (end > at + letters && str_find(token->text, S("’")) != NOT_FOUND) {
        token->key = fold(arena, token->text);
    }
}

static void lex_sign(Str text, size_t at, Token *token) {
    size_t end = at;
    Rune rune = rune_next(text, &end);
    token->kind = TOKEN_SIGN;
    token->key = str_slice(text, at, end);
    if (is_dash(rune) || rune == '=') {
        while (str_at(text, end) == text.p[at] && rune < 0x80) {
            end++;
        }
        bool arrow = str_at(text, end) == '>';
        end += arrow;
        token->key = arrow ? S("->") : rune == '=' ? S("=") : S("-");
    } else if (rune == 0x2192 || rune == 0x21d2 || rune == 0x27f6 || rune == 0x2794) {
        token->key = S("->");
    } else if (rune == 0x2026 || str_starts(str_from(text, at), S("..."))) {
        while (str_at(text, end) == '.') {
            end++;
        }
        token->key = S("...");
    }
    token->text = str_slice(text, at, end);
}

Cursor cursor_new(Arena *arena, const Vocabulary *vocabulary, Str text, bool inches) {
    Lexer lexer = {vocabulary, text, inches, 0};
    VEC(Token) tokens = {0};
    for (int i = 0; i < TOKEN_REACH; i++) {
        PUSH(arena, &tokens, (Token){.text = {text.p, 0}});
    }
    for (size_t at = 0;;) {
        Token token = {.space = at ? SPACE_NONE : SPACE_PARAGRAPH};
        for (; at < text.len && is_space(text.p[at]); at++) {
            Space line = token.space >= SPACE_LINE ? SPACE_PARAGRAPH : SPACE_LINE;
            token.space = (uint8_t)(text.p[at] == '\n' ? line : MAX(token.space, SPACE_WORD));
        }
        if (at == text.len) {
            token.text = str_from(text, at);
            for (int i = 0; i <= TOKEN_REACH; i++) {
                PUSH(arena, &tokens, token);
            }
            break;
        }
        if (is_alnum(text.p[at]) || rune_is_word(rune_at(text, at))) {
            lex_word(arena, text, at, &token);
        } else if (!lex_quote(&lexer, at, &token)) {
            lex_sign(text, at, &token);
        }
        if (token.kind != TOKEN_QUOTE) {
            token.listing = vocabulary_find(vocabulary, token.key);
        }
        at += token.text.len;
        PUSH(arena, &tokens, token);
    }
    return (Cursor){arena, vocabulary, tokens.at + TOKEN_REACH, tokens.at + TOKEN_REACH,
                    tokens.at + tokens.len - 1 - TOKEN_REACH};
}

// The end of the longest match of the rest of a phrase. It recurses once for each word that may be left out.
static const Token *match_rest(const char *phrase, const Token *token) {
    while (phrase) {
        // "Old text" on a line of its own needs no colon.
        if (phrase[0] == ':' && (token->space >= SPACE_LINE || token->kind == TOKEN_END) &&
            is_word(token - 1, "text wording") && is_capitalised(token - 2) &&
            (token[-2].space >= SPACE_LINE || is_sign(token - 3, "-"))) {
            return token;
        }
        if (phrase[0] == '"') {
            return token->kind == TOKEN_QUOTE ? token : NULL;
        }
        bool optional = false;
        bool fits = phrase_starts(phrase, token->kind == TOKEN_QUOTE ? ((Str){0}) : token->key, &phrase, &optional) &&
                    token->space != SPACE_PARAGRAPH;
        const Token *with = fits && optional ? match_rest(phrase, token + 1) : NULL;
        if (with || (!fits && !optional)) {
            return with;
        }
        token += !optional;
    }
    return token;
}

const Token *phrase_match(const Token *token, Term term, int32_t *value) {
    const Token *best = NULL;
    uint32_t second = initial_bit(str_at(token[1].key, token[1].kind == TOKEN_QUOTE ? SIZE_MAX : 0));
    for (const Listing *listing = token->listing; listing && (listing->terms >> term & 1);
         listing = listing->wording->term == term ? listing->next : listing->next_term) {
        bool may_fit = listing->wording->term == term && (listing->seconds & second);
        const Token *end = may_fit ? match_rest(listing->rest, token + 1) : NULL;
        if (end && (!best || end >= best)) {
            best = end;
            if (value) {
                *value = listing->wording->value;
            }
        }
    }
    return best;
}

const Token *find_term(const Token *from, const Token *to, Term term) {
    for (; from < to; from++) {
        if (is_term(from, term)) {
            return from;
        }
    }
    return NULL;
}

bool is_capitalised(const Token *token) { return token->kind == TOKEN_WORD && rune_is_upper(rune_at(token->text, 0)); }

static bool is_abbreviation(const Token *token) {
    return token->kind == TOKEN_WORD &&
           ((token->text.len == 1 &&
             (is_lower(token->text.p[0]) || token[-1].text.len == 0 || token->text.p[0] == 'P')) ||
            str_in(token->text, "pp pg para par col sec vs cf no fig mr mrs dr st approx"));
}

bool starts_sentence(const Token *token) {
    if (token->kind == TOKEN_END || token->space == SPACE_PARAGRAPH) {
        return true;
    }
    if (token->space == SPACE_NONE) {
        return false;
    }
    const Token *before = token - 1;
    if (is_sign(before, ")") && is_sign(before - 1, ".!?")) {
        before--;
    }
    if (is_sign(before, ".!?")) {
        return !is_abbreviation(before - 1) && !rune_is_lower(rune_at(token->text, 0));
    }
    bool ended = before->kind == TOKEN_QUOTE && (token->space == SPACE_LINE || ends_sentence(before->key));
    return ended && (is_capitalised(token) || (token->kind != TOKEN_WORD && token->space == SPACE_LINE));
}

const Token *next_sentence(const Token *token) {
    if (token->kind != TOKEN_END) {
        do {
            token++;
        } while (!starts_sentence(token));
    }
    return token;
}

const Token *after_bracket(const Token *open) {
    size_t depth = 0;
    for (const Token *token = open; token->kind != TOKEN_END && token - open < LONGEST_BRACKET; token++) {
        depth += is_sign(token, "(");
        if (!depth) {
            break;
        }
        if (is_sign(token, ")") && --depth == 0) {
            return token + 1;
        }
    }
    return NULL;
}

Str text_between(const Token *from, const Token *to) {
    return (Str){from->text.p, to > from ? (size_t)(to[-1].text.p + to[-1].text.len - from->text.p) : 0};
}
