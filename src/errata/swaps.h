// The quotations that turn one paragraph into another. Unlike the comparison's phrases they hold whole words, and
// the spacing of punctuation counts.
#pragma once

#include "core/str.h"

// Words that change in a block, with enough around them to be found.
typedef struct Swap {
    Str old, new; // as the texts have them; the old points into the block's
    Str added;    // if not empty, all that the swap does is to put these words after the old ones
    Str ahead;    // the same, for whole sentences put before them
    Str dropped;  // the same, for whole sentences that only go
} Swap;

typedef VEC(Swap) Swaps;

// Each swap's old words stand once in `scope`, if that can be had, and take in `extra` words on either side.
Swaps swaps_between(Arena *arena, Str old, Str new, Str scope, size_t extra);
