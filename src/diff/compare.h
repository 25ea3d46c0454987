// The changes inside one pair of passages: phrase by phrase, and in tables cell by cell.
#pragma once

#include "diff/diff.h"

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

typedef struct CellChange {
    const Block *old, *new; // NULL if that table lacks the row or the column
    Stretches stretches;
    bool changed;
} CellChange;

typedef struct RowChange {
    const Block *old, *new;
    CellChange *cells; // TableChange.columns of them
    bool changed;
} RowChange;

// The rows and columns of both tables, merged.
typedef struct TableChange {
    const Block *old, *new;
    VEC(RowChange) rows;
    size_t columns;
    bool changed;
} TableChange;

// A citation of the old text, whose number the new text has at the same place.
typedef VEC(const Citation *) KeptCitations;

struct Comparison {
    Stretches prose; // all but the tables
    VEC(TableChange) tables;
    KeptCitations kept;
    bool changed;  // in its words
    bool figures;  // a number is among them
    bool followed; // some citation followed a renumbering
};

// Made once, on demand. A split or merger compares the whole with its parts end to end.
const Comparison *pair_compare(const Diff *diff, Pair *pair);

// A cell's text on whichever side has it, the new first.
Str cell_label(Arena *arena, const CellChange *cell);
