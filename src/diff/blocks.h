// A comparison block by block, as the steps that turn the old text into the new without moving anything.
#pragma once

#include "diff/diff.h"

// With both, a block that stays, perhaps in other words. What moved is a removal and an arrival.
typedef struct BlockStep {
    Block *old, *new;
} BlockStep;

// Both texts are in their reading order.
typedef VEC(BlockStep) BlockSteps;

BlockSteps diff_blocks(Arena *arena, const Diff *diff);

// Writes the old text into the history of the new one, whose document this must be: a layer of this name and file
// comes before its others, and brings and removes all that differs. The comparison must not be used afterwards.
void diff_mark(const Diff *diff, Doc *doc, const Layer *layer);
