// HTML to PDF, by the host, which may fetch nothing for it: only data: URLs load. Each is false after reporting why.
#pragma once

#include "core/ctx.h"

// Replaces the HTML that is in `out` from `start` on with its PDF. `doing` is shown as progress.
bool typeset(Ctx *ctx, Str doing, Buf *out, size_t start);

typedef struct Fitting {
    uint32_t most_pages;
    double least_size, most_size; // of the root element's font, in points

    bool fits;
    Strs overflow; // the ids of the elements that stand, wholly or partly, after page `most_pages`
} Fitting;

// The same, at the largest size at which the document fits, or else at the least.
bool typeset_to_fit(Ctx *ctx, Str doing, Fitting *fitting, Buf *out, size_t start);
