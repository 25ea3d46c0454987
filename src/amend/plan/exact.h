// The edits of the exact notation, which take whole blocks and put in new ones just as the sheet sets them.
#pragma once

#include "amend/plan/plan.h"

Plan plan_exact(Job *job, const Edit *edit);
