// The entry that changes some words of a rule, or some cells of a table, by quoting them.
#pragma once

#include "errata/draft.h"

// Whether such an entry would read better than the new block given whole.
bool can_reword(const Draft *draft, const Block *old, const Block *new);

void word_rewording(const Draft *draft, DraftTask *task);
