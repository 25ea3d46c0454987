#include "sheet/set_off.h"

#include "core/pattern.h"
#include "core/words.h"
#include "sheet/chart.h"
#include "sheet/line_maker.h"
#include "sheet/typeset.h"

enum { MOST_LINES_ABOVE = 16 }; // the declaration

bool declares_exact(Arena *scratch, const Line *line) {
    arena_reset(scratch);
    Chart chart = chart_of(scratch, str_slice(line->text, 0, strlen(EXACT_DECLARATION)), (LexOptions){0});
    return chart_fits(&chart, GOAL_EXACT_SHEET, 0, NULL);
}

// A backslash in plain text keeps the sign after it from being a mark: at the start of a line, or anywhere in a row.
static Line unescaped(Arena *arena, Line line) {
    Buf text = {.arena = arena};
    for (size_t at = 0; at < line.text.len; at++) {
        at += line.text.p[at] == '\\' && at + 1 < line.text.len && (at == 0 || line.kind == LINE_ROW);
        buf_char(&text, line.text.p[at]);
    }
    line.text = buf_str(&text);
    return line;
}

// Plain text sets off by an indent, and marks a heading as Markdown does.
static Line as_typed(Arena *arena, Line line, bool may_be_row) {
    PATTERN(HEADING, "(#{1,6}) ");
    const bool is_set_off = line.kind == LINE_ROW ? may_be_row : line.indent >= SET_OFF_INDENT;
    if (!is_set_off) {
        return line;
    }
    Groups marks;
    line.flags |= LINE_QUOTED | LINE_BREAKS;
    if (line.kind == LINE_TEXT && pattern_take(&HEADING, &line.text, &marks)) {
        line.kind = LINE_HEADING;
        line.level = (uint8_t)marks.at[1].len;
        return line;
    }
    if (line.kind != LINE_ROW) {
        const size_t depth = MIN((size_t)(line.indent - SET_OFF_INDENT) / LEVEL_INDENT, (size_t)UINT8_MAX - 1);
        line.level = (uint8_t)(line.kind == LINE_BULLET ? depth + 1 : depth);
        // An item that has a number needs no bullet.
        line.kind = line.level && line.gap != GAP_NONE ? LINE_BULLET : line.kind;
    }
    return unescaped(arena, line);
}

static bool carries_on(const Line *above, const Line *line) {
    if (!line_is_set_off(above) || !line_is_set_off(line) || above->kind == LINE_ROW) {
        return false;
    }
    const bool is_text = line->kind == LINE_TEXT && above->kind != LINE_HEADING;
    return (is_text && line->gap == GAP_NONE) || (line->flags & LINE_JOINS);
}

// What an editor has struck out is no part of the new text.
static void add_unstruck(LineMaker *maker, Str joint, const Line *line) {
    size_t from = 0;
    for (size_t i = 0; i < line->run_count; i++) {
        const Run *run = &line->runs[i];
        if (run->style & STYLE_STRUCK) {
            const bool is_word = str_at(line->text, run->from - 1) == ' ' && !is_alnum(str_at(line->text, run->to));
            maker_add(maker, joint, line, from, MAX(from, (size_t)run->from - is_word), UINT16_MAX);
            from = run->to;
            joint = S("");
        }
    }
    maker_add(maker, joint, line, from, line->text.len, UINT16_MAX);
}

static SheetLines joined_lines(Arena *arena, const Print *print) {
    const bool is_typed = print->files.at[0].format == FORMAT_TEXT;
    SheetLines lines = {0};
    LineMaker maker = {.text.arena = arena};
    Line above = {0};
    for (size_t i = 0; i < print->lines.len; i++) {
        const bool awaits = line_is_set_off(&above) || str_last(above.text) == ':';
        const Line line = is_typed ? as_typed(arena, print->lines.at[i], awaits) : print->lines.at[i];
        if (carries_on(&above, &line)) {
            add_unstruck(&maker, above.flags & LINE_BREAKS ? S("\n") : S(" "), &line);
        } else {
            maker_end(&maker, &lines);
            maker.line = line;
            if (line_is_set_off(&line) && line.text.len) {
                add_unstruck(&maker, S(""), &line);
            } else {
                PUSH(arena, &lines, line);
            }
        }
        above = line;
    }
    maker_end(&maker, &lines);
    return lines;
}

SheetLines exact_lines(Arena *arena, Arena *scratch, const Print *print) {
    for (size_t i = 0; i < MIN(print->lines.len, (size_t)MOST_LINES_ABOVE) && print->files.len; i++) {
        const Line *line = &print->lines.at[i];
        if (!declares_exact(scratch, line)) {
            continue;
        }
        if (print->files.at[0].format != FORMAT_PDF) {
            return joined_lines(arena, print);
        }
        return is_typeset_by_emend(line) ? typeset_lines(arena, scratch, print) : (SheetLines){0};
    }
    return (SheetLines){0};
}
