// Splits and mergers: a passage without a match, whose phrases another passage of the other text had and its own
// match lacks.
#pragma once

#include "diff/pairing.h"

// Gives what is left a one-way match to the passage that it was split from or merged into.
void match_parts(Matcher *matcher);
