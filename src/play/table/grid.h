// A table's living cells as plain rows of text, and the steps that make a Table of them. Private to play/.
#pragma once

#include "play/table.h"

typedef struct GridCell {
    Str text;   // as marked_text gives it
    Str folded; // with book.yaml's relabelling
    const Block *block;
} GridCell;

typedef struct GridRow {
    const Block *block;
    VEC(GridCell) cells;
    size_t filled; // cells with any text
    Str group;     // its label in an outer column
} GridRow;

typedef struct CellGrid {
    Arena *arena;
    const TableFacts *facts;
    VEC(GridRow) rows; // none is empty
    size_t width;      // of most rows
    size_t labels;     // the column of row labels, or NOT_FOUND
    size_t body;       // the first row below the headers
    Str gutter;        // the dice, where a column of labels that is gone named them
    Strs notes;        // rows of prose at the foot
} CellGrid;

// Past the row's end, an empty cell.
static inline GridCell grid_cell(const GridRow *row, size_t column) {
    return column < row->cells.len ? row->cells.at[column] : (GridCell){0};
}

static inline Str grid_text(const GridRow *row, size_t column) { return grid_cell(row, column).text; }
static inline Str grid_folded(const GridRow *row, size_t column) { return grid_cell(row, column).folded; }

// grid.c: without empty rows and columns, and with the halves of a table printed side by side put end to end.
CellGrid grid_read(Arena *arena, const Doc *doc, const Block *table, const TableFacts *facts);

// A block's text with its raised digits as ¹ ² ³, so that a footnote mark is no part of a figure.
Str marked_text(Arena *arena, const Block *block);

// headers.c: finds `labels`, `body` and `notes`.
void grid_divide(CellGrid *grid);

// labels.c. Before dividing: drops a column that only names the dice, or repeats the labels at the right.
void grid_trim_labels(CellGrid *grid);

// After it: of two columns of labels, the first becomes groups, or with the second a d66.
void grid_nest_labels(CellGrid *grid);

// The one text of a row that has no other, such as a group row; else empty.
Str grid_row_alone(const GridRow *row);

// axes.c: fills in the axes and cells, or `problem`. Returns the title that stands in the table's own top rows.
Str table_build(Table *table, const CellGrid *grid);

// scale.c
Bands label_bands(Arena *arena, Str folded); // those that it starts with, or else its odds
Key key_read(Arena *arena, GridCell cell);
bool text_is_bands(Arena *arena, Str folded); // with no more than a footnote mark after them
void scale_settle(Arena *arena, Scale *scale, size_t len, bool ratios);

// between.c. "Up to 6, up to 12" and "10+, 20+": each band stops at its neighbour.
void scale_close_ladder(Scale *scale, size_t len);
void axis_fill_between(Axis *axis, Between between);

// which_dice.c
bool text_names_dice(Str folded);
void table_find_dice(Arena *arena, Table *table, const TableFacts *facts, const Strs *corners);
void table_infer_dice(Table *table, Str lead_in); // for a table that names none itself

// faults.c
void table_find_faults(Arena *arena, Table *table);

// legend.c
void table_read_legend(Arena *arena, Table *table, const Strs *notes);

// The printed line of a table's row, or NULL if it has none.
const Line *row_line(const Doc *doc, const Block *row);
