// Footnote marks in text. A mark is no part of its word, but a power is, and the two look alike. So a reader gives
// STYLE_MARK to what its format calls a mark, and raised text without it is one only where no power can stand.
#pragma once

#include "doc/flat.h"

// The length of what has the shape of marks at `at` ("¹", "†", "[2]"), or 0. Ask it only where a power would make no
// difference, as after a full stop or a rule's number.
size_t mark_length(Str text, size_t at);

// Where such marks start that end the text; else its length.
size_t marks_start(Str text);

// Whether raised characters after that text can be nothing but a mark.
bool mark_is_evident(Str before, Str raised);

// Where the footnote mark ends that the byte at `at` is part of; `at` if it is part of none.
size_t flat_mark_end(const Flat *flat, size_t at);

// Whether `at` is between two characters of a mark.
bool flat_splits_mark(const Flat *flat, size_t at);
