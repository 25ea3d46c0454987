#include "amend/locate/typed.h"

#include "amend/base/prose.h"
#include "doc/count.h"
#include "doc/outline.h"

static bool is_on_page(const Doc *doc, const Block *top, Str label) {
    uint32_t first = NO_LINE;
    uint32_t last = NO_LINE;
    // A note is on no line, and goes with the text above it.
    while (top && !block_line_range(top, &first, &last)) {
        top = top->prev;
    }
    const Print *print = &doc->print;
    for (size_t page = top ? print->lines.at[first].page : 0; top && page <= print->lines.at[last].page; page++) {
        if (str_eq(print->pages.at[page].label, label)) {
            return true;
        }
    }
    return false;
}

static bool is_named(Arena *arena, const Block *head, const Step *step) {
    if (step->unit == UNIT_RULE) {
        return str_eq(head->number, step->name);
    }
    return head->kind == BLOCK_HEADING &&
           str_eq(fold_name(arena, block_title(arena, head, STAGE_PRINTED)), fold_name(arena, step->name));
}

bool block_is_in(Arena *arena, const Doc *doc, const Block *block, const Address *within) {
    if (!within->len) {
        return true;
    }
    if (within->at->unit == UNIT_PAGE) {
        return is_on_page(doc, block_top(block), within->at->name);
    }
    const Block *head = block_top(block);
    while (head && !is_named(arena, head, within->at)) {
        head = head->owner;
    }
    return head != NULL;
}

Leaves leaves_in(Arena *arena, const Doc *doc, const Address *within, Stage stage) {
    Leaves leaves = {0};
    const Block *owner = NULL; // of the last block that was no head, which spares its fellows the asking
    bool is_in = false;
    for (const Block *top = doc->first; top; top = top->next) {
        const bool by_page = within->len && within->at->unit == UNIT_PAGE;
        if (by_page || block_is_head(top) || !owner || top->owner != owner) {
            is_in = block_is_in(arena, doc, top, within);
            owner = block_is_head(top) ? top : top->owner;
        }
        for (const Block *block = top; is_in && block; block = block_walk_within(top, block)) {
            const Flat flat = block_is_worded(block, stage) ? flat_of(arena, block, stage) : (Flat){0};
            if (str_trim(flat.text).len) {
                PUSH(arena, &leaves, flat);
            }
        }
    }
    return leaves;
}

// Adds what counts of the character at `*at`, and moves past it.
static void add_letter(Buf *out, Str text, size_t *at) {
    const size_t start = *at;
    const Rune rune = rune_next(text, at);
    const bool joins = rune == '-' && rune_is_letter(rune_before(text, start)) && rune_is_letter(rune_at(text, *at));
    if (rune > ' ' && rune < 0x80) {
        buf_repeat(out, (char)rune, !joins);
    } else if (rune > ' ' && !rune_is_space(rune)) {
        fold_rune(out, rune);
    }
}

static void add_letters(Buf *out, Str text) {
    for (size_t at = 0; at < text.len;) {
        add_letter(out, text, &at);
    }
}

Str letters_of(Arena *arena, Str text) {
    Buf out = {.arena = arena};
    add_letters(&out, text);
    return buf_str(&out);
}

// The character of a text that gives the byte at `index` of its letters.
static Range source_of(Arena *arena, Str text, size_t index) {
    Buf letters = {.arena = arena};
    Range source = {0};
    while (letters.len <= index) {
        source.from = source.to;
        add_letter(&letters, text, &source.to);
    }
    return source;
}

TypedMatches typed_matches(Arena *arena, const Leaves *leaves, Str words) {
    Buf all = {.arena = arena};
    size_t *starts = NEW_ARRAY(arena, size_t, leaves->len + 1);
    for (size_t i = 0; i < leaves->len; i++) {
        add_letters(&all, leaves->at[i].text);
        starts[i + 1] = all.len;
    }
    const Str letters = buf_str(&all);
    const Str sought = letters_of(arena, words);
    TypedMatches matches = {0};
    Extent extent = {0};
    for (size_t at = 0, next; sought.len && (next = str_find(str_from(letters, at), sought)) != NOT_FOUND; at++) {
        at += next;
        const size_t end = at + sought.len - 1;
        while (starts[extent.first + 1] <= at) {
            extent.first++;
        }
        while (starts[extent.last + 1] <= end) {
            extent.last++;
        }
        const Str first = leaves->at[extent.first].text;
        const Str last = leaves->at[extent.last].text;
        extent.from = source_of(arena, first, at - starts[extent.first]).from;
        extent.to = source_of(arena, last, end - starts[extent.last]).to;
        if (!between_letters(first, extent.from) && !between_letters(last, extent.to)) {
            PUSH(arena, &matches, (TypedMatch){extent, at});
        }
    }
    return matches;
}
