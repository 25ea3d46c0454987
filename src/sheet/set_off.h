// The lines of a sheet in the exact notation, with the new text that it sets off made alike in every format.
#pragma once

#include "sheet/text.h"

#define EXACT_DECLARATION "Text that is set off goes in exactly as printed."

// In plain text, what is set off is indented so far, and each level of a list by so much more.
enum { SET_OFF_INDENT = 4, LEVEL_INDENT = 2 };

// The line by which a sheet says that it is in the notation, or NULL.
const Line *exact_declaration(Arena *scratch, const Print *print);

// Each block that is set off, and each row of its tables, is one line, with '\n' for a line break that is meant.
// None if the sheet is a PDF that emend did not typeset.
SheetLines exact_lines(Arena *arena, Arena *scratch, const Print *print, const Line *declaration);

static inline bool line_is_set_off(const Line *line) { return line->flags & LINE_QUOTED; }

bool declares_exact(Arena *scratch, const Line *line);
