#include "read/text.h"

#include "doc/sentence.h"
#include "read/typed.h"

typedef struct Reader {
    Lines *lines;
    TypedLines typed;
    TypedTable table;
    Depths depths;
    size_t blanks; // since the last line
} Reader;

static void put_table(Reader *reader) {
    Lines *lines = reader->lines;
    lines_gap(lines, GAP_BLOCK);
    for (size_t i = 0; i < reader->table.rows.len; i++) {
        const TypedRow *row = &reader->table.rows.at[i];
        lines->next.kind = LINE_ROW;
        lines->next.flags = (uint8_t)(LINE_PLAIN | (row->header ? LINE_HEADER_ROW : 0));
        lines->next.source_line = row->number;
        for (size_t cell = 0; cell < row->cells.len; cell++) {
            if (cell) {
                lines_next_cell(lines);
            }
            lines_add(lines, row->cells.at[cell]);
        }
        lines_end(lines);
    }
    lines->next.kind = LINE_TEXT;
}

// A dash that a line break happened to put first is no bullet.
static bool is_wrapped_dash(const Reader *reader, size_t at, Str text) {
    const TypedLines *typed = &reader->typed;
    if (at == 0 || reader->blanks || reader->depths.len || !(text.p[0] == '-' || str_starts(text, S("–")))) {
        return false;
    }
    const Str before = str_trim(typed->at[at - 1].text);
    const Str after = at + 1 < typed->len ? str_trim(typed->at[at + 1].text) : (Str){0};
    return is_lower(str_last(before)) && is_lower(str_at(str_trim_set(text, "- "), 0)) &&
           !typed_bullet(typed, at + 1, after);
}

static bool is_underlined(const Reader *reader, size_t at, Str text) {
    enum { LONGEST_HEADING = 100 };
    return at + 1 < reader->typed.len && reader->lines->next.gap != GAP_NONE && text.len <= LONGEST_HEADING &&
           typed_is_rule(reader->typed.at[at + 1].text, "=-~") && str_last(text) != '.';
}

// Returns the next line to read.
static size_t put_line(Reader *reader, size_t at) {
    Lines *lines = reader->lines;
    const Typed *line = &reader->typed.at[at];
    const Str text = str_trim(line->text);
    if (typed_table(lines->ctx->arena, &reader->typed, at, &reader->table)) {
        put_table(reader);
        return reader->table.end;
    }
    if (typed_is_rule(text, "-=*_~")) {
        lines_divider(lines);
        return at + 1;
    }
    lines->next.flags |= LINE_PLAIN;
    lines->next.indent = typed_indent(line->text);
    const size_t bullet = typed_bullet(&reader->typed, at, text);
    if (bullet && !is_wrapped_dash(reader, at, text)) {
        lines->next.kind = LINE_BULLET;
        lines->next.level = typed_depth(&reader->depths, lines->next.indent);
        lines_put(lines, str_from(text, bullet));
        return at + 1;
    }
    if (reader->blanks && !lines->next.indent) {
        reader->depths.len = 0;
    }
    if (is_underlined(reader, at, text)) {
        lines->next.kind = LINE_HEADING;
        lines->next.level = str_last(str_trim(line[1].text)) == '=' ? 1 : 2;
        lines_put(lines, text);
        lines_gap(lines, GAP_BLOCK);
        return at + 2;
    }
    lines_put(lines, text);
    return at + 1;
}

static void relabel(Lines *lines, int64_t offset) {
    for (size_t i = 0; offset && i < lines->print->pages.len; i++) {
        const long long folio = (long long)i + 1 + offset;
        lines->print->pages.at[i].label = folio > 0 ? str_format(lines->ctx->arena, "%lld", folio) : (Str){0};
    }
}

void read_text(Lines *lines, Str text, uint32_t first_line) {
    Reader reader = {.lines = lines, .typed = typed_split(lines->ctx->arena, text, first_line)};
    const int64_t offset = typed_drop_furniture(lines->ctx->arena, &reader.typed);
    for (size_t at = 0; at < reader.typed.len && !lines->failed;) {
        const Typed *line = &reader.typed.at[at];
        lines->next.source_line = line->number;
        if (line->turns) {
            lines_next_page(lines);
        }
        if (typed_is_blank(line)) {
            lines_gap(lines, ++reader.blanks > 1 ? GAP_WIDE : GAP_BLOCK);
            at++;
        } else {
            at = put_line(&reader, at);
            reader.blanks = 0;
        }
    }
    relabel(lines, offset);
}
