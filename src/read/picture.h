// The pictures that a rulebook names, loaded so that they can carry through to the output.
#pragma once

#include "read/lines.h"

// From a data URL, or a file in or below the book's folder. Nothing is ever fetched.
const Picture *picture_load(Lines *lines, Str source);
