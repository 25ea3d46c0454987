// The fonts that draw signs in the places of letters: Symbol, Wingdings and Webdings.
#pragma once

#include "core/str.h"

typedef struct SignFont SignFont;

// NULL for a font of letters.
const SignFont *sign_font(Str name);

// What the text shows in that font, which may be NULL. A private code that has no sign gives U+FFFD.
Str signs_shown(Arena *arena, const SignFont *font, Str text);
