// Leaving out the unchanged words that lie far from any change.
#pragma once

#include "diff/phrases.h"

// Cuts the middle out of unchanged words, between sentences where it can. Either end may be wanted, or both.
Str context_of(Arena *arena, Str words, bool start, bool end);

// The same stretches, with each run of unchanged ones cut so.
Stretches stretches_in_brief(Arena *arena, const Stretches *stretches);
