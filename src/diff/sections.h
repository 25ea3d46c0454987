// The sections that came, went, moved or were rewritten as a whole.
#pragma once

#include "diff/items.h"

// Each as an item that has no pairs yet. No two share a passage.
DiffItems whole_sections(Arena *arena, const Diff *diff);
