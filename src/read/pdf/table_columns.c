// The columns that some lines have in common.
#include "read/pdf/table.h"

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

static bool is_small_word(const Word *word) { return word->text.len > 1 && sign_starts_small(word->text); }

// Justifying widens all the spaces of a line alike.
static bool is_space_at(const Row *row, size_t at) {
    float gap = row_gap(row, at);
    bool as_before = at > 1 && fabsf(row_gap(row, at - 1) - gap) < 0.02F;
    bool as_after = at + 1 < row->words.len && fabsf(row_gap(row, at + 1) - gap) < 0.02F;
    float before = at > 2 ? row_gap(row, at - 1) : gap;
    bool follows_space = before > 0.15F && before < gap / 2;
    bool is_even = gap < 1.5F && !follows_space && (as_before || as_after);
    return is_even && (is_small_word(row->words.at[at]) || is_small_word(row->words.at[at - 1]));
}

size_t table_piece_end(const Row *row, size_t from, float gap) {
    size_t end = from + 1 + (from == 0 && hangs(row));
    while (end < row->words.len &&
           (row_gap(row, end) < gap || row_raises(row, row->words.at[end]) || is_space_at(row, end))) {
        end++;
    }
    return end;
}

static bool is_centred(const Grid *grid, const Word *word) {
    const Extent column = grid->at[grid_column(grid, word)];
    return fabsf(word->left + word->right - column.left - column.right) < word->size * 0.6F;
}

// A cell that nearly fills its column leaves only a space before the next, which still starts on its column's edge.
size_t grid_cell_end(const Grid *grid, const Row *row, size_t from) {
    size_t end = table_piece_end(row, from, LEAST_CELL_GAP);
    for (size_t i = from + 1; i < end; i++) {
        bool is_wide = row_gap(row, i) > 0.32F && !is_space_at(row, i);
        const Word *word = row->words.at[i], *before = row->words.at[i - 1];
        // Short heads, such as "WS BS", may be only a space apart, but each is centred on its own column.
        if (MAX(word->text.len, before->text.len) <= 3 && grid->len >= 6 && is_centred(grid, word) &&
            is_centred(grid, before) && grid_column(grid, word) != grid_column(grid, before)) {
            return i;
        }
        bool may_part = is_wide || (row->words.len <= 4 * grid->len && row_gap(row, i) > 0.15F);
        for (size_t c = 1; may_part && c < grid->len; c++) {
            if (fabsf(row->words.at[i]->left - grid->at[c].left) < row->size * 0.02F) {
                return i;
            }
        }
    }
    return end;
}

bool row_has_cells(const Row *row) {
    return row_is_text(row) && table_piece_end(row, 0, CELL_GAP) < row->words.len && !row_has_leader(row);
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
    assert(grid->len - (to - from) < MOST_COLUMNS);
    memmove(grid->at + from + 1, grid->at + to, (grid->len - to) * sizeof(Extent));
    grid->len = grid->len + 1 - (to - from);
    grid->at[from] = extent;
    return to - from;
}

bool grid_take(Grid *grid, const Row *row, bool is_first) {
    Grid grown = *grid;
    size_t lost = 0;
    for (size_t i = 0, end; i < row->words.len; i = end) {
        end = is_first ? table_piece_end(row, i, CELL_GAP * 0.8F) : grid_cell_end(grid, row, i);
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

size_t grid_column(const Grid *grid, const Word *word) {
    size_t column = 0;
    while (column + 1 < grid->len && word->left >= (grid->at[column].right + grid->at[column + 1].left) / 2) {
        column++;
    }
    return column;
}

bool grid_is_spanned(const Grid *grid, const Row *row) {
    return !row_has_cells(row) && grid_cell_end(grid, row, 0) == row->words.len && is_split(grid, row);
}

void table_settle_heads(PdfTable *table) {
    Grid *grid = &table->grid;
    uint64_t headed = 0, filled = 0;
    for (const Row *row = table->rows; row < table->rows + table->count; row++) {
        for (size_t i = 0; i < row->words.len; i++) {
            *(row == table->rows ? &headed : &filled) |= join_bit(grid_column(grid, row->words.at[i]));
        }
    }
    const uint64_t only_head = headed & ~filled, only_body = filled & ~headed;
    for (size_t c = grid->len; c-- > 2;) {
        const uint64_t pair = join_bit(c) | join_bit(c - 1);
        if (only_head & pair && only_body & pair) {
            grid->at[c - 1].right = grid->at[c].right;
            memmove(grid->at + c, grid->at + c + 1, (--grid->len - c) * sizeof(Extent));
            c--;
        }
    }
}

static size_t count_full_rows(const PdfTable *table, const Grid *grid) {
    size_t full = 0;
    for (const Row *row = table->rows; row < table->rows + table->count; row++) {
        size_t cells = 0;
        for (size_t i = 0; i < row->words.len; i = grid_cell_end(grid, row, i)) {
            cells++;
        }
        full += cells == grid->len;
    }
    return full;
}

void table_keep_columns(PdfTable *table) {
    enum { LEAST_SHOWING = 3 };
    Grid grid = {0};
    size_t crossing = 0;
    for (size_t i = 0; i < table->count; i++) {
        Grid grown = grid;
        const bool is_taken = grid_take(&grown, &table->rows[i], i == 0);
        if (i >= LEAST_SHOWING && grown.len < grid.len) {
            crossing++;
        } else if (is_taken) {
            grid = grown;
        }
    }
    if (crossing && crossing * 5 <= table->count && grid.len > table->grid.len &&
        count_full_rows(table, &grid) * 3 >= table->count * 2) {
        table->grid = grid;
    }
}
