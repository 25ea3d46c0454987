// New words at the start or the end of a place.
#pragma once

#include "amend/plan/plan.h"

// Whether words can join its text.
bool block_is_running_text(const Block *block);

// The blocks that a place starts and ends with. A section ends with its own text, before what trails it.
Block *place_start_block(const Place *place);
Block *place_end_block(const Place *place);

// Ends the plan if the place has its new words.
bool plan_already_has(Job *job, const Place *place, Side side, Plan *plan);

void plan_put(Job *job, const Place *place, Side side, Str words, Plan *plan);

// An edit that appends or prepends.
void plan_append(Job *job, const Site *site, Plan *plan);
