// The pen-and-ink checklist, for someone who has only a paper book.
#pragma once

#include "write/write.h"

// `format` is text, html or pdf. False after reporting why.
bool write_checklist(Ctx *ctx, const Sheets *sheets, Str format, const WriteOptions *options, Buf *out);
