// The old and new words of a fix: what changes, with enough around it to be found.
#pragma once

#include "desk/selection.h"
#include "fixes/fixes.h"

// Sets `old`, `new` and `which` for turning these leaves into `retyped`, which leaves_retyped gave. With `counted`,
// words that stand twice are told apart by their count, and never by other paragraphs. False if nothing changes.
bool quote_change(Arena *arena, const Leaves *leaves, Str retyped, bool counted, Typing *typing);
