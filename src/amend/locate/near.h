// Text that is nearly what an edit quotes.
#pragma once

#include "amend/locate/place.h"

typedef struct NearMiss {
    Hit hit;
    size_t distance; // in letters
} NearMiss;

typedef VEC(NearMiss) NearMisses;

// The near misses in a place, the nearest first.
NearMisses nears_in(Job *job, const Place *place, Quote quote);

// Whether the quotation may be a misreading of it, and whether a place has such words.
static inline bool near_is_close(const NearMiss *near, Quote quote) {
    return near->distance * 4 <= quote.whole.len + 2;
}
bool near_resembles(Job *job, const Place *place, Quote quote);

// Whether it has several words that one slip of a letter turns into the quotation, other than in these hits.
bool near_slip(Job *job, const Place *place, Quote quote, const Hits *apart);
