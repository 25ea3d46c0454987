// Figures that do not stand on the line: footnote marks, powers and fractions. As plain digits they would fuse with
// their neighbours, and 4¹ or ½ would read as 41 or 12.
#pragma once

#include "read/lines.h"

// Rewrites a text and its runs: a mark or a power becomes raised characters, and a built-up fraction "1 1/2". Runs
// that have a link all stay.
void figures_settle(Buf *text, Runs *runs);

// The text of an element of MathML or of Word's equations, from that of its operands. The result is for
// these three alone.
Str figures_formula(Arena *arena, Str element, const Strs *operands);
Str figures_bracket(Arena *arena, Str open, Str text, Str close); // round ones, for any that is NULL
void figures_add(Lines *lines, Str formula);
