#include "diff/lists.h"

#include "core/unicode.h"
#include "core/words.h"
#include "diff/listings.h"
#include "doc/figure.h"
#include "doc/flat.h"

static Keys keys_of(Arena *arena, const Strs *list) {
    Keys keys = {0};
    for (size_t i = 0; i < list->len; i++) {
        PUSH(arena, &keys, str_hash(str_lower(arena, fold(arena, list->at[i]))));
    }
    return keys;
}

// Empties what both lists have, in the same order.
static void cancel_in_order(Arena *arena, Strs *old, Strs *new) {
    const Keys was = keys_of(arena, old);
    const Keys now = keys_of(arena, new);
    const uint32_t *to = align(arena, &was, &now);
    for (size_t i = 0; i < old->len; i++) {
        if (to[i] < new->len) {
            old->at[i] = new->at[to[i]] = (Str){0};
        }
    }
}

static Str join_rest(Arena *arena, const Strs *list) {
    Strs rest = {0};
    for (size_t i = 0; i < list->len; i++) {
        if (list->at[i].len > 0) {
            PUSH(arena, &rest, list->at[i]);
        }
    }
    return str_join(arena, &rest, S(LABEL_SEPARATOR));
}

// What is left of the old list on one line, and what is left of the new on the next.
static Comparison *compare_rest(Arena *arena, const Strs *old, const Strs *new) {
    Comparison *comparison = NEW(arena, Comparison);
    const Str gone = join_rest(arena, old);
    const Str come = join_rest(arena, new);
    if (gone.len > 0) {
        PUSH(arena, &comparison->prose, (Stretch){STRETCH_CHANGED, .old = gone});
    }
    if (come.len > 0) {
        PUSH(arena, &comparison->prose,
             (Stretch){STRETCH_CHANGED, .new = come, .new_gap = gone.len > 0 ? S("\n") : S("")});
    }
    comparison->changed = comparison->prose.len > 0;
    return comparison;
}

// Those of the parts if there are any, else of the list.
static Strs entries_of(Arena *arena, Passage *list, const Passages *parts) {
    parts = parts ? parts : &(Passages){&list, 1};
    Strs entries = {0};
    for (size_t i = 0; i < parts->len; i++) {
        for (Str rest = passage_text(arena, parts->at[i]); rest.len > 0;) {
            PUSH(arena, &entries, entry_title(fold(arena, str_cut(&rest, '\n'))));
        }
    }
    return entries;
}

Comparison *contents_compare(Arena *arena, const Pair *pair) {
    Strs old = entries_of(arena, pair->old, pair->kind == PAIR_MERGED ? &pair->parts : NULL);
    Strs new = entries_of(arena, pair->new, pair->kind == PAIR_SPLIT ? &pair->parts : NULL);
    cancel_in_order(arena, &old, &new);
    return compare_rest(arena, &old, &new);
}

// The figures under one heading or rule.
typedef struct Figures {
    Passage *old, *new; // both NULL for those above the first
    Strs old_labels, new_labels;
} Figures;

static bool is_printed_figure(const Block *block) {
    return !block->died && block->picture && block->picture->width > 0;
}

static bool has_printed_figures(const Doc *doc) {
    const Block *block = doc->first;
    while (block && !is_printed_figure(block)) {
        block = block->next;
    }
    return block != NULL;
}

// Places are indexed as the new text's passages, then as the old's; the last is the opening.
static size_t place_count(const Diff *diff) { return diff->new.passages.len + diff->old.passages.len + 1; }

static Figures *place_of(const Diff *diff, Figures *places, const Passage *head) {
    if (!head) {
        return &places[place_count(diff) - 1];
    }
    const Pair *pair = head->pair;
    Figures *place = &places[pair->new ? pair->new->index : diff->new.passages.len + pair->old->index];
    place->old = pair->old;
    place->new = pair->new;
    return place;
}

static void gather_labels(const Diff *diff, const Text *text, Figures *places) {
    for (const Block *block = text->doc->first; block; block = block->next) {
        const Passage *head = passage_of(text, block->owner);
        const bool is_left_out = block->owner && !block->owner->died && !head;
        if (!is_printed_figure(block) || is_left_out) {
            continue;
        }
        Figures *place = place_of(diff, places, head);
        for (Str rest = block_text(diff->arena, block, STAGE_NOW); rest.len > 0;) {
            const size_t end = MIN(str_find(rest, S(LABEL_SEPARATOR)), rest.len);
            PUSH(diff->arena, text == &diff->old ? &place->old_labels : &place->new_labels, str_slice(rest, 0, end));
            rest = str_from(rest, end + strlen(LABEL_SEPARATOR));
        }
    }
}

typedef VEC(Str *) Labels;

// The old labels that are left and read like this one. NULL for a number, which means something else in another place.
static Labels *namesakes(Arena *arena, Map *left, Str label) {
    const Str name = fold_name(arena, label);
    if (name.len == 0 || str_has_digit(name)) {
        return NULL;
    }
    void **slot = map_slot(arena, left, name);
    *slot = *slot ? *slot : NEW(arena, Labels);
    return *slot;
}

// A new layout puts a figure under another rule, and reads its labels in another order.
static void cancel_anywhere(Arena *arena, Figures *places, size_t count) {
    Map left = {0};
    for (size_t i = count; i-- > 0;) {
        for (size_t j = 0; j < places[i].old_labels.len; j++) {
            Labels *same = namesakes(arena, &left, places[i].old_labels.at[j]);
            if (same) {
                PUSH(arena, same, &places[i].old_labels.at[j]);
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < places[i].new_labels.len; j++) {
            Labels *same = namesakes(arena, &left, places[i].new_labels.at[j]);
            if (same && same->len > 0) {
                *same->at[--same->len] = places[i].new_labels.at[j] = (Str){0};
            }
        }
    }
}

void find_label_changes(Diff *diff) {
    if (!has_printed_figures(diff->old.doc) || !has_printed_figures(diff->new.doc)) {
        return;
    }
    Arena *arena = diff->arena;
    const size_t count = place_count(diff);
    Figures *places = NEW_ARRAY(arena, Figures, count);
    gather_labels(diff, &diff->old, places);
    gather_labels(diff, &diff->new, places);
    for (size_t i = 0; i < count; i++) {
        if (places[i].old_labels.len > 0 && places[i].new_labels.len > 0) {
            cancel_in_order(arena, &places[i].old_labels, &places[i].new_labels);
        }
    }
    cancel_anywhere(arena, places, count);
    for (size_t i = 0; i < count; i++) {
        const Figures *place = &places[i];
        const bool has_labels = place->old_labels.len + place->new_labels.len > 0;
        Comparison *comparison = has_labels ? compare_rest(arena, &place->old_labels, &place->new_labels) : NULL;
        if (comparison && comparison->changed) {
            Pair *pair = NEW(arena, Pair);
            *pair = (Pair){PAIR_REWORDED, place->old, place->new, .comparison = comparison};
            PUSH(arena, &diff->labels, pair);
        }
    }
}
