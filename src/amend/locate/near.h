// Text that is nearly what an edit quotes.
#pragma once

#include "amend/locate/place.h"

typedef struct Near {
    Hit hit;
    size_t distance; // in letters
} Near;

typedef VEC(Near) Nears;

// The near misses in a place, the nearest first.
Nears nears_in(Job *job, const Place *place, const Quote *quote);

// Whether a place has words that may be a misreading of the quotation.
bool near_resembles(Job *job, const Place *place, const Quote *quote);

// Whether it has several words that one slip of a letter turns into the quotation, other than in these hits.
bool near_slip(Job *job, const Place *place, const Quote *quote, const Hits *apart);
