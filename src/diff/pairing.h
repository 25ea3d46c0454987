// The steps that give passages their `match`.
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

// Matches two passages if both are free and may be one. `alike` is from 0 to 1.
void matcher_match(Matcher *matcher, Passage *old, Passage *new, float alike);

// Matches by place the rules that differ only in figures, where both texts have as many from the same number on.
void match_series(Matcher *matcher);

// Matches one for one: first what is unchanged, then what is alike and in a like place.
void match_passages(Matcher *matcher);

// Gives what is left a one-way match to the passage that it was split from or merged into.
void match_parts(Matcher *matcher);

// Lists the citations that failed to follow their rules, once the pairs are made.
void find_stale(Diff *diff);
