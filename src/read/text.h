// Plain text: form feeds, running heads, underlined headings, bullets and tables.
#pragma once

#include "read/lines.h"

// `text` is decoded, and outlives the Print.
void read_text(Lines *lines, Str text);
