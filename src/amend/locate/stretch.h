// The whole blocks that an edit of the exact notation is about.
//
// They are all found before the sheet's first edit is made, so no new heading or number can lead a later one astray.
#pragma once

#include "amend/base/job.h"

typedef struct BlockStretch {
    Block *first, *last;
    Str why; // it was not found, if `first` is NULL
} BlockStretch;

// What an edit's address and its target name.
typedef struct EditStretches {
    BlockStretch own, target;
    bool opens_otherwise; // than the edit says, so its number means another rule here
} EditStretches;

void stretches_find(Job *job); // of the sheet in hand
EditStretches stretches_of(Job *job, const Edit *edit);

// Whether an exact edit of the sheet removes, replaces or renumbers the block.
bool stretches_take(const Job *job, const Block *block);

// Whether a block's words, without its number, start or end with these. Letter case and punctuation do not count.
bool block_begins(Arena *arena, const Block *block, Str words);
bool block_ends(Arena *arena, const Block *block, Str words);
