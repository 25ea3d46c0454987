// Questions about printed lines that several passes ask.
#pragma once

#include "read/pdf/signs.h"

// Sets the row's extent, size and style from its words, which are in order from the left.
void row_measure(Row *row);

// A row of its own for the words [from, to) of another.
Row row_part(const Row *row, size_t from, size_t to);

static inline const Word *row_first(const Row *row) { return row->words.at[0]; }
static inline const Word *row_last(const Row *row) { return LAST(&row->words); }
static inline bool row_starts_small(const Row *row) { return sign_starts_small(row_first(row)->text); }

// The white before the row's `at`th word, in ems.
static inline float row_gap(const Row *row, size_t at) {
    return (row->words.at[at]->left - row->words.at[at - 1]->right) / row->size;
}

// Whether the word is set small and high, as a footnote's mark is.
bool row_raises(const Row *row, const Word *word);

bool row_ends_sentence(const Row *row);
bool row_breaks_off(const Row *row); // a full line of text that stops in mid-sentence
bool row_is_marked(const Row *row);  // it starts with a bullet or a number
bool row_has_leader(const Row *row);

// Whether `row` stands right under `above`, with no space between.
bool row_is_tight(const Layout *layout, const Row *above, const Row *row);

// Whether the first word of `next` would have fitted at the end of `row`, within `right`.
bool row_leaves_room(const Row *row, const Row *next, float right);
