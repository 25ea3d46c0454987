// Cutting the difference between two texts into tasks.
#pragma once

#include "errata/draft.h"

// Each is worded at its rung.
DraftTasks draft_tasks(Draft *draft);
