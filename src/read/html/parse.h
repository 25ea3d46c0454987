// An untidy page as a tree, with nothing fetched and in bounded time.
#pragma once

#include "read/lines.h"

#include <libxml/tree.h>

// Unclosed tags nest, so old pages go far deeper than lists do.
enum { HTML_DEEPEST = 2000 };

// NULL for an empty page, or after reporting a limit. The caller frees the result with xmlFreeDoc.
xmlDoc *html_parse(Lines *lines, Arena *scratch, Str text);
