// Naming some neighbouring blocks of the old text by their first and last words.
#pragma once

#include "amend/locate/stretch.h"
#include "errata/draft.h"

// `the paragraph beginning "Boats may"`, or `the text from "Boats may" to "in fog"`, with as many words as tell it from
// all else that starts in `scope`.
Str stretch_words(const Draft *draft, BlockStretch scope, BlockStretch stretch);

// `"Boats may not"`: enough of a rule's first words to tell it from its neighbours.
Str opening_words(const Draft *draft, const Block *rule);
