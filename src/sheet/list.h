// A sheet as a list: which of its passages are titles, headings, remarks and entries, and what each entry inherits.
#pragma once

#include "sheet/reader.h"

// Reads the lines [from, to).
void read_entry_list(SheetReader *reader, size_t from, size_t to);
