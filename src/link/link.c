#include "link/link.h"

#include "core/unicode.h"
#include "doc/outline.h"
#include "link/scan.h"

enum { LONGEST_RANGE = 400 }; // in blocks; a longer range cites only its ends

// What a byte may open as the second of a word, and, shifted by FIRST, as the first.
enum { OPENS_NUMBER = 1, OPENS_SEE = 2, OPENS_UNDER = 4, FIRST = 4 };

bool link_is_web(const Link *link) {
    return link && link->kind == LINK_URL &&
           (str_istarts(link->url, S("http")) || str_istarts(link->url, S("mailto:")));
}

static void learn_names(Scan *scan) {
    for (Block *block = scan->doc->first; block; block = block->next) {
        if (block->died || block->role == ROLE_CONTENTS || (block->flags & BLOCK_IS_CLOSING)) {
            continue;
        }
        if (block->kind == BLOCK_HEADING) {
            phrases_add(scan->arena, &scan->names, block_title(scan->arena, block, STAGE_NOW), block);
        } else if (block->kind == BLOCK_CAPTION) {
            phrases_add(scan->arena, &scan->names, block_words(scan->arena, block, STAGE_NOW), block);
        }
    }
}

// Reads a heading's name after "see" or "under", which ends at `at`. Returns where to go on.
static size_t read_name(Scan *scan, size_t at) {
    const Str text = scan->flat.text;
    size_t from = word_next(text, at);
    size_t gap = at;
    for (size_t skipped = 0; skipped < 4 && from < text.len; skipped++) {
        const size_t first_end = word_end(text, from);
        size_t to = 0;
        const Phrase *phrase = phrases_match(&scan->names, text, from, &to);
        if (from - gap > sizeof " “" || is_one_of(text.p[gap], ".,;)")) {
            break;
        }
        if (phrase && !phrase->ambiguous && !is_digit(text.p[from])) {
            const Str next = str_slice(text, to + 1, word_end(text, to + 1));
            const bool labelled = str_at(text, to) == ' ' && str_in(next, "section chapter rules rule above below");
            const bool runs_on = str_at(text, to) == ' ' && is_alnum(str_at(next, 0)) && !is_lower(next.p[0]);
            if (labelled || (rune_is_upper(rune_at(text, from)) && !runs_on)) {
                PUSH(scan->arena, scan->found,
                     (Citation){.in = scan->flat.block,
                                .from = from,
                                .to = to,
                                .cites = str_copy(scan->arena, str_slice(text, from, to)),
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

// Whether the word, which starts with a letter, is the start of a rule number: A7.36, B.2, or the A of "Article A".
static bool is_lettered_number(const Scan *scan, size_t at, size_t end) {
    const Str text = scan->flat.text;
    if (!is_upper(text.p[at]) || is_lower(str_at(text, at + 1))) {
        return false;
    }
    if (end == at + 1 && is_lower(str_at(text, at - 2))) {
        return true;
    }
    return is_digit(str_at(text, at + 1)) || is_digit(str_at(text, at + 2)) || is_one_of(text.p[at], "IVX");
}

static bool announces_name(Str word) {
    switch (to_lower(word.p[0])) {
    case 's':
        return word.len == 3 && str_ieq(word, S("see"));
    case 'u':
        return word.len == 5 && str_ieq(word, S("under"));
    case 'r':
        return word.len == 5 && str_ieq(word, S("refer"));
    default:
        return false;
    }
}

// Most of a book is words that can start no citation, so this loop decides how fast it is read. It looks at two
// bytes at once, which passes over nearly every word that only starts as "see", "under" or "refer" does.
static size_t next_start(const Scan *scan, size_t at) {
    const unsigned char *text = (const unsigned char *)scan->flat.text.p;
    const size_t length = scan->flat.text.len;
    const uint8_t *starts = scan->starts;
    unsigned before = 0;
    for (; at < length; at++) {
        const unsigned now = starts[text[at]];
        if ((before & now) != 0 && (at == 1 || !is_alnum((char)text[at - 2]))) {
            return at - 1;
        }
        before = now >> FIRST;
    }
    return (before & OPENS_NUMBER) && !is_alnum(str_at(scan->flat.text, length - 2)) ? length - 1 : length;
}

static void learn_starts(Scan *scan) {
    for (size_t byte = 0; byte < COUNT_OF(scan->starts); byte++) {
        const char c = (char)byte;
        const char lower = to_lower(c);
        int first = is_digit(c) || (scan->lettered && is_upper(c)) ? OPENS_NUMBER : 0;
        if (scan->names.by_words.len > 0) {
            first |= (lower == 's' || lower == 'r' ? OPENS_SEE : 0) | (lower == 'u' ? OPENS_UNDER : 0);
        }
        const int second = OPENS_NUMBER | (lower == 'e' ? OPENS_SEE : 0) | (lower == 'n' ? OPENS_UNDER : 0);
        scan->starts[byte] = (uint8_t)(first << FIRST | second);
    }
}

static void read_block(Scan *scan) {
    const Str text = scan->flat.text;
    const Block *block = scan->flat.block;
    size_t at = scan->flat.title;
    // A sheet's note may open with the number of the rule that it stands under.
    if (block->kind == BLOCK_HEADING || block->role == ROLE_ATTACHED) {
        while (at < text.len && (is_digit(text.p[at]) || is_one_of(text.p[at], "[.]"))) {
            at++;
        }
    }
    for (at = next_start(scan, at); at < text.len; at = next_start(scan, at)) {
        size_t end = at + 1;
        while (end < text.len && is_alnum(text.p[end])) {
            end++;
        }
        if (is_digit(text.p[at]) || (scan->lettered && is_lettered_number(scan, at, end))) {
            end = numbers_read(scan, at);
        } else if (announces_name(str_slice(text, at, end))) {
            end = read_name(scan, end);
        }
        at = end;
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
    Scan scan = {.arena = arena, .doc = doc, .options = options, .found = &links->citations};
    numbers_learn(&scan);
    learn_names(&scan);
    learn_starts(&scan);
    context_learn(&scan);
    Arena scratch = {0};
    for (const Block *block = doc->first; block; block = block_walk(block)) {
        if (!block->spans || block->kind == BLOCK_VERBATIM || block->kind == BLOCK_PICTURE ||
            !block_lives(block, STAGE_NOW)) {
            continue;
        }
        arena_reset(&scratch);
        scan.flat = flat_of(&scratch, block, STAGE_NOW);
        if (block_top(block)->role == ROLE_CONTENTS) {
            numbers_read_contents(&scan);
        } else {
            read_block(&scan);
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
