// Citations that did not follow their rules.
#pragma once

#include "diff/diff.h"

// Lists them, once the pairs are made.
void find_stale(Diff *diff);
