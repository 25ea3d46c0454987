// New blocks for the text that an edit brings. They are in no list until a plan is committed.
#pragma once

#include "amend/base/job.h"

// With the styles, bullets and rows that the text has in the sheet.
Blocks fresh_blocks(Job *job, const Edit *edit);

// For an edit of the exact notation: a block for each line, of the kind and level that it is set in.
Blocks fresh_as_set(Job *job, const Edit *edit);

// A block for each line of plain text. "- " starts a bullet, and tabs make a row.
Blocks fresh_from_text(Job *job, Str text);

// As fresh_blocks, for text that is to be rows like `model`: bars part its cells, as in "7 | Rout".
Blocks fresh_table(Job *job, const Edit *edit, const Block *model);

// The rows of new text that is one table, without any that repeats `header`, which may be NULL.
Blocks fresh_rows(Job *job, Blocks fresh, const Block *header);

// Makes sure that none of them counts as a numbered rule, and returns them.
Blocks fresh_unnumber(Blocks blocks);

// Takes the first `count` bytes off a new block's text.
void fresh_drop(Block *block, size_t count);

// How many bytes at the start of the text are this rule number, with its brackets and the space after it.
size_t number_prefix(Str text, Str number);

// Gives a new block a rule number, printed in the manner of `model`, which may be NULL.
void fresh_number(Job *job, Block *block, Str number, const Block *model);
