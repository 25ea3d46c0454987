// Word documents. Each function returns false after reporting why.
#pragma once

#include "write/write.h"

// Any document as it now reads, under its own title. Of the options, only the paper and the columns count.
bool write_word_doc(Ctx *ctx, const Doc *doc, const WriteOptions *options, Buf *out);
