// Prose that is attached to a rule, or to the closing section.
#pragma once

#include "amend/plan/plan.h"

// `site` is NULL for the closing section.
void plan_attach(Job *job, const Site *site, Plan *plan);

// The plans for a note, and for a whole entry as a note in the closing section.
Plan plan_note_edit(Job *job, const Edit *edit);
Plan plan_closing_note(Job *job, const Edit *edit);
