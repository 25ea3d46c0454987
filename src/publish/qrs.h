// The quick-reference sheet of an edition.
#pragma once

#include "write/write.h"

typedef struct QrsOptions {
    WriteOptions look; // its templates, paper and columns
    uint32_t pages;    // that a PDF may fill; 0 for what book.yaml says, else 1
    size_t *warnings;  // if set, counts what was warned of: items that do not fit or are out of date
} QrsOptions;

// As text, Markdown, HTML or PDF. False after reporting why, which may be that the book has nothing to put on it.
bool write_qrs(Ctx *ctx, Edition *edition, const QrsOptions *options, Format format, Buf *out);

// Whether write_qrs would find anything to put on the sheet.
bool qrs_has_items(const Ctx *ctx, Edition *edition);
