#include "core/file.h"

#include "core/request.h"
#include "core/words.h"

#include <sha2.h>

// A file that was provided is known by its tidy path, and one of the host's by the path as it was asked for.
static Input *input_named(const Ctx *ctx, Str path) {
    const Str tidy = path_tidy(ctx->arena, path);
    for (size_t i = ctx->inputs.len; i-- > 0;) {
        if (str_eq(ctx->inputs.at[i].path, ctx->inputs.at[i].provided ? tidy : path)) {
            return &ctx->inputs.at[i];
        }
    }
    return NULL;
}

void file_provide(Ctx *ctx, Str path, Str bytes) {
    PUSH(ctx->arena, &ctx->inputs, (Input){path_tidy(ctx->arena, path), bytes, true});
}

// The names in a folder that lead to provided files. One may come again.
static Strs provided_in(const Ctx *ctx, Str folder) {
    const Str start = path_join(ctx->arena, path_tidy(ctx->arena, folder), S(""));
    Strs names = {0};
    for (size_t i = 0; i < ctx->inputs.len; i++) {
        Str rest = str_from(ctx->inputs.at[i].path, start.len);
        if (ctx->inputs.at[i].provided && str_starts(ctx->inputs.at[i].path, start) && str_at(rest, 0) != '/') {
            PUSH(ctx->arena, &names, str_cut(&rest, '/'));
        }
    }
    return names;
}

static FileKind provided_kind(const Ctx *ctx, Str path) {
    const Input *input = input_named(ctx, path);
    if (input && input->provided) {
        return FILE_PLAIN;
    }
    return path.len && provided_in(ctx, path).len ? FILE_FOLDER : FILE_MISSING;
}

static bool ask(Ctx *ctx, const char *name, Str path, Request *request) {
    *request = (Request){ctx, name, {path}};
    request_give(request, "path", path);
    return request_send(request);
}

bool file_read(Ctx *ctx, Str path, Str *bytes) {
    const Input *known = input_named(ctx, path);
    Request request;
    if (known) {
        *bytes = known->bytes;
    } else if (ask(ctx, "read", path, &request)) {
        *bytes = request_answer(&request, "bytes");
        PUSH(ctx->arena, &ctx->inputs, (Input){str_copy(ctx->arena, path), *bytes});
    } else {
        return false;
    }
    return true;
}

static FileKind hosts_kind(Ctx *ctx, Str path) {
    static const char *const names[] = {[FILE_PLAIN] = "file", [FILE_FOLDER] = "folder", [FILE_STREAM] = "stream"};
    Request request;
    ask(ctx, "look", path, &request);
    for (size_t kind = FILE_PLAIN; kind < COUNT_OF(names); kind++) {
        if (str_eq(request_answer(&request, "kind"), str_of(names[kind]))) {
            return (FileKind)kind;
        }
    }
    return FILE_MISSING;
}

FileKind file_kind(Ctx *ctx, Str path) {
    const FileKind provided = provided_kind(ctx, path);
    return provided == FILE_MISSING ? hosts_kind(ctx, path) : provided;
}

bool file_exists(Ctx *ctx, Str path) {
    const FileKind kind = file_kind(ctx, path);
    return kind == FILE_PLAIN || kind == FILE_STREAM;
}

bool folder_exists(Ctx *ctx, Str path) { return file_kind(ctx, path) == FILE_FOLDER; }

static int compare_names(const void *a, const void *b) { return str_compare(*(const Str *)a, *(const Str *)b); }

bool folder_list(Ctx *ctx, Str folder, Strs *names) {
    Request request = {ctx};
    if (hosts_kind(ctx, folder) == FILE_FOLDER && !ask(ctx, "list", folder, &request)) {
        return false;
    }
    const Strs lists[] = {request_answers(&request, "name"), provided_in(ctx, folder)};
    *names = (Strs){0};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; i < lists[list].len; i++) {
            if (str_at(lists[list].at[i], 0) != '.' && !strs_have(names, lists[list].at[i])) {
                PUSH(ctx->arena, names, lists[list].at[i]);
            }
        }
    }
    sort_items(names->at, names->len, sizeof *names->at, compare_names);
    return true;
}

// What only the caller provided lies under the nearest folder that the host has, or else under the root.
Str path_real(Ctx *ctx, Str path) {
    Request request;
    ask(ctx, "resolve", path, &request);
    const Str real = request_answer(&request, "path");
    if (real.len || provided_kind(ctx, path) == FILE_MISSING) {
        return real;
    }
    const Str tidy = path_tidy(ctx->arena, path);
    return str_in(tidy, ". /") ? S("/") : path_join(ctx->arena, path_real(ctx, path_folder(tidy)), path_name(tidy));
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
