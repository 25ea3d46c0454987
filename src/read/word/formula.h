// The text that Word draws from a description: equations, and the older fields for a fraction or a sign.
#pragma once

#include "core/xml.h"
#include "read/word/styles.h"

// Each gives a formula for figures_add.
Str word_equation(const WordStyles *styles, Arena *arena, const xmlNode *node, bool hidden); // as its paragraph is
Str word_field(Arena *arena, Str instruction); // empty for a field that stores its result
