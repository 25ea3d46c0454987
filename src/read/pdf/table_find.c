// Tables without ruling: lines whose words leave the same strips white.
#include "read/pdf/table.h"

#include "core/words.h"

enum { MOST_LONE_LINES = 12, MOST_HEAD_LINES = 2 };

// Whether a line with one piece may be part of a cell above it.
static bool wraps(const Layout *layout, const Grid *grid, const Row *row) {
    return row_is_tight(layout, row - 1, row) && !row_is_marked(row) &&
           (first_column(grid, row) > 0 || row_starts_small(row) || row_first(row)->text.p[0] == '(');
}

// In a narrow justified column the spaces can be as wide as a table's, but they are all the same.
static bool is_stretched(const Row *row) {
    for (size_t i = 2 + row_is_marked(row); i < row->words.len; i++) {
        if (fabsf(row_gap(row, i) - row_gap(row, i - 1)) > 0.05F) {
            return false;
        }
    }
    Str last = row_last(row)->text;
    return fabsf(row->right - row->region->right) < row->size * 0.1F &&
           (sign_starts_small(last) || (row->words.len >= 3 && sign_has_letter(last)));
}

// A justified line from the margin, whose wide spaces fall on the table's white by chance.
static bool resumes_text(const Grid *grid, const Row *row) {
    const bool is_at_margin = first_column(grid, row) == 0 && row->left < row->region->left + 1;
    return is_at_margin && row->words.len >= 4 && !row_is_marked(row) && is_stretched(row);
}

// Whether the line under a title is a row of the same columns, and so still under the table's own head.
static bool stays_in_columns(const PdfTable *table, const Row *row) {
    Grid grid = table->grid;
    const bool has_head = table->count > 0 && row_is_bold(table->rows) && grid.len >= 3;
    const bool is_row = row_has_cells(row) && !(row_last(row)->style & STYLE_BOLD) && row_drop(row) < row->pitch * 1.6F;
    return has_head && is_row && grid_take(&grid, row, false) && grid.len == table->grid.len;
}

// `known` is NULL, or the columns of a table whose last row may run on into the first line.
static PdfTable grow(const Layout *layout, Row *rows, size_t available, const Grid *known) {
    PdfTable table = {.rows = rows};
    Grid grid = known ? *known : (Grid){0};
    float size = rows[0].size;
    for (size_t i = 0, lone = 0; i < available && lone <= MOST_LONE_LINES; i++) {
        const Row *row = &rows[i];
        bool cells = row_has_cells(row);
        float step = i ? row_drop(row) : 0;
        // A heading has more space above than below; the title of a group of rows has not.
        bool stands_off = step > row->pitch * 1.4F &&
                          (i + 1 == available || first_column(&grid, row) > 0 || step > (row[1].mid - row->mid) * 1.3F);
        const bool is_group = i + 1 < available && first_column(&grid, row) == 0 && stays_in_columns(&table, row + 1);
        bool is_heading = !cells && (row->size > size * 1.1F || (stands_off && row_is_bold(row) && !is_group));
        bool may_belong = row_is_text(row) && step <= row->pitch * 3.2F && !is_heading && !row_has_leader(row);

        if (!may_belong || (i >= 2 && resumes_text(&grid, row)) || !grid_take(&grid, row, i == 0 && !known)) {
            break;
        }
        bool is_beside = i > 0 && row_interleaves(row) && first_column(&grid, row) != first_column(&grid, row - 1);
        cells = cells || is_beside || (known && i == 0) || is_split(&grid, row);
        lone = cells ? 0 : lone + 1;
        if (cells || (table.count == i && i > 0 && wraps(layout, &grid, row))) {
            table.count = i + 1;
            table.grid = grid;
        }
    }
    return table;
}

// A head over several columns hides the white between them, so the columns are those of the rows below it.
static void look_under_head(PdfTable *table) {
    for (size_t skip = 1; skip <= MOST_HEAD_LINES && skip < table->count; skip++) {
        Grid grid = {0};
        size_t i = skip;
        while (i < table->count && grid_take(&grid, &table->rows[i], i == skip)) {
            i++;
        }
        // One line shows its columns only if it has many.
        const bool is_sure = skip + 2 <= table->count || (skip == 1 && grid.len >= 6);
        if (is_sure && i == table->count && grid.len > table->grid.len && grid.at[0].left < table->grid.at[0].right) {
            table->grid = grid;
        }
    }
}

typedef struct LineCensus {
    size_t split;      // rows with several cells
    size_t wide;       // of those, with white that no justified line has
    size_t marked;     // of those, that start with a bullet or a rule number
    size_t running[2]; // lines of running prose in the first column, and in the last
    size_t wordy;      // split rows whose last cell has several words
    size_t priced;     // those whose last cell is a figure, or starts with one
    size_t figures;    // those whose last cell has a digit
    size_t words;
    size_t firsts; // lines with anything in the first column
} LineCensus;

static LineCensus take_census(const PdfTable *table) {
    LineCensus census = {0};
    for (size_t i = 0; i < table->count; i++) {
        const Row *row = &table->rows[i];
        size_t cut = table_piece_end(row, 0, CELL_GAP), words = row->words.len;
        bool in_first = first_column(&table->grid, row) == 0;
        bool split = is_split(&table->grid, row);
        census.split += split;
        census.wide += split && !is_stretched(row) && (table_piece_end(row, 0, 1.6F) < words || !row_starts_small(row));
        census.marked += split && row_is_marked(row);
        census.firsts += in_first;
        census.wordy += split && words >= cut + 4;
        census.priced += split && cut < words && words < cut + 4 && !is_alpha(row->words.at[cut]->text.p[0]) &&
                         !sign_is_marker(row->words.at[cut]->text);
        census.figures += split && cut < words && words < cut + 4 && str_has_digit(row->words.at[cut]->text);
        census.words += words;
        census.running[0] += in_first && row_starts_small(row) && cut >= 4;
        census.running[1] += !in_first && words >= 6;
    }
    return census;
}

// Cells share an edge or a centre with the cell above. The pieces of a loosely justified line do so only by chance.
static bool is_aligned(const Layout *layout, const PdfTable *table) {
    Extent above[MOST_COLUMNS] = {0};
    size_t pairs = 0, aligned = 0;
    for (const Row *row = table->rows; row < table->rows + table->count; row++) {
        float slack = row->size * (layout->rough ? 0.6F : 0.15F);
        for (size_t i = 0, end; i < row->words.len; i = end) {
            end = grid_cell_end(&table->grid, row, i);
            size_t column = grid_column(&table->grid, row->words.at[i]);
            Extent own = {row->words.at[i]->left, row->words.at[end - 1]->right}, other = above[column];
            above[column] = own;
            if (column > 0 && other.right > other.left) {
                bool ends_align = fabsf(own.right - other.right) < slack || (i > 0 && row_gap(row, i) > 2.5F);
                bool centres_align = fabsf(own.left + own.right - other.left - other.right) < 2 * slack;
                pairs++;
                aligned += fabsf(own.left - other.left) < slack || centres_align || (end - i <= 2 && ends_align);
            }
        }
    }
    return aligned * 2 >= pairs && aligned > 0;
}

static bool is_table(const PdfTable *table) {
    LineCensus census = take_census(table);
    bool has_head = table->rows[0].style & STYLE_BOLD && !(table->rows[table->count - 1].style & STYLE_BOLD);
    const bool is_sure = table->grid.len >= 3 || has_head || (census.priced == 2 && census.figures == 2);
    if (census.split < (is_sure ? 2 : 3) || census.wide * 2 <= census.split) {
        return false;
    }
    const bool is_price_list = census.priced * 3 >= census.split * 2 && census.priced >= 3;
    if (!is_price_list && census.running[0] * 2 >= census.firsts && census.running[0] >= 2 && !has_head &&
        census.wordy * 2 <= census.split) {
        return false; // prose with a picture's labels beside it
    }
    // Numbers or headings that hang in the margin of running text, perhaps with a code or two after each.
    Extent last = table->grid.at[table->grid.len - 1];
    float share = (last.right - last.left) / (last.right - table->grid.at[0].left);
    if (table->grid.len > 2) {
        bool all_numbered = census.marked >= census.split && str_last(row_first(table->rows)->text) == '.';
        return has_head || !all_numbered || share < 0.7F || census.wordy * 2 < census.split;
    }
    bool is_numbered = sign_is_digits(row_first(table->rows)->text) && census.words > census.split * 10;
    bool is_text = (census.running[1] >= census.split || is_numbered) && share > 0.7F && !has_head;
    return census.marked < census.split && !is_text;
}

// Labels around a picture, or under a row of them, line up by chance. Small ones are left to asides.c.
static bool labels_pictures(const Layout *layout, const Rows *rows, const PdfTable *table) {
    const Row *first = table->rows, *last = first + table->count - 1;
    bool is_small = row_is_small(layout, first);
    bool is_scattered = table->count <= 10 && is_small && table_is_scattered(layout, table);
    if ((table->count > (is_small ? 6 : 3) && !is_scattered) || row_is_bold(first)) {
        return false;
    }
    size_t figures = 0;
    for (const Row *row = first; row <= last; row++) {
        figures += is_digit(str_last(row_last(row)->text));
    }
    bool is_loose = first == rows->at || last->mid - first->mid > first->pitch * 1.6F * (float)(table->count - 1);
    bool by_hole = is_scattered || (is_small && is_loose) || (first > rows->at && row_drop(first) > first->size * 3.7F);
    return by_hole && figures < 2 && row_is_by_figure(layout, first, last);
}

// Whether the line has a piece over each column, though they stand too close to have started a table.
static bool fills_columns(const Grid *grid, const Row *row) {
    size_t column = 0;
    for (size_t i = 0; i < row->words.len; i = grid_cell_end(grid, row, i)) {
        if (grid_column(grid, row->words.at[i]) != column++) {
            return false;
        }
    }
    return column == grid->len && column >= 3;
}

// Whether the line just above a table is a head of it, though it does not fit its columns.
static bool heads_table(const Grid *grid, const Row *above) {
    const Row *first = above + 1;
    bool has_cells = row_has_cells(above) && !row_is_marked(above) && !row_starts_small(above);
    if (row_drop(first) < above->pitch * 2 && (has_cells || fills_columns(grid, above))) {
        return true;
    }
    float off_centre = above->left + above->right - grid->at[0].left - grid->at[grid->len - 1].right;
    bool spans_some =
        grid_is_spanned(grid, above) && first_column(grid, above) > 0 && fabsf(off_centre) > above->size * 2;
    bool is_alike = above->style == first->style && sizes_alike(above->size, first->size);
    return spans_some && is_alike && row_drop(first) < above->pitch * 1.7F;
}

// A cell of several lines may start above the line of its row's other cells. Such lines are the last in `out`.
static void take_lines_above(const Layout *layout, PdfTable *table, Rows *out) {
    for (int taken = 0; taken < 3 && out->len && row_is_text(&LAST(out)); taken++) {
        const Row *above = table->rows - 1;
        Grid grid = table->grid;
        bool overlaps = row_drop(table->rows) < above->size * 0.85F;
        bool is_inside = first_column(&grid, above) > 0 && row_is_tight(layout, above, table->rows) &&
                         above->words.len <= (row_is_bold(above) ? 6 : 3) &&
                         sizes_alike(above->size, table->rows->size);
        bool fits = (overlaps || is_inside) && grid_take(&grid, above, false) && grid.len == table->grid.len;
        if (!fits && !heads_table(&table->grid, above)) {
            return;
        }
        table->rows--;
        table->count++;
        out->len--;
    }
}

// Whether the line starts on the edge of a later column of the table before.
static bool resumes_cell(const Grid *grid, const Row *row) {
    size_t column = first_column(grid, row);
    return row_is_text(row) && column > 0 && fabsf(row->left - grid->at[column].left) < row->size * 0.1F;
}

static void find_aligned_tables(Layout *layout, Rows *rows, const Grid *carried) {
    Rows out = {0};
    for (size_t i = 0, retry = 0; i < rows->len;) {
        const Grid *known = i == 0 && carried && resumes_cell(carried, rows->at) ? carried : NULL;
        bool tried = known || (i >= retry && row_has_cells(&rows->at[i]));
        PdfTable table = tried ? grow(layout, &rows->at[i], rows->len - i, known) : (PdfTable){0};
        bool is_head = tried && table.count <= 3 && i + 1 < rows->len && row_has_cells(&rows->at[i + 1]) &&
                       grow(layout, &rows->at[i + 1], MIN(rows->len - i - 1, 8), NULL).count > MAX(table.count, 2);
        bool is_labels = table.count >= 2 && labels_pictures(layout, rows, &table);
        bool is_alike = table.count > 0 && carried && table.grid.len == carried->len &&
                        table.rows->size < LAST(&layout->rows).size * 1.15F;
        bool is_rest = i == 0 && is_alike && (!row_is_marked(table.rows) || table.grid.len > 2);
        bool may_be = table.count >= 2 && !is_head && !(is_labels && row_is_small(layout, table.rows));
        if (is_rest || (may_be && is_table(&table) && is_aligned(layout, &table))) {
            i += table.count;
            table.is_labels = is_labels;
            look_under_head(&table);
            if (!layout->rough) {
                table_keep_columns(&table);
            }
            take_lines_above(layout, &table, &out);
            table_settle_heads(&table);
            table_add_rows(layout, &table, &out);
            layout->grid = copy_items(layout->arena, &table.grid, sizeof(Grid));
        } else {
            if (is_labels && !is_head) {
                retry = i + table.count;
            } else if (table.count > 40) {
                retry = i + table.count / 2;
            }
            PUSH(layout->arena, &out, rows->at[i++]);
        }
    }
    *rows = out;
}

static float lowest_line(const Row *row) {
    float mid = row->mid;
    for (size_t i = 0; i < row->words.len; i++) {
        mid = row->words.at[i]->displaced ? mid : MAX(mid, row->words.at[i]->mid);
    }
    return mid;
}

// The columns of a table that ends the region before, and so may go on in this one.
static const Grid *carried_grid(const Layout *layout, const Rows *rows) {
    const Row *before = layout->rows.len && rows->len ? &LAST(&layout->rows) : NULL;
    if (!before || before->kind != LINE_ROW) {
        return NULL;
    }
    const Region *region = rows->at->region;
    const bool is_under = region->leaf == before->region->leaf && rows->at->mid > before->mid;
    const bool is_framed = region->frame || before->region->frame;
    if (region->is_aside != before->region->is_aside) {
        return NULL;
    }
    const bool is_lone_head = before->gap == GAP_BLOCK && row_is_bold(before);
    return is_under && is_framed && rows->at->mid - lowest_line(before) > before->pitch * (is_lone_head ? 3.5F : 2)
               ? NULL
               : layout->grid;
}

void pdf_find_tables(Layout *layout, Rows *rows) {
    const Grid *carried = carried_grid(layout, rows);
    if (!rows->len || !region_is_table(rows->at->region) || !table_read_ruled(layout, rows)) {
        find_aligned_tables(layout, rows, carried);
    }
    if (carried && rows->len) {
        table_continue(layout, carried, rows);
    } else if (rows->len && layout->rows.len) {
        table_take_lone_head(layout, rows);
    }
}
