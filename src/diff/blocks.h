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

// The steps within one passage and its match, wherever they stand.
BlockSteps diff_blocks_of(Arena *arena, const Diff *diff, const Passage *old);
