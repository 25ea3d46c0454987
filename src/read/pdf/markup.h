// A scanner for the markup that poppler's programs write, which holds bytes that an XML parser must reject.
#pragma once

#include "core/buf.h"

typedef struct Markup {
    Str name;       // with its "/" if it closes
    Str attributes; // as written
    Str text;       // up to the next tag, as written
} Markup;

// Takes the next tag from `*rest`. False at the end.
bool tag_next(Str *rest, Markup *tag);

// `key` includes the `="`. Empty, or 0, if there is no such attribute.
Str tag_value(const Markup *tag, Str key);
float tag_number(const Markup *tag, Str key);

// The values of the first attributes, whatever their names, which is quicker.
void tag_numbers(const Markup *tag, float *values, size_t count);

// The decimal number at the start of the text, kept within a million either way.
float pdf_number(Str text);

// The text with entities and ligatures spelt out, and a space for each character that cannot be printed.
// May return `written` itself.
Str tag_text(Arena *arena, Str written);
