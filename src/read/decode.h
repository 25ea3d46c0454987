// Bytes in any common encoding to clean UTF-8.
#pragma once

#include "core/ctx.h"

// The iconv name of the UTF-16 or UTF-32 encoding that the bytes are in, with or without a mark; else NULL.
const char *decode_wide_encoding(Str bytes);

// Composed UTF-8 with '\n' for every line end and ' ' for every kind of space. The only other control characters
// left are tabs and form feeds. An HTML page's own charset is used if the bytes are not UTF-8.
Str decode_text(Ctx *ctx, Str path, Str bytes);

// The same cleaning for text that is valid UTF-8 already. May return `text` itself.
Str decode_clean(Arena *arena, Str text);
