// Text set in columns, for a terminal.
#pragma once

#include "core/buf.h"

// `Aligned lines = {.arena = arena};`
typedef struct Aligned {
    Arena *arena;
    VEC(Strs) rows;
    uint32_t right; // bit N sets column N flush right
} Aligned;

// Starts a row, and adds a cell to the last one. A row of one cell sets no column's width.
void aligned_row(Aligned *lines);
void aligned_cell(Aligned *lines, Str text);

void aligned_write(const Aligned *lines, size_t indent, Buf *out);
