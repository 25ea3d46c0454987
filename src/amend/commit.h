// Makes what a plan says, as new spans and blocks and the death of old ones.
#pragma once

#include "amend/plan/plan.h"

// Adds the change that stands for a plan, whether or not that is to be made.
Change *plan_record(Job *job, const Plan *plan, Str place);

void plan_commit(Job *job, const Plan *plan, Change *change);
