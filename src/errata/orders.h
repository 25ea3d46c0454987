// The entries of the exact notation, which replace, delete, add, move or renumber whole blocks.
#pragma once

#include "errata/draft.h"

// `stands` says, by old block id, whether a block's place is still in the text once the sheet is applied.
void phrase_order(const Draft *draft, const bool *stands, DraftTask *task);

// Whether old blocks are a heading or a rule with all that is compared under it.
bool is_whole_head(const Draft *draft, Blocks old);
