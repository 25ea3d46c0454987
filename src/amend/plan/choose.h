// Which matches of an edit's words to act on: those in the narrowest place that its entry states, or as far out as is
// safe.
#pragma once

#include "amend/plan/plan.h"

// Leaves in `plan->hits` the matches to act on. Otherwise ends the plan, as `already` or `failed`, and returns false.
bool find_words(Job *job, const Site *site, const Edit *edit, Plan *plan);
