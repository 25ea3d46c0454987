// The blocks of a PDF sheet that emend typeset, from where its words stand.
//
// A PDF has no paragraphs, so templates/errata.css indents each line by a few sixteenths of a point, which say how it
// meets the line above. That leaves nothing to guess at a line end or a page break. Change both together.
#pragma once

#include "sheet/text.h"

// Whether the first line of a paragraph stands just where that stylesheet puts one.
bool is_typeset_by_emend(const Line *line);

// A line for each paragraph, heading, item and row of the sheet. What is set off is LINE_QUOTED.
SheetLines typeset_lines(Arena *arena, Arena *scratch, const Print *print);
