// Blocks as plain text, for every writer and command that prints some.
#pragma once

#include "write/write.h"

// Appends one block or table as `--to text` prints it, without a final newline. In the redline view, and for a
// removed block, text that went stands in [-...-] and text that came in {+...+}.
void text_block(Arena *scratch, const Block *block, const WriteOptions *options, Buf *out);

// "7.4, errata.txt:12"
Str change_source(Arena *arena, const Change *change);

// What stands before attached prose: "Clarification, 1991-07". Empty if the block continues the one above.
Str attached_label(Arena *arena, const Block *block);
