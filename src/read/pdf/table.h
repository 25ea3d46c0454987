// What finding a table (table_find.c) shares with its columns (table_columns.c) and with joining its cells
// (table_cells.c).
#pragma once

#include "read/pdf/rows.h"

enum { MOST_COLUMNS = 64 };

// White of the first width starts a table; white of the second keeps its columns apart.
static const float CELL_GAP = 0.9F, LEAST_CELL_GAP = 0.5F;

typedef struct Extent {
    float left, right;
} Extent;

typedef struct Grid {
    Extent at[MOST_COLUMNS];
    size_t len;
} Grid;

// Printed lines, and their columns.
typedef struct PdfTable {
    Row *rows;
    size_t count;
    Grid grid;
    bool is_labels; // of a row of pictures, one to a column
} PdfTable;

// The end of the words from `from` on that no white of `gap` ems parts.
size_t table_piece_end(const Row *row, size_t from, float gap);
bool row_has_cells(const Row *row);

// Cells that are centred in their row stand half a line apart.
static inline bool row_interleaves(const Row *row) { return row_drop(row) < row->size * 0.85F; }

// Widens the columns to take the row. False, with no change, if it runs across their white.
bool grid_take(Grid *grid, const Row *row, bool is_first);
size_t grid_column(const Grid *grid, const Word *word);
static inline size_t first_column(const Grid *grid, const Row *row) { return grid_column(grid, row_first(row)); }
static inline bool is_split(const Grid *grid, const Row *row) {
    return first_column(grid, row) != grid_column(grid, row_last(row));
}
size_t grid_cell_end(const Grid *grid, const Row *row, size_t from);
bool grid_is_spanned(const Grid *grid, const Row *row); // by a line that is all one piece

// Parts again the columns that a few long cells, far down, have made one.
void table_keep_columns(PdfTable *table);

// Makes one column of a head that stands a little to one side of its cells, and of those.
void table_settle_heads(PdfTable *table);

// table_cells.c: whether some line was drawn, in part, before one above it, but not as the cells of rows are.
bool table_is_scattered(const Layout *layout, const PdfTable *table);

// For each line, whether it is a later line of the row above.
bool *table_later_lines(const Layout *layout, const PdfTable *table);

// table_ruled.c: makes a table of all the lines of a ruled region. False, with no change, if it has only one column.
bool table_read_ruled(Layout *layout, Rows *rows);

// table_head.c
void table_mark_head(const Leaf *leaf, const Rows *rows);

// table_hyphens.c: joins a word to the one that ends the cell's line above, if that has a hyphen.
void table_mend_hyphen(Layout *layout, Word *before, Word *word);

// table_carried.c: a table that starts `rows` goes on from the one that ends the layout's rows, whose columns were
// `grid`, if it has as many and no other head. A repeated head is dropped.
void table_continue(Layout *layout, const Grid *grid, Rows *rows);

// The same for a line of heads in bold that ends the layout's rows, and is all that its column had room for.
void table_take_lone_head(Layout *layout, const Rows *rows);

// Appends a Row for each of the table's rows, with the lines of its cells joined.
void table_add_rows(Layout *layout, const PdfTable *table, Rows *out);
