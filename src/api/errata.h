// A comparison as the sheet that turns one side into the other.
#pragma once

#include "api/call.h"
#include "write/diff.h"

// Writes it to the task's output. False after reporting why there is none.
bool task_errata(Task *task, const DiffView *view, const Choice *old_choice);
