// The labelled values of a stat block: "Range: 60 feet" on a line of its own, or "AC 15; HP 80" in bold on one.
#pragma once

#include "amend/locate/place.h"

// Whether a block is such values, and no prose.
bool block_is_stats(Job *job, const Block *block);

// Appends each of the block's fields that has this label, or with no name the first: the label with its value.
void field_find(Job *job, Block *block, Str name, Places *found);

// The field without its label, unless the words that are to replace it start with that.
Place field_value(Job *job, const Place *field, Str words);

// The field with the mark that parts it from its neighbour.
Place field_with_mark(Job *job, const Place *field);
