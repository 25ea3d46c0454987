// What is compared as a list and not as prose: the labels of figures, and the entries of a contents list.
#pragma once

#include "diff/compare.h"

// Lists Diff.labels, once the pairs are made, if both books have figures from printed pages.
void find_label_changes(Diff *diff);

// Only the entries that came or went, whatever pages they give.
Comparison *contents_compare(Arena *arena, const Pair *pair);
