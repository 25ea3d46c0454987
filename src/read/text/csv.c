#include "read/text/csv.h"

#include "core/path.h"
#include "core/words.h"

#include <csv.h>

typedef struct CsvReader {
    Lines *lines;
    uint32_t line;  // of the file, being read
    uint32_t start; // on which the row in hand began, or 0
    size_t cells;   // of that row so far
    size_t count;
} CsvReader;

static void add_cell(void *bytes, size_t length, void *data) {
    CsvReader *rows = data;
    if (rows->cells++) {
        lines_next_cell(rows->lines);
    }
    lines_add(rows->lines, (Str){bytes, length});
}

static void end_row(int terminator, void *data) {
    (void)terminator;
    CsvReader *rows = data;
    Lines *lines = rows->lines;
    lines->next = (Line){.kind = LINE_ROW, .source_line = rows->start, .flags = rows->count ? 0 : LINE_HEADER_ROW};
    rows->count += lines_end(lines);
    *rows = (CsvReader){lines, rows->line, .count = rows->count};
}

// Spreadsheets write semicolons where the decimal mark is a comma.
static unsigned char delimiter_of(Str text) {
    const Str first = str_cut(&text, '\n');
    if (char_count(first, '\t')) {
        return '\t';
    }
    return char_count(first, ';') > char_count(first, ',') ? ';' : ',';
}

void read_csv(Lines *lines, Str text) {
    struct csv_parser parser;
    if (csv_init(&parser, 0) != 0) {
        out_of_memory();
    }
    csv_set_delim(&parser, delimiter_of(text));
    CsvReader rows = {lines};
    while (text.len && !lines->failed) {
        const Str line = str_slice(text, 0, MIN(str_find_char(text, '\n'), text.len - 1) + 1);
        rows.line++;
        rows.start = rows.start || str_trim(line).len == 0 ? rows.start : rows.line;
        if (csv_parse(&parser, line.p, line.len, add_cell, end_row, &rows) != line.len) {
            out_of_memory();
        }
        text = str_from(text, line.len);
    }
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&parser, add_cell, end_row, &rows) != 0) {
        report(lines->ctx, (Where){lines->print->files.at[0].path, rows.start}, MSG_CSV_OPEN_QUOTE);
        lines->failed = true;
    }
    csv_free(&parser);
}

typedef struct CsvCensus {
    size_t cells, first_row;
    bool ragged;
} CsvCensus;

static void count_cell(void *bytes, size_t length, void *data) {
    (void)bytes, (void)length;
    ((CsvCensus *)data)->cells++;
}

static void count_row(int terminator, void *data) {
    (void)terminator;
    CsvCensus *census = data;
    census->first_row = census->first_row ? census->first_row : census->cells;
    census->ragged = census->ragged || census->cells != census->first_row;
    census->cells = 0;
}

// Cells that are pasted from a spreadsheet have tabs between them, and keep its quoting.
static bool is_pasted(Str text) {
    struct csv_parser parser;
    if (delimiter_of(text) != '\t' || str_find(text, S("\t\"")) == NOT_FOUND ||
        csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI) != 0) {
        return false;
    }
    csv_set_delim(&parser, '\t');
    CsvCensus census = {0};
    const bool sound = csv_parse(&parser, text.p, text.len, count_cell, count_row, &census) == text.len &&
                       csv_fini(&parser, count_cell, count_row, &census) == 0;
    csv_free(&parser);
    return sound && !census.ragged;
}

bool is_spreadsheet(Str path, Str text) { return str_in(path_extension(path), "csv tsv") || is_pasted(text); }
