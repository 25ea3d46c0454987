// Sheets in plain words: every entry with what it is read as.
#pragma once

#include "sheet/sheet.h"

void write_explanation(const Sheets *sheets, bool colour, Buf *out);
