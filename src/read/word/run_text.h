// The characters of a run, as its fonts show them.
#pragma once

#include "read/lines.h"
#include "read/word/styles.h"

void word_add_text(Lines *lines, Arena *scratch, const RunLook *look, Str text);

// <w:sym>, which names its own font.
void word_add_symbol(Lines *lines, Arena *scratch, const xmlNode *node);
