// Exact probabilities.
#pragma once

#include "core/str.h"

// A probability as it is shown.
typedef struct Odds {
    Str exact; // in lowest terms: "4/15", "1", "0"
    double value;
} Odds;
