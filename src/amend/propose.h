// What an edit that needs a person may have meant: readings that were tried on the book and fit, the likeliest first.
#pragma once

#include "amend/plan/plan.h"

// Fills in the outcome's `candidates`, `nearest` and `excerpt`, and its change's `at` if the plan knows no place.
void propose(Job *job, const Plan *plan, Outcome *outcome);
