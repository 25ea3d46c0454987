// New units, and moves.
#pragma once

#include "amend/plan/plan.h"

void plan_add_unit(Job *job, const Site *site, Plan *plan);
void plan_move(Job *job, const Site *site, const Site *target, Plan *plan);
