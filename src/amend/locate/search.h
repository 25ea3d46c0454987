// The places in which an edit's words are looked for, from the narrowest that its entry states outwards.
#pragma once

#include "amend/base/history.h"
#include "amend/locate/site.h"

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

// Every match in a place, in reading order. One in a rule's number is none.
Hits find_in(Job *job, const Site *site, const Place *place, const Quote *quote);

// How near to the stated place an edit's words, or its result, stand at all, however short or ambiguous they are.
Reach find_reach(Job *job, const Site *site, const Edit *edit);

typedef struct Search {
    Job *job;
    const Site *site;
    const Edit *edit;
    Str words;
    Quote old, old_bare; // the second without a last stop that may be the sheet's
    Quote new, new_bare;
    size_t word_count;
} Search;

typedef bool HitTest(const Search *search, const Rung *rung, const Hit *hit);

// A match in an earlier text, and what has become of it.
typedef struct Former {
    Block *block;
    Trace trace;
    const Change *by; // that changed it; NULL if it still stands
} Former;

typedef VEC(Former) Formers;

Search search_of(Job *job, const Site *site, const Edit *edit);
void filter(const Search *search, const Rung *rung, Hits *hits, HitTest *test, bool or_all);
bool has_its_case(const Search *search, const Rung *rung, const Hit *hit);
bool has_insertion(const Search *search, const Hit *hit);
Hits old_hits(const Search *search, const Rung *rung);
Hits new_hits(const Search *search, const Rung *rung);
Hits fragment_hits(const Search *search, const Rung *rung);
Formers former_hits(const Search *search, const Rung *rung, Stage stage);
bool find_former(const Search *search, const Rung *rung, Former *former);
