// The book.yaml that `emend init` writes.
#pragma once

#include "book/book.h"

typedef struct Draft {
    Str recipe, title, version, base;
    Str counting, encoding, page_map;
    Strs sheets; // a recipe's modules that lack a file take the first of these
    Strs modules, commentaries, fixes;
} Draft;

// False after reporting a recipe that is unknown, or that needs more files.
bool draft_text(Ctx *ctx, const Draft *draft, Buf *out);

// Whether a file reads as errata: much of its opening is entries that change a book's words. Reports nothing.
bool file_is_sheet(const Ctx *ctx, Str path, Str encoding);
