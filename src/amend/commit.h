// Makes what a plan says, as new spans and blocks and the death of old ones.
#pragma once

#include "amend/plan/plan.h"

void plan_commit(Job *job, const Plan *plan, Change *change);
