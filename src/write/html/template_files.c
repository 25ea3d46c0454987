#include "write/html/template_files.h"

#include "core/file.h"
#include "core/suggest.h"

static bool stylesheets_in(Ctx *ctx, Str folder, Strs *names) {
    Strs all = {0};
    const bool listed = folder_list(ctx, folder, &all);
    for (size_t i = 0; i < all.len; i++) {
        if (str_ends(all.at[i], S(".xsl")) || str_ends(all.at[i], S(".css"))) {
            PUSH(ctx->arena, names, all.at[i]);
        }
    }
    return listed;
}

Str template_shipped_path(Ctx *ctx, const TemplateFiles *files, Str name) {
    if (!name.len || name.p[0] == '.' || str_find_char(name, '/') != NOT_FOUND) {
        return (Str){0};
    }
    Str path = path_join(ctx->arena, files->shipped, name);
    return file_exists(ctx, path) ? path : (Str){0};
}

// A file with a name of its own counts only if one of the user's stylesheets asks for it.
static void warn_if_unused(Ctx *ctx, const TemplateFiles *files, const Strs *names, Str name) {
    if (template_shipped_path(ctx, files, name).len) {
        return;
    }
    for (size_t i = 0; i < names->len; i++) {
        const Str *bytes = map_get(&files->own, names->at[i]);
        if (str_ends(names->at[i], S(".xsl")) && !str_eq(names->at[i], name) && str_find(*bytes, name) != NOT_FOUND) {
            return;
        }
    }
    Strs shipped = {0};
    stylesheets_in(ctx, files->shipped, &shipped);
    const char *hint = did_you_mean(ctx->arena, name, &shipped);
    const char *advice =
        str_ends(name, S(".css")) ? "; base.css styles every page" : "; page.xsl is part of every page";
    report(ctx, (Where){path_join(ctx->arena, files->user, name), 0}, MSG_TEMPLATE_UNUSED, *hint ? hint : advice);
}

static bool read_own(Ctx *ctx, TemplateFiles *files) {
    Strs names = {0};
    if (!stylesheets_in(ctx, files->user, &names)) {
        return false;
    }
    Strs fresh = {0};
    for (size_t i = 0; i < names.len; i++) {
        Str path = path_join(ctx->arena, files->user, names.at[i]);
        if (file_kind(ctx, path) == FILE_STREAM) {
            return fail(ctx, NOWHERE, MSG_FILE_IS_STREAM, FMT(path));
        }
        if (!path_is_inside(ctx, path, files->user)) {
            return fail(ctx, (Where){path, 0}, MSG_TEMPLATE_LINK);
        }
        const size_t known = ctx->inputs.len;
        Str *bytes = NEW(ctx->arena, Str);
        if (!file_read(ctx, path, bytes)) {
            return false;
        }
        if (ctx->inputs.len > known) {
            PUSH(ctx->arena, &fresh, names.at[i]);
        }
        *map_slot(ctx->arena, &files->own, names.at[i]) = bytes;
        files->has_xslt |= str_ends(names.at[i], S(".xsl"));
    }
    for (size_t i = 0; i < fresh.len; i++) {
        warn_if_unused(ctx, files, &names, fresh.at[i]);
    }
    return true;
}

bool template_files_open(Ctx *ctx, Str user_folder, TemplateFiles *files) {
    Str data = data_folder(ctx);
    if (!data.len) {
        return fail(ctx, NOWHERE, MSG_TEMPLATES_UNINSTALLED);
    }
    *files = (TemplateFiles){.shipped = path_join(ctx->arena, data, S("templates")), .user = user_folder};
    if (user_folder.len && !folder_exists(ctx, user_folder)) {
        return fail(ctx, (Where){user_folder, 0}, MSG_TEMPLATES_MISSING);
    }
    return !user_folder.len || read_own(ctx, files);
}
