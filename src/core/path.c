#include "core/path.h"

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

Str path_tidy(Arena *arena, Str path) {
    Strs parts = {0};
    for (Str rest = path; rest.len;) {
        const Str part = str_cut(&rest, '/');
        if (str_eq(part, S("..")) && parts.len && !str_eq(LAST(&parts), S(".."))) {
            parts.len--;
        } else if (part.len && !str_eq(part, S("."))) {
            PUSH(arena, &parts, part);
        }
    }
    const char *start = parts.len ? "" : ".";
    return str_format(arena, "%s%.*s", str_at(path, 0) == '/' ? "/" : start, FMT(str_join(arena, &parts, S("/"))));
}
