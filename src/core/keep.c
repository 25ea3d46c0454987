#include "core/keep.h"

typedef struct Kept {
    Arena arena;
    Str key;
    const char *bytes; // one of the Keep's files
    const void *result;
    Messages said;
    struct Kept *next;
} Kept;

struct Keep {
    const Ctx *owner;
    Strs files; // each once
    Kept *results;
};

Keep *keep_new(const Ctx *owner) {
    Keep *keep = NEW(owner->arena, Keep);
    keep->owner = owner;
    return keep;
}

void keep_free(Keep *keep) {
    while (keep->results) {
        Arena arena = keep->results->arena;
        keep->results = keep->results->next;
        arena_free(&arena);
    }
}

// The same bytes in memory that lasts as long as the Keep. Only a branch's own are copied.
static Str lasting(Keep *keep, Str bytes) {
    for (size_t i = 0; i < keep->files.len; i++) {
        const Str known = keep->files.at[i];
        if (known.len == bytes.len && (known.p == bytes.p || str_eq(known, bytes))) {
            return known;
        }
    }
    const Ctx *owner = keep->owner;
    bool is_owners = false;
    for (size_t i = 0; i < owner->inputs.len; i++) {
        is_owners |= owner->inputs.at[i].bytes.p == bytes.p;
    }
    bytes = is_owners ? bytes : str_copy(owner->arena, bytes);
    PUSH(owner->arena, &keep->files, bytes);
    return bytes;
}

// It lies in its own arena, so that a failure leaves nothing behind.
static Kept *kept_new(Str key, Str bytes) {
    Arena arena = {0};
    Kept *kept = NEW(&arena, Kept);
    kept->key = str_copy(&arena, key);
    kept->bytes = bytes.p;
    kept->arena = arena;
    return kept;
}

const void *keep_result(Ctx *ctx, Str key, Str bytes, KeptWork *work, const void *data) {
    Keep *keep = ctx->keep;
    if (!keep) {
        return work(ctx, bytes, data);
    }
    bytes = lasting(keep, bytes);
    for (const Kept *kept = keep->results; kept; kept = kept->next) {
        if (kept->bytes == bytes.p && str_eq(kept->key, key)) {
            report_all(ctx, &kept->said);
            return kept->result;
        }
    }
    Kept *kept = kept_new(key, bytes);
    Ctx *own = NEW(&kept->arena, Ctx);
    *own = (Ctx){&kept->arena, ctx->host, ctx->host_data, ctx->listener, ctx->listener_data, &kept->said, .keep = keep};
    kept->result = work(own, bytes, data);
    report_all(ctx, &kept->said);
    if (!kept->result) {
        Arena arena = kept->arena;
        arena_free(&arena);
        return NULL;
    }
    kept->next = keep->results;
    keep->results = kept;
    return kept->result;
}
