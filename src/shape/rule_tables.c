// Web pages and word processors often set a rule's number and its text in two cells of a table.
#include "shape/shaper.h"

static bool holds_rules(const Line *rows, size_t count) {
    size_t numbered = 0;
    size_t sentences = 0;
    for (size_t i = 0; i < count; i++) {
        Line row = rows[i];
        Str rest = row.text;
        row.text = str_cut(&rest, '\t');
        const Lead lead = lead_of(&row, true);
        const bool is_rule = lead.certain && lead.parts > 1 && lead.length == row.text.len;
        if ((rows[i].flags & LINE_HEADER_ROW) || str_find_char(rest, '\t') != NOT_FOUND ||
            (row.text.len && lead.length != row.text.len)) {
            return false;
        }
        numbered += is_rule;
        sentences += ends_paragraph(&rows[i]) && word_count(rest, 3) > 3;
    }
    return numbered * 2 >= count && sentences * 2 >= count;
}

static Line as_text(Arena *arena, const Line *row) {
    Line line = line_slice(arena, row, row->text.p[0] == '\t', row->text.len - (str_last(row->text) == '\t'));
    char *text = str_c(arena, line.text);
    char *tab = strchr(text, '\t');
    if (tab) {
        *tab = ' ';
    }
    line.text.p = text;
    line.kind = LINE_TEXT;
    line.gap = GAP_BLOCK;
    return line;
}

void unwrap_rule_tables(Arena *arena, Print *print) {
    Line *lines = print->lines.at;
    bool copied = false; // the lines are the caller's
    for (size_t at = 0, end = 0; at < print->lines.len; at = end) {
        end = at + 1;
        if (lines[at].kind != LINE_ROW) {
            continue;
        }
        while (end < print->lines.len && lines[end].kind == LINE_ROW && lines[end].gap < GAP_BLOCK) {
            end++;
        }
        if (!holds_rules(&lines[at], end - at)) {
            continue;
        }
        if (!copied) {
            print->lines.cap = print->lines.len;
            lines = print->lines.at =
                memcpy(NEW_ARRAY(arena, Line, print->lines.len), lines, print->lines.len * sizeof(Line));
            copied = true;
        }
        for (size_t i = at; i < end; i++) {
            lines[i] = as_text(arena, &lines[i]);
        }
    }
}
