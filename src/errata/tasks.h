// Cutting the difference between two texts into tasks.
#pragma once

#include "errata/draft.h"

// In the order of the book, each worded at its rung.
DraftTasks draft_tasks(const Draft *draft);
