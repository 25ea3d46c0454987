// The sheet that turns one text into another, proved by reading it back and applying it.
#pragma once

#include "diff/diff.h"
#include "write/write.h"

typedef struct ErrataOptions {
    Book *book; // and the choice that makes the old text of it again
    Choice choice;
    Str title;
    Str old_version, new_version; // may be empty
    Str old_name, new_name;       // what to call the texts if they have no versions
    Str date;                     // "1991-07-23", or less of it; may be empty
    Format form;                  // text, Markdown, HTML, Word or PDF
    WriteOptions look;            // its paper and templates
    bool by_page;                 // WRG's page, paragraph and line notation, in place of rule numbers
} ErrataOptions;

// Each place where the sheet fails to give the new text is reported, and the sheet is written all the same.
// False after reporting why there is no sheet.
bool errata_write(Ctx *ctx, const Diff *diff, const ErrataOptions *options, Buf *out);
