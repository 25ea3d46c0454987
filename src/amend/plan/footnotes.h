// A footnote mark stays with its word, though a quotation passes over it.
#pragma once

#include "amend/plan/plan.h"

// Adds a splice of quoted words as several, which leave the marks among them standing. If it is not certain which of
// the new words has a mark, the plan is left to a person.
void splice_around_marks(Job *job, Plan *plan, Action splice);
