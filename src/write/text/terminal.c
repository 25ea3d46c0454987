#include "write/text/terminal.h"

#include "core/unicode.h"

// One long cell overruns its column, so that it does not push every other row off the screen.
enum { WIDEST_COLUMN = 44, GUTTER = 2 };

void buf_print(Buf *out, const char *format, ...) {
    Buf text = {.arena = out->arena};
    va_list args;
    va_start(args, format);
    buf_vformat(&text, format, args);
    va_end(args);
    buf_printable(out, buf_str(&text));
}

void buf_print_parts(Buf *out, Str text, char separator, const char *joint) {
    while (text.len) {
        buf_printable(out, str_cut(&text, separator));
        buf_add(out, str_of(text.len ? joint : ""));
    }
}

void columns_row(Columns *lines, const Str *cells, size_t count) {
    PUSH(lines->arena, &lines->rows, (Strs){0});
    for (size_t i = 0; i < count; i++) {
        columns_cell(lines, cells[i]);
    }
}

void columns_cell(Columns *lines, Str text) { PUSH(lines->arena, &LAST(&lines->rows), text); }

void columns_write(const Columns *lines, size_t indent, Buf *out) {
    VEC(size_t) widths = {0};
    for (size_t r = 0; r < lines->rows.len; r++) {
        const Strs *row = &lines->rows.at[r];
        for (size_t c = 0; c < row->len; c++) {
            if (c == widths.len) {
                PUSH(lines->arena, &widths, 0);
            }
            const size_t width = row->len > 1 ? utf8_width(row->at[c]) : 0;
            widths.at[c] = MAX(widths.at[c], MIN(width, WIDEST_COLUMN));
        }
    }
    for (size_t r = 0; r < lines->rows.len; r++) {
        const Strs *row = &lines->rows.at[r];
        size_t owed = indent;
        for (size_t c = 0; c < row->len; c++) {
            const size_t spare = widths.at[c] - MIN(widths.at[c], utf8_width(row->at[c]));
            const bool right = c < 32 && (lines->right >> c & 1);
            owed += right ? spare : 0;
            if (row->at[c].len > 0) {
                buf_repeat(out, ' ', owed);
                buf_printable(out, row->at[c]);
                owed = 0;
            }
            owed += GUTTER + (right ? 0 : spare);
        }
        buf_char(out, '\n');
    }
}
