// A page's tags, put into a form from which Gumbo loses no text and on which it spends bounded time.
#pragma once

#include "read/lines.h"

// Whether an element of this name stands apart from the text round it.
bool tag_is_block(Str name);

// The page with the same lines. What was never closed ends with its block, and <math> is named <mathml>.
// May report a limit.
Str tags_mended(Lines *lines, Arena *scratch, Str text);
