// New text that is set against the book's, to find what it replaces or to check a count.
#pragma once

#include "amend/plan/plan.h"

// New text for as much of the site as it resembles.
void plan_restated(Job *job, const Site *site, Plan *plan);

// The same for new text with ellipses at its edges only. Leaves the plan as it is for any other.
void plan_excerpt(Job *job, const Site *site, Plan *plan);

// Whether new text is too little for the unit that it is said to replace: a few words, or a line in a book without
// lines.
bool must_be_aligned(Job *job, const Site *site, const Edit *edit);

// Of several sites for a replacement, the one whose text is clearly the most like the new; else all.
Sites likest_sites(Job *job, Sites sites, const Edit *edit);

// As plan_replace, but fails a replacement by count if its new text is clearly that of another unit there.
void plan_checked(Job *job, const Site *site, Plan *plan);
