// The edit of a fix that gives its own old and new words. Nothing is read into either: no capital, stop or space is
// mended, and an ellipsis is three dots. Paragraphs come, go, part and join as the two texts have them.
#pragma once

#include "amend/plan/plan.h"

Plan plan_typed(Job *job, const Edit *edit);
