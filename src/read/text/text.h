// Plain text: form feeds, running heads, underlined headings, bullets and tables.
#pragma once

#include "read/lines.h"

// `text` is decoded, outlives the Print, and starts on that line of the file.
void read_text(Lines *lines, Str text, uint32_t first_line);
