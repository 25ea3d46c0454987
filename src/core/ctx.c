#include "core/ctx.h"

Ctx ctx_trial(const Ctx *ctx, Arena *arena) {
    Ctx trial = {.arena = arena, .host = ctx->host, .host_data = ctx->host_data, .log = NEW(arena, Messages)};
    trial.keep = ctx->keep;
    for (size_t i = 0; i < ctx->inputs.len; i++) {
        PUSH(arena, &trial.inputs, ctx->inputs.at[i]);
    }
    return trial;
}
