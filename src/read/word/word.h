// Word documents, with their tracked changes settled as the options say.
#pragma once

#include "read/lines.h"
#include "read/word/declared.h"

// Reads any ZIP archive, and refuses one that is not a Word document by setting `lines->failed`.
// If `declarations` is given and emend wrote the file, it is filled in, and the lines are only for declared_doc.
void read_docx(Lines *lines, Str bytes, Declarations *declarations);
