// How new words meet the old: spaces, stops, commas and capitals.
#pragma once

#include "amend/plan/plan.h"

typedef struct Seam {
    Range cut;    // what goes; empty for an insertion
    Str words;    // as typed
    Side side;    // of an insertion: SIDE_BEFORE or SIDE_AFTER the words that place it
    bool recased; // the quotation's first letter is in the other case in the book

    bool exact;  // the words are ready: no stop or capital is to be added or dropped
    bool quoted; // the cut is words that the edit quoted
} Seam;

// Adds to the plan the splice for one seam of a block. A block that would be left without words is removed.
void join_words(Job *job, Plan *plan, Block *block, Seam seam);

// Whether new text is one or more whole sentences.
bool is_sentence(Str words);

// Whether it starts as an item of a list does: "(c) The chair votes last."
bool starts_with_marker(Str words);

// Whether it carries on the sentence before it: "or a leader", ", unless routed", "(see 5.2)".
bool is_continuation(Str words);

bool opens_sentence(const Flat *flat, size_t at);

// Where the full stop is that ends a sentence just before `at`, or NOT_FOUND.
size_t stop_before(const Flat *flat, size_t at);
