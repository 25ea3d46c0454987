// A comparison in words, as every writer gives it.
#pragma once

#include "diff/diff.h"

// What to head a pair with: its name in the new text if it has one there, else in the old. A numbered
// heading has its title too.
Str pair_name(Arena *arena, const Pair *pair);

// "removed", "reworded, was 10.27", "split into 4.2 and 4.3".
Str pair_description(Arena *arena, const Pair *pair);

// Something that the new text may have broken.
typedef struct Alert {
    const Passage *about; // of the old text: what was removed or renumbered
    Str text;
} Alert;

typedef VEC(Alert) Alerts;

// Removed rules that are still cited or whose numbers were reused, then the other stale citations.
Alerts diff_alerts(Arena *arena, const Diff *diff);

// Neighbouring rules that all took new numbers.
typedef struct Shift {
    size_t first, last; // indices in Diff.pairs, of which not all need have changed their number
    size_t count;       // those that did
} Shift;

typedef VEC(Shift) Shifts;

static inline bool pair_renumbers(const Pair *pair) {
    const bool has_both = pair->old && pair->new;
    return has_both && pair->old->number.len > 0 && pair->new->number.len > 0 &&
           !str_eq(pair->old->number, pair->new->number);
}

Shifts diff_shifts(Arena *arena, const Diff *diff);

// "10.28–10.29" for the old or the new side.
Str shift_range(Arena *arena, const Diff *diff, const Shift *shift, bool old);

// Whether only its citations changed. A contents list is of that kind too, but has an item of its own.
static inline bool pair_only_follows(const Pair *pair) {
    return pair->kind == PAIR_REFERENCES && !pair_is_contents(pair);
}

// "10.28 → 10.27, 10.29 → 10.28": the citations in a pair that followed their rules.
Str pair_followed(Arena *arena, const Diff *diff, Pair *pair);

// One phrase for another, in several places: a term that the revision renamed.
typedef struct Renaming {
    Str old, new;
    size_t places;
} Renaming;

typedef VEC(Renaming) Renamings;

// In the order of their first places.
Renamings diff_renamings(Arena *arena, const Diff *diff);
