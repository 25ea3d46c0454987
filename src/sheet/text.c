#include "sheet/text.h"

#include "core/pattern.h"
#include "core/unicode.h"
#include "core/words.h"
#include "doc/sentence.h"

#include <assert.h>

enum { WIDTH_SEARCH = 6 };     // lines on each side that show the width of the column
enum { HYPHEN_SEARCH = 3000 }; // bytes on each side in which to look for a word's own hyphen

// A line is full if the next word would not have fitted in the width of the lines around it.
static bool follows_full_line(const SheetText *text, size_t at) {
    size_t width = 0;
    for (size_t i = at - MIN(at, WIDTH_SEARCH); i < MIN(at + WIDTH_SEARCH, text->count); i++) {
        width = text->lines[i].text.len > LONG_LINE ? width : MAX(width, text->lines[i].text.len);
    }
    Str rest = text->lines[at].text;
    const size_t needed = text->lines[at - 1].text.len + 1 + str_next_word(&rest).len;
    return needed * 5 >= width * 4 && text->lines[at - 1].text.len <= LONG_LINE;
}

static bool may_wrap(const SheetText *text, size_t at) {
    const Line *line = &text->lines[at];
    const bool under_prose =
        (line[-1].kind == LINE_TEXT || line[-1].kind == LINE_BULLET) && !(line[-1].flags & LINE_BREAKS);
    return under_prose && line->kind == LINE_TEXT && line->gap < GAP_BLOCK && follows_full_line(text, at);
}

// A text is wrapped if some sentence runs on from a full line.
static bool is_wrapped(const SheetText *text) {
    for (size_t i = 1; i < text->count; i++) {
        if (rune_is_lower(rune_at(text->lines[i].text, 0)) && !ends_statement(text->lines[i - 1].text) &&
            may_wrap(text, i)) {
            return true;
        }
    }
    return false;
}

static bool starts_paragraph(const Line *line, bool unwrapped) {
    if (line->kind == line[-1].kind && (line->kind == LINE_ROW || line->kind == LINE_BULLET)) {
        return false;
    }
    // In plain text that is not wrapped, an indented line after a whole sentence starts one.
    const bool set_in = unwrapped && line->flags & LINE_PLAIN && line->indent && ends_sentence(line[-1].text);
    return set_in || line->gap >= GAP_BLOCK || line->kind == LINE_HEADING || line[-1].kind == LINE_HEADING;
}

SheetText sheet_text(Arena *arena, const Print *print, SheetLines lines) {
    SheetText text = {print, lines.at, lines.len, .starts = NEW_ARRAY(arena, size_t, lines.len + 1),
                      .wraps = NEW_ARRAY(arena, bool, lines.len + 1)};
    const bool wrapped = is_wrapped(&text);
    bool unwrapped = false;
    for (size_t i = 0; i < text.count; i++) {
        unwrapped |= text.lines[i].text.len > LONG_LINE;
        text.styled |= text.lines[i].run_count > 0;
        text.wraps[i] = wrapped && i > 0 && may_wrap(&text, i);
    }
    Buf all = {.arena = arena};
    for (size_t i = 0; i < text.count; i++) {
        const Line *line = &text.lines[i];
        buf_repeat(&all, '\n', i > 0 ? 1 + starts_paragraph(line, unwrapped) : 0);
        buf_add(&all, line->kind == LINE_BULLET ? S("- ") : S(""));
        text.starts[i] = all.len;
        buf_add(&all, line->text);
    }
    text.all = buf_str(&all);
    return text;
}

Str text_of_lines(const SheetText *text, size_t from, size_t to) {
    assert(from < to && to <= text->count);
    return str_slice(text->all, text->starts[from], text->starts[to - 1] + text->lines[to - 1].text.len);
}

// NOT_FOUND for other text.
static size_t offset_of(const SheetText *text, Str slice) {
    return is_slice_of(slice, text->all) ? (size_t)(slice.p - text->all.p) : NOT_FOUND;
}

// The first line that ends after the offset.
static size_t line_index(const SheetText *text, size_t offset) {
    size_t low = 0;
    size_t high = text->count - 1;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (text->starts[middle] + text->lines[middle].text.len > offset) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

const Line *text_line(const SheetText *text, Str slice) {
    size_t offset = offset_of(text, slice);
    return offset == NOT_FOUND ? NULL : &text->lines[line_index(text, offset)];
}

// The first stretch of `text->all` within [from, to) that has any of the styles; empty if there is none.
static Range styled_range(const SheetText *text, size_t from, size_t to, unsigned styles) {
    for (size_t i = text->styled ? line_index(text, from) : text->count; i < text->count && text->starts[i] < to; i++) {
        for (size_t k = 0; k < text->lines[i].run_count; k++) {
            const Run *run = &text->lines[i].runs[k];
            const Range range = {MAX(text->starts[i] + run->from, from), MIN(text->starts[i] + run->to, to)};
            if (run->style & styles && range.from < range.to) {
                return range;
            }
        }
    }
    return (Range){0};
}

Str text_unstruck(Arena *arena, const SheetText *text, Str slice) {
    const size_t start = offset_of(text, slice);
    const size_t end = start + slice.len;
    Buf out = {.arena = arena};
    size_t at = start;
    for (Range struck; start != NOT_FOUND && (struck = styled_range(text, at, end, STYLE_STRUCK)).to; at = struck.to) {
        buf_add(&out, str_slice(text->all, at, struck.from));
        out.len -= out.len && out.p[out.len - 1] == ' ' && is_one_of(str_at(text->all, struck.to), " \n,.;:)");
    }
    if (at == start) {
        return slice;
    }
    buf_add(&out, str_slice(text->all, at, end));
    return str_trim(buf_str(&out));
}

void text_give(Arena *arena, const SheetText *text, Str slice, Edit *edit) {
    edit->new_text = text_keep(arena, text, slice);
    const size_t from = offset_of(text, slice);
    if (from == NOT_FOUND || !slice.len) {
        return;
    }
    const size_t to = from + slice.len;
    const size_t first = line_index(text, from);
    const size_t last = line_index(text, to - 1);
    const bool whole = from <= text->starts[first];
    const bool has_form =
        str_find_char(edit->new_text, '\n') != NOT_FOUND || (whole && text->lines[first].kind != LINE_TEXT);
    if (!has_form && !styled_range(text, from, to, UINT16_MAX).to) {
        return;
    }
    Line *lines = NEW_ARRAY(arena, Line, last - first + 1);
    for (size_t i = first; i <= last; i++) {
        const size_t start = text->starts[i];
        lines[i - first] =
            line_slice(arena, &text->lines[i], MAX(from, start) - start, MIN(to - start, text->lines[i].text.len));
        if (i > first && text->lines[i].kind == LINE_TEXT && text->all.p[start - 2] == '\n') {
            lines[i - first].gap = GAP_BLOCK;
        }
    }
    if (!whole) {
        lines[0].kind = lines[0].kind == LINE_ROW ? LINE_ROW : LINE_TEXT;
        lines[0].level = 0;
    }
    edit->lines = lines;
    edit->line_count = last - first + 1;
}

// Whether the hyphen that ends `before` only broke a word, which goes on in `after`.
static bool only_breaks(Arena *arena, const SheetText *text, Str before, Str after) {
    static const char PREFIXES[] =
        "non self well half all one two three four five six ten high low long short multi semi anti cross";
    PATTERN(LEFT, "(?<![A-Za-z-])([A-Za-z]{2,}+)-$");
    PATTERN(RIGHT, "[a-z]++(?!-)");
    const Str right = str_slice(after, 0, pattern_length(&RIGHT, after));
    Groups left;
    if (!right.len || !pattern_find(&LEFT, last_word(before), 0, &left) || str_in(left.at[1], PREFIXES)) {
        return false;
    }
    const size_t at = offset_of(text, after);
    const Str near = at == NOT_FOUND ? S("") : str_slice(text->all, at - MIN(at, HYPHEN_SEARCH), at + HYPHEN_SEARCH);
    return str_ifind(near, text_joined(arena, left.at[0], "", right)) == NOT_FOUND;
}

// Whether a line starts a new one in tidy text too: "A: Yes", "2. Fire".
static bool keeps_its_line(Str line, Str before) {
    Str word = str_next_word(&line);
    bool marker =
        word.len <= 3 && is_one_of(str_last(word), ".)") && is_alnum(word.p[0]) && is_one_of(str_last(before), ".:;");
    return marker || str_in(word, "A: A. Answer: Q: Q. Question:");
}

Str text_tidy(Arena *arena, const SheetText *text, Str slice, bool hyphens) {
    const bool is_bullet = str_starts(slice, S("- ")) && str_at(text->all, offset_of(text, slice) - 1) == '\n';
    if (!is_bullet && str_find_char(slice, '\n') == NOT_FOUND) {
        return slice;
    }
    Buf out = {.arena = arena};
    bool apart = false;

    for (Str rest = slice; rest.len;) {
        Str line = str_cut(&rest, '\n');
        bool bullet = str_starts(line, S("- "));
        bool tabbed = str_find_char(line, '\t') != NOT_FOUND;
        line = str_from(line, bullet ? 2 : 0);
        if (!line.len) {
            apart = true;
            continue;
        }
        const Str before = {out.p, out.len};
        apart = apart || bullet || tabbed;
        if (out.len && (apart || keeps_its_line(line, before))) {
            buf_char(&out, '\n');
        } else if (out.len > 1 && str_last(before) == '-' && rune_is_word(rune_before(before, before.len - 1))) {
            out.len -= !hyphens && only_breaks(arena, text, before, line);
        } else if (out.len) {
            buf_char(&out, ' ');
        }
        buf_add(&out, line);
        apart = tabbed;
    }
    return buf_str(&out);
}

Str text_keep(Arena *arena, const SheetText *text, Str slice) {
    if (slice.len == 0) {
        return (Str){0};
    }
    const Str tidy = text_tidy(arena, text, slice, false);
    return tidy.p == slice.p && !is_slice_of(slice, text->all) ? str_copy(arena, slice) : tidy;
}

Str text_joined(Arena *arena, Str first, const char *between, Str second) {
    return first.len ? str_format(arena, "%.*s%s%.*s", FMT(first), between, FMT(second)) : second;
}

bool text_wraps_at(const SheetText *text, Str slice) {
    const size_t offset = offset_of(text, slice);
    return offset != NOT_FOUND && text->wraps[line_index(text, offset)];
}
