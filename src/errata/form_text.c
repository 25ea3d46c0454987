// The sheet as plain text, where new text is indented.
#include "errata/forms.h"

#include "core/pattern.h"
#include "core/unicode.h"
#include "core/words.h"
#include "doc/flat.h"
#include "sheet/set_off.h"

enum { WIDEST_PADDED = 24 }; // of a column that is lined up

// Whether a line would be read as a bullet, a heading, a row or a rule.
static bool starts_as_mark(Str line) {
    PATTERN(PLAIN, "[\\p{L}\\p{N}\"“‘'(\\[$]|[-+][\\p{L}\\p{N}]");
    PATTERN(LETTER_BULLET, "o [A-Z]");
    return !pattern_length(&PLAIN, line) || pattern_length(&LETTER_BULLET, line);
}

static void add_text(Arena *arena, const Block *block, Buf *out) {
    const bool is_heading = block->kind == BLOCK_HEADING;
    const size_t indent = SET_OFF_INDENT + LEVEL_INDENT * (size_t)(block->kind == BLOCK_ITEM ? block->level : 0);
    Str rest = block_text(arena, block, STAGE_NOW);
    rest = is_heading ? on_one_line(arena, rest) : rest;
    for (bool is_first = true; rest.len;) {
        const Str line = single_spaced(arena, str_cut(&rest, '\n'), false);
        if (line.len == 0) {
            continue;
        }
        const bool has_bullet = is_first && shows_bullet(block);
        buf_repeat(out, ' ', has_bullet ? indent - strlen("- ") : indent);
        buf_add(out, has_bullet ? S("- ") : S(""));
        buf_repeat(out, '#', is_heading ? block->level : 0);
        buf_repeat(out, ' ', is_heading);
        buf_repeat(out, '\\', has_bullet ? line.p[0] == '\\' || line.p[0] == '-' : !is_heading && starts_as_mark(line));
        buf_printable(out, line);
        buf_char(out, '\n');
        is_first = false;
    }
}

static Str cell_text(Arena *arena, const Block *cell) {
    PATTERN(RULING, "[-=+: ]+");
    const Str text = single_spaced(arena, block_text(arena, cell, STAGE_NOW), false);
    Buf escaped = {.arena = arena};
    buf_repeat(&escaped, '\\', !cell->prev && pattern_is(&RULING, text, NULL));
    for (size_t i = 0; i < text.len; i++) {
        buf_repeat(&escaped, '\\', text.p[i] == '|' || text.p[i] == '\\');
        buf_char(&escaped, text.p[i]);
    }
    Buf out = {.arena = arena};
    buf_printable(&out, buf_str(&escaped));
    return buf_str(&out);
}

typedef VEC(size_t) Widths;

static Widths widths_of(Arena *arena, const Block *table) {
    Widths widths = {0};
    for (const Block *row = table->first; row; row = row->next) {
        size_t column = 0;
        for (const Block *cell = row->first; cell; cell = cell->next, column++) {
            if (column == widths.len) {
                PUSH(arena, &widths, strlen("---"));
            }
            widths.at[column] = MIN(MAX(widths.at[column], utf8_width(cell_text(arena, cell))), (size_t)WIDEST_PADDED);
        }
    }
    return widths;
}

static void add_row(Arena *arena, const Block *row, const Widths *widths, bool as_ruling, Buf *out) {
    buf_repeat(out, ' ', SET_OFF_INDENT);
    const Block *cell = row->first;
    for (size_t column = 0; column < widths->len && cell; column++, cell = cell->next) {
        const Str text = as_ruling ? S("") : cell_text(arena, cell);
        buf_format(out, "| %.*s", FMT(text));
        buf_repeat(out, as_ruling ? '-' : ' ', widths->at[column] - MIN(utf8_width(text), widths->at[column]));
        buf_char(out, ' ');
    }
    buf_add(out, S("|\n"));
}

static void add_table(Arena *arena, const Block *table, Buf *out) {
    const Widths widths = widths_of(arena, table);
    for (const Block *row = table->first; row; row = row->next) {
        add_row(arena, row, &widths, false, out);
        if (row->flags & BLOCK_IS_HEADER && !(row->next && row->next->flags & BLOCK_IS_HEADER)) {
            add_row(arena, row, &widths, true, out);
        }
    }
}

void sheet_as_text(Arena *arena, const Doc *sheet, Buf *out) {
    for (const Block *block = sheet->first; block; block = block->next) {
        buf_repeat(out, '\n', block->prev && !(block->flags & BLOCK_IS_COVER));
        if (is_set_off(block)) {
            (block->kind == BLOCK_TABLE ? add_table : add_text)(arena, block, out);
            continue;
        }
        const Str text = single_spaced(arena, block_text(arena, block, STAGE_NOW), false);
        buf_format(out, "%.*s\n", FMT(text));
        if (block->kind == BLOCK_HEADING && block->prev) {
            buf_repeat(out, '-', MAX(utf8_width(text), strlen("----")));
            buf_char(out, '\n');
        }
    }
}
