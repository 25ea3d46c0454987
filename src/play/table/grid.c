#include "play/table/grid.h"

#include "core/unicode.h"
#include "core/words.h"

Str marked_text(Arena *arena, const Block *block) {
    Buf text = {.arena = arena};
    for (const Span *span = block->spans; span; span = span->next) {
        for (size_t i = 0; span_lives(span, STAGE_NOW) && i < span->text.len; i++) {
            const char c = span->text.p[i];
            // The numerator of a built-up fraction is raised too.
            const bool numerator = span->next && str_at(span->next->text, 0) == '/';
            if ((span->style & STYLE_SUPER) && is_digit(c) && !numerator) {
                buf_rune(&text, rune_raised(c));
            } else {
                buf_char(&text, (char)(is_space(c) ? ' ' : c));
            }
        }
    }
    return text.len > 0 ? str_trim(buf_str(&text)) : S("");
}

const Line *row_line(const Doc *doc, const Block *row) {
    const Span *span = NULL;
    for (const Block *cell = row->first; cell && !row->born && !span; cell = cell->next) {
        span = cell->spans && !cell->spans->born ? cell->spans : NULL;
    }
    const Line *line = span && span->line != NO_LINE ? &doc->print.lines.at[span->line] : NULL;
    return line && line->kind == LINE_ROW ? line : NULL;
}

// A short row is filled out with empty cells in the document, so only its printed line shows that it was short.
// A PDF's line cannot tell a missing cell from an empty one.
static size_t printed_cells(const Doc *doc, const Block *row) {
    for (const Block *cell = row->first; cell; cell = cell->next) {
        if (cell->born || cell->died) {
            return SIZE_MAX;
        }
    }
    const Line *line = row_line(doc, row);
    if (!line || doc->print.files.at[line->file].format == FORMAT_PDF) {
        return SIZE_MAX;
    }
    return char_count(line->text, '\t') + 1;
}

// Repeats a merged cell in each place that it covers. `above` holds the last printed row, by printed column.
static void fill_merged(GridRow *row, const Line *line, GridCell *above) {
    const bool banner = row->filled == 1 && line->joins_up == 0;
    size_t column = 0;
    size_t living = 0;
    for (const Block *cell = row->block->first; cell && column < JOINED_COLUMNS; cell = cell->next) {
        GridCell *own = living < row->cells.len && block_lives(cell, STAGE_NOW) ? &row->cells.at[living++] : NULL;
        const bool from_above = line->joins_up & join_bit(column);
        const bool is_merged = !cell->born && !banner && (from_above || (line->joins_left & join_bit(column)));
        if (is_merged && own && own->text.len == 0) {
            *own = above[from_above ? column : column - 1];
            row->filled += own->text.len > 0;
        }
        if (!cell->born) {
            above[column++] = own ? *own : (GridCell){0};
        }
    }
}

static GridRow read_row(Arena *arena, const Doc *doc, const Block *block, const Map *meanings, GridCell *above) {
    GridRow row = {.block = block};
    for (const Block *cell = block->first; cell; cell = cell->next) {
        if (block_lives(cell, STAGE_NOW)) {
            const Str text = marked_text(arena, cell);
            const Str folded = fold(arena, text);
            const Str *meant = map_get(meanings, folded);
            PUSH(arena, &row.cells, (GridCell){text, meant ? fold(arena, *meant) : folded, cell});
            row.filled += text.len > 0;
        }
    }
    const Line *line = row_line(doc, block);
    if (line) {
        fill_merged(&row, line, above);
    }
    const size_t printed = printed_cells(doc, block);
    while (row.cells.len > printed && LAST(&row.cells).text.len == 0) {
        row.cells.len--;
    }
    return row;
}

Str grid_row_alone(const GridRow *row) {
    Str alone = {0};
    // A cell that spans the table may have been repeated in each column.
    for (size_t i = 0; i < row->cells.len; i++) {
        const Str text = row->cells.at[i].text;
        const bool is_repeat = str_eq(text, alone) && text.len >= 4 && row->filled >= 3;
        if (text.len > 0 && alone.len > 0 && !is_repeat) {
            return (Str){0};
        }
        alone = text.len > 0 ? text : alone;
    }
    return alone;
}

// The commonest length; among equals, that of the highest row.
static size_t usual_width(const CellGrid *grid, size_t widest) {
    size_t *votes = NEW_ARRAY(grid->arena, size_t, widest + 1);
    for (size_t i = 0; i < grid->rows.len; i++) {
        votes[grid->rows.at[i].cells.len] += grid->rows.at[i].filled > 1;
    }
    size_t usual = grid->rows.at[0].cells.len;
    for (size_t i = 0; i < grid->rows.len; i++) {
        const size_t len = grid->rows.at[i].cells.len;
        usual = votes[len] > votes[usual] ? len : usual;
    }
    // With one row of each length, the upper is a header that lacks its corner cell.
    if (grid->rows.len == 2 && grid->rows.at[1].cells.len == usual + 1) {
        return usual + 1;
    }
    // Where the header is as long as any row, the shorter rows are the faulty ones, however many they are.
    return grid->rows.at[0].filled == widest ? widest : usual;
}

static void drop_empty_columns(CellGrid *grid, size_t widest) {
    bool *used = NEW_ARRAY(grid->arena, bool, widest);
    for (size_t i = 0; i < grid->rows.len; i++) {
        for (size_t c = 0; c < grid->rows.at[i].cells.len; c++) {
            used[c] |= grid->rows.at[i].cells.at[c].text.len > 0;
        }
    }
    for (size_t i = 0; i < grid->rows.len; i++) {
        GridRow *row = &grid->rows.at[i];
        size_t kept = 0;
        for (size_t c = 0; c < row->cells.len; c++) {
            if (used[c]) {
                row->cells.at[kept++] = row->cells.at[c];
            }
        }
        row->cells.len = kept;
    }
}

static size_t widest_row(const CellGrid *grid) {
    size_t widest = 0;
    for (size_t i = 0; i < grid->rows.len; i++) {
        widest = MAX(widest, grid->rows.at[i].cells.len);
    }
    return widest;
}

// How many columns there are before the header starts again, or 0 if it does not.
static size_t header_period(const CellGrid *grid) {
    const GridRow *header = &grid->rows.at[0];
    size_t period = 1;
    while (period < grid->width && !str_ieq(grid_folded(header, period), grid_folded(header, 0))) {
        period++;
    }
    if (period < 2 || period == grid->width || grid->width % period != 0 || header->filled != grid->width) {
        return 0;
    }
    for (size_t c = period; c < grid->width; c++) {
        if (!str_ieq(grid_folded(header, c), grid_folded(header, c - period))) {
            return 0;
        }
    }
    return period;
}

// | d20 | Event | d20 | Event |
static void unfold(CellGrid *grid, size_t period) {
    const CellGrid folded = *grid;
    grid->rows.at = NULL;
    grid->rows.len = grid->rows.cap = 0;
    grid->width = period;
    for (size_t from = 0; from < folded.width; from += period) {
        for (size_t i = from > 0; i < folded.rows.len; i++) {
            const GridRow *whole = &folded.rows.at[i];
            GridRow part = {.block = whole->block};
            for (size_t c = from; c < MIN(from + period, whole->cells.len); c++) {
                PUSH(grid->arena, &part.cells, whole->cells.at[c]);
                part.filled += whole->cells.at[c].text.len > 0;
            }
            if (part.filled > 0) {
                PUSH(grid->arena, &grid->rows, part);
            }
        }
    }
}

CellGrid grid_read(Arena *arena, const Doc *doc, const Block *table, const TableFacts *facts) {
    CellGrid grid = {.arena = arena, .facts = facts};
    Map meanings = {0};
    for (size_t i = 0; i < facts->relabels.len; i++) {
        *map_slot(arena, &meanings, fold(arena, facts->relabels.at[i].printed)) = &facts->relabels.at[i].means;
    }
    GridCell above[JOINED_COLUMNS] = {0};
    for (const Block *block = table->first; block; block = block->next) {
        const GridRow row = read_row(arena, doc, block, &meanings, above);
        if (row.filled > 0) {
            PUSH(arena, &grid.rows, row);
        }
    }
    if (grid.rows.len == 0) {
        return grid;
    }
    drop_empty_columns(&grid, widest_row(&grid));
    grid.width = usual_width(&grid, widest_row(&grid));
    const size_t period = header_period(&grid);
    if (period > 0) {
        unfold(&grid, period);
    }
    return grid;
}
