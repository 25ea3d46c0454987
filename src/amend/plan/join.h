// How new words meet the old: spaces, stops, commas and capitals.
#pragma once

#include "amend/plan/plan.h"

typedef struct Seam {
    Range cut;    // what goes; empty for an insertion
    Str words;    // as typed
    Side side;    // of an insertion: SIDE_BEFORE or SIDE_AFTER the words that place it
    bool recased; // the quotation's first letter is in the other case in the book
    bool exact;   // the words are ready: no stop or capital is to be added or dropped
    bool quoted;  // the cut is words that the edit quoted
} Seam;

// Adds to the plan the splice for one seam of a block. A block that would be left without words is removed.
void join_words(Job *job, Plan *plan, Block *block, Seam seam);

// The same for new words in the place of a hit that the edit did not quote, but which the book has shown it to mean.
void join_meant(Job *job, Plan *plan, Hit hit, Str words);

// Where a block has new text already, if that is a sentence long enough to tell.
Hits sentence_copies(const Flat *flat, Str words);
