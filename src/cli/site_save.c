#include "cli/site_save.h"

#include "core/map.h"
#include "host/output.h"

#include <sys/stat.h>
#include <unistd.h>

#define LIST_NAME ".emend-site"
#define LIST_HEADER "emend site 1\n"

typedef struct Saver {
    Ctx *ctx;
    Str folder;
    Str old_list; // without its header: a line "HASH  NAME" for each file
    Map ours;     // those lines
} Saver;

static Str list_line(Arena *arena, Str name, Str bytes) {
    return str_format(arena, "%.*s  %.*s", FMT(sha256_hex(arena, bytes)), FMT(name));
}

static bool is_taken(Arena *arena, Str path) {
    struct stat status;
    return lstat(str_c(arena, path), &status) == 0;
}

// Reads a plain file without making it one of the run's inputs, which could not be written.
static bool peek(const Ctx *ctx, Str path, Str *bytes) {
    struct stat status;
    Ctx quiet = {.arena = ctx->arena, .host = emend_native_host};
    return lstat(str_c(ctx->arena, path), &status) == 0 && S_ISREG(status.st_mode) && file_read(&quiet, path, bytes);
}

static Str bytes_of(const emend_file *file) { return (Str){file->bytes.data, file->bytes.size}; }

static Str path_of(const Saver *saver, Str name) { return path_join(saver->ctx->arena, saver->folder, name); }

static bool read_list(Saver *saver) {
    Str path = path_of(saver, S(LIST_NAME));
    Str bytes = {0};
    if (!is_taken(saver->ctx->arena, path)) {
        return true;
    }
    if (!peek(saver->ctx, path, &bytes) || !str_starts(bytes, S(LIST_HEADER))) {
        return fail(saver->ctx, (Where){path, 0}, MSG_SITE_LIST_UNREADABLE);
    }
    saver->old_list = str_from(bytes, strlen(LIST_HEADER));
    for (Str rest = saver->old_list; rest.len;) {
        *map_slot(saver->ctx->arena, &saver->ours, str_cut(&rest, '\n')) = saver;
    }
    return true;
}

static bool is_ours(const Saver *saver, Str name) {
    Str bytes = {0};
    return peek(saver->ctx, path_of(saver, name), &bytes) &&
           map_get(&saver->ours, list_line(saver->ctx->arena, name, bytes));
}

static bool may_replace(const Saver *saver, Str name, Str fresh) {
    Str path = path_of(saver, name);
    Str bytes = {0};
    if (!is_taken(saver->ctx->arena, path) || is_ours(saver, name) ||
        (peek(saver->ctx, path, &bytes) && str_eq(bytes, fresh))) {
        return true;
    }
    return fail(saver->ctx, (Where){path, 0}, MSG_SITE_FILE_FOREIGN);
}

static void remove_stale(const Saver *saver, const Map *wanted) {
    for (Str rest = saver->old_list; rest.len;) {
        Str line = str_cut(&rest, '\n');
        str_next_word(&line);
        Str name = str_trim(line);
        if (str_find_char(name, '/') == NOT_FOUND && !map_get(wanted, name) && is_ours(saver, name)) {
            unlink(str_c(saver->ctx->arena, path_of(saver, name)));
        }
    }
}

bool site_save(Ctx *ctx, const Strs *inputs, const emend_file *const *files, Str folder) {
    Saver saver = {.ctx = ctx, .folder = folder};
    if (!read_list(&saver)) {
        return false;
    }
    bool done = true;
    Map wanted = {0};
    Buf list = {.arena = ctx->arena};
    buf_add(&list, S(LIST_HEADER));
    for (size_t i = 0; files[i]; i++) {
        const Str name = str_of(files[i]->name);
        done = may_replace(&saver, name, bytes_of(files[i])) && done;
        *map_slot(ctx->arena, &wanted, name) = &saver;
        buf_format(&list, "%s\n", list_line(ctx->arena, name, bytes_of(files[i])).p);
    }

    // Until the last file is in place the list has the old ones too, so that a crash leaves none unaccounted for.
    Str list_path = path_of(&saver, S(LIST_NAME));
    Str both = str_format(ctx->arena, "%s%.*s", buf_str(&list).p, FMT(saver.old_list));
    Outputs outputs = {0};
    done = done && folder_make(ctx, folder) && outputs_stage(ctx, &outputs, inputs, list_path, both);
    for (size_t i = 0; done && files[i]; i++) {
        done = outputs_stage(ctx, &outputs, inputs, path_of(&saver, str_of(files[i]->name)), bytes_of(files[i]));
    }
    done = done && outputs_commit(ctx, &outputs);
    outputs_drop(&outputs);
    if (done) {
        remove_stale(&saver, &wanted);
    }
    return done && file_write(ctx, list_path, buf_str(&list));
}
