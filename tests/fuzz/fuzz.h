// A fuzz target is tests/fuzz/NAME.c. Its seeds, and every input that once broke it, are in tests/fuzz/NAME/.
#pragma once

#include "core/ctx.h"

// `bytes` ends with a '\0' that `len` does not count, as from file_read. Messages go to `ctx->log`.
void fuzz_one(Ctx *ctx, Str bytes);
