// New text mostly resembles what it replaces. This finds the stretch of a place that some text is most like.
#pragma once

#include "amend/locate/place.h"

// Likeness is the share of words that two texts have in the same order, in hundredths.
enum { ALIKE_FAINTLY = 30, ALIKE = 50, ALIKE_CLOSELY = 60, ALIKE_MARGIN = 20, ALIKE_WHOLLY = 100 };

int likeness(Arena *arena, Str a, Str b);

// How much of the old text the new one has, in the same measure.
int share_kept(Arena *arena, Str old, Str new);

typedef struct Resemblance {
    Place place;
    int score;
    int rival;        // the best score of a stretch elsewhere
    size_t covered;   // how many sentences it has
    size_t sentences; // and the place that was searched
    bool anchored;    // it starts and ends with the text's own first and last word
} Resemblance;

// Whole sentences, perhaps of several paragraphs. The score is 0 if none has a word of the text.
Resemblance align_sentences(Job *job, const Place *place, Str text);

// Words within one block.
Resemblance align_words(Job *job, const Place *place, Str text);
