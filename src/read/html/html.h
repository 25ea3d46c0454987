// HTML as it is found: untidy pages, saved forum posts, and the tags within Markdown.
#pragma once

#include "read/lines.h"

// `text` is decoded, and starts on that line of the file.
void read_html(Lines *lines, Str text, uint32_t first_line);

// The encoding that a page's bytes declare, unless it tells nothing that the detector would not; else empty.
Str html_declared_charset(Str bytes);

// These take what follows a tag's "<".
Str html_tag_name(Str tag);
bool html_is_inline_tag(Str tag);
bool html_is_block_tag(Str tag);

// An attribute's value in the text of a tag, as it is written.
Str html_tag_attribute(Str tag, Str name);

// The Style that an element of this name gives, or 0.
uint16_t html_style(Str name);
