// The quotations that turn one paragraph into another. Unlike the comparison's phrases they hold whole words, and
// the spacing of punctuation counts.
#pragma once

#include "errata/draft.h"

// Words that change in a block, with enough around them to be found.
typedef struct Swap {
    Str old, new; // as the texts have them; the old points into the block's
    Str was, now; // the same without the words that only help to find them; either may be empty
    Str added;    // if not empty, all that the swap does is to put these words after the old ones
    Str ahead;    // the same, for whole sentences put before them
    Str dropped;  // the same, for whole sentences that only go
} Swap;

typedef VEC(Swap) Swaps;

// Each swap's old words stand once in `scope`, if that can be had, and take in `extra` words on either side.
Swaps swaps_between(const Draft *draft, Str old, Str new, Str scope, size_t extra);

// How often whole words stand in folded text, whatever their letter case.
size_t times_in(Arena *arena, Str words, Str scope);
