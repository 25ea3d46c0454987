// The book.yaml that `emend init` writes.
#pragma once

#include "book/book.h"

typedef struct ManifestDraft {
    Str recipe, extends, title, version;
    Strs base;  // none if it is that of the book which this extends
    bool force; // no file is read to see what it is
    Str counting, encoding, page_map;
    Strs sheets; // a recipe's modules that lack a file take the first of these
    Strs modules, commentaries, fixes;
} ManifestDraft;

// False after reporting a recipe that is unknown or needs more files, or a rulebook that is an errata sheet.
bool draft_text(Ctx *ctx, const ManifestDraft *draft, Buf *out);
