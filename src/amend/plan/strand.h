// The marks that a deletion would leave stranded.
#pragma once

#include "doc/flat.h"
#include "doc/sentence.h"

// The text on either side of a cut, without the spaces at the cut.
typedef struct Sides {
    Str before, gone, after;
    size_t from, to; // where `before` ends and `after` starts
} Sides;

Sides sides_at(const Flat *flat, Range cut);

// Widens the cut over them.
Range strand_widen(const Flat *flat, Range cut);
