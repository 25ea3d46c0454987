// Undoing what printing, converting and copying did to a sheet: numbers in its margin, blank lines inside its
// sentences, and lost line ends that leave many entries in one line.
#pragma once

#include "sheet/text.h"

// `scratch` is reset.
SheetLines restored_lines(Arena *arena, Arena *scratch, const Print *print);
