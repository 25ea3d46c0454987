// A fix that gives its own old and new words, as an edit.
#pragma once

#include "fixes/fixes.h"

// `order` is the fix's among all that were given.
Edit *typing_edit(Arena *arena, const Typing *typing, const Entry *entry, size_t order);

// What it does, for a reader: `"one hex" retyped as "two hexes"`.
Str typing_text(Arena *arena, const Typing *typing);
