// The tasks for the blocks that come and go between two that stay.
#pragma once

#include "errata/draft.h"

// The tasks so far, and where in the book the next will be.
typedef struct Cutter {
    const Draft *draft;
    DraftTasks tasks;
    const Block **partners; // by old block id: the new block that is given whole in its stead
    const Block *after;     // the last old block whose place is still in the text
    bool has_added;         // after that block
    size_t before_gap;      // how many tasks there were when the last block that stays was passed
    size_t run;             // 1 + the index of the renumbering that the next rule may join, or 0
} Cutter;

void add_task(Cutter *cutter, TaskKind kind, Blocks old, Blocks new);

// Takes steps of which none keeps its block.
void cut_gap(Cutter *cutter, const DraftStep *steps, size_t count);
