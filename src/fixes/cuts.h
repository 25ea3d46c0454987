// An entry that a fix quotes is cut as it is quoted, so that the fix outlives a change of the reader.
#pragma once

#include "fixes/fixes.h"
#include "sheet/reader.h"

// Where such entries start and end, for each line of the reader's text and one more.
const LineCut *fixes_find_cuts(const Fixes *fixes, SheetReader *reader);
