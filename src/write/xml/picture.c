// A <picture>: its size and side, its labels and their correction, and its bytes or the file that has them.
#include "write/xml/view.h"

#include "core/file.h"
#include "doc/figure.h"
#include "doc/flat.h"
#include "read/base64.h"

// A file is named for what it holds, so that every edition finds the same one, and a browser's cache is never stale.
// A worksheet is made after every answer, and its names last only as long as its program, so a quick hash serves it.
static Str file_of(const XmlView *view, const Picture *picture) {
    enum { HASH_DIGITS = 16 };
    Arena *arena = view->arena;
    PictureFiles *files = view->picture_files;
    Str **name = (Str **)map_slot(arena, &files->names, picture->bytes);
    if (!*name) {
        const Str hash = view->is_worksheet ? str_format(arena, "%016llx", (unsigned long long)str_hash(picture->bytes))
                                            : str_slice(sha256_hex(arena, picture->bytes), 0, HASH_DIGITS);
        *name = NEW(arena, Str);
        **name = str_format(arena, "picture-%.*s.%.*s", FMT(hash), FMT(str_from(picture->type, strlen("image/"))));
        PUSH(arena, &files->names_in_order, **name);
        PUSH(arena, &files->contents, picture->bytes);
        PUSH(arena, &files->types, picture->type);
    }
    return **name;
}

// A browser runs the scripts of an SVG file that is opened by itself, so that kind stays inside the page.
static bool goes_to_file(const XmlView *view, const Picture *picture) {
    return view->is_worksheet ||
           (view->picture_files && str_in(picture->type, "image/png image/jpeg image/gif image/webp"));
}

static void set_bytes(const XmlView *view, xmlNode *node, const Picture *picture) {
    const bool has_file = goes_to_file(view, picture);
    xml_set(node, "type", picture->type);
    xml_set(node, "file", has_file ? file_of(view, picture) : S(""));
    if (!has_file || view->has_own_templates) { // which may not know of files
        Arena scratch = {0};
        xml_add_field(node, "data", base64_encode(&scratch, picture->bytes));
        arena_free(&scratch);
    }
}

void xml_set_picture(const XmlView *view, xmlNode *node, const Block *block) {
    const Picture *picture = block->picture;
    const bool has_bytes = picture->bytes.len && str_starts(picture->type, S("image/"));
    xml_set(node, "source", has_bytes && str_istarts(picture->source, S("data:")) ? S("") : picture->source);
    xml_set_count(node, "width", whole_points(picture->width));
    xml_set_count(node, "height", whole_points(picture->height));
    if (picture->beside != BESIDE_NOTHING) {
        xml_set_name(node, "beside", NAMES_BESIDE, picture->beside);
    }
    if (view->stored) {
        xml_set_count(node, "line", block->line);
        xml_set(node, "base-correction", picture->correction);
    } else {
        xml_set(node, "ems", whole_points(picture->width) ? figure_ems(view->arena, view->doc, picture->width) : S(""));
        xml_set(node, "alt", block_text(view->arena, block, STAGE_NOW));
        xml_set(node, "correction", figure_correction(view->arena, block));
    }
    if (has_bytes) {
        set_bytes(view, node, picture);
    }
}
