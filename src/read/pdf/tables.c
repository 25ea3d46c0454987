// Tables: lines whose words leave the same strips white. Ruling is not in the text, so a ruled table is found in
// the same way as one that is only aligned.
#include "read/pdf/rows.h"

enum { MOST_COLUMNS = 64, MOST_LONE_LINES = 12, MOST_HEAD_LINES = 2 };

// White of the first width starts a table; white of the second keeps its columns apart.
static const float CELL_GAP = 0.9F, LEAST_CELL_GAP = 0.5F;

typedef struct Extent {
    float left, right;
} Extent;

typedef struct Grid {
    Extent at[MOST_COLUMNS];
    size_t len;
} Grid;

// The rows [from, to), and their columns.
typedef struct Table {
    Row *rows;
    size_t count;
    Grid grid;
    bool is_one_row;
} Table;

// A bullet or a rule number that hangs before its text is no cell.
static bool hangs(const Row *row) {
    if (!row_is_marked(row)) {
        return false;
    }
    for (size_t i = 2; i < row->words.len; i++) {
        if (row_gap(row, i) > (row->words.len > 5 ? 1.6F : CELL_GAP)) {
            return false;
        }
    }
    return sign_is_bullet(row_first(row)->text) || row->words.len > 3;
}

static size_t piece_end(const Row *row, size_t from, float gap) {
    size_t end = from + 1 + (from == 0 && hangs(row));
    while (end < row->words.len && (row_gap(row, end) < gap || row_raises(row, row->words.at[end]))) {
        end++;
    }
    return end;
}

// A cell that nearly fills its column leaves only a space before the next, which still starts on its column's edge.
static size_t cell_end(const Grid *grid, const Row *row, size_t from) {
    size_t end = piece_end(row, from, LEAST_CELL_GAP);
    for (size_t i = from + 1; i < end && row->words.len <= 4 * grid->len; i++) {
        for (size_t c = 1; c < grid->len; c++) {
            if (fabsf(row->words.at[i]->left - grid->at[c].left) < row->size * 0.02F && row_gap(row, i) > 0.15F) {
                return i;
            }
        }
    }
    return end;
}

static bool has_cells(const Row *row) {
    return row->kind == LINE_TEXT && piece_end(row, 0, CELL_GAP) < row->words.len && !row_has_leader(row);
}

// Returns how many columns the extent joined into one; SIZE_MAX if there is no room for it.
static size_t grid_add(Grid *grid, Extent extent, float margin) {
    size_t from = 0;
    while (from < grid->len && grid->at[from].right + margin < extent.left) {
        from++;
    }
    size_t to = from;
    while (to < grid->len && grid->at[to].left - margin <= extent.right) {
        to++;
    }
    if (to > from) {
        extent = (Extent){fminf(extent.left, grid->at[from].left), fmaxf(extent.right, grid->at[to - 1].right)};
    } else if (grid->len == MOST_COLUMNS) {
        return SIZE_MAX;
    }
    memmove(grid->at + from + 1, grid->at + to, (grid->len - to) * sizeof(Extent));
    grid->len = grid->len + 1 - (to - from);
    grid->at[from] = extent;
    return to - from;
}

// False if the row runs across the grid's white.
static bool grid_take(Grid *grid, const Row *row, bool is_first) {
    Grid grown = *grid;
    size_t lost = 0;
    for (size_t i = 0, end; i < row->words.len; i = end) {
        end = is_first ? piece_end(row, i, CELL_GAP * 0.8F) : cell_end(grid, row, i);
        size_t joined =
            grid_add(&grown, (Extent){row->words.at[i]->left, row->words.at[end - 1]->right}, row->size * 0.15F);
        if (joined == SIZE_MAX) {
            return false;
        }
        lost += joined > 1 ? joined - 1 : 0;
    }
    if (lost * 5 > grid->len || grown.len < 2) {
        return false;
    }
    *grid = grown;
    return true;
}

static size_t column_of(const Grid *grid, const Word *word) {
    size_t column = 0;
    while (column + 1 < grid->len && word->left >= (grid->at[column].right + grid->at[column + 1].left) / 2) {
        column++;
    }
    return column;
}

// Whether a line with one piece may be part of a cell above it.
static bool wraps(const Layout *layout, const Grid *grid, const Row *row) {
    return row_is_tight(layout, row - 1, row) && !row_is_marked(row) &&
           (column_of(grid, row_first(row)) > 0 || row_starts_small(row) || row_first(row)->text.p[0] == '(');
}

static Table grow(const Layout *layout, Row *rows, size_t available) {
    Table table = {.rows = rows};
    Grid grid = {0};
    float size = rows[0].size;
    for (size_t i = 0, lone = 0; i < available && lone <= MOST_LONE_LINES; i++) {
        const Row *row = &rows[i];
        bool cells = has_cells(row);
        float step = i ? row->mid - row[-1].mid : 0;
        // A heading has more space above than below; the title of a group of rows has not.
        bool stands_off = step > row->pitch * 1.4F && (i + 1 == available || column_of(&grid, row_first(row)) > 0 ||
                                                       step > (row[1].mid - row->mid) * 1.3F);
        bool is_heading = !cells && (row->size > size * 1.1F || (stands_off && row->style & STYLE_BOLD));
        if (row->kind != LINE_TEXT || step > row->pitch * 3.2F || is_heading || row_has_leader(row) ||
            !grid_take(&grid, row, i == 0)) {
            break;
        }
        cells = cells || column_of(&grid, row_first(row)) != column_of(&grid, row_last(row));
        lone = cells ? 0 : lone + 1;
        if (cells || (table.count == i && i > 0 && wraps(layout, &grid, row))) {
            table.count = i + 1;
            table.grid = grid;
        }
    }
    return table;
}

// A head over several columns hides the white between them, so the columns are those of the rows below it.
static void look_under_head(Table *table) {
    for (size_t skip = 1; skip <= MOST_HEAD_LINES && skip + 2 <= table->count; skip++) {
        Grid grid = {0};
        size_t i = skip;
        while (i < table->count && grid_take(&grid, &table->rows[i], i == skip)) {
            i++;
        }
        if (i == table->count && i - skip >= 3 && grid.len > table->grid.len &&
            grid.at[0].left < table->grid.at[0].right) {
            table->grid = grid;
        }
    }
}

typedef struct Census {
    size_t split;      // rows with several cells
    size_t wide;       // of those, with white that no justified line has
    size_t marked;     // of those, that start with a bullet or a rule number
    size_t running[2]; // lines of running prose in the first column, and in the last
    size_t firsts;     // lines with anything in the first column
} Census;

// In a narrow justified column the spaces can be as wide as a table's, but they are all the same.
static bool is_stretched(const Row *row) {
    for (size_t i = 2 + row_is_marked(row); i < row->words.len; i++) {
        if (fabsf(row_gap(row, i) - row_gap(row, i - 1)) > 0.05F) {
            return false;
        }
    }
    return fabsf(row->right - row->region->right) < row->size * 0.1F && sign_starts_small(row_last(row)->text);
}

static Census take_census(const Table *table) {
    Census census = {0};
    for (size_t i = 0; i < table->count; i++) {
        const Row *row = &table->rows[i];
        size_t cut = piece_end(row, 0, CELL_GAP), words = row->words.len;
        bool in_first = column_of(&table->grid, row_first(row)) == 0;
        bool split = column_of(&table->grid, row_first(row)) != column_of(&table->grid, row_last(row));
        census.split += split;
        census.wide += split && !is_stretched(row) && (piece_end(row, 0, 1.6F) < words || !row_starts_small(row));
        census.marked += split && row_is_marked(row);
        census.firsts += in_first;
        census.running[0] += in_first && row_starts_small(row) && cut >= 4;
        census.running[1] += !in_first && words >= 6;
    }
    return census;
}

// Cells share an edge or a centre with the cell above. The pieces of a loosely justified line do so only by chance.
static bool is_aligned(const Layout *layout, const Table *table) {
    Extent above[MOST_COLUMNS] = {0};
    size_t pairs = 0, aligned = 0;
    for (const Row *row = table->rows; row < table->rows + table->count; row++) {
        float slack = row->size * (layout->rough ? 0.6F : 0.15F);
        for (size_t i = 0, end; i < row->words.len; i = end) {
            end = cell_end(&table->grid, row, i);
            size_t column = column_of(&table->grid, row->words.at[i]);
            Extent own = {row->words.at[i]->left, row->words.at[end - 1]->right}, other = above[column];
            above[column] = own;
            if (column > 0 && other.right > other.left) {
                bool is_short = end - i <= 2;
                pairs++;
                aligned += fabsf(own.left - other.left) < slack ||
                           (is_short && fabsf(own.right - other.right) < slack) ||
                           fabsf(own.left + own.right - other.left - other.right) < 2 * slack ||
                           (is_short && i > 0 && row_gap(row, i) > 2.5F);
            }
        }
    }
    return aligned * 2 >= pairs && aligned > 0;
}

static bool is_table(const Table *table) {
    Census census = take_census(table);
    bool has_head = table->rows[0].style & STYLE_BOLD && !(table->rows[table->count - 1].style & STYLE_BOLD);
    if (census.split < (table->grid.len >= 3 || has_head ? 2 : 3) || census.wide * 2 <= census.split) {
        return false;
    }
    if (census.running[0] * 2 >= census.firsts && census.running[0] >= 2 && !has_head) {
        return false; // prose with a picture's labels beside it
    }
    if (table->grid.len > 2) {
        return true;
    }
    // Numbers or headings that hang in the margin of running text.
    float share =
        (table->grid.at[1].right - table->grid.at[1].left) / (table->grid.at[1].right - table->grid.at[0].left);
    bool is_text = census.running[1] >= census.split && share > 0.7F && !has_head;
    return census.marked < census.split && !is_text;
}

static bool is_small(const Layout *layout, const Table *table) {
    return table->rows->size < layout->leaves.at[table->rows->region->leaf].body * 0.93F;
}

// Labels around a picture, or under a row of them, line up by chance. Small ones are left to asides.c.
static bool labels_pictures(const Layout *layout, const Rows *rows, const Table *table) {
    const Row *first = table->rows, *last = first + table->count - 1;
    if (table->count > (is_small(layout, table) ? 6 : 3) || first->style & STYLE_BOLD) {
        return false;
    }
    size_t figures = 0;
    for (const Row *row = first; row <= last; row++) {
        figures += is_digit(str_last(row_last(row)->text));
    }
    bool is_loose = first == rows->at || last->mid - first->mid > first->pitch * 1.6F * (float)(table->count - 1);
    bool by_hole =
        (is_loose && is_small(layout, table)) || (first > rows->at && first->mid - first[-1].mid > first->size * 4);
    return by_hole && figures < 2;
}

static uint64_t filled_columns(const Grid *grid, const Row *row, bool *starts_small) {
    uint64_t filled = 0;
    *starts_small = false;
    for (size_t i = 0; i < row->words.len; i++) {
        uint64_t bit = (uint64_t)1 << column_of(grid, row->words.at[i]);
        *starts_small |= !(filled & bit) && sign_starts_small(row->words.at[i]->text);
        filled |= bit;
    }
    return filled;
}

// Whether some cell of the line cannot be the overflow of the cell above it: its first word would have fitted there,
// or both are figures.
static bool starts_afresh(const Grid *grid, const Row *row) {
    const Word *ends[MOST_COLUMNS] = {0};
    for (size_t i = 0; i < row[-1].words.len; i++) {
        ends[column_of(grid, row[-1].words.at[i])] = row[-1].words.at[i];
    }
    for (size_t i = 0; i < row->words.len; i = cell_end(grid, row, i)) {
        const Word *word = row->words.at[i];
        size_t column = column_of(grid, word);
        const Word *end = ends[column];
        if (end && (is_digit(word->text.p[0]) ||
                    end->right + (word->right - word->left) + row->size < grid->at[column].right)) {
            return true;
        }
    }
    return false;
}

// Whether some cell of the line stops at a word that cannot end it, as in "4 to".
static bool dangles(const Grid *grid, const Row *row) {
    for (size_t i = 0, end; i < row->words.len; i = end) {
        end = cell_end(grid, row, i);
        Str last = row->words.at[end - 1]->text;
        if (end - i > 1 && is_lower(last.p[0]) && str_in(last, "to or and of the than per")) {
            return true;
        }
    }
    return false;
}

// Whether the line is one piece that stands over several columns.
static bool spans_columns(const Grid *grid, const Row *row) {
    return !has_cells(row) && cell_end(grid, row, 0) == row->words.len &&
           column_of(grid, row_first(row)) != column_of(grid, row_last(row));
}

// Whether the line holds later lines of the cells above. Where rows are padded, the spacing tells.
static bool goes_on(const Layout *layout, const Table *table, size_t i, bool padded) {
    const Row *row = &table->rows[i];
    if (i == 0 || !row_is_tight(layout, row - 1, row) || spans_columns(&table->grid, row - 1)) {
        return false;
    }
    bool small, above_small;
    uint64_t filled = filled_columns(&table->grid, row, &small);
    uint64_t above = filled_columns(&table->grid, row - 1, &above_small);
    bool is_full = (size_t)__builtin_popcountll(filled) == table->grid.len;
    if (row->mid - row[-1].mid < row->size * 0.85F || dangles(&table->grid, row - 1) ||
        (padded && row->style & row[-1].style & STYLE_BOLD)) {
        return true;
    }
    if (filled & 1 && (filled & ~(uint64_t)1) && starts_afresh(&table->grid, row)) {
        return false;
    }
    if (padded) {
        return true;
    }
    return (!(filled & 1) && (small || !(filled & ~above))) || (small && !is_full && row_starts_small(row));
}

static bool is_padded(const Layout *layout, const Table *table) {
    size_t loose = 0, full = 0;
    for (size_t i = 1; i < table->count; i++) {
        bool small;
        const Row *row = &table->rows[i];
        bool tight = row_is_tight(layout, row - 1, row);
        loose += !tight;
        full += tight && (size_t)__builtin_popcountll(filled_columns(&table->grid, row, &small)) == table->grid.len &&
                !small;
    }
    return loose >= 2 && loose > full;
}

static Str bare_word(Arena *arena, Str word) { return str_lower(arena, str_trim_set(word, ".,;:()[]\"'")); }

static void index_hyphenated(Layout *layout) {
    *map_slot(layout->arena, &layout->hyphenated, S("-")) = layout;
    for (size_t s = 0; s < layout->scans.len; s++) {
        for (size_t i = 0; i < layout->scans.at[s].words.len; i++) {
            Str text = layout->scans.at[s].words.at[i].text;
            if (str_find_char(text, '-') < text.len - 1) {
                *map_slot(layout->arena, &layout->hyphenated, bare_word(layout->arena, text)) = layout;
            }
        }
    }
}

// A cell is one line of the Print, so its own line-end hyphens are settled here.
static void mend_hyphen(Layout *layout, Word *before, Word *word) {
    if (before->text.len < 2 || str_last(before->text) != '-') {
        return;
    }
    if (!layout->hyphenated.len) {
        index_hyphenated(layout);
    }
    Str whole = bare_word(layout->arena, str_format(layout->arena, "%.*s%.*s", FMT(before->text), FMT(word->text)));
    word->glued = true;
    if (sign_starts_small(word->text) && is_alpha(before->text.p[before->text.len - 2]) &&
        !map_get(&layout->hyphenated, whole)) {
        before->text.len--;
    }
}

static Row join_cells(Layout *layout, const Table *table, size_t from, size_t to) {
    WordList cells[MOST_COLUMNS] = {0};
    for (size_t r = from; r < to; r++) {
        const Row *line = &table->rows[r];
        for (size_t i = 0, end; i < line->words.len; i = end) {
            end = cell_end(&table->grid, line, i);
            WordList *cell = &cells[column_of(&table->grid, line->words.at[i])];
            if (cell->len && LAST(cell)->mid < line->mid - line->size / 2) {
                mend_hyphen(layout, LAST(cell), line->words.at[i]);
            }
            for (size_t k = i; k < end; k++) {
                PUSH(layout->arena, cell, line->words.at[k]);
            }
        }
    }
    Row row = table->rows[from];
    row.words = (WordList){0};
    row.kind = LINE_ROW;
    row.cells = (uint8_t)table->grid.len;
    row.gap = from ? GAP_NONE : GAP_BLOCK;
    for (size_t c = 0; c < table->grid.len; c++) {
        for (size_t k = 0; k < cells[c].len; k++) {
            cells[c].at[k]->cell = (uint8_t)c;
            PUSH(layout->arena, &row.words, cells[c].at[k]);
        }
    }
    return row;
}

static bool is_mostly_bold(const Row *row) {
    size_t bold = 0;
    for (size_t i = 0; i < row->words.len; i++) {
        bold += (row->words.at[i]->style & STYLE_BOLD) != 0;
    }
    return bold * 10 >= row->words.len * 7;
}

static void add_table(Layout *layout, const Table *table, Rows *out) {
    bool padded = is_padded(layout, table);
    bool in_head = !is_mostly_bold(&table->rows[table->count - 1]);
    for (size_t from = 0, to; from < table->count; from = to) {
        for (to = from + 1; to < table->count && (table->is_one_row || goes_on(layout, table, to, padded));) {
            to++;
        }
        Row row = join_cells(layout, table, from, to);
        in_head = in_head && (from == 0 || row_first(&row)->cell != row_last(&row)->cell) &&
                  (row.style & STYLE_BOLD || (from == 0 && is_mostly_bold(&row)));
        row.flags = in_head ? LINE_HEADER_ROW : 0;
        PUSH(layout->arena, out, row);
    }
}

// A cell of several lines may start above the line of its row's other cells. Such lines are the last in `out`.
static void take_lines_above(const Layout *layout, Table *table, Rows *out) {
    for (int taken = 0; taken < 3 && out->len && LAST(out).kind == LINE_TEXT; taken++) {
        Row *above = table->rows - 1;
        Grid grid = table->grid;
        bool overlaps = table->rows->mid - above->mid < above->size * 0.85F;
        bool is_inside = column_of(&grid, row_first(above)) > 0 && row_is_tight(layout, above, table->rows) &&
                         above->words.len <= (above->style & STYLE_BOLD ? 6 : 3) &&
                         sizes_alike(above->size, table->rows->size);
        bool spans = has_cells(above) && table->rows->mid - above->mid < above->pitch * 2 && !row_is_marked(above) &&
                     !row_starts_small(above);
        float off_centre = above->left + above->right - grid.at[0].left - grid.at[grid.len - 1].right;
        spans |= spans_columns(&grid, above) && column_of(&grid, row_first(above)) > 0 &&
                 fabsf(off_centre) > above->size * 2 && above->style == table->rows->style &&
                 sizes_alike(above->size, table->rows->size) && table->rows->mid - above->mid < above->pitch * 1.7F;
        if (!spans && ((!overlaps && !is_inside) || !grid_take(&grid, above, false) || grid.len != table->grid.len)) {
            return;
        }
        table->rows--;
        table->count++;
        out->len--;
    }
}

static bool same_words(const Row *a, const Row *b) {
    for (size_t i = 0; i < MIN(a->words.len, b->words.len); i++) {
        if (!str_eq(a->words.at[i]->text, b->words.at[i]->text)) {
            return false;
        }
    }
    return a->words.len == b->words.len;
}

// A table at the top of a column goes on from one that ends the column before, if their columns are as many and it
// has no other head. A repeated head is dropped.
static void continue_table(const Layout *layout, Rows *rows) {
    const Row *before = &LAST(&layout->rows), *head = before;
    Row *first = rows->at;
    if (first->kind != LINE_ROW || first->cells != before->cells) {
        return;
    }
    while (head->gap == GAP_NONE && head > layout->rows.at) {
        head--;
    }
    if (same_words(head, first) && rows->len > 1 && first[1].kind == LINE_ROW && first[1].gap == GAP_NONE) {
        rows->at++;
        rows->len--;
    } else if (!(first->flags & LINE_HEADER_ROW)) {
        first->gap = GAP_NONE;
    }
}

void pdf_find_tables(Layout *layout, Rows *rows) {
    Rows out = {0};
    size_t carried = layout->rows.len && LAST(&layout->rows).kind == LINE_ROW ? LAST(&layout->rows).cells : 0;
    for (size_t i = 0, retry = 0; i < rows->len;) {
        bool tried = i >= retry && has_cells(&rows->at[i]);
        Table table = tried ? grow(layout, &rows->at[i], rows->len - i) : (Table){0};
        bool is_head = tried && table.count <= 3 && i + 1 < rows->len && has_cells(&rows->at[i + 1]) &&
                       grow(layout, &rows->at[i + 1], MIN(rows->len - i - 1, 8)).count > MAX(table.count, 2);
        bool is_labels = table.count >= 2 && labels_pictures(layout, rows, &table);
        bool is_rest = i == 0 && table.count > 0 && table.grid.len == carried && !row_is_marked(table.rows);
        if (is_rest || (table.count >= 2 && !is_head && is_table(&table) && is_aligned(layout, &table) &&
                        !(is_labels && is_small(layout, &table)))) {
            i += table.count;
            table.is_one_row = is_labels;
            look_under_head(&table);
            take_lines_above(layout, &table, &out);
            add_table(layout, &table, &out);
        } else {
            retry = table.count > 40 ? i + table.count / 2 : retry;
            PUSH(layout->arena, &out, rows->at[i++]);
        }
    }
    *rows = out;
    if (carried && rows->len) {
        continue_table(layout, rows);
    }
}
