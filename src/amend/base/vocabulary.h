// The words that the book uses, to tell a name from a capital, and scanning damage from a new word.
#pragma once

#include "amend/base/job.h"

// Whether the book has this word with its capital, and never without.
bool vocabulary_is_name(Job *job, Str word);

// Adds to the outcome each word of its new text that the book lacks, but has one letter away.
void vocabulary_check(Job *job, Outcome *outcome);

// Drops the suspects of a sheet that shows no sure sign of damage, since they are then ordinary words.
void vocabulary_settle(Job *job, SheetResult *result);
