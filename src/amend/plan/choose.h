// Looking for an edit's words: in the narrowest place that its entry states, and then as far out as is safe.
#pragma once

#include "amend/locate/search.h"
#include "amend/plan/plan.h"

// The words by which an edit is found: its anchor, or its old text. Empty if it quotes none.
Str edit_quotation(const Edit *edit);

// Leaves in `plan->hits` the matches to act on. Otherwise ends the plan, as `already` or `failed`, and returns false.
bool find_words(Job *job, const Site *site, Plan *plan);

// How near to the stated place an edit's words, or its result, stand at all, however short or ambiguous they are.
Reach find_reach(Job *job, const Site *site, const Edit *edit);

// Every match in a place, in reading order. One in a rule's number is none.
Hits find_in(Job *job, const Site *site, const Place *place, const Quote *quote);
