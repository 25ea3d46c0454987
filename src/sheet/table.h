// A sheet as a table: its header row says what each column holds, and each row is an entry.
//
// Cells of old and new words become a clause directly. The cells that hold English, which are addresses, questions
// and instructions, are joined and go to the grammar as any entry does.
#pragma once

#include "sheet/reader.h"

bool starts_entry_table(SheetReader *reader, size_t at);

// Reads a table of entries that starts at line `from`, and returns the line after it; `from` if none starts there.
size_t read_entry_table(SheetReader *reader, size_t from, size_t to);
