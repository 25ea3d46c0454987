// An untidy page as the tree that a browser makes of it, by Gumbo, in bounded time and memory.
#pragma once

#include "read/lines.h"

#include <gumbo.h>

// Unclosed tags nest, so old pages go far deeper than lists do.
enum { HTML_DEEPEST = 2000 };

// The document's node, in `scratch`. Its tags are as tags.h leaves them. NULL after reporting a limit.
const GumboNode *html_parse(Lines *lines, Arena *scratch, Str text);
