// A table's living cells as plain rows of text, and the steps that make a Table of them. Private to play/.
#pragma once

#include "play/table.h"
#include "play/table/dice_words.h"

// From this width on, heads that come again under another corner start a group of rows, and not another table.
enum { FEWEST_GROUPED_COLUMNS = 4 };

typedef struct GridCell {
    Str text;   // as marked_text gives it
    Str folded; // with book.yaml's relabelling
    const Block *block;
    const char *doubt; // see Cell
} GridCell;

typedef struct GridRow {
    const Block *block;
    VEC(GridCell) cells;
    size_t filled; // cells with any text
    Str group;     // its label in an outer column
} GridRow;

typedef VEC(GridRow) GridRows;

typedef struct CellGrid {
    Arena *arena;
    const TableFacts *facts;
    GridRows rows;     // none is empty
    size_t width;      // of most rows
    size_t labels;     // the column of row labels, or NOT_FOUND
    size_t body;       // the first row below the headers
    Str gutter;        // what a column beside the labels, which is gone, called them
    bool dice_assumed; // only its labels show that they are dice
    Strs notes;        // rows of prose at the foot
} CellGrid;

// Past the row's end, an empty cell.
static inline GridCell grid_cell(const GridRow *row, size_t column) {
    return column < row->cells.len ? row->cells.at[column] : (GridCell){0};
}

static inline Str grid_text(const GridRow *row, size_t column) { return grid_cell(row, column).text; }
static inline Str grid_folded(const GridRow *row, size_t column) { return grid_cell(row, column).folded; }

// Where a printed line starts in a block's text. `line` is NULL for new text that is on none.
typedef struct LineStart {
    size_t at;
    const Line *line;
} LineStart;

// A block's text with its raised digits as ¹ ² ³, so that a footnote mark is no part of a figure.
typedef struct MarkedText {
    Str text;
    VEC(LineStart) lines;
} MarkedText;

static inline size_t marked_line_end(const MarkedText *text, size_t line) {
    return line + 1 < text->lines.len ? text->lines.at[line + 1].at : text->text.len;
}

// Of the dice that a whole book names, as sides_named gives them.
typedef struct BookSides {
    bool is_known;
    int32_t count;
} BookSides;

// A document as it stands at one stage.
typedef struct DocReader {
    Arena *arena;
    const Doc *doc;
    Stage stage;
    bool *listed;       // by block id: it is part of a table that has been found
    Str *holders;       // by block id: for a grid within an entry of a list, that entry's result
    MarkedText **texts; // by block id, once they are made
    BookSides *sides;
} DocReader;

// reader.c
DocReader reader_new(Arena *arena, const Doc *doc, Stage stage);
const Block *reader_next(const DocReader *reader, const Block *block); // that lives, or NULL
MarkedText marked_text_at(const DocReader *reader, const Block *block);
Str marked_text(Arena *arena, const Block *block, Stage stage);

// grid.c: without empty rows and columns, and with the halves of a table printed side by side put end to end.
CellGrid grid_read(const DocReader *reader, const Block *table);

// A copy to work on, with book.yaml's relabelling.
CellGrid grid_with_facts(const CellGrid *grid, const TableFacts *facts);

void grid_measure(CellGrid *grid); // drops its empty columns, and finds its width
void grid_cell_append(Arena *arena, GridCell *cell, Str more);
Bands grid_row_key(const CellGrid *grid, const GridRow *row); // none unless its first cell is bands, beside another
size_t grid_first_keyed(const CellGrid *grid);                // the first such row, or the number of rows
bool grid_rows_agree(const GridRow *a, const GridRow *b, size_t width);

// signs.c: drops each column that only has "=" or an arrow between the others.
void grid_drop_signs(CellGrid *grid);

// halves.c: puts them end to end.
void grid_unfold(CellGrid *grid);

GridRow grid_row_part(Arena *arena, const GridRow *whole, size_t from, size_t to);

// Whether each key from that row on carries on those before, nearly always without a gap.
bool grid_keys_run_on(const CellGrid *grid, const GridRows *rows, size_t from);

typedef VEC(CellGrid) CellGrids;

// neighbours.c. Each cuts off, and returns, what else shares the grid.
CellGrids grid_take_beside(CellGrid *grid);
CellGrid grid_take_lower(CellGrid *grid); // without rows, if there is none

// columns.c: where each column is a list of its own, those lists; else none.
CellGrids grid_column_lists(const CellGrid *grid);

// mend.c: a header that lacks its corner, and rows that are only more of the row above.
void grid_mend(CellGrid *grid);
void grid_join_lines(CellGrid *grid); // with no labels, the body's rows are only the lines of each result

// pairs.c: labels that give the faces of two dice, such as "1,1", are read as a d66's.
void grid_pair_keys(CellGrid *grid);
void grid_mirror_pairs(CellGrid *grid); // where only the 21 pairs are printed, "1,2" is 21 too

// Whether one die gives the row and another the column; if so, each cell gets its rolls.
bool table_cross_dice(Arena *arena, Table *table, Dice stated, const Strs *prose);

// headers.c: finds `labels`, `body` and `notes`.
void grid_divide(CellGrid *grid);

// Whether most of the rows from `from` down that have text in a column start it with bands.
bool grid_is_numeric(const CellGrid *grid, size_t column, size_t from);

// label_column.c: once `body` is known. NOT_FOUND if there is none.
size_t grid_label_column(const CellGrid *grid);

// | Day | Night | Encounter |: how many columns share out the same rolls before the words that they lead to; or 0.
size_t grid_roll_columns(const CellGrid *grid);

// labels.c. Before dividing: drops a column that only names the labels, or repeats them at the right.
void grid_trim_labels(CellGrid *grid);

void grid_drop_column(CellGrid *grid, size_t column);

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

// Before settling. A title that is centred over the labels may have been read into the middle one: "2", "Die roll 3",
// "4".
Str scale_take_title(Arena *arena, Scale *scale, size_t len);

// between.c. "Up to 6, up to 12" and "10+, 20+": each band stops at its neighbour.
void scale_close_ladder(Scale *scale, size_t len);
void axis_fill_between(Axis *axis, Between between);

// which_dice.c
void table_find_dice(Arena *arena, Table *table, const TableFacts *facts, const Strs *corners);

// infer_dice.c: for a table that names none itself. `prose` is what introduces it, the nearest first.
void table_infer_dice(const DocReader *reader, Table *table, const Strs *prose);

// inside.c: whether the cells share out rolls; if so, each gets its own.
bool table_find_inside(Arena *arena, Table *table);

// For a table whose first columns are known to hold rolls, even if they have gaps or overlaps. It may get no dice.
void table_roll_columns(Arena *arena, Table *table, size_t count, Dice stated);

// doubts.c: adds what plainly shows misreading to the reader's own doubts, and makes a fault of them.
void table_find_doubts(Arena *arena, Table *table, const TableFacts *facts);
void cell_doubt(Cell *cell, const char *why); // unless an edit has changed it

// garbled.c: more of them. `folded` has the text of each cell.
void table_doubt_garbled(Arena *arena, Table *table, const Str *folded);

// faults.c
void table_find_faults(Arena *arena, Table *table);

// legend.c
void table_read_legend(Arena *arena, Table *table, const Strs *notes);

// The printed line of a table's row, or NULL if it has none.
const Line *row_line(const Doc *doc, const Block *row);
