// Compares a quotation with the rule that it quotes.
#include "commentary/article.h"
#include "core/pattern.h"
#include "core/unicode.h"
#include "doc/flat.h"
#include "doc/outline.h"

enum { EXCERPT_RUNES = 40, PHRASE_BYTES = 10 };

// A text's letters, digits and signs, in lower case, with the offset that each byte came from.
typedef struct Letters {
    Buf text;
    VEC(size_t) origins;
} Letters;

static Letters letters_of(Arena *arena, Str text) {
    Letters letters = {.text.arena = arena};
    for (size_t at = 0; at < text.len;) {
        size_t from = at;
        Rune rune = rune_next(text, &at);
        bool signs = is_digit(str_at(text, at)) && !rune_is_word(rune_before(text, from));
        bool point = rune == '.' && is_digit(str_at(text, at)) && is_digit(str_at(text, from - 1));
        const bool is_sign = rune == '+' || rune == '-' || rune == 0x2212 || rune == 0x2013;
        if (rune_is_word(rune) || point || (signs && is_sign)) {
            fold_rune(&letters.text, rune_lower(rune));
        }
        while (letters.origins.len < letters.text.len) {
            PUSH(arena, &letters.origins, from);
        }
    }
    PUSH(arena, &letters.origins, text.len);
    buf_str(&letters.text);
    return letters;
}

Str quotable_text(Arena *arena, const Block *rule) {
    Buf text = {.arena = arena};
    const Block *end = head_last_within(rule)->next;
    for (const Block *block = rule; block != end; block = block->next) {
        if (block_lives(block, STAGE_NOW) && block->role != ROLE_COMMENTARY) {
            buf_add(&text, block_text(arena, block, STAGE_NOW));
            buf_char(&text, ' ');
        }
    }
    return buf_str(&text);
}

bool quotation_resembles(Arena *arena, Str quotation, Str text) {
    Letters quoted = letters_of(arena, quotation);
    Letters rule = letters_of(arena, text);
    Map phrases = {0};
    for (size_t at = 0; at + PHRASE_BYTES <= rule.text.len; at++) {
        *map_slot(arena, &phrases, (Str){rule.text.p + at, PHRASE_BYTES}) = &rule;
    }
    size_t shared = 0;
    size_t total = 0;
    for (; total + PHRASE_BYTES <= quoted.text.len; total++) {
        shared += map_get(&phrases, (Str){quoted.text.p + total, PHRASE_BYTES}) != NULL;
    }
    return 2 * shared > total;
}

// The length of the longest start of `needle` that is in `text`.
static size_t longest_start(Str text, Str needle) {
    size_t low = 0;
    size_t high = needle.len;
    while (low < high) {
        size_t middle = high - (high - low) / 2;
        if (str_find(text, str_slice(needle, 0, middle)) != NOT_FOUND) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

// A few words from the one that holds the letter at `at`.
static Str excerpt(Arena *arena, Str text, const Letters *letters, size_t at) {
    size_t from = letters->origins.at[at];
    while (from > 0 && from < text.len && !is_space(text.p[from - 1])) {
        from--;
    }
    return utf8_shorten(arena, fold(arena, str_slice(text, from, from + (size_t)8 * EXCERPT_RUNES)), EXCERPT_RUNES);
}

// Takes the next stretch of a quotation up to an ellipsis, or to words that an editor put in square brackets.
static Str next_stretch(Str *rest) {
    PATTERN(OMISSION, "\\.{3}|…|\\[[A-Za-z][^]]{0,253}]");
    Groups gap = {rest->len, rest->len};
    pattern_find(&OMISSION, *rest, 0, &gap);
    const Str stretch = str_slice(*rest, 0, gap.from);
    *rest = str_from(*rest, gap.to);
    return stretch;
}

Str quotation_difference(Arena *arena, Str quotation, Str text) {
    Letters rule = letters_of(arena, text);
    size_t at = 0;
    while (quotation.len) {
        Str stretch = next_stretch(&quotation);
        Letters quoted = letters_of(arena, stretch);
        Str wanted = buf_str(&quoted.text);
        Str left = str_from(buf_str(&rule.text), at);
        size_t matched = longest_start(left, wanted);
        at += matched ? str_find(left, str_slice(wanted, 0, matched)) + matched : 0;
        if (matched == wanted.len) {
            continue;
        }
        if (matched < PHRASE_BYTES) {
            return str_format(arena, "the rule lacks \"%.*s\"", FMT(excerpt(arena, stretch, &quoted, 0)));
        }
        Str has = excerpt(arena, stretch, &quoted, matched);
        return at < rule.text.len ? str_format(arena, "it has \"%.*s\" where the rule has \"%.*s\"", FMT(has),
                                               FMT(excerpt(arena, text, &rule, at)))
                                  : str_format(arena, "the rule ends before \"%.*s\"", FMT(has));
    }
    return S("");
}
