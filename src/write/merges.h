// Cells that were printed as one, as the rectangles that HTML and Word can span.
#pragma once

#include "doc/doc.h"

typedef struct ShownCell {
    const Block *block;
    size_t across, down; // the columns and rows that it spans; `across` is 0 if the cell to its left covers it
    bool continues;      // the cell above covers it, and `down` is 0
} ShownCell;

typedef struct ShownRow {
    const Block *block;
    bool is_header;
    VEC(ShownCell) cells;
} ShownRow;

typedef VEC(ShownRow) ShownRows;

// Gives each cell its spans. The caller has listed the blocks that its view shows of one table. Returns whether the
// table was printed with any merged cells.
bool merge_cells(const Doc *doc, const Block *table, const ShownRows *rows);
