// The entry that changes some words of a rule, or some cells of a table, by quoting them.
#pragma once

#include "errata/draft.h"

// Whether such an entry would read better than the new block given whole.
bool can_reword(const Draft *draft, const Block *old, const Block *new);

// Whether the words of an old block are sought in all of its rule, which is short, so that one entry serves for that.
bool is_sought_in_rule(const Draft *draft, const Block *old);

void phrase_rewording(const Draft *draft, DraftTask *task);
