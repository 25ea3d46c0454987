// Bytes to clean UTF-8. The host finds and converts any other encoding.
#pragma once

#include "core/ctx.h"
#include "core/unicode.h"

// Composed UTF-8 with '\n' for every line end and ' ' for every kind of space. The only other control characters
// left are tabs and form feeds. `stated` names an encoding for what is not plainly Unicode, or is empty.
// False after refusing the bytes or the name.
bool decode_text(Ctx *ctx, Str path, Str bytes, Str stated, Str *text);

// The same cleaning for text that is valid UTF-8 already. May return `text` itself.
Str decode_clean(Arena *arena, Str text);

// What Windows-1252 has in place of a control from 0x80 to 0x9F, or 0.
Rune decode_windows(Rune control);
