// The old and new words of a fix: what changes, with enough around it to be found.
#pragma once

#include "desk/selection.h"
#include "fixes/fixes.h"

// Sets `old`, `new` and `which` for typing over a selection in these leaves. With `counted`, no other paragraph is
// quoted, and words that stand twice are told apart by their count. False if nothing changes.
bool quote_change(Arena *arena, const Leaves *leaves, const Selection *selection, Str typed, bool counted,
                  Typing *typing);
