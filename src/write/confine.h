// Runs a user's stylesheet in a process of its own, with limits on its time and memory.
#pragma once

#include "core/ctx.h"

enum { LIMIT_STYLESHEET_SECONDS = 20, LIMIT_STYLESHEET_MEGABYTES = 2048 };

// Only what `work` appends to `out` and what it reports through `ctx` come back.
// False if it returned false, or after reporting that it passed a limit.
bool confine(Ctx *ctx, Where where, bool (*work)(void *data, Buf *out), void *data, Buf *out);
