// The numbers that a range of rules gets when its first is renumbered.
#pragma once

#include "core/str.h"

// What `number` becomes if `from` becomes `to`: 7.13b becomes 7.14b if 7.9 becomes 7.10. The last part in which those
// two differ moves by as much, and the parts before it are replaced. Empty if the number has not such parts.
Str number_shifted(Arena *arena, Str from, Str to, Str number);
