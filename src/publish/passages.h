// A small document of passages from an edition, with words between them, so that the text and Markdown writers can
// print a quick-reference sheet or slips.
#pragma once

#include "write/write.h"

Doc *extract_new(Arena *arena);

// Empty text adds nothing.
void extract_say(Doc *extract, BlockKind kind, uint8_t level, Str text);

// The block as it now reads.
void extract_copy(Doc *extract, const Block *block);

// `format` is FORMAT_TEXT or FORMAT_MARKDOWN.
bool extract_write(Ctx *ctx, Doc *extract, Format format, Buf *out);
