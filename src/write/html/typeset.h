// HTML to PDF through WeasyPrint, which is let fetch nothing: only data: URLs load.
#pragma once

#include "core/ctx.h"

typedef struct Typesetting {
    Str html;
    Str doing; // shown as progress

    // If `most_pages` is not 0, the root element's font size is the largest between these two, in points, at which
    // the document fits; or `least_size` if it fits at none. All the trials share one start of WeasyPrint.
    uint32_t most_pages;
    double least_size, most_size;

    Str pdf;
    uint32_t pages;
    double size;   // the one chosen, if `most_pages` was set
    Strs overflow; // the ids of the elements that stand, wholly or partly, after page `most_pages`
} Typesetting;

// Fills in the results. False after reporting why.
bool typeset(Ctx *ctx, Typesetting *job);
