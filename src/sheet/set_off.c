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
static Line as_typed(Arena *arena, Line line) {
    PATTERN(HEADING, "(#{1,6}) ");
    if (line.kind != LINE_ROW && line.indent < SET_OFF_INDENT) {
        return line;
    }
    Groups marks;
    line.flags |= LINE_QUOTED | LINE_BREAKS;
    if (line.kind == LINE_TEXT && pattern_at(&HEADING, line.text, 0, &marks)) {
        line = line_slice(arena, &line, marks.to, line.text.len);
        line.kind = LINE_HEADING;
        line.level = (uint8_t)marks.at[1].len;
    } else if (line.kind == LINE_TEXT || line.kind == LINE_BULLET) {
        const size_t depth = MIN((size_t)(line.indent - SET_OFF_INDENT) / LEVEL_INDENT, (size_t)UINT8_MAX - 1);
        line.level = (uint8_t)(line.kind == LINE_BULLET ? depth + 1 : depth);
        // An item that has a number needs no bullet.
        line.kind = line.level && line.gap != GAP_NONE ? LINE_BULLET : line.kind;
    }
    return line;
}

static bool is_word_text(const Line *line) {
    return line_is_set_off(line) || line->kind == LINE_BULLET || line->kind == LINE_ROW;
}

// Word's style for quotations is only for plain paragraphs, and is known at their last line. A heading is set off if it
// starts the new text or has more of that under it; the sheet's own have an entry there.
static bool is_set_off_in_word(const Print *print, size_t at, const Line *above) {
    const Line *line = &print->lines.at[at];
    if (line_is_set_off(above) ? line->gap == GAP_NONE : line->kind == LINE_HEADING) {
        return true;
    }
    while (line < &LAST(&print->lines) && !is_word_text(line) &&
           (line->kind == LINE_HEADING || line[1].gap == GAP_NONE)) {
        line++;
    }
    return is_word_text(line);
}

static Line as_set(Arena *arena, const Print *print, size_t at, const Line *above) {
    Line line = print->lines.at[at];
    const Format format = print->files.at[0].format;
    const bool may_be_set_off = line_is_set_off(above) || str_last(above->text) == ':';
    // The text form may have been saved under a Markdown name, whose reader has dealt with its backslashes.
    if ((format == FORMAT_TEXT || format == FORMAT_MARKDOWN) && may_be_set_off && !line_is_set_off(&line)) {
        line = as_typed(arena, line);
        return format == FORMAT_TEXT && line_is_set_off(&line) && line.kind != LINE_HEADING ? unescaped(arena, line)
                                                                                            : line;
    }
    if (format == FORMAT_DOCX && may_be_set_off && is_set_off_in_word(print, at, above)) {
        line.flags |= LINE_QUOTED;
    }
    return line;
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
    SheetLines lines = {0};
    LineMaker maker = {.text.arena = arena};
    Line above = {0};
    for (size_t i = 0; i < print->lines.len; i++) {
        const Line line = as_set(arena, print, i, &above);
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

const Line *exact_declaration(Arena *scratch, const Print *print) {
    for (size_t i = 0; i < MIN(print->lines.len, (size_t)MOST_LINES_ABOVE) && print->files.len; i++) {
        if (declares_exact(scratch, &print->lines.at[i])) {
            return &print->lines.at[i];
        }
    }
    return NULL;
}

SheetLines exact_lines(Arena *arena, Arena *scratch, const Print *print, const Line *declaration) {
    if (print->files.at[0].format != FORMAT_PDF) {
        return joined_lines(arena, print);
    }
    return is_typeset_by_emend(declaration) ? typeset_lines(arena, scratch, print) : (SheetLines){0};
}
