// Looking for an edit's words: in the narrowest place that its entry states, and then outwards, rung by rung.
#pragma once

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

typedef struct QuoteForms {
    Quote full, bare; // the second without a last stop that may be the sheet's
    bool stopped;     // they differ so
} QuoteForms;

typedef struct WordSearch {
    Job *job;
    const Site *site;
    const Edit *edit;
    QuoteForms old, new;
    size_t word_count;
    VEC(Rung) rungs;
    const Rung *rung; // in hand
} WordSearch;

WordSearch search_of(Job *job, const Site *site, const Edit *edit);

// Goes to the first rung, or the next. False if there is none.
bool search_widen(WordSearch *search);

// The matches on the rung in hand, in reading order.
Hits old_hits(const WordSearch *search);
Hits new_hits(const WordSearch *search);
Hits fragment_hits(
    const WordSearch *search); // "[B]" to "[Other b]": the new text gives back what the old takes of a word

// A match in an earlier text, and what has become of it.
typedef struct Former {
    Hit now;
    const Change *by; // that changed it; NULL if it still stands
} Former;

typedef VEC(Former) Formers;

Formers former_hits(const WordSearch *search, Stage stage);
Former changed_hit(const WordSearch *search); // the first that was changed, in the latest text that has one

// The hits that pass a test, and the same but all of them if none does.
typedef bool HitTest(const WordSearch *search, const Hit *hit);
Hits hits_that(const WordSearch *search, Hits hits, HitTest *test);
Hits hits_preferring(const WordSearch *search, Hits hits, HitTest *test);

HitTest has_its_case;
HitTest lacks_insertion; // the new words of an insertion do not stand by this anchor

// Every match in a place, in reading order; with a site, only on its page. One in a rule's number is none.
Hits find_in(Job *job, const Site *site, const Place *place, Quote quote);

// How near to the stated place an edit's words, or its result, stand at all, however short or ambiguous they are.
Reach find_reach(Job *job, const Site *site, const Edit *edit);
