// The one place where an entry's readings are weighed. One with enough evidence is taken, or else none is.
#pragma once

#include "amend/plan/plan.h"

// The plan for the reading of an edit that is taken.
Plan plan_edit(Job *job, const Edit *edit);

// The plan for one reading.
Plan plan_reading(Job *job, const Edit *edit);
