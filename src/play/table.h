// A printed table, understood: which rows are headers, what each label covers, and which dice are rolled.
//
// Nothing is retyped. Every text here is that of a living block, so an erratum to a cell changes the results.
// play/lookup.h says how a value finds its cell.
#pragma once

#include "doc/doc.h"
#include "play/band.h"
#include "play/dice.h"

#include <assert.h>

// The label of one row or column on one scale.
typedef struct Key {
    Str label;         // as printed
    Bands bands;       // the values that find it; none if only its words do
    Str note;          // what follows the bands in the label: "*", "AMMO"
    Str words;         // the label as fold_name gives it
    const Block *cell; // NULL if the row is too short to have one
} Key;

// One header row, or the column of row labels.
typedef struct Scale {
    Str name;     // "Grapeshot", "DIE"; may be empty
    Key *keys;    // one for each line of its axis
    bool numeric; // most of its labels have bands
    Band reach;   // from the lowest bound of them all to the highest
    bool ratios;  // the labels are odds; each band already runs up to the next label, in the defender's favour
} Scale;

// The body's rows, or its columns.
typedef struct Axis {
    size_t len;
    VEC(Scale) scales; // at least one; rows have exactly one
    Str *groups;       // for each line, the group row or spanning header that it stands under, or empty
    Str title;         // a header that spans all the lines
    Dice dice;         // rolled along this axis; at most one axis of a table has any
    bool dice_assumed; // the table says only "die" or "dice", and its labels fit no dice exactly
} Axis;

typedef struct Cell {
    Str text;
    const Block *block; // NULL, with no text, if the row is too short to have this cell
} Cell;

// "P = possible Pin", "* Check for overshoot". A '#' in the symbol stands for any number.
typedef struct LegendEntry {
    Str symbol, meaning;
} LegendEntry;

typedef enum FaultKind { FAULT_GAP, FAULT_OVERLAP, FAULT_RAGGED } FaultKind;

typedef struct TableFault {
    FaultKind kind;
    const Block *at;
    Str text; // "no row covers 7"
} TableFault;

// Some tables print the rolls in their cells. The label of the line where a roll falls is then the result.
typedef enum Inside { INSIDE_NONE, INSIDE_EACH_ROW, INSIDE_EACH_COLUMN } Inside;

typedef struct Table {
    const Block *block;
    const Block *caption; // the caption, heading or short paragraph just above that names it; may be NULL
    Blocks legend_blocks; // the paragraphs below that hold its legend and footnotes
    uint32_t index;       // from 1, in reading order: "#3" names it
    Str rule;             // the number in its caption, else that of the rule it stands under; may be empty
    Str title;            // its caption, else the heading that it stands under; may be empty
    Str alias;            // from book.yaml
    Str problem;          // why it cannot be looked up, and then the rest is empty
    Axis rows, columns;
    Cell *cells;  // row by row
    bool *ragged; // for each row: it has too few cells or too many, so none of them can be trusted
    Inside inside;
    Dice inside_dice;
    VEC(LegendEntry) legend;
    VEC(TableFault) faults;
} Table;

typedef struct Tables {
    const Doc *doc;
    VEC(Table *) all; // in reading order
    Table **by_block; // by block id
    size_t block_count;
} Tables;

typedef struct Relabel {
    Str printed, means;
} Relabel;

// Which of two neighbours takes a value that lies between them, or on an end that they share.
typedef enum Between { BETWEEN_UNSAID, BETWEEN_LOWER, BETWEEN_HIGHER } Between;

#define BETWEEN_ADVICE " (`between: lower` or `higher` in book.yaml can settle it)"

// What book.yaml says of a table that does not say it itself. Zeroed members state nothing.
typedef struct TableFacts {
    Where where;
    Str table; // a name, as table_find takes it
    Str alias;
    Dice dice;
    bool across;           // the dice are rolled along the columns
    bool ratios;           // labels such as 1-2 are odds, not bands
    Between between;       // on the scales that no dice choose
    int32_t header_rows;   // -1 for none at all
    Strs scales;           // names for the header rows, from the top
    VEC(Relabel) relabels; // what a damaged or wordy label means
} TableFacts;

typedef VEC(TableFacts) TableFactsList;

// Every table that lives now. `facts` may be NULL; those for a table that this edition lacks are ignored.
// book/play.h has edition_tables, which supplies the book's.
Tables *tables_read(Arena *arena, const Doc *doc, const TableFactsList *facts);

// The table of a BLOCK_TABLE, or NULL if it does not live.
const Table *table_of(const Tables *tables, const Block *block);

// By alias, rule number, "#3", or words of the caption or heading. NULL, with the reason in `*why`, unless exactly
// one fits.
const Table *table_find(Arena *arena, const Tables *tables, Str name, Str *why);

// A copy that is rolled with other dice.
const Table *table_with_dice(Arena *arena, const Table *table, Dice dice);

// "9.16 Fire Table", for messages.
Str table_name(Arena *arena, const Table *table);

static inline const Cell *table_cell(const Table *table, size_t row, size_t column) {
    assert(row < table->rows.len && column < table->columns.len);
    return &table->cells[row * table->columns.len + column];
}

// Reads a cell that holds rolls of `dice`. False if it holds something else; a dash holds none.
bool cell_rolls(Arena *arena, Str text, Dice dice, Bands *bands);

// What the legend says of a cell's or label's text: one entry for the whole, or one for each of its marks.
Strs table_explain(Arena *arena, const Table *table, Str printed);
