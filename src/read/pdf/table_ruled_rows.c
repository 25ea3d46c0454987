// Which lines of a ruled table start its rows.
#include "read/pdf/table_ruled.h"

#include "core/pattern.h"

// The spaces of a wide font are as wide as tight cells', but all alike.
static bool is_plain_space(const Row *line, size_t at, size_t from, size_t end) {
    const bool as_before = at > from + 1 && fabsf(row_gap(line, at - 1) - row_gap(line, at)) < 0.02F;
    const bool as_after = at + 1 < end && fabsf(row_gap(line, at + 1) - row_gap(line, at)) < 0.02F;
    const Str word = line->words.at[at]->text, before = line->words.at[at - 1]->text;
    return (as_before || as_after) && MAX(word.len, before.len) > 3 && sign_has_letter(word) && sign_has_letter(before);
}

size_t ruled_cell_end(const Filler *filler, const Row *line, size_t from) {
    const size_t end = table_ruled_piece_end(&filler->table, line, from, LEAST_CELL_GAP);
    for (size_t i = from + 1; i < end; i++) {
        const Word *word = line->words.at[i];
        const size_t column = ruled_column_of(filler, word);
        const bool is_next = column > ruled_column_of(filler, line->words.at[i - 1]) && !word->glued;
        const bool is_aligned = fabsf(word->left - filler->grid.at[column].left) < line->size * 0.1F;
        const bool is_terse = end - from <= 3 || (row_is_bold(line) && !sign_starts_small(word->text));
        const bool is_wide = row_gap(line, i) > 0.36F && !is_plain_space(line, i, from, end);
        if (is_next && (is_aligned || (is_wide && is_terse))) {
            return i;
        }
    }
    return end;
}

bool ruled_is_figure(Word *const *words, size_t count) {
    PATTERN(FIGURE, "[-+–−<>≤≥x×]?[dD]?\\d[-–+/:.,%*dD\\d]*");
    return count >= 1 && count <= 3 && pattern_is(&FIGURE, words[0]->text, NULL) &&
           !sign_starts_small(words[count - 1]->text);
}

// A bit for each column in which the line has only a figure.
static uint64_t figures_in(const Filler *filler, const Row *line) {
    uint64_t columns = 0;
    for (size_t i = 0, end; i < line->words.len; i = end) {
        end = ruled_cell_end(filler, line, i);
        columns |=
            ruled_is_figure(line->words.at + i, end - i) ? join_bit(ruled_column_of(filler, line->words.at[i])) : 0;
    }
    return columns;
}

static bool is_keyed(const Filler *filler, const Row *line) {
    return ruled_column_of(filler, row_first(line)) == 0 && ruled_column_of(filler, row_last(line)) > 0;
}

// Whether the first cell stops in the middle of a band or a list, as "10-" does.
static bool is_left_open(const Filler *filler, const Row *line) {
    const Str last = line->words.at[ruled_cell_end(filler, line, 0) - 1]->text;
    return ruled_column_of(filler, row_first(line)) == 0 &&
           (rune_in(sign_last(last), U"-–,/") || str_in(last, "to or"));
}

// The lines of a row so far, between two level strokes.
typedef struct OpenRow {
    const Row *label; // its last line that has words in the first column; NULL if none has
    uint64_t figures; // of such lines
} OpenRow;

// A head may have a line over it that spans its columns, and no stroke between it and the first row.
static bool ends_head(const Filler *filler, const OpenRow *open, const Row *line) {
    const Row *above = line - 1;
    const uint64_t figures = figures_in(filler, line);
    const bool is_span = above->words.len > 1 && !open->label && ruled_cell_end(filler, above, 0) == above->words.len;
    if (ruled_band_at(&filler->table, line->mid) > 0 || row_interleaves(line)) {
        return false;
    }
    return (is_span && figures > 1) || (open->label && figures & 1) ||
           (open->label && row_is_bold(above) && !row_is_mostly_bold(line));
}

static bool counts_on(const Row *above, const Row *line) {
    int64_t before = 0, own = 0;
    return str_to_int(row_first(above)->text, &before) && str_to_int(row_first(line)->text, &own) && own - 1 == before;
}

// Whether every column has words on the line, and none of them go on in small letters.
static bool is_whole_row(const Filler *filler, const Row *line) {
    size_t cells = 0;
    for (size_t i = 0; i < line->words.len; i = ruled_cell_end(filler, line, i)) {
        if (sign_starts_small(line->words.at[i]->text) || ruled_column_of(filler, line->words.at[i]) != cells++) {
            return false;
        }
    }
    return cells == filler->columns;
}

// Alone in the first column, and in larger type than the label above.
static bool is_group_title(const Filler *filler, const Row *line) {
    const bool is_alone = ruled_column_of(filler, row_last(line)) == 0;
    return is_alone && is_keyed(filler, line - 1) && line->size > row_first(line - 1)->size * 1.08F &&
           !row_interleaves(line) && !filler->table.layout->rough;
}

// Rules or stripes may mark only groups of rows. Figures under figures tell those apart, and so does space under a
// label. But each row has a label, which may stand level with any of its lines.
static bool starts_row(const Filler *filler, const OpenRow *open, const Row *line) {
    if (is_group_title(filler, line)) {
        return true;
    }
    if (!is_keyed(filler, line) || is_left_open(filler, line - 1)) {
        return false;
    }
    if (ends_head(filler, open, line)) {
        return true;
    }
    if (!open->label) {
        return false;
    }
    const bool is_apart =
        line->mid - open->label->mid > line->pitch * 1.3F && !table_is_ruled_at(&filler->table, 0, line->mid);
    return figures_in(filler, line) & open->figures || is_apart || counts_on(open->label, line);
}

// Whether the line has a label, or so many other cells that it needs none.
static bool may_be_row(const Filler *filler, const Row *line) {
    size_t cells = 0;
    for (size_t i = 0; i < line->words.len; i = ruled_cell_end(filler, line, i)) {
        cells++;
    }
    return ruled_column_of(filler, row_first(line)) == 0 || (cells >= 4 && cells + 1 >= filler->columns);
}

bool *ruled_later_lines(const Filler *filler) {
    const RuledTable *table = &filler->table;
    const Row *lines = table->lines.at;
    bool *later = table_later_lines(table->layout, &(PdfTable){table->lines.at, table->lines.len, filler->grid});
    for (size_t from = 0, to; from < table->lines.len; from = to) {
        size_t labels = 0;
        for (to = from;
             to < table->lines.len && ruled_band_at(table, lines[to].mid) == ruled_band_at(table, lines[from].mid);
             to++) {
            labels += may_be_row(filler, &lines[to]);
        }
        // Where only the head is ruled off, white must tell the rows, as in a table without ruling.
        const bool is_body =
            labels >= 2 && (to - from) * 2 > table->lines.len && from > 0 && !(labels == 2 && table->levels.len >= 2);
        OpenRow open = {0};
        later[from] = false;
        for (size_t i = from; i < to; i++) {
            // White may tell too, between whole rows in one stripe.
            const bool is_pair = from > 0 && i > from && is_whole_row(filler, &lines[i]) &&
                                 is_whole_row(filler, &lines[i - 1]) && !table_is_ruled_at(table, 0, lines[i].mid) &&
                                 !is_left_open(filler, &lines[i - 1]);
            later[i] = i > from && (later[i] || !(is_body || is_pair)) && !starts_row(filler, &open, &lines[i]);
            open = later[i] ? open : (OpenRow){0};
            if (ruled_column_of(filler, row_first(&lines[i])) == 0) {
                open.label = &lines[i];
                open.figures |= figures_in(filler, &lines[i]);
            }
        }
    }
    return later;
}
