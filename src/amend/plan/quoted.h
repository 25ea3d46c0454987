// Edits that quote the words which they change, or insert beside.
#pragma once

#include "amend/plan/plan.h"

void plan_quoting(Job *job, const Site *site, Plan *plan);
