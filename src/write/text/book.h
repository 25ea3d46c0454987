// Blocks as plain text, for every writer and command that prints some.
#pragma once

#include "write/changes.h"

// Appends one block or table as `--to text` prints it, without a final newline. In the redline view, and for a
// removed block, text that went stands in [-...-] and text that came in {+...+}.
void text_block(Arena *scratch, const Block *block, const WriteOptions *options, Buf *out);
