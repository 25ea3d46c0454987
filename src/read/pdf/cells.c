// A table's printed lines to its rows, whose cells may take several lines.
#include "read/pdf/table.h"

static uint64_t filled_columns(const Grid *grid, const Row *row, bool *starts_small) {
    uint64_t filled = 0;
    *starts_small = false;
    for (size_t i = 0; i < row->words.len; i++) {
        uint64_t bit = (uint64_t)1 << grid_column(grid, row->words.at[i]);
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
        ends[grid_column(grid, row[-1].words.at[i])] = row[-1].words.at[i];
    }
    for (size_t i = 0; i < row->words.len; i = grid_cell_end(grid, row, i)) {
        const Word *word = row->words.at[i];
        size_t column = grid_column(grid, word);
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
        end = grid_cell_end(grid, row, i);
        Str last = row->words.at[end - 1]->text;
        if (end - i > 1 && is_lower(last.p[0]) && str_in(last, "to or and of the than per")) {
            return true;
        }
    }
    return false;
}

// Whether the line holds later lines of the cells above. Where rows are padded, the spacing tells.
static bool goes_on(const Layout *layout, const Table *table, size_t i, bool padded) {
    const Row *row = &table->rows[i];
    if (i == 0 || !row_is_tight(layout, row - 1, row) || grid_is_spanned(&table->grid, row - 1)) {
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
            end = grid_cell_end(&table->grid, line, i);
            WordList *cell = &cells[grid_column(&table->grid, line->words.at[i])];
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

void table_add_rows(Layout *layout, const Table *table, Rows *out) {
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
