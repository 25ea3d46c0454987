#include "sheet/lexer.h"

#include "core/pattern.h"
#include "core/unicode.h"
#include "core/words.h"
#include "doc/sentence.h"
#include "sheet/date.h"
#include "sheet/quotes.h"

#include <assert.h>

enum {
    MOST_UNCLOSED = 8, // searches for a closing mark that may fail in one text, each of which reads all of it
    LONGEST_WORD = 24, // of the grammar
    MOST_TITLE_WORDS = 7,
    LEAST_LONG_WORDS = 4,
    DEEPEST_BRACKET = 16,
};

enum { EVERY_TOKEN = TRAIT_TOKEN | TRAIT_ANY | TRAIT_LINE | TRAIT_SENTENCE };

typedef struct Lexer {
    Arena *arena;
    Str text;
    LexOptions options;
    Tokens tokens;
    int unclosed;
    size_t open[DEEPEST_BRACKET]; // the tokens of brackets that are not closed yet
    size_t depth;
} Lexer;

// For patterns: letters and figures of any script, and every dash but the long one.
#define ALNUM "[\\p{L}\\p{M}\\p{N}]++"
#define SHORT_DASHES "\\-\u2010-\u2013\u2015\u2212"
#define DASH "[" SHORT_DASHES "\u2014]"

static uint16_t word_number(Str key) {
    for (size_t low = 1, high = GRAMMAR.word_count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        const int first = (unsigned char)GRAMMAR.words[middle].p[0] - (unsigned char)str_at(key, 0);
        const int order = first ? first : str_compare(GRAMMAR.words[middle], key);
        if (order == 0) {
            return (uint16_t)middle;
        }
        low = order < 0 ? middle + 1 : low;
        high = order < 0 ? high : middle;
    }
    return 0;
}

// In lower case, with a plain apostrophe, and without a hyphen that ends a line.
static uint16_t look_up(Str text) {
    char key[LONGEST_WORD];
    size_t length = 0;
    for (size_t at = 0; at < text.len;) {
        const Rune rune = rune_next(text, &at);
        if (length == sizeof key || (rune >= 0x80 && rune != 0x2019)) {
            return 0;
        }
        if (rune != '\n' && str_at(text, at) != '\n') {
            key[length++] = (char)(rune == 0x2019 ? '\'' : to_lower((char)rune));
        }
    }
    return word_number((Str){key, length});
}

static uint16_t known_word(Str text) {
    const uint16_t word = look_up(text);
    return word || !(str_ends(text, S("'s")) || str_ends(text, S("’s"))) ? word : word_number(S("anyone's"));
}

static uint32_t number_traits(Str text) {
    static const Trait TRAITS[] = {0, TRAIT_INTEGER, TRAIT_ORDINAL, TRAIT_COLUMNED, TRAIT_RANGE};
    PATTERN(SHAPES, "(\\d++)|(\\d++(?i:st|nd|rd|th))|(\\d++[LR])|(\\d++" DASH "\\d*+)"
                    "|[^.]*+\\..*+"                             // "9.16"
                    "|(?!\\d{4})[^-]*+-[^-]*+-[^-]*+"           // "4-1-2"
                    "|\\d++(?!d\\d|[xms]$)[a-z](?![A-Za-z]).*+" // "9f1", but not "2d6" or "2x"
                    "|(?![dx])[a-z]\\d{3}(?!\\d).*+");          // "r209"
    Groups shape;
    int64_t value = 0;
    if (!pattern_is(&SHAPES, text, &shape)) {
        return 0;
    }
    for (size_t i = 1; i < COUNT_OF(TRAITS); i++) {
        if (shape.at[i].len) {
            return TRAITS[i] | (str_to_int(text, &value) && date_is_year(value) ? TRAIT_YEAR : 0);
        }
    }
    return TRAIT_RULE;
}

static uint32_t word_traits(Str text) {
    uint32_t traits = TRAIT_WORD;
    const Rune first = rune_at(text, 0);
    traits |= rune_is_upper(first) ? TRAIT_CAPITAL : TRAIT_LOWER;
    traits |= text.len == 1 ? TRAIT_LETTER : 0;
    traits |= is_one_of(to_lower(str_at(text, 0)), "ivxl") && roman_value(text) ? TRAIT_ROMAN : 0;
    traits |= text.len > strlen("need") && str_ends(text, S("ed")) ? TRAIT_PAST : 0;
    bool shouted = text.len > 1 && traits & TRAIT_CAPITAL;
    for (size_t i = 1; i < text.len && shouted; i++) {
        shouted = !is_lower(text.p[i]) || text.p[i - 1] == '\'';
    }
    return traits | (shouted ? TRAIT_SHOUTED : 0);
}

static Token lex_word(Str text) {
    PATTERN(WORD, ALNUM "(?:(?:-\\n(?=[a-z])|[-'’](?=\\p{L}))" ALNUM ")*+");
    PATTERN(NUMBER, "\\d++(?=[A-Z][a-z])|" // "Page 12In the" has lost a dash
            ALNUM "(?:(?:[." SHORT_DASHES "](?=\\d)|\\.(?=[A-Za-z](?![A-Za-z])))" ALNUM ")*+");
    const Str lead = str_slice(text, 0, run_length(text, 0, is_alpha));
    const bool capital = lead.len == 1 && is_upper(lead.p[0]);
    const bool numbered = is_digit(str_at(text, lead.len));
    // "A.7" is a rule, and "P.7" a page.
    const bool dotted = capital && !is_one_of(lead.p[0], "PLQV") && str_at(text, 1) == '.' && is_digit(str_at(text, 2));
    Pattern *pattern = numbered || dotted ? &NUMBER : &WORD;
    const bool is_plain = str_at(text, lead.len) == ' '; // as most words are, which spares the search
    Str word = is_plain ? lead : str_slice(text, 0, pattern_length(pattern, text));
    bool is_number = dotted || (numbered && lead.len <= 3);
    if (numbered && str_in(lead, "p pg pp page para line col v q")) {
        is_number = capital && str_find_char(word, '.') != NOT_FOUND;
        word = is_number ? word : lead;
    }
    // A footnote mark is no part of a rule's number.
    if (is_number && str_find_char(word, '.') != NOT_FOUND) {
        word.len = runes_start(word, word.len, rune_is_raised);
    }
    // A wiki's "GunboatsEdit" has lost its space.
    const size_t stem = word.len - strlen("Edit");
    if (str_ends(word, S("Edit")) && is_lower(str_at(word, stem - 1))) {
        word.len = stem;
    }
    return (Token){word, is_number ? TRAIT_NUMBER | number_traits(word) : word_traits(word), known_word(word)};
}

// The grammar has one spelling for all arrows, one for all dashes, and so on.
static Token lex_sign(Str text) {
    static const char *const KEYS[] = {"", "→", "-", "=", "…"};
    PATTERN(SPELT, "((?:-++|=++|" DASH ")>|[⇒⟶➔])|(-++|" DASH ")|(=++)|((?=\\.\\.|\\. \\. \\.)\\.(?: ?\\.)*+)");
    Groups sign;
    const bool is_spelt = text.len > 1 && !is_one_of(text.p[0], ",:;()") && pattern_at(&SPELT, text, 0, &sign);
    for (size_t i = 1; is_spelt && i < COUNT_OF(KEYS); i++) {
        if (sign.at[i].len) {
            return (Token){sign.at[i], TRAIT_SIGN, word_number(str_of(KEYS[i]))};
        }
    }
    size_t end = 0;
    rune_next(text, &end);
    text.len = end;
    return (Token){text, TRAIT_SIGN, word_number(text)};
}

static uint32_t quote_traits(Str inside) {
    const size_t words = word_count(inside, MOST_TITLE_WORDS);
    bool titled = words <= MOST_TITLE_WORDS && !rune_is_lower(rune_at(inside, 0));
    for (Str rest = inside; titled && rest.len;) {
        const Str word = str_next_word(&rest);
        titled = !is_lower(str_at(word, 0)) || word.len <= strlen("with");
        titled = titled && (rest.len || !is_lower(str_at(word, 0)));
    }
    const bool is_long = !titled && words >= LEAST_LONG_WORDS && !rune_is_lower(rune_at(inside, 0));
    return TRAIT_QUOTE | (titled ? TRAIT_TITLED : 0) | (is_long ? TRAIT_LONG : 0);
}

// Whether the bracket that is open at that depth is of that kind.
static bool opens_with(const Lexer *lexer, size_t depth, const char *bracket) {
    return depth > 0 && token_is(&lexer->tokens.at[lexer->open[depth - 1]], bracket);
}

// A quotation that opens in square brackets ends in them.
static Str quotable_text(const Lexer *lexer, size_t at) {
    const size_t close =
        opens_with(lexer, lexer->depth, "[") ? str_find_char(str_from(lexer->text, at), ']') : NOT_FOUND;
    return close == NOT_FOUND ? lexer->text : str_slice(lexer->text, 0, at + close);
}

// In "4 Dec '91" the mark opens nothing, though a possessive may seem to close it some sentences later.
static bool starts_at_year(Str quotation) {
    const bool short_year = quotation.p[0] == '\'' && run_length(quotation, 1, is_digit) == 2;
    return short_year && (str_find(quotation, S(". ")) != NOT_FOUND || str_find(quotation, S(": ")) != NOT_FOUND);
}

static Token lex_quotation(Lexer *lexer, size_t at) {
    const bool may_search = lexer->unclosed < MOST_UNCLOSED;
    const size_t end = may_search ? quotation_end(quotable_text(lexer, at), at, lexer->options.inches) : NOT_FOUND;
    if (end != NOT_FOUND && !starts_at_year(str_slice(lexer->text, at, end))) {
        const Str quotation = str_slice(lexer->text, at, end);
        return (Token){quotation, quote_traits(quotation_inside(quotation))};
    }
    lexer->unclosed++;
    Token mark = lex_sign(str_from(lexer->text, at));
    const bool of_year = is_digit(str_at(lexer->text, at + mark.text.len)) && mark.text.p[0] == '\'';
    mark.traits = of_year || str_eq(mark.text, S("’")) ? TRAIT_SIGN : TRAIT_UNCLOSED;
    return mark;
}

static Token lex_token(Lexer *lexer, size_t at) {
    const Str rest = str_from(lexer->text, at);
    const Rune first = rune_at(rest, 0);
    const Token word = rune_is_word(first) || rune_is_raised(first) ? lex_word(rest) : (Token){0};
    if (word.text.len) {
        return word;
    }
    if (!lexer->options.no_quotations && opens_quotation(lexer->text, at)) {
        return lex_quotation(lexer, at);
    }
    return lex_sign(rest);
}

static bool is_abbreviation(const Token *token) {
    const bool initial = token->traits & TRAIT_LETTER && (token->traits & TRAIT_LOWER || token->text.p[0] == 'P');
    return initial || (token->traits & TRAIT_WORD &&
                       str_in(token->text, "pp pg para par col sec vs cf no fig mr mrs dr st approx"));
}

static bool ends_a_sentence(const Lexer *lexer, const Token *next) {
    const Token *before = &LAST(&lexer->tokens);
    const Token *first = lexer->tokens.at;
    if (before->traits & TRAIT_QUOTE) {
        return next->traits & TRAIT_CAPITAL && ends_sentence(quotation_inside(before->text));
    }
    while (before > first && (token_is(before, ")]\"") || str_eq(before->text, S("”")))) {
        before--;
    }
    if (before == first || !token_is(before, ".!?")) {
        return false;
    }
    const bool spaced = !(next->traits & TRAIT_TIGHT);
    const bool glued = next->traits & TRAIT_CAPITAL && !(before[-1].traits & TRAIT_LETTER) && next->text.len > 1;
    return (spaced || glued) && !(token_is(before, ".") && is_abbreviation(before - 1));
}

static bool starts_sentence(const Lexer *lexer, const Token *next) {
    if (next->traits & TRAIT_GAP) {
        return true;
    }
    if (next->traits & TRAIT_LOWER) {
        return false;
    }
    const Token *before = &LAST(&lexer->tokens);
    const bool leads_on =
        token_is(before, ",") || (before->traits & TRAIT_LOWER && str_in(before->text, "the an and or of"));
    return ends_a_sentence(lexer, next) || (next->traits & TRAIT_HARD && !leads_on);
}

// Passes white space, and gives the traits that it brings the next token.
static uint32_t lex_space(const Lexer *lexer, size_t *at) {
    const size_t start = *at;
    size_t line_ends = 0;
    for (; *at < lexer->text.len && is_space(lexer->text.p[*at]); ++*at) {
        line_ends += lexer->text.p[*at] == '\n';
    }
    if (start == 0 || line_ends > 1 || *at == lexer->text.len) {
        return TRAIT_BREAK | TRAIT_HARD | TRAIT_GAP;
    }
    if (line_ends) {
        const bool soft = lexer->options.sheet && text_wraps_at(lexer->options.sheet, str_from(lexer->text, *at));
        return TRAIT_BREAK | (soft ? 0 : TRAIT_HARD);
    }
    return *at == start ? TRAIT_TIGHT : 0;
}

// What stands in brackets is a part of the sentence around them.
static void close_bracket(Lexer *lexer) {
    const size_t close = lexer->tokens.len - 1;
    const bool round = token_is(&LAST(&lexer->tokens), ")");
    size_t depth = lexer->depth;
    while (!round && opens_with(lexer, depth, "(")) {
        depth--;
    }
    if (!opens_with(lexer, depth, round ? "(" : "[") || close - lexer->open[depth - 1] > UINT16_MAX) {
        return;
    }
    lexer->depth = --depth;
    Token *open = &lexer->tokens.at[lexer->open[depth]];
    open->span = (uint16_t)(close - lexer->open[depth]);
    open->traits |= round ? TRAIT_PARENS : TRAIT_BRACKETS;
    for (size_t i = 1; i <= open->span; i++) {
        open[i].traits &= ~(uint32_t)TRAIT_STOP;
    }
}

static void pair_brackets(Lexer *lexer) {
    const Token *token = &LAST(&lexer->tokens);
    while (token->traits & TRAIT_GAP && opens_with(lexer, lexer->depth, "(")) {
        lexer->depth--;
    }
    if (token_is(token, "([") && lexer->depth < DEEPEST_BRACKET) {
        lexer->open[lexer->depth++] = lexer->tokens.len - 1;
    } else if (token_is(token, ")]")) {
        close_bracket(lexer);
    }
}

Tokens lex(Arena *arena, Str text, LexOptions options) {
    Lexer lexer = {arena, text, options};
    for (size_t at = 0;;) {
        const uint32_t space = lex_space(&lexer, &at);
        if (at == text.len) {
            PUSH(arena, &lexer.tokens, (Token){str_from(text, at), space | TRAIT_STOP | TRAIT_END});
            return lexer.tokens;
        }
        Token token = lex_token(&lexer, at);
        token.traits |= space | EVERY_TOKEN;
        token.traits |= starts_sentence(&lexer, &token) ? TRAIT_STOP : 0;
        PUSH(arena, &lexer.tokens, token);
        pair_brackets(&lexer);
        assert(token.text.len);
        at += token.text.len;
        const bool may_have_mark = token.traits & TRAIT_NUMBER && str_find_char(token.text, '.') != NOT_FOUND;
        at = may_have_mark ? runes_end(text, at, rune_is_raised) : at;
    }
}

Str tokens_text(const Tokens *tokens, size_t from, size_t to) {
    const Str first = tokens->at[from].text;
    if (to <= from) {
        return str_slice(first, 0, 0);
    }
    const Str last = tokens->at[to - 1].text;
    return (Str){first.p, (size_t)(last.p + last.len - first.p)};
}
