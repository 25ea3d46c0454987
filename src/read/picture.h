// The pictures that a rulebook names, loaded so that they can carry through to the output.
#pragma once

#include "read/lines.h"

// "image/png" and the like, told from the content; empty if the bytes are no picture that browsers show.
Str picture_type(Str bytes);

// From a data URL, or a file in or below the book's folder. Nothing is ever fetched.
const Picture *picture_load(Lines *lines, Str source);
