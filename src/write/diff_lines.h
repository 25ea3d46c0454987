// What every change list says alike: its title, and the short lists before and after its items.
#pragma once

#include "write/diff.h"

typedef struct DiffTitle {
    Str book;     // its title, or both if they differ
    Str latest;   // only the new one
    Str old, new; // "2nd Edition (rules.pdf)"
} DiffTitle;

DiffTitle diff_title(Arena *arena, const DiffView *view);

// A line for each entry.
typedef struct DiffLists {
    Strs alerts, renamings, numbers, citations;
    size_t followed; // the places whose citations followed their rules
} DiffLists;

// Unless `all` is asked for, a long run of new numbers is one line, and citations are only counted.
DiffLists diff_lists(Arena *arena, const Diff *diff, bool all);
