// Second thoughts on a plan that would stand: what is around it may show that more, or something else, is meant.
#pragma once

#include "amend/plan/plan.h"

// Leaves to a person a note that may be meant to correct its place.
void check_note(Job *job, const Site *site, Plan *plan);

// The same for an edit that would be made only by half.
void check_result(Job *job, Plan *plan);
