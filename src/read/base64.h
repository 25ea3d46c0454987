// Base64, in which XML and HTML hold pictures.
#pragma once

#include "core/str.h"

Str base64_encode(Arena *arena, Str bytes);

// Skips whatever is not of the alphabet.
Str base64_decode(Arena *arena, Str text);
