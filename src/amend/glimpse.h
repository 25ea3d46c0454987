// A line of the book for a message, as it is or as an edit would leave it.
#pragma once

#include "amend/plan/plan.h"

// The words around a range of a block's text now, copied to the document's arena.
Glimpse glimpse_at(Job *job, const Block *block, Range range);

// The same around the first change of a plan, as it would be after it.
Glimpse glimpse_after(Job *job, const Plan *plan);

// What a plan would make of each block that it touches, copied to the document's arena.
Rewrites glimpse_rewrites(Job *job, const Plan *plan);
