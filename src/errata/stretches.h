// Naming some neighbouring blocks of the old text by their first and last words.
#pragma once

#include "amend/locate/stretch.h"
#include "errata/draft.h"

// `the paragraph beginning "Boats may"`, or `the text from "Boats may" to "in fog"`, with as many words as tell it from
// all else that starts in `scope`.
Str stretch_words(const Draft *draft, Stretch scope, Stretch stretch);
