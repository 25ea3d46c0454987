// A spreadsheet's export, with its quoting, as the rows of a table.
#pragma once

#include "read/lines.h"

// Whether the file's name says that it is one, or all its text is tab-separated rows with such quoting.
bool is_spreadsheet(Str path, Str text);

void read_csv(Lines *lines, Str text);
