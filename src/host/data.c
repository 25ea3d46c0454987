// Where the shipped templates, sources and amendments are.
#include "core/file.h"
#include "host/native.h"

#include <dlfcn.h>
#include <link.h>

// The file that this code was loaded from: the library, or a program that holds it.
static Str own_file(void) {
    static const char anchor = 0;
    Dl_info info;
    const struct link_map *loaded = NULL;
    dladdr1(&anchor, &info, (void **)&loaded, RTLD_DL_LINKMAP);
    return str_of(loaded && *loaded->l_name ? loaded->l_name : "/proc/self/exe");
}

bool serve_data(Request *request) {
    // Installed in PREFIX/bin or PREFIX/lib, or built in out/bin or out/VARIANT/bin.
    static const char *const places[] = {"../share/emend", "../..", "../../.."};
    Ctx *ctx = request->ctx;
    const Str home = path_folder(path_real(ctx, own_file()));
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const Str folder = path_real(ctx, path_join(ctx->arena, home, str_of(places[i])));
        if (folder.len && folder_exists(ctx, path_join(ctx->arena, folder, S("templates")))) {
            request_reply(request, "path", folder);
            break;
        }
    }
    return true;
}
