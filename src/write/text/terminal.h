// Text for a terminal: in colour, in columns, and with its control characters made visible.
#pragma once

#include "core/buf.h"

#define BOLD "\033[1m"
#define DIM "\033[2m"
#define RED "\033[31m"
#define GREEN "\033[32m"
#define YELLOW "\033[33m"
#define PLAIN "\033[0m"

// As buf_format, through buf_printable.
PRINTF_LIKE(2) void buf_print(Buf *out, const char *format, ...);

// As buf_printable, with `joint` in place of each `separator` that more text follows.
void buf_print_parts(Buf *out, Str text, char separator, const char *joint);

// `Columns lines = {.arena = arena};`
typedef struct Columns {
    Arena *arena;
    VEC(Strs) rows;
    uint32_t right; // bit N sets column N flush right
} Columns;

// Starts a row with these cells, and adds a cell to the last row. A row of one cell sets no column's width.
#define COLUMNS_ROW(lines, ...) columns_row((lines), (const Str[]){__VA_ARGS__}, COUNT_OF(((const Str[]){__VA_ARGS__})))
void columns_row(Columns *lines, const Str *cells, size_t count);
void columns_cell(Columns *lines, Str text);

void columns_write(const Columns *lines, size_t indent, Buf *out);
