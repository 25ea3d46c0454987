// Reads a ruled table: cuts it into lines, and fills its cells from them.
#include "read/pdf/table_ruled.h"

#include "read/pdf/artwork.h"

static void find_levels(RuledTable *table, float em) {
    const Strokes *levels = &table->leaf->levels;
    float last = table->box.top;
    for (size_t i = 0; i < levels->len; i++) {
        const Stroke level = levels->at[i];
        const float length = MIN(level.to, table->box.right) - MAX(level.from, table->box.left);
        const bool is_inside = level.at > last + em / 2 && level.at < table->box.bottom - em / 2;
        const float share = strokes_cover(levels, level.at, 1, table->box.left, table->box.right);
        const bool is_closed =
            strokes_cover(&table->leaf->uprights, level.to, SLACK, level.at - em, level.at + em) > 0.8F;
        // The rules of a table within a cell reach neither side.
        const float side = em * 0.8F;
        const bool is_own = strokes_cover(levels, level.at, 1, table->box.left, table->box.left + side) +
                                strokes_cover(levels, level.at, 1, table->box.right - side, table->box.right) >
                            0.3F;
        if (is_inside && (is_own || share > 0.8F) && length > em && (share > 0.45F || (is_closed && length > em * 3))) {
            PUSH(table->layout->arena, &table->levels, level.at);
            last = level.at;
        }
    }
}

static void find_lines(RuledTable *table, const Region *region, float pitch) {
    const Phrases *phrases = &region->phrases;
    for (size_t from = 0, to; from < phrases->len; from = to) {
        const size_t band = ruled_band_at(table, phrases->at[from].mid);
        for (to = from; to < phrases->len && ruled_band_at(table, phrases->at[to].mid) == band;) {
            to++;
        }
        const Rows lines = rows_of_phrases(table->layout, region, phrases->at + from, to - from);
        for (size_t i = 0; i < lines.len; i++) {
            lines.at[i].pitch = pitch * lines.at[i].size;
            PUSH(table->layout->arena, &table->lines, lines.at[i]);
        }
    }
}

static void measure_grid(Filler *filler) {
    const RuledTable *table = &filler->table;
    filler->grid.len = filler->columns;
    for (size_t c = 0; c < filler->columns; c++) {
        const float middle = (ruled_left_of(filler, c) + ruled_right_of(filler, c)) / 2;
        filler->grid.at[c] = (Extent){middle, middle};
    }
    for (const Row *line = table->lines.at; line <= &LAST(&table->lines); line++) {
        for (size_t i = 0, end; i < line->words.len; i = end) {
            end = table_ruled_piece_end(table, line, i, LEAST_CELL_GAP);
            const Word *first = line->words.at[i], *last = line->words.at[end - 1];
            const size_t column = table_column_at(table, first->left);
            if (column == table_column_at(table, last->right)) {
                Extent *extent = &filler->grid.at[column];
                *extent = (Extent){MIN(extent->left, first->left), MAX(extent->right, last->right)};
            }
        }
    }
}

static void add_piece(Filler *filler, Cells *cells, const Row *line, size_t from, size_t to) {
    const Word *first = line->words.at[from], *last = line->words.at[to - 1];
    const float inset = MIN(line->size * 0.6F, (last->right - first->left) / 2);
    size_t column = table_column_at(&filler->table, first->left + inset);
    const size_t reach = table_column_at(&filler->table, last->right - inset);
    for (size_t c = column + 1; c <= reach; c++) {
        cells->joins_left |= join_bit(c);
    }
    WordList *cell = &cells->words[column];
    if (cell->len && LAST(cell)->mid < line->mid - line->size / 2) {
        table_mend_hyphen(filler->table.layout, LAST(cell), line->words.at[from]);
    }
    for (size_t i = from; i < to; i++) {
        PUSH(filler->table.layout->arena, cell, line->words.at[i]);
    }
}

static size_t filled_count(const Filler *filler, const Cells *cells) {
    size_t count = 0;
    for (size_t c = 0; c < filler->columns; c++) {
        count += cells->words[c].len > 0;
    }
    return count;
}

// A first line in one piece: in the middle and in larger type, or at the left and running past the first column.
static bool has_title(const RuledTable *table) {
    const Row *line = table->lines.at;
    if (table->lines.len < 4 || table_ruled_piece_end(table, line, 0, CELL_GAP) < line->words.len) {
        return false;
    }
    const bool is_centred = fabsf(line->left + line->right - table->box.left - table->box.right) < line->size * 2;
    const bool is_flush = table_column_at(table, line->left) == 0 && !row_interleaves(line + 1);
    const bool is_named = row_is_marked(line) || str_in(row_last(line)->text, "table chart");
    return (is_centred && line->size > MAX(line[1].size, line[2].size) * 1.15F) ||
           (is_flush && row_is_bold(line) && (is_named || table_column_at(table, line->right) > 1));
}

static void fill_rows(Filler *filler) {
    const RuledTable *table = &filler->table;
    bool *later = ruled_later_lines(filler);
    const bool is_titled = has_title(table);
    if (is_titled) {
        later[1] = false;
    }
    for (size_t i = 0; i < table->lines.len; i++) {
        const Row *line = &table->lines.at[i];
        if (!later[i]) {
            WordList *words = NEW_ARRAY(table->layout->arena, WordList, filler->columns);
            PUSH(table->layout->arena, &filler->rows, (Cells){words, line, .band = ruled_band_at(table, line->mid)});
        }
        assert(filler->rows.len);
        LAST(&filler->rows).to = line + 1;
        for (size_t from = 0, to; from < line->words.len; from = to) {
            to = is_titled && i == 0 ? line->words.len : ruled_cell_end(filler, line, from);
            add_piece(filler, &LAST(&filler->rows), line, from, to);
        }
    }
}

static void doubt_pictures(const Filler *filler, Cells *cells) {
    const float reach = cells->from->size * 0.45F;
    for (size_t i = 0; i < filler->table.leaf->icons.len; i++) {
        const PdfBox icon = filler->table.leaf->icons.at[i];
        const PdfBox row = {filler->table.box.left, cells->from->mid - reach, filler->table.box.right,
                            cells->to[-1].mid + reach};
        const size_t column = table_column_at(&filler->table, (icon.left + icon.right) / 2);
        const bool is_blank = !cells->words[column].len && !((cells->joins_left | cells->joins_up) & join_bit(column));
        cells->doubted |= box_holds_middle(row, icon) && is_blank ? join_bit(column) : 0;
    }
}

static Row make_row(const Filler *filler, const Cells *cells) {
    const Row *longest = cells->from;
    for (const Row *line = cells->from; line < cells->to; line++) {
        longest = line->words.len > longest->words.len ? line : longest;
    }
    Row row = {.region = longest->region,
               .mid = longest->mid,
               .pitch = longest->pitch,
               .kind = LINE_ROW,
               .cells = (uint8_t)filler->columns,
               .joins_left = cells->joins_left,
               .joins_up = cells->joins_up,
               .doubted = cells->doubted};
    for (size_t c = 0; c < filler->columns; c++) {
        for (size_t i = 0; i < cells->words[c].len; i++) {
            cells->words[c].at[i]->cell = (uint8_t)c;
            PUSH(filler->table.layout->arena, &row.words, cells->words[c].at[i]);
        }
    }
    row_measure(&row);
    return row;
}

static bool spans_all(const Row *row) {
    return row_last(row)->cell == 0 && row->joins_left & join_bit(1) && row->joins_left & join_bit(row->cells - 1U);
}

static void make_title(Row *row) {
    row->kind = LINE_CAPTION;
    row->cells = 0;
    row->joins_left = row->doubted = 0;
    for (size_t i = 0; i < row->words.len; i++) {
        row->words.at[i]->cell = 0;
    }
}

bool table_read_ruled(Layout *layout, Rows *rows) {
    const Region *region = rows->at->region;
    Filler filler = {{layout, &layout->leaves.at[region->leaf], region->frame->box}};
    find_levels(&filler.table, rows->at->size);
    find_lines(&filler.table, region, rows->at->pitch / rows->at->size);
    table_find_edges(&filler.table);
    filler.columns = filler.table.edges.len + 1;
    if (filler.columns < 2) {
        return false;
    }
    measure_grid(&filler);
    fill_rows(&filler);
    ruled_merge_cells(&filler);
    *rows = (Rows){0};
    for (size_t r = 0; r < filler.rows.len; r++) {
        doubt_pictures(&filler, &filler.rows.at[r]);
        if (filled_count(&filler, &filler.rows.at[r])) {
            PUSH(layout->arena, rows, make_row(&filler, &filler.rows.at[r]));
        }
    }
    assert(rows->len);
    rows->at->gap = GAP_BLOCK;
    rows->at->joins_up = 0;
    const size_t titles = rows->len > 2 && (spans_all(rows->at) || has_title(&filler.table));
    if (titles) {
        make_title(rows->at);
        rows->at[1].gap = GAP_BLOCK;
        rows->at[1].joins_up = 0;
    }
    table_mark_head(filler.table.leaf, &(Rows){rows->at + titles, rows->len - titles});
    layout->grid = copy_items(layout->arena, &filler.grid, sizeof(Grid));
    return true;
}
