#include "errata/stretches.h"

#include "core/unicode.h"
#include "core/words.h"
#include "doc/flat.h"
#include "doc/marks.h"
#include "errata/address.h"

enum { FEW_WORDS = 5, MORE_WORDS = 4, MOST_WORDS = 13 };

// One end of a stretch.
typedef struct Edge {
    const Block *block;
    const Block *from, *to; // the blocks that it could be taken for; `to` is past them
    bool is_start;
} Edge;

static bool is_no_word(Rune rune) { return rune && !rune_is_word(rune); }

// Quotation marks would end the quotation, and the signs at its ends do not count.
static Strs quotable_words(Arena *arena, const Block *block) {
    const Str words = block_words(arena, block, STAGE_NOW);
    const Str text = words.len ? words : block_text(arena, block, STAGE_NOW);
    Buf out = {.arena = arena};
    for (size_t at = 0; at < text.len;) {
        const Rune rune = rune_next(text, &at);
        buf_rune(&out, rune_in(rune, U"\"“”„«»") || rune_is_space(rune) ? ' ' : rune);
    }
    return split_words(arena, buf_str(&out));
}

static Str some_words(Arena *arena, const Strs *words, size_t count, bool is_start) {
    count = MIN(count, words->len);
    const Strs some = {is_start ? words->at : words->at + words->len - count, count, count};
    const Str text = str_join(arena, &some, S(" "));
    const Str trimmed = str_slice(text, runes_end(text, 0, is_no_word), runes_start(text, text.len, is_no_word));
    return trimmed.len ? trimmed : text;
}

// Which match the edge's block is, from 1; 0 if it is the only one.
static size_t match_of(const Edge *edge, Str words) {
    Arena scratch = {0};
    size_t count = 0;
    size_t nth = 0;
    for (const Block *block = edge->from; block != edge->to; block = block->next) {
        arena_reset(&scratch);
        const bool is_text = !block->died && !block->picture && block->role != ROLE_COMMENTARY;
        count += is_text && (edge->is_start ? block_begins : block_ends)(&scratch, block, words);
        nth = block == edge->block ? count : nth;
    }
    arena_free(&scratch);
    return count > 1 ? nth : 0;
}

// The words, and in `*nth` "the 2nd " if no words will do alone.
static Str edge_words(const Draft *draft, const Edge *edge, Str *nth) {
    Arena *arena = draft->arena;
    const Strs words = quotable_words(arena, edge->block);
    for (size_t count = FEW_WORDS;; count += MORE_WORDS) {
        const Str some = some_words(arena, &words, count, edge->is_start);
        const bool has_words = fold_name(arena, some).len > 0;
        const bool is_all = count >= words.len;
        const size_t match = has_words || is_all ? match_of(edge, some) : 0;
        if (is_all || (has_words && (match == 0 || count >= MOST_WORDS))) {
            *nth = match ? str_format(arena, "%zu%s ", match, ordinal_ending(match)) : S("");
            return in_marks(draft, some);
        }
    }
}

Str opening_words(const Draft *draft, const Block *rule) {
    enum { NEIGHBOURS = 12 }; // blocks, among which another printing's rule of that number will be
    Edge start = {rule, rule, rule->next, true};
    for (size_t i = 0; i < NEIGHBOURS; i++) {
        start.from = start.from->prev ? start.from->prev : start.from;
        start.to = start.to ? start.to->next : NULL;
    }
    Str nth;
    return edge_words(draft, &start, &nth);
}

static const char *unit_word(const Block *block) {
    switch (block->kind) {
    case BLOCK_HEADING:
        return "heading";
    case BLOCK_TABLE:
        return "table";
    case BLOCK_FOOTNOTE:
        return "footnote";
    default:
        return is_bullet(block) ? "bullet" : "paragraph";
    }
}

Str stretch_words(const Draft *draft, BlockStretch scope, BlockStretch stretch) {
    const Block *first = stretch.first;
    const Block *last = stretch.last;
    Arena *arena = draft->arena;
    const Edge start = {first, scope.first, scope.last->next, true};
    Str first_nth;
    const Str opening = edge_words(draft, &start, &first_nth);
    if (first == last) {
        return str_format(arena, "the %.*s%s beginning %.*s", FMT(first_nth), unit_word(first), FMT(opening));
    }
    Str last_nth;
    const Str ending = edge_words(draft, &(Edge){last, first, last->next}, &last_nth);
    return str_format(arena, "the text from %s%.*s%.*s to %s%.*s%.*s", first_nth.len ? "the " : "", FMT(first_nth),
                      FMT(opening), last_nth.len ? "the " : "", FMT(last_nth), FMT(ending));
}
