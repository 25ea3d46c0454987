#include "read/text/text.h"

#include "core/pattern.h"
#include "read/text/typed.h"

typedef struct TextReader {
    Lines *lines;
    TypedLines typed;
    TypedTable table;
    Depths depths;
    size_t blanks;   // since the last line
    char banners[4]; // the signs that have framed headings, in the order met
} TextReader;

static void put_table(TextReader *reader) {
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

static void put_heading(Lines *lines, Str text, uint8_t level) {
    lines->next.kind = LINE_HEADING;
    lines->next.level = level;
    lines_put(lines, text);
    lines_gap(lines, GAP_BLOCK);
}

// A dash or a plus that a line break happened to put first is no bullet.
static bool is_wrapped_dash(const TextReader *reader, size_t at, Str text) {
    const TypedLines *typed = &reader->typed;
    const bool is_dash = is_one_of(text.p[0], "-+") || str_starts(text, S("–"));
    const bool in_list = reader->depths.len && text.p[0] != '+';
    if (at == 0 || reader->blanks || in_list || !is_dash) {
        return false;
    }
    const Str before = str_trim(typed->at[at - 1].text);
    const Str after = str_trim(typed_text(typed, at + 1));
    const bool goes_on = text.p[0] == '+' || is_lower(str_at(str_trim_set(text, "- "), 0));
    return is_lower(str_last(before)) && goes_on && !typed_bullet(typed, at + 1, after);
}

static bool is_underlined(const TextReader *reader, size_t at, Str text) {
    enum { LONGEST_HEADING = 100 };
    const bool is_title = reader->lines->next.gap != GAP_NONE && text.len <= LONGEST_HEADING && str_last(text) != '.';
    return is_title && typed_is_rule(typed_text(&reader->typed, at + 1), "=-~");
}

// The words of "=== Movement ===", or of "* Movement *" in a box of stars; else nothing. `signs` counts those of a
// side.
static Str framed_words(const TextReader *reader, size_t at, Str text, size_t *signs) {
    enum { LONGEST_BANNER = 100 };
    PATTERN(TITLE, "(?:[A-Z]|\\d.* ).*(?<![.,;])");
    const char sign[] = {text.p[0], '\0'};
    if (!is_one_of(sign[0], "=*-~#+") || text.len > LONGEST_BANNER || str_last(text) != sign[0]) {
        return (Str){0};
    }
    const Str inner = str_trim_set(text, sign);
    const Str words = str_trim(inner);
    const Str above = str_trim(typed_text(&reader->typed, at - 1));
    const Str below = str_trim(typed_text(&reader->typed, at + 1));
    *signs = (size_t)(inner.p - text.p);
    const bool boxed =
        (typed_is_rule(above, sign) && above.len == text.len) || (typed_is_rule(below, sign) && below.len == text.len);
    const bool spaced = words.len < inner.len || sign[0] == '=';
    const bool is_title = pattern_is(&TITLE, words, NULL);
    const bool balanced = text.len + 1 >= inner.len + 2 * *signs;
    const bool framed = balanced && (*signs > 1 || boxed);
    return is_title && spaced && framed ? words : (Str){0};
}

// A wiki counts its "=" for the level. Other frames rank as they come.
static uint8_t banner_level(TextReader *reader, char sign, size_t signs) {
    size_t rank = 0;
    while (rank + 1 < sizeof reader->banners && reader->banners[rank] && reader->banners[rank] != sign) {
        rank++;
    }
    if (signs == 1) {
        return 1;
    }
    reader->banners[rank] = sign;
    return (uint8_t)(sign == '=' && signs <= 4 ? signs : 2 + rank);
}

// The "o" that typewriters and word processors use for a bullet.
static size_t letter_bullet(Str text, uint16_t indent) {
    const bool hangs = str_starts(text, S("o\t")) || str_starts(text, S("o  "));
    return hangs || (indent && str_starts(text, S("o ")) && is_upper(str_at(text, 2))) ? 2 : 0;
}

// "Cavalry ..... 12" or "+1 in cover": a line of a list, which is not to be run on with the next.
static bool is_list_line(Str text) {
    const bool modifies = is_one_of(str_at(text, 0), "+-") && is_digit(str_at(text, 1));
    return modifies || (str_last(text) != '.' && str_find(text, S("....")) != NOT_FOUND);
}

// Returns the next line to read.
static size_t put_line(TextReader *reader, size_t at) {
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
    size_t signs = 0;
    const Str banner = framed_words(reader, at, text, &signs);
    if (banner.len) {
        lines_gap(lines, GAP_BLOCK);
        put_heading(lines, banner, banner_level(reader, text.p[0], signs));
        return at + 1;
    }
    const size_t bullet = MAX(typed_bullet(&reader->typed, at, text), letter_bullet(text, lines->next.indent));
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
        put_heading(lines, text, str_last(str_trim(line[1].text)) == '=' ? 1 : 2);
        return at + 2;
    }
    if (is_list_line(str_trim(typed_text(&reader->typed, at + 1))) && is_list_line(text)) {
        lines->next.flags |= LINE_BREAKS;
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
    TextReader reader = {.lines = lines, .typed = typed_split(lines->ctx->arena, text, first_line)};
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
