// Edits whose entry says what their words are of.
#pragma once

#include "amend/plan/plan.h"

// As plan_quoting. If the book has those `words` beside other words than the ones found, the edit is not made.
void plan_about(Job *job, const Site *site, Str words, Plan *plan);

// A new value for the edit's subject: of a field, of a cell, a citation, or the figure beside it.
void plan_value(Job *job, const Site *site, Plan *plan);
