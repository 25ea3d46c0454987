// What in a book only points to its pages: the contents, the index and signposts.
#pragma once

#include "doc/doc.h"

// By block id: whether it is a part of one, or its title. A list of what the box contains is not.
const bool *find_listings(Arena *arena, const Doc *doc);

// An entry of a contents list or index, without its leader and page numbers.
Str entry_title(Str entry);

// A heading's words, as an entry would give them.
Str heading_title(Arena *arena, const Block *heading);
