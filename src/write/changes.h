// What every format says alike of an edition, its blocks and their changes.
#pragma once

#include "write/write.h"

// Whether text, Markdown and JSON have the block in that view.
bool block_is_shown(const Block *block, const WriteOptions *options);

// Of a block that is gone: "superseded", "moved" or "removed".
const char *block_fate(const Block *block);

// How many numbered paragraphs a block stands under: 1 for 702.9a and for an example that trails it.
int64_t rule_depth(const Block *block);

// The index of the printed line that the block starts on, or NO_LINE.
uint32_t block_line_index(const Doc *doc, const Block *block);

// The label of that line's page; empty for NO_LINE.
Str line_page_label(const Doc *doc, uint32_t line);

// What stands before attached prose: "Clarification, 1991-07". Empty if the block continues the one above.
Str attached_label(Arena *arena, const Block *block);

// "7.4, errata.txt:12"
Str change_source(Arena *arena, const Change *change);

// ", with facing, rout", or empty if the edition has no modules.
Str edition_with(Arena *arena, const Edition *edition);

// Adds a name to a list, unless it is the last there.
void names_add(Arena *arena, Strs *names, Str name);

// Its entry; or only its place, if the entry is long or stands in the book as a note.
Str change_quote(const Change *change);

// The changes to name after a block. One that goes on in `next`, which may be NULL, is named there.
Changes changes_ending_at(Arena *arena, const Block *block, const Block *next, Stage since);

// The edits that need a person and stand at no block.
Changes changes_unplaced(Arena *arena, const Doc *doc);

// `since`, or the end of the fixes that follow it: a fix of a misread word changes nothing on paper.
Stage stage_on_paper(const Doc *doc, Stage since);
