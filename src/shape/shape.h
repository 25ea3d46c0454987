// Printed lines to blocks: the one structure pass behind every format.
#pragma once

#include "doc/doc.h"

// The whole book, with its outline built. NULL after reporting a limit.
Doc *shape_doc(Ctx *ctx, const Print *print);

// Blocks for lines that a sheet brings, in no list yet and with every span on NO_LINE.
Blocks shape_fragment(Ctx *ctx, Doc *doc, const Line *lines, size_t count);
