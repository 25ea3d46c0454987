// Text that was copied from a web page or a PDF often has lost its line ends, so that one line holds many entries.
#pragma once

#include "sheet/text.h"

// The lines, with each cut where another entry starts in it. `scratch` is reset.
Lines lines_unflattened(Arena *arena, Arena *scratch, Lines lines);
