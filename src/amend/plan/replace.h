// Replacing and removing whole units.
#pragma once

#include "amend/plan/plan.h"

void plan_replace(Job *job, const Site *site, Plan *plan);

// Takes a place's text away, and puts `words`, if any, there.
void plan_cut(Job *job, const Place *place, Str words, Plan *plan);
