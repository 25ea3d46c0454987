// The stretches in which two wordings differ, as phrases that a person can read.
#pragma once

#include "diff/diff.h"
#include "diff/tokens.h"

typedef enum StretchKind {
    STRETCH_SAME,
    STRETCH_CHANGED,  // either side may be empty
    STRETCH_FOLLOWED, // a citation that followed its rule to a new number
} StretchKind;

// Each text is its stretches end to end, each after its gap: "", " " or "\n".
typedef struct Stretch {
    StretchKind kind;
    Str old, new;
    Str old_gap, new_gap;
    Str old_styles, new_styles; // a Style for each byte of the words; it stops short where the rest is plain
    bool figure;                // a number is among the changed words
} Stretch;

typedef VEC(Stretch) Stretches;

// The gap to show before a stretch where both texts run in one line.
static inline Str stretch_gap(const Stretch *stretch) {
    return stretch->new_gap.len > 0 ? stretch->new_gap : stretch->old_gap;
}

// A citation of the old text, whose number the new text has at the same place.
typedef VEC(const Citation *) KeptCitations;

// The stretches point into the wordings' texts. With a `diff`, citations are followed through its pairs, and those
// that stay are added to `kept`; both may be NULL.
Stretches words_compare(Arena *arena, Arena *scratch, const Diff *diff, const DiffWording *old, const DiffWording *new,
                        KeptCitations *kept);
