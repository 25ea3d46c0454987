// What becomes of each block: whether it stays, moves, is reworded or is given whole.
#pragma once

#include "errata/draft.h"

// In the order of the new text, with what moves at its new place and what goes at its old.
DraftSteps draft_steps(const Draft *draft);

// The passage of the old text that a step is in, or that its new block is added to; NULL if there is none.
const Passage *step_passage(const Draft *draft, const DraftStep *step);
