// HTML as it is found: untidy pages, saved forum posts, and the tags within Markdown.
#pragma once

#include "read/lines.h"

// `text` is decoded, and starts on that line of the file.
void read_html(Lines *lines, Str text, uint32_t first_line);

// Adds a <math> element to the line in hand.
void read_html_formula(Lines *lines, Str text);

// The encoding that a page's bytes declare, unless it tells nothing that the detector would not; else empty.
Str html_declared_charset(Str bytes);

// Takes what follows a tag's "<".
Str html_tag_name(Str tag);

// The Style that an element of this name gives, or 0.
uint16_t html_style(Str name);
