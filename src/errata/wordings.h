// The ladders: each task's wordings, the most readable first. A wording that does not fit its task is empty.
#pragma once

#include "errata/draft.h"

// Words the task at its rung or the next that fits it. False if none is left.
bool task_word(Draft *draft, DraftTask *task);
