// The marks that a deletion would leave stranded.
#pragma once

#include "doc/flat.h"
#include "doc/sentence.h"

// Widens the cut over them.
Range strand_widen(const Flat *flat, Range cut);
