// The places in which an edit's words are looked for, from the narrowest that its entry states outwards.
#pragma once

#include "amend/locate/place.h"

// Where the words were, from the best to the worst.
typedef enum Reach { REACH_STATED, REACH_PARAGRAPH, REACH_BEYOND, REACH_NONE } Reach;

enum { WORDS_BEYOND_PARAGRAPH = 3, WORDS_WITHOUT_PAGE = 5 };

// One place to look in.
typedef struct Rung {
    Place place;
    Reach reach;
    size_t least_words;
    bool under_title; // the title by which it was named is left out
} Rung;

typedef struct Ladder {
    Rung rungs[SITE_DEPTH + 4];
    size_t len;
} Ladder;

void ladder_build(Job *job, const Site *site, const Edit *edit, Ladder *ladder);

// The blocks of a place that may hold a quotation.
Blocks rung_leaves(Job *job, const Place *place, const Quote *quote);

// Every match on a rung, in reading order. One in a rule's number is none.
Hits rung_hits(Job *job, const Site *site, const Rung *rung, const Quote *quote);
