// A sheet in the exact notation: each entry is one paragraph with its whole address, and new text is set off under it.
#pragma once

#include "sheet/reader.h"

// Takes the lines [from, to) that exact_lines gave. Whatever an editor has added in other ways is read as in any list.
void read_exact_list(SheetReader *reader, size_t from, size_t to);

// Whether such a sheet can have this heading only to guide its reader, since it says nothing of the entries under it.
bool heading_only_guides(Str title);
