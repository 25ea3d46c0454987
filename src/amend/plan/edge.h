// New words at the start or the end of a place.
#pragma once

#include "amend/base/blocks.h"
#include "amend/plan/plan.h"

// Whether words can join its text.
static inline bool block_is_running_text(const Block *block) {
    return block_lives(block, STAGE_NOW) && !block_is_remark(block) && block_has_prose(block);
}

// The block that a place starts or ends with. A section ends with its own text, before what trails it.
Block *place_edge(const Place *place, Side side);

// Ends the plan if the place has its new words.
bool plan_already_has(Job *job, const Place *place, Side side, Plan *plan);

void plan_put(Job *job, const Place *place, Side side, Str words, Plan *plan);

// An edit that appends or prepends.
void plan_append(Job *job, const Site *site, Plan *plan);
