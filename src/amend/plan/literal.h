// Substitutions that change only what a search for words passes over.
#pragma once

#include "amend/plan/plan.h"

// Whether two texts differ at most in spaces, hyphens and the style of quotes and dashes.
bool is_respelt(Arena *arena, Str old, Str new);

// Makes the plan of such a substitution afresh, if its old words stand just once in their place, byte for byte.
void plan_respelling(Job *job, Plan *plan);
