// New text with ellipses, which mean that the rest stays. Each join must be certain: the words next to an ellipsis
// must stand once in the place.
#pragma once

#include "amend/plan/plan.h"

void plan_elided(Job *job, const Site *site, Plan *plan);
