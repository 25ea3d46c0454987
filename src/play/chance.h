// Exact probabilities, of any size. The caller clears what GMP holds.
#pragma once

#include "play/dice.h"

#include <gmp.h>

// A probability as it is shown.
typedef struct Odds {
    Str exact; // in lowest terms: "4/15", "1", "0"
    double value;
} Odds;

Odds odds_of(Arena *arena, const mpq_t chance);
Odds odds_sum(Arena *arena, Odds a, Odds b);

// "26.7%". Only 0 and 1 are shown as 0% and 100%.
Str odds_percent(Arena *arena, Odds odds);

// The values that a throw can have, in rising order, and in how many of `total` ways each comes up.
typedef struct Spread {
    size_t len;
    int32_t *values;
    mpz_t *ways;
    mpz_t total;
} Spread;

Spread *spread_of_total(Arena *arena, Dice dice);

// How many of `count` dice show one of `hits` faces out of `sides`.
Spread *spread_of_hits(Arena *arena, int32_t count, int32_t hits, int32_t sides);

void spread_clear(Spread *spread);
