// Slow work on a file's bytes, done once for a session and all its branches.
#pragma once

#include "core/ctx.h"

typedef struct Keep Keep;

// It lasts as long as the owner's arena, and must be freed before that.
Keep *keep_new(const Ctx *owner);
void keep_free(Keep *keep);

// Makes its result in `ctx->arena`, and returns NULL after reporting why there is none. The result may point into
// `bytes`, but not into `data`. It may read no other file.
typedef const void *KeptWork(Ctx *ctx, Str bytes, const void *data);

// What `work` gives for these bytes, with its messages reported again. `key` must name the work and all else that the
// result depends on. A failure is not kept. The result is shared, so nothing in it may be changed.
const void *keep_result(Ctx *ctx, Str key, Str bytes, KeptWork *work, const void *data);
