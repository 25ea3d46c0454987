// From one reading of an instruction to its plan: at which of its sites, and by which operation.
#pragma once

#include "amend/plan/plan.h"

// For any edit but a note, a repeat, or one that is left to a person.
Plan plan_instruction(Job *job, const Edit *edit);
