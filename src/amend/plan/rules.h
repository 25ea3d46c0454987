// New rules and new numbers.
#pragma once

#include "amend/plan/plan.h"

// `site` is NULL to place the rule by its number.
void plan_add_rule(Job *job, const Site *site, Plan *plan);
void plan_renumber(Job *job, const Site *site, Plan *plan);

// Makes the plan that of a new rule, if the edit adds text under the number that the book would have next there.
bool plan_as_new_rule(Job *job, const Edit *edit, Plan *plan);

// Gives one rule or item another number, if no rule keeps that.
void plan_new_number(Job *job, Block *rule, Str number, Plan *plan);

// Whether no rule has the number, or the sheet takes it from the one that has.
bool number_is_free(Job *job, Str number);

// The level for a rule of that number beside `model`. In a book whose rules are nested items, the depth follows the
// number.
uint8_t level_for(const Block *model, Str number);
