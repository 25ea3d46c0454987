// Short everyday words. They are all a letter from one another, and a small book lacks many of them.
#pragma once

#include "core/str.h"

// In any letter case, with or without a regular ending.
bool is_english(Arena *arena, Str word);
