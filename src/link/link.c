#include "link/link.h"

#include "core/pattern.h"
#include "core/unicode.h"
#include "doc/outline.h"
#include "link/linker.h"

#include "core/words.h"
#include <assert.h>

enum { LONGEST_RANGE = 400 }; // in blocks; a longer range cites only its ends

bool link_is_web(const Link *link) {
    return link && link->kind == LINK_URL &&
           (str_istarts(link->url, S("http")) || str_istarts(link->url, S("mailto:")));
}

static void learn_names(Linker *linker) {
    for (Block *block = linker->doc->first; block; block = block->next) {
        if (block->died || block->role == ROLE_CONTENTS || (block->flags & BLOCK_IS_CLOSING)) {
            continue;
        }
        if (block->kind == BLOCK_HEADING) {
            phrases_add(linker->arena, &linker->names, block_title(linker->arena, block, STAGE_NOW), block);
        } else if (block->kind == BLOCK_CAPTION) {
            phrases_add(linker->arena, &linker->names, block_words(linker->arena, block, STAGE_NOW), block);
        }
    }
}

// Reads a heading's name after "see" or "under", which ends at `at`. Returns where to go on.
static size_t read_name(Linker *linker, size_t at) {
    const Str text = linker->flat.text;
    size_t from = word_next(text, at);
    size_t gap = at;
    for (size_t skipped = 0; skipped < 4 && from < text.len; skipped++) {
        const size_t first_end = word_end(text, from);
        size_t to = 0;
        const KnownName *phrase = phrases_match(&linker->names, text, from, &to);
        if (from - gap > sizeof " “" || is_one_of(text.p[gap], ".,;)")) {
            break;
        }
        if (phrase && !phrase->ambiguous && !is_digit(text.p[from])) {
            const Str next = str_slice(text, to + 1, word_end(text, to + 1));
            const bool labelled = str_at(text, to) == ' ' && str_in(next, "section chapter rules rule above below");
            const bool runs_on = str_at(text, to) == ' ' && is_alnum(str_at(next, 0)) && !is_lower(next.p[0]);
            if (labelled || (rune_is_upper(rune_at(text, from)) && !runs_on)) {
                PUSH(linker->arena, linker->found,
                     (Citation){.in = linker->flat.block,
                                .from = from,
                                .to = to,
                                .cites = str_copy(linker->arena, str_slice(text, from, to)),
                                .target = phrase->target,
                                .by_name = true});
                return to;
            }
        }
        if (!str_in(str_slice(text, from, first_end), "also the to section chapter on under")) {
            break;
        }
        gap = first_end;
        from = word_next(text, first_end);
    }
    return at;
}

// What a byte may open as the second of a word, and, shifted by FIRST, as the first.
enum { OPENS_NUMBER = 1, OPENS_SEE = 2, OPENS_UNDER = 4, FIRST = 4 };

static void learn_starts(Linker *linker) {
    memset(linker->starts, OPENS_NUMBER, sizeof linker->starts);
    const struct {
        const char *bytes;
        int opens;
    } kinds[] = {{linker->lettered ? "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ" : "0123456789", OPENS_NUMBER << FIRST},
                 {"SsRr", OPENS_SEE << FIRST},
                 {"Ee", OPENS_SEE},
                 {"Uu", OPENS_UNDER << FIRST},
                 {"Nn", OPENS_UNDER}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        for (const char *c = kinds[i].bytes; *c; c++) {
            linker->starts[(uint8_t)*c] |= (uint8_t)kinds[i].opens;
        }
    }
}

// The next word that may be a number, "see", "under" or "refer". Most of a book is other words, so this loop decides
// how fast it is read; a pattern takes twice as long.
static size_t next_start(const Linker *linker, size_t at) {
    const Str text = linker->flat.text;
    unsigned before = 0;
    for (; at < text.len; at++) {
        const unsigned now = linker->starts[(uint8_t)text.p[at]];
        if ((before & now) != 0 && !is_alnum(str_at(text, at - 2))) {
            return at - 1;
        }
        before = now >> FIRST;
    }
    return (before & OPENS_NUMBER) && !is_alnum(str_at(text, text.len - 2)) ? text.len - 1 : text.len;
}

// The start of A7.36, B.2 or IV, or the A of "Article A".
PATTERN(LETTERED_NUMBER, "(?=[A-Z](?![a-z]))(?:.[[:ascii:]]?\\d|[IVX]|(?<=[a-z][[:ascii:]]).(?![[:alnum:]]))");
PATTERN(OWN_NUMBER, "[][.\\d]*");

static void read_block(Linker *linker) {
    const Str text = linker->flat.text;
    const Block *block = linker->flat.block;
    size_t at = linker->flat.title;
    // A sheet's note may open with the number of the rule that it stands under.
    if (block->kind == BLOCK_HEADING || block->role == ROLE_ATTACHED) {
        at += pattern_length(&OWN_NUMBER, str_from(text, at));
    }
    while ((at = next_start(linker, at)) < text.len) {
        const Str word = {text.p + at, run_length(text, at, is_alnum)};
        assert(word.len > 0);
        if (is_digit(word.p[0]) || (linker->lettered && pattern_at(&LETTERED_NUMBER, text, at, NULL))) {
            at = numbers_read(linker, at);
        } else {
            at = str_in(word, "see under refer") ? read_name(linker, at + word.len) : at + word.len;
        }
    }
}

// A rule's citations are together in reading order, so only the last citer can be a repeat.
static void add_citer(Arena *arena, Links *links, const Block *target, Block *citer) {
    Blocks *citers = &links->citers[target->id];
    if (target != citer && (citers->len == 0 || LAST(citers) != citer)) {
        PUSH(arena, citers, citer);
    }
}

static void cite_between(Arena *arena, Links *links, const Block *first, const Block *last, Block *citer) {
    const Block *block = first;
    for (size_t steps = 0; block && block != last && steps < LONGEST_RANGE; steps++) {
        block = block->next;
    }
    for (const Block *between = first; block == last && between != last; between = between->next) {
        if (between->number.len > 0 && !between->died) {
            add_citer(arena, links, between, citer);
        }
    }
}

static void list_citers(Arena *arena, Links *links) {
    for (size_t i = 0; i < links->citations.len; i++) {
        const Citation *citation = &links->citations.at[i];
        assert(i > 0 || !citation->ends_range);
        if (!citation->target || citation->in->role == ROLE_CONTENTS) {
            continue;
        }
        Block *rule = block_rule(citation->in);
        Block *citer = rule && citation->in->role != ROLE_TERM ? rule : block_top(citation->in);
        if (citation->ends_range && citation[-1].target) {
            cite_between(arena, links, citation[-1].target, citation->target, citer);
        }
        add_citer(arena, links, citation->target, citer);
    }
}

Links *links_find(Arena *arena, const Doc *doc, const LinkOptions *options) {
    Links *links = NEW(arena, Links);
    links->citer_count = (size_t)doc->block_count + 1;
    links->citers = NEW_ARRAY(arena, Blocks, links->citer_count);
    Linker linker = {.arena = arena, .doc = doc, .options = options, .found = &links->citations};
    numbers_learn(&linker);
    learn_names(&linker);
    learn_starts(&linker);
    Arena scratch = {0};
    for (const Block *block = doc->first; block; block = block_walk(block)) {
        if (!block->spans || block->kind == BLOCK_VERBATIM || block->kind == BLOCK_PICTURE ||
            !block_lives(block, STAGE_NOW)) {
            continue;
        }
        arena_reset(&scratch);
        linker.flat = flat_of(&scratch, block, STAGE_NOW);
        if (block_top(block)->role == ROLE_CONTENTS) {
            numbers_read_contents(&linker);
        } else {
            read_block(&linker);
        }
    }
    arena_free(&scratch);
    for (size_t i = 0; options && options->adjust && i < links->citations.len; i++) {
        options->adjust(options->data, &links->citations.at[i]);
    }
    list_citers(arena, links);
    return links;
}

void link_range(Doc *doc, Flat *flat, size_t from, size_t to, LinkKind kind, const Block *target) {
    const Link *present = flat_piece(flat, from)->span->link;
    if (present && (kind == LINK_TERM || present->kind != LINK_URL || link_is_web(present))) {
        return;
    }
    Link *link = NEW(doc->arena, Link);
    *link = (Link){.kind = kind, .target = target};
    Span *span = flat_cut(doc, flat, from);
    const Span *end = flat_cut(doc, flat, to);
    for (; span && span != end; span = span->next) {
        if (span_lives(span, STAGE_NOW)) {
            span->link = link;
        }
    }
}

void links_mark(Doc *doc, const Links *links) {
    Flat flat = {0};
    for (size_t i = 0; i < links->citations.len; i++) {
        const Citation *citation = &links->citations.at[i];
        if (!citation->target) {
            continue;
        }
        if (flat.block != citation->in) {
            flat = flat_of(doc->arena, citation->in, STAGE_NOW);
        }
        link_range(doc, &flat, citation->from, citation->to, LINK_RULE, citation->target);
    }
    terms_mark(doc);
}
