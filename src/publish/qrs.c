#include "publish/qrs.h"

#include "book/play.h"
#include "core/unicode.h"
#include "core/words.h"
#include "doc/flat.h"
#include "publish/passages.h"
#include "query/qrs_items.h"
#include "write/html/template.h"
#include "write/html/typeset.h"
#include "write/xml/view.h"

// Widths are in characters at the least size; a page holds under PAGE_BYTES even when it is all prose.
enum { PAGE_WIDTH = 160, PAGE_BYTES = 15000, SHORT_CELL = 9, LONGEST_WORD = 14, MOST_NAMED = 12 };
static const double LEAST_POINTS = 7.0;
static const double MOST_POINTS = 11.0;

typedef struct QrsLayout {
    Ctx *ctx;
    const Edition *edition;
    const QrsOptions *options;
    const Tables *tables;
    QrsItems items;
    bool *left_out; // by item
} QrsLayout;

// The blocks that an item quotes: none if it has a summary.
static Blocks quoted(const QrsItem *item) { return item->summary.len == 0 ? item->blocks : (Blocks){0}; }

// A heading that gave the item its title is not repeated under it.
static size_t first_shown(const QrsItem *item) {
    return item->headed && item->blocks.len && item->blocks.at[0]->kind == BLOCK_HEADING;
}

// Whether the item's first block prints its number already.
static bool shows_number(const QrsItem *item) {
    return !item->title.len && quoted(item).len && item->blocks.at[0]->number.len;
}

static Str item_name(Arena *arena, const QrsItem *item) {
    const Str name = str_trim(str_format(arena, "%.*s %.*s", FMT(item->number), FMT(item->title)));
    if (name.len || item->blocks.len == 0) {
        return name;
    }
    const Str title = block_title(arena, item->blocks.at[0], STAGE_NOW);
    return title.len ? title : utf8_shorten(arena, fold(arena, block_text(arena, item->blocks.at[0], STAGE_NOW)), 30);
}

static bool write_plain(const QrsLayout *layout, Format format, Buf *out) {
    Arena *arena = layout->ctx->arena;
    Doc *sheet = extract_new(arena);
    const Str title = layout->edition->title;
    extract_say(sheet, BLOCK_HEADING, 1, str_format(arena, "%.*s: quick reference", FMT(title)));
    const Str version = layout->edition->version;
    const Str name =
        str_eq(version, S("base")) ? S("As first published") : str_format(arena, "Version %.*s", FMT(version));
    extract_say(sheet, BLOCK_PARAGRAPH, 0, str_format(arena, "%s%s", name.p, edition_with(arena, layout->edition).p));
    for (size_t i = 0; i < layout->items.len; i++) {
        const QrsItem *item = &layout->items.at[i];
        const Str amended = str_join(arena, &item->amended, S(", "));
        const Str head = str_format(arena, "%.*s%s%.*s%s", FMT(item_name(arena, item)),
                                    amended.len ? " (amended: " : "", FMT(amended), amended.len ? ")" : "");
        if (amended.len || item->title.len || (item->number.len && !shows_number(item))) {
            extract_say(sheet, BLOCK_HEADING, item->kind == QRS_HEADING ? 2 : 3, fold(arena, head));
        }
        for (size_t j = 0; j < item->summary.len; j++) {
            const bool bullet = str_starts(item->summary.at[j], S("- "));
            extract_say(sheet, bullet ? BLOCK_ITEM : BLOCK_PARAGRAPH, bullet,
                        str_from(item->summary.at[j], bullet ? 2 : 0));
        }
        for (size_t j = first_shown(item); j < quoted(item).len; j++) {
            extract_copy(sheet, item->blocks.at[j]);
        }
    }
    return extract_write(layout->ctx, sheet, format, out);
}

// What a cell needs if it wraps at spaces, but no more often than reads well. qrs.xsl keeps a short one whole.
static size_t cell_width(Str text) {
    const size_t whole = utf8_width(text);
    size_t widest = whole <= SHORT_CELL ? whole : MIN(whole * 2 / 3, 20);
    for (Str word = str_next_word(&text); word.len; word = str_next_word(&text)) {
        widest = MAX(widest, MIN(utf8_width(word), LONGEST_WORD));
    }
    return widest + 1;
}

// A row of one cell, or one that is mostly empty, holds labels that span the columns.
static bool spans_columns(const Block *row) {
    size_t cells = 0;
    size_t filled = 0;
    for (const Block *cell = row->first; cell; cell = cell->next) {
        cells++;
        filled += cell->spans != NULL;
    }
    return cells == 1 || filled * 3 <= cells;
}

static size_t item_width(Arena *arena, const QrsItem *item) {
    size_t width = 0;
    for (size_t i = 0; i < quoted(item).len; i++) {
        const size_t own = table_width(arena, item->blocks.at[i], cell_width, spans_columns);
        width = MAX(width, own);
    }
    return width;
}

static size_t item_bytes(Arena *arena, const QrsItem *item) {
    size_t bytes = str_join(arena, &item->summary, S(" ")).len;
    for (size_t i = 0; i < quoted(item).len; i++) {
        bytes += block_text(arena, item->blocks.at[i], STAGE_NOW).len;
    }
    return bytes;
}

// A table that would hold the type to a small size in a column goes across the page.
static bool is_wide(size_t width, size_t columns) { return width * columns * 3 > (size_t)PAGE_WIDTH * 2; }

// Three columns for a sheet with enough to fill them, if its tables allow.
static size_t choose_columns(const QrsLayout *layout) {
    if (layout->options->look.columns) {
        return layout->options->look.columns;
    }
    size_t bytes = 0;
    for (size_t i = 0; i < layout->items.len; i++) {
        const size_t width = layout->left_out[i] ? 0 : item_width(layout->ctx->arena, &layout->items.at[i]);
        if (is_wide(width, 3) && !is_wide(width, 2)) {
            return 2;
        }
        bytes += layout->left_out[i] ? 0 : item_bytes(layout->ctx->arena, &layout->items.at[i]);
    }
    return bytes > PAGE_BYTES / 3 ? 3 : 2;
}

static void add_item(const QrsLayout *layout, XmlView *view, xmlNode *root, size_t index, size_t columns) {
    Arena *arena = layout->ctx->arena;
    const QrsItem *item = &layout->items.at[index];
    xmlNode *node = xml_add(root, item->kind == QRS_HEADING ? "group" : "topic");
    xml_set(node, "id", str_format(arena, "item-%zu", index));
    xml_set(node, "number", shows_number(item) ? S("") : item->number);
    xml_set(node, "title", item->title);
    xml_set(node, "amended", str_join(arena, &item->amended, S(", ")));
    if (is_wide(item_width(arena, item), columns)) {
        xml_set(node, "wide", index * 2 < layout->items.len ? S("head") : S("foot"));
    }
    xml_set_flag(node, "long", item_bytes(arena, item) > PAGE_BYTES / 10);
    for (size_t j = 0; j < item->summary.len; j++) {
        const bool bullet = str_starts(item->summary.at[j], S("- "));
        xml_add_text(xml_add(node, bullet ? "point" : "gist"), str_from(item->summary.at[j], bullet ? 2 : 0));
    }
    for (size_t j = first_shown(item); j < quoted(item).len; j++) {
        xmlUnsetProp(xml_add_block(view, node, item->blocks.at[j]), BAD_CAST "lookup"); // no script reads it here
    }
}

static Strs names_left_out(const QrsLayout *layout) {
    Strs names = {0};
    for (size_t i = 0; i < layout->items.len; i++) {
        if (layout->left_out[i]) {
            names_add(layout->ctx->arena, &names, item_name(layout->ctx->arena, &layout->items.at[i]));
        }
    }
    return names;
}

static bool write_page(const QrsLayout *layout, Buf *out) {
    Ctx *ctx = layout->ctx;
    WriteOptions look = layout->options->look;
    look.view = VIEW_CLEAN;
    look.columns = (uint8_t)choose_columns(layout);
    xmlNode *root = xml_new_root("qrs", &look);
    xml_add_edition(ctx, root, layout->edition);
    XmlView *view = xml_view_new(ctx->arena, layout->edition->doc, &look, S(""));
    view->tables = layout->tables;
    for (size_t i = 0; i < layout->items.len; i++) {
        if (!layout->left_out[i]) {
            add_item(layout, view, root, i, look.columns);
        }
    }
    const Strs missing = names_left_out(layout);
    for (size_t i = 0; i < MIN(missing.len, MOST_NAMED); i++) {
        xml_add_text(xml_add(root, "left-out"), utf8_shorten(ctx->arena, missing.at[i], 40));
    }
    xml_set_int(root, "more-left-out", (int64_t)(missing.len - MIN(missing.len, MOST_NAMED)));
    return template_run(ctx, look.templates, "qrs.xsl", root, out);
}

// The least room that an item can take, in characters: it covers whole lines of a column, or of the page.
static size_t item_area(Arena *arena, const QrsItem *item) {
    const size_t width = item_width(arena, item);
    const size_t line = is_wide(width, 2) ? PAGE_WIDTH : PAGE_WIDTH / 3;
    size_t lines = 1 + item->summary.len;
    for (size_t i = 0; i < quoted(item).len; i++) {
        lines += !item->blocks.at[i]->first;
        for (const Block *row = item->blocks.at[i]->first; row; row = row->next) {
            lines += block_lives(row, STAGE_NOW);
        }
    }
    return width > PAGE_WIDTH ? SIZE_MAX : MAX(lines * line, item_bytes(arena, item) + line);
}

// Keeps what is worth most, and of that the earliest, as far as `room` goes. Returns the room that it takes.
static size_t keep_best(const QrsLayout *layout, const size_t *areas, size_t room) {
    size_t used = 0;
    for (Worth worth = WORTH_MOST; worth <= WORTH_LEAST; worth++) {
        for (size_t i = 0; i < layout->items.len; i++) {
            if (layout->items.at[i].worth == worth) {
                layout->left_out[i] = areas[i] > room - used;
                used += layout->left_out[i] ? 0 : areas[i];
            }
        }
    }
    return used;
}

// The room of the items that ran past the last page, given their ids.
static size_t overflow_area(const QrsLayout *layout, const size_t *areas, const Strs *ids) {
    size_t area = 0;
    for (size_t i = 0; i < ids->len; i++) {
        int64_t index = 0;
        if (str_starts(ids->at[i], S("item-")) && str_to_int(str_from(ids->at[i], 5), &index) &&
            (size_t)index < layout->items.len) {
            area += areas[index];
        }
    }
    return area;
}

// The largest type at which no table runs out of its column.
static double largest_size(const QrsLayout *layout) {
    const size_t columns = choose_columns(layout);
    double size = MOST_POINTS;
    for (size_t i = 0; i < layout->items.len; i++) {
        const size_t width = layout->left_out[i] ? 0 : item_width(layout->ctx->arena, &layout->items.at[i]);
        const size_t share = is_wide(width, columns) ? width : width * columns;
        size = MIN(size, LEAST_POINTS * PAGE_WIDTH / (double)MAX(share, 1));
    }
    return size;
}

static bool write_fitted(const QrsLayout *layout, uint32_t pages, Buf *out) {
    size_t *areas = NEW_ARRAY(layout->ctx->arena, size_t, layout->items.len);
    for (size_t i = 0; i < layout->items.len; i++) {
        areas[i] = layout->items.at[i].kind == QRS_HEADING ? 0 : item_area(layout->ctx->arena, &layout->items.at[i]);
    }
    const size_t start = out->len;
    for (size_t room = (size_t)pages * PAGE_BYTES;;) {
        const size_t used = keep_best(layout, areas, room);
        out->len = start;
        if (!write_page(layout, out)) {
            return false;
        }
        // A sheet that is too full has no room for larger type, and each size that is tried costs a layout.
        const bool full = used * 2 > (size_t)pages * PAGE_BYTES && names_left_out(layout).len;
        Fitting fitting = {pages, LEAST_POINTS, full ? LEAST_POINTS : largest_size(layout)};
        if (!typeset_to_fit(layout->ctx, S("fitting the quick-reference sheet"), &fitting, out, start)) {
            return false;
        }
        if (fitting.fits || used == 0) {
            return true;
        }
        // One tall table can push all the rest over, so a round never gives up more than a quarter.
        room = used - 1 - MIN(MAX(overflow_area(layout, areas, &fitting.overflow), used / 25), used / 4);
    }
}

static size_t warn(const QrsLayout *layout, const Findings *findings, uint32_t pages) {
    for (size_t i = 0; i < findings->len; i++) {
        report(layout->ctx, findings->at[i].where, MSG_QRS_FINDING, FMT(findings->at[i].message));
    }
    const Strs missing = names_left_out(layout);
    const Where book = {book_path(layout->edition->book), 0};
    if (missing.len) {
        report(layout->ctx, book, MSG_QRS_NO_ROOM, LEAST_POINTS, pages, plural_s(pages),
               FMT(str_join(layout->ctx->arena, &missing, S("; "))));
    }
    return findings->len + missing.len;
}

bool write_qrs(Ctx *ctx, Edition *edition, const QrsOptions *options, Format format, Buf *out) {
    QrsList qrs;
    if (!edition_qrs_list(ctx, edition, &qrs)) {
        return false;
    }
    const QrsLayout layout = {
        ctx, edition, options, edition_tables(ctx, edition), qrs.items, NEW_ARRAY(ctx->arena, bool, qrs.items.len)};
    const uint32_t pages = options->pages ? options->pages : MAX(qrs.pages, 1);
    if (qrs.items.len == 0) {
        warn(&layout, &qrs.findings, pages);
        return fail(ctx, (Where){book_path(edition->book), 0}, MSG_QRS_EMPTY);
    }
    bool done = false;
    if (format == FORMAT_PDF) {
        done = write_fitted(&layout, pages, out);
    } else {
        done = format == FORMAT_HTML ? write_page(&layout, out) : write_plain(&layout, format, out);
    }
    const size_t warnings = done ? warn(&layout, &qrs.findings, pages) : 0;
    if (options->warnings) {
        *options->warnings += warnings;
    }
    return done;
}

bool qrs_has_items(const Ctx *ctx, Edition *edition) {
    Ctx quiet = ctx_trial(ctx, ctx->arena);
    QrsList qrs;
    // A mistake in the list is for write_qrs to report.
    return !edition_qrs_list(&quiet, edition, &qrs) || qrs.items.len > 0;
}
