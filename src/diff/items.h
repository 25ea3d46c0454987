// A comparison as its reader wants it: an item for each change, where a whole section is one, with the rules first.
#pragma once

#include "diff/diff.h"

typedef enum ItemKind {
    ITEM_PASSAGE,   // one pair, or what it changed in one matter
    ITEM_ADDED,     // a section, or neighbouring paragraphs
    ITEM_REMOVED,   // the same
    ITEM_MOVED,     // the same; a section may have changes too
    ITEM_REWRITTEN, // a section that kept its heading, or the place of it, and little else
    ITEM_LABELS,    // those of the figures under one heading or rule
    ITEM_KINDS,
} ItemKind;

typedef VEC(Pair *) Pairs;

typedef struct DiffItem {
    ItemKind kind;
    Matter matter;
    bool is_section;
    // Neighbouring passages of each text, a section's head first; empty on a side that lacks them. Up to a tenth of a
    // section's words may be paired with passages outside the item.
    Passages old, new;
    // Those of Diff.pairs that it stands for. Each that is a change is in one item, or in one for each matter.
    Pairs pairs;
    // What to show, as pairs of the item's own: each compares only its matter, and has not moved if the section has.
    // Of a rewritten section, what stayed is here too.
    Pairs details;
} DiffItem;

typedef VEC(DiffItem) DiffItems;

// By matter, and within that in the order of Diff.pairs.
DiffItems diff_items(Arena *arena, const Diff *diff);

// Its first passage in the new text, or else in the old. NULL only for the labels of figures above the first.
static inline const Passage *item_passage(const DiffItem *item) {
    const Passages *passages = item->new.len > 0 ? &item->new : &item->old;
    return passages->len > 0 ? passages->at[0] : NULL;
}

// As in the JSON: a pair's kind, or "rewritten".
const char *item_kind_name(const DiffItem *item);

// Whether it is more than new numbers and the citations that followed them.
static inline bool item_matters(const DiffItem *item) {
    return item->kind != ITEM_PASSAGE || item->matter == MATTER_CONTENTS || pair_matters(item->details.at[0]);
}
