// The changes inside one pair of passages: phrase by phrase, and in tables cell by cell.
#pragma once

#include "diff/phrases.h"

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

// The same, anew, without the blocks of those matters.
Comparison *pair_compare_without(const Diff *diff, const Pair *pair, MatterSet without);

// The bytes that stayed, went and came.
typedef struct ByteCounts {
    size_t same, gone, come;
} ByteCounts;

ByteCounts comparison_bytes(const Comparison *comparison);

// Two blocks of prose by themselves.
Comparison block_compare(Arena *arena, const Diff *diff, Block *old, Block *new);

// A cell's text on whichever side has it, the new first.
Str cell_label(Arena *arena, const CellChange *cell);
