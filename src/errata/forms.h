// A composed sheet in each of its forms. sheet/set_off.c reads them back.
#pragma once

#include "errata/compose.h"

void sheet_as_text(Arena *arena, const Doc *sheet, Buf *out);
void sheet_as_markdown(Arena *arena, const Doc *sheet, Buf *out);

// These two are false after reporting why there is none. The first changes the sheet.
bool sheet_as_word(Ctx *ctx, Doc *sheet, const WriteOptions *look, Buf *out);
bool sheet_as_page(Ctx *ctx, const Doc *sheet, const WriteOptions *look, bool as_pdf, Buf *out);
