// What `emend show` prints: one place in a book, or the concordance.
#pragma once

#include "query/excerpt.h"

void write_excerpt_text(Ctx *ctx, const Edition *edition, const Excerpt *excerpt, bool colour, Buf *out);
void write_concordance_text(Ctx *ctx, const Edition *edition, Buf *out);

// JSON objects, which the caller owns.
struct json_t *excerpt_json(Ctx *ctx, const Edition *edition, const Excerpt *excerpt);
struct json_t *concordance_json(Ctx *ctx, const Edition *edition);
