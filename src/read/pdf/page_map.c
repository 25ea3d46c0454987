// The user's own page numbers: "3=1", "1=i,5=1,20=none", "2r=1".
#include "read/pdf/margins.h"

#include "core/pattern.h"

typedef struct MapEntry {
    bool given, counts;
    Folio folio;
} MapEntry;

// "3" is the third page of the file, and "3r" its right half. NOT_FOUND if there is no such leaf.
static size_t leaf_named(const Layout *layout, int64_t page, bool right) {
    for (size_t i = (size_t)MAX(page - 1, 0); i < layout->leaves.len; i++) {
        if (layout->leaves.at[i].scan + 1 == page && layout->leaves.at[i].is_right_half == right) {
            return i;
        }
    }
    return NOT_FOUND;
}

static bool read_start(Ctx *ctx, Where where, const Layout *layout, Str item, MapEntry *starts) {
    PATTERN(ENTRY, "(([+-]?\\d+)r?)\\s*=\\s*(?:((?i)none)|(.*))");
    Groups found = {0};
    pattern_is(&ENTRY, item, &found);
    Str position = found.at[1];
    MapEntry start = {.given = true, .counts = !found.at[3].len};
    int64_t page;
    if (!str_to_int(found.at[2], &page) || (start.counts && !folio_parse(found.at[4], &start.folio))) {
        return fail(ctx, where, MSG_PAGE_MAP_MALFORMED, FMT(item));
    }
    size_t leaf = leaf_named(layout, page, str_last(position) == 'r');
    if (leaf == NOT_FOUND) {
        return fail(ctx, where, MSG_PAGE_MAP_RANGE, FMT(position),
                    page >= 1 && page <= (int64_t)layout->scans.len
                        ? "that is not a two-page spread"
                        : str_format(ctx->arena, "the file has %zu", layout->scans.len).p);
    }
    starts[leaf] = start;
    return true;
}

bool pdf_map_pages(Ctx *ctx, Where where, Layout *layout, Str map) {
    if (!str_trim(map).len) {
        return true;
    }
    MapEntry *starts = NEW_ARRAY(layout->arena, MapEntry, layout->leaves.len);
    while (map.len) {
        if (!read_start(ctx, where, layout, str_trim(str_cut(&map, ',')), starts)) {
            return false;
        }
    }
    size_t from = 0;
    for (size_t i = 0; i < layout->leaves.len; i++) {
        from = starts[i].given ? i : from;
        const MapEntry *start = &starts[from];
        layout->leaves.at[i].label =
            start->counts ? folio_label(layout->arena, start->folio, (int32_t)(i - from)) : (Str){0};
    }
    return true;
}
