// Markdown, with its printed lines kept exactly.
//
// Blocks are told here, line by line, since CommonMark would lose lines, renumber lists and drop "[9.17]: Exception".
// cmark reads the emphasis, links and escapes within each paragraph, after a pre-pass has guarded the rest.
#pragma once

#include "read/lines.h"

// `text` is decoded, and outlives the Print.
void read_markdown(Lines *lines, Str text);

// Stands between the lines of a paragraph, so that cmark cannot lose their ends. Decoded text never holds it.
#define MARKDOWN_LINE_END '\x1F'

// These take what follows a tag's "<".
bool markdown_is_inline_tag(Str tag);
bool markdown_is_block_tag(Str tag);

// Whether the text has anything for cmark to read. `links` maps labels to the lines that define them, and a footnote's
// "^name" to its number.
bool markdown_has_markup(Str text, const Map *links);

// The pre-pass: one paragraph that cmark reads as a paragraph, in linear time, and without taking text for markup.
Str markdown_guard(Arena *arena, Str text, const Map *links);

// Adds a paragraph's or a cell's text to the line being built. Calls `line_end` at each MARKDOWN_LINE_END.
typedef void LineEnd(void *state);
void markdown_inline(Lines *lines, Arena *scratch, Str text, const Map *links, LineEnd *line_end, void *state);
