// New rules and new numbers.
#pragma once

#include "amend/plan/plan.h"

// `site` is NULL to place the rule by its number.
void plan_add_rule(Job *job, const Site *site, Plan *plan);
void plan_renumber(Job *job, const Site *site, Plan *plan);

// Makes the plan that of a new rule, if the edit adds text under the number that the book would have next there.
bool plan_as_new_rule(Job *job, const Edit *edit, Plan *plan);
