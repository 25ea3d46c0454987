// Which passage of the old text is which of the new: gives each its `match`.
#pragma once

#include "diff/similar.h"

typedef struct Couple {
    Passage *old, *new;
} Couple;

typedef struct Matcher {
    Diff *diff;
    Arena *scratch;
    VEC(Couple) forbidden;
    VEC(Couple) forced;
    Similarity index;
    double shared; // bytes that the matched passages have in common, roughly
} Matcher;

bool matcher_allows(const Matcher *matcher, const Passage *old, const Passage *new);

// Matches one for one: first what is unchanged, then what is alike and in a like place.
void match_passages(Matcher *matcher);
