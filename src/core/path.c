// Paths and folders.
#include "core/file.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

// The file's type bits, or 0 if there is none.
static mode_t file_type(Str path) {
    Arena scratch = {0};
    struct stat facts;
    const bool found = stat(str_c(&scratch, path), &facts) == 0;
    arena_free(&scratch);
    return found ? facts.st_mode & S_IFMT : 0;
}

bool file_exists(Str path) {
    const mode_t type = file_type(path);
    return type != 0 && type != S_IFDIR;
}

bool folder_exists(Str path) { return file_type(path) == S_IFDIR; }

bool folder_make(Ctx *ctx, Str path) {
    for (size_t end = 1; end <= path.len; end++) {
        const Str part = str_slice(path, 0, end);
        if ((end < path.len && path.p[end] != '/') || folder_exists(part)) {
            continue;
        }
        if (mkdir(str_c(ctx->arena, part), 0777) != 0) {
            report(ctx, ERROR, (Where){part, 0}, "cannot make this folder: %s", strerror(errno));
            return false;
        }
    }
    return true;
}

Str path_folder(Str path) {
    const size_t slash = str_rfind_char(path, '/');
    return slash == NOT_FOUND ? S(".") : str_slice(path, 0, MAX(slash, 1));
}

Str path_name(Str path) {
    const size_t slash = str_rfind_char(path, '/');
    return slash == NOT_FOUND ? path : str_from(path, slash + 1);
}

Str path_stem(Str path) {
    const Str name = path_name(path);
    const size_t dot = str_rfind_char(name, '.');
    return dot == 0 ? name : str_slice(name, 0, dot);
}

Str path_extension(Str path) { return str_from(path_name(path), path_stem(path).len + 1); }

Str path_join(Arena *arena, Str folder, Str name) {
    if (str_at(name, 0) == '/' || folder.len == 0 || str_eq(folder, S("."))) {
        return str_copy(arena, name);
    }
    return str_format(arena, "%.*s%s%.*s", FMT(folder), str_last(folder) == '/' ? "" : "/", FMT(name));
}

Str path_real(Arena *arena, Str path) {
    char real[PATH_MAX];
    return str_copy(arena, str_of(realpath(str_c(arena, path), real)));
}

bool path_is_inside(Arena *arena, Str path, Str folder) {
    const Str inner = path_real(arena, path);
    const Str outer = path_real(arena, folder);
    return outer.len && str_starts(inner, outer) &&
           (inner.len == outer.len || str_last(outer) == '/' || inner.p[outer.len] == '/');
}

Str data_folder(Arena *arena) {
    // Installed as PREFIX/bin/emend, or built as out/bin/emend or out/VARIANT/bin/emend.
    static const char *const places[] = {"../share/emend", "../..", "../../.."};
    const Str home = path_folder(path_real(arena, S("/proc/self/exe")));
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const Str folder = path_real(arena, path_join(arena, home, str_of(places[i])));
        if (folder.len && folder_exists(path_join(arena, folder, S("templates")))) {
            return folder;
        }
    }
    return S("");
}
