// What the user probably meant.
#pragma once

#include "core/str.h"

// Insertions, deletions, changes and swaps of bytes that turn `a` into `b`, ignoring ASCII letter case.
// Returns `most + 1` if more than `most` are needed, or if either is over 255 bytes.
size_t edit_distance(Str a, Str b, size_t most);

// The choice nearest to `typed`, or empty if none is near.
Str nearest_name(Str typed, const Strs *choices);

// "; did you mean 'x'?" or "", to end a message with.
const char *did_you_mean(Arena *arena, Str typed, const Strs *choices);
