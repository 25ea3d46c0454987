// MathML as text on one line.
#pragma once

#include "read/html/parse.h"

// The result is for figures_add. May report a limit.
Str formula_of_mathml(Lines *lines, Arena *scratch, const GumboNode *node);
