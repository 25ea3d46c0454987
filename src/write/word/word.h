// Word documents. Each function returns false after reporting why.
#pragma once

#include "write/diff.h"

// Any document as it now reads, under its own title. Of the options, only the paper and the columns count.
bool write_word_doc(Ctx *ctx, const Doc *doc, const WriteOptions *options, Buf *out);

// The new text, with all that differs from the old as tracked changes. Citations are links if the new edition has them.
bool write_diff_word(Ctx *ctx, const DiffView *view, const WriteOptions *options, Buf *out);
