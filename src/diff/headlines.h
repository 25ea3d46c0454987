// The items of a comparison in words, as every change list gives them.
#pragma once

#include "diff/items.h"

// A pair's name, with the page of what has no number: "Card Histories, paragraph 3 (p. 21)".
Str pair_label(Arena *arena, const Diff *diff, const Pair *pair);

Str item_name(Arena *arena, const Diff *diff, const DiffItem *item);

// "reworded", "section added, 7 rules", "section moved from p. 28, with 2 changes".
Str item_description(Arena *arena, const Diff *diff, const DiffItem *item);

// Whether a number is among the words that changed in a passage.
bool pair_changes_figure(const Diff *diff, Pair *pair);
static inline bool item_changes_figure(const Diff *diff, const DiffItem *item) {
    return item->kind == ITEM_PASSAGE && pair_changes_figure(diff, item->details.at[0]);
}

// What stands before one detail of an item that has several: a rule's number, or a name and what happened. May be
// empty.
Str detail_lead(Arena *arena, const DiffItem *item, const Pair *detail);

// A section that is too long to stand open on a screen.
bool item_is_long(const Diff *diff, const DiffItem *item);

// A long section that a list on paper only names: one that went, or is no rule.
bool item_is_folded(const Diff *diff, const DiffItem *item);

// "2 sections added"
typedef struct ItemCount {
    const char *kind; // a pair's, or "rewritten"

    size_t count;
    Str words; // what follows the figure
} ItemCount;

typedef VEC(ItemCount) ItemCounts;

// Of the changes to the rules.
ItemCounts items_count(Arena *arena, const DiffItems *items);

// Those counts as a sentence, then one for what is set apart, and one for what is left out.
Strs items_summary(Arena *arena, const Diff *diff, const DiffItems *items);
