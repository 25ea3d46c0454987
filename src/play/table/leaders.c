// Lists of words and figures with a row of dots between, as modifiers are often set: "Uphill ..... -1".
#include "play/table/printing.h"

#include "core/pattern.h"
#include "core/unicode.h"

enum { FEWEST_LINES = 2 };

PATTERN(LED_LINE, "(\\pL(?:[^.]|\\.(?! ?\\.)){0,120}?)(?: ?\\.){4,}+ *([^.]{0,12}\\d[^.]{0,24}\\.?)");
PATTERN(PAGES, "\\d+(?:[-–,] ?\\d+)*");

// Takes a block that is nothing but entries, each of one line or more. The first may start with words that end a
// line with a colon.
static bool take_lines(const DocReader *reader, const Block *block, Printing *list) {
    Arena *arena = reader->arena;
    GridRows *rows = &list->grid.rows;
    const MarkedText text = marked_text_at(reader, block);
    const size_t before = rows->len;
    size_t from = 0;
    for (size_t line = 0; line < text.lines.len; line++) {
        const size_t to = marked_line_end(&text, line);
        Groups found;
        const Str pending = str_trim(str_slice(text.text, from, to));
        if (rows->len == 0 && str_last(pending) == ':') {
            list->lead = str_trim(str_slice(text.text, 0, to));
            from = to;
        }
        if (!pattern_is(&LED_LINE, pending, &found)) {
            continue;
        }
        GridRow row = {.block = block, .filled = 2};
        for (size_t i = 1; i <= 2; i++) {
            PUSH(arena, &row.cells, (GridCell){found.at[i], fold(arena, found.at[i]), block});
        }
        PUSH(arena, rows, row);
        from = to;
    }
    rows->len = from == text.text.len ? rows->len : before;
    return rows->len > before;
}

// Bare figures are more often the pages of a list of contents or an index.
static bool lists_pages(const GridRows *rows) {
    size_t pages = 0;
    for (size_t i = 0; i < rows->len; i++) {
        pages += pattern_is(&PAGES, grid_text(&rows->at[i], 1), NULL);
    }
    return pages * 3 > rows->len * 2;
}

static bool may_be_led(const DocReader *reader, const Block *block) {
    if (!block || !holds_prose(block) || reader->listed[block->id]) {
        return false;
    }
    const Str text = marked_text_at(reader, block).text;
    return str_find(text, S("...")) != NOT_FOUND || str_find(text, S(". . .")) != NOT_FOUND;
}

void leaders_find(const DocReader *reader, Printings *found) {
    for (const Block *block = reader->doc->first; block; block = block->next) {
        if (!block_lives(block, reader->stage) || !block_has_figure(block)) {
            continue;
        }
        Printing list = {.form = TABLE_LIST, .grid = {.arena = reader->arena, .width = 2}, .is_led = true};
        for (const Block *own = block; may_be_led(reader, own) && take_lines(reader, own, &list);
             own = reader_next(reader, own)) {
            PUSH(reader->arena, &list.blocks, (Block *)own);
            block = own;
        }
        if (list.grid.rows.len >= FEWEST_LINES && !lists_pages(&list.grid.rows)) {
            PUSH(reader->arena, found, NEW(reader->arena, Printing));
            *LAST(found) = list;
        }
    }
}
