// Uses of glossary terms. Only some are linked, or a book with a large glossary would be all links.
#include "link/linker.h"

enum { STRETCH = 25, LONGEST_ABBREVIATION = 5 };

static const char EVERYDAY_WORDS[] = "if you your may must can and or not the a an any all each of to in on it see";

static void add_term(Arena *arena, KnownNames *terms, Str name, Block *entry) {
    name = str_trim(name);
    if (name.len > 1 && !str_in(name, EVERYDAY_WORDS)) {
        phrases_add(arena, terms, name, entry);
    }
}

// "Line of Sight (LOS)" gives two terms, and so does "Control, Controller".
static void add_entry(Arena *arena, KnownNames *terms, Block *entry) {
    Str rest = block_title(arena, entry, STAGE_NOW);
    Str names = str_cut(&rest, '(');
    const Str abbreviation = str_cut(&rest, ')');
    if (abbreviation.len <= LONGEST_ABBREVIATION && is_upper(str_at(abbreviation, 1))) {
        add_term(arena, terms, abbreviation, entry);
    }
    while (names.len > 0) {
        add_term(arena, terms, str_cut(&names, ','), entry);
    }
}

// An abbreviation counts only in capitals, so that "OR" does not take "or".
static bool is_spelt_as(const KnownName *term, Str used) {
    const bool abbreviation = term->spelling.len <= 3 && is_upper(str_last(term->spelling));
    return !abbreviation || str_starts(used, term->spelling);
}

typedef struct Marking {
    Doc *doc;
    KnownNames terms;
    size_t *quiet_until; // by the entry's block id: the position before which it is not linked again
    size_t position;     // counts blocks, and leaps a whole stretch at each heading
} Marking;

static void mark_block(Marking *marking, Flat *flat) {
    const Str text = flat->text;
    for (size_t at = word_next(text, flat->body); at < text.len;) {
        size_t end = 0;
        const KnownName *term = phrases_match(&marking->terms, text, at, &end);
        if (!term) {
            end = word_end(text, at);
        } else if (marking->quiet_until[term->target->id] <= marking->position &&
                   is_spelt_as(term, str_slice(text, at, end))) {
            marking->quiet_until[term->target->id] = marking->position + STRETCH;
            link_range(marking->doc, flat, at, end, LINK_TERM, term->target);
        }
        at = word_next(text, end);
    }
}

void terms_mark(Doc *doc) {
    Arena arena = {0};
    Marking marking = {.doc = doc, .quiet_until = NEW_ARRAY(&arena, size_t, (size_t)doc->block_count + 1)};
    for (Block *block = doc->first; block; block = block->next) {
        if (block->role == ROLE_TERM && !block->died) {
            add_entry(&arena, &marking.terms, block);
        }
    }
    for (Block *block = doc->first; block && marking.terms.by_words.len > 0; block = block->next) {
        marking.position += block->kind == BLOCK_HEADING ? STRETCH : 1;
        if (block->died || block->role == ROLE_CONTENTS) {
            continue;
        }
        if (block->role == ROLE_TERM) { // no entry links to itself
            marking.quiet_until[block->id] = marking.position + STRETCH;
        }
        if (block->kind == BLOCK_PARAGRAPH || block->kind == BLOCK_ITEM || block->kind == BLOCK_FOOTNOTE) {
            Flat flat = flat_of(doc->arena, block, STAGE_NOW);
            if (block->role != ROLE_TERM || flat.body > flat.title) {
                mark_block(&marking, &flat);
            }
        }
    }
    arena_free(&arena);
}
