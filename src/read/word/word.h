// Word documents, with their tracked changes accepted.
#pragma once

#include "read/lines.h"

// Reads any ZIP archive, and refuses one that is not a Word document by setting `lines->failed`.
void read_docx(Lines *lines, Str bytes);
