#include "read/picture.h"

#include "core/file.h"
#include "read/base64.h"
#include "read/sniff.h"

#include <libxml/globals.h>
#include <libxml/uri.h>
#include <libxml/xmlmemory.h>

static Str unescaped(Arena *arena, Str url) {
    char *text = xmlURIUnescapeString(str_c(arena, url), 0, NULL);
    const Str copy = str_copy(arena, str_of(text));
    xmlFree(text);
    return copy;
}

static Str from_file(Lines *lines, Str source) {
    Ctx *ctx = lines->ctx;
    const Where where = lines_where(lines);
    const Str folder = path_folder(where.file);
    Str path = path_join(ctx->arena, folder, source);
    if (!file_exists(ctx, path)) {
        path = path_join(ctx->arena, folder, unescaped(ctx->arena, str_cut(&source, '?')));
    }
    Str bytes = {0};
    if (file_kind(ctx, path) != FILE_PLAIN) {
        return bytes;
    }
    if (!lines->options->allow_outside && !path_is_inside(ctx, path, folder)) {
        report(ctx, where, MSG_PICTURE_OUTSIDE, FMT(path));
        return bytes;
    }
    if (!file_read(ctx, str_eq(path, S("-")) ? S("./-") : path, &bytes)) {
        lines->failed = true;
    }
    return bytes;
}

const Picture *picture_load(Lines *lines, Str source) {
    Arena *arena = lines->ctx->arena;
    Picture *picture = map_get(&lines->picture_files, source);
    if (picture) {
        return picture;
    }
    picture = NEW(arena, Picture);
    picture->source = str_copy(arena, source);
    *map_slot(arena, &lines->picture_files, picture->source) = picture;
    Str bytes = {0};
    if (str_istarts(source, S("data:"))) {
        const Str header = str_cut(&source, ',');
        bytes = str_ends(header, S(";base64")) ? base64_decode(arena, source) : unescaped(arena, source);
    } else if (source.len && str_find(source, S("//")) == NOT_FOUND) {
        bytes = from_file(lines, source);
    }
    lines->failed |= !sniff_picture(lines->ctx, lines_where(lines), bytes, picture);
    return picture;
}
