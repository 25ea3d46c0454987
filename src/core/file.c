#include "core/file.h"

#include "core/request.h"

#include <sha2.h>

static Input *input_named(const Ctx *ctx, Str path) {
    for (size_t i = 0; i < ctx->inputs.len; i++) {
        if (str_eq(ctx->inputs.at[i].path, path)) {
            return &ctx->inputs.at[i];
        }
    }
    return NULL;
}

void file_provide(Ctx *ctx, Str path, Str bytes) {
    Input *known = input_named(ctx, path);
    if (!known) {
        PUSH(ctx->arena, &ctx->inputs, (Input){str_copy(ctx->arena, path)});
        known = &LAST(&ctx->inputs);
    }
    known->bytes = bytes;
    known->provided = true;
}

// The request with its answers, if the host had any.
static Request ask(Ctx *ctx, const char *name, Str path) {
    Request request = {ctx, name, {path}};
    request_give(&request, "path", path);
    request_send(&request);
    return request;
}

bool file_read(Ctx *ctx, Str path, Str *bytes) {
    if (!input_named(ctx, path)) {
        Request request = {ctx, "read", {path}};
        request_give(&request, "path", path);
        if (!request_send(&request)) {
            return false;
        }
        const Str answer = request_answer(&request, "bytes");
        PUSH(ctx->arena, &ctx->inputs, (Input){str_copy(ctx->arena, path), answer.p ? answer : S("")});
    }
    *bytes = input_named(ctx, path)->bytes;
    return true;
}

FileKind file_kind(Ctx *ctx, Str path) {
    static const char *const names[] = {[FILE_PLAIN] = "file", [FILE_FOLDER] = "folder", [FILE_STREAM] = "stream"};
    const Input *input = input_named(ctx, path);
    if (input && input->provided) {
        return FILE_PLAIN;
    }
    const Request request = ask(ctx, "look", path);
    for (size_t kind = FILE_PLAIN; kind < COUNT_OF(names); kind++) {
        if (str_eq(request_answer(&request, "kind"), str_of(names[kind]))) {
            return (FileKind)kind;
        }
    }
    return FILE_MISSING;
}

bool file_exists(Ctx *ctx, Str path) {
    const FileKind kind = file_kind(ctx, path);
    return kind == FILE_PLAIN || kind == FILE_STREAM;
}

bool folder_exists(Ctx *ctx, Str path) { return file_kind(ctx, path) == FILE_FOLDER; }

static int compare_names(const void *a, const void *b) { return str_compare(*(const Str *)a, *(const Str *)b); }

Strs folder_list(Ctx *ctx, Str folder) {
    const Request request = ask(ctx, "list", folder);
    const Strs all = request_answers(&request, "name");
    Strs names = {0};
    for (size_t i = 0; i < all.len; i++) {
        if (str_at(all.at[i], 0) != '.') {
            PUSH(ctx->arena, &names, all.at[i]);
        }
    }
    sort_items(names.at, names.len, sizeof *names.at, compare_names);
    return names;
}

Str path_real(Ctx *ctx, Str path) {
    const Request request = ask(ctx, "resolve", path);
    const Input *input = input_named(ctx, path);
    const Str real = request_answer(&request, "path");
    if (real.len || !input || !input->provided) {
        return real;
    }
    return path_join(ctx->arena, path_real(ctx, path_folder(path)), path_name(path));
}

bool path_is_inside(Ctx *ctx, Str path, Str folder) {
    const Str inner = path_real(ctx, path);
    const Str outer = path_real(ctx, folder);
    const bool at_a_name = inner.len == outer.len || str_last(outer) == '/' || str_at(inner, outer.len) == '/';
    return outer.len && str_starts(inner, outer) && at_a_name;
}

Str data_folder(Ctx *ctx) {
    Request request = {ctx, "data"};
    request_send(&request);
    return request_answer(&request, "path");
}

Str sha256_hex(Arena *arena, Str bytes) {
    char hex[SHA256_DIGEST_STRING_LENGTH];
    SHA256Data((const uint8_t *)(bytes.p ? bytes.p : ""), bytes.len, hex);
    return str_copy(arena, str_of(hex));
}
