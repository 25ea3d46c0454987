#include "read/lines.h"

#include "core/limits.h"
#include "core/pattern.h"
#include "core/unicode.h"
#include "core/words.h"
#include "read/figures.h"

#include <assert.h>

Lines lines_start(Ctx *ctx, Print *print, const ReadOptions *options) {
    PUSH(ctx->arena, &print->pages, (Page){0});
    return (Lines){.ctx = ctx, .print = print, .options = options, .text.arena = ctx->arena, .next.gap = GAP_BLOCK};
}

void lines_limit(Lines *lines, const char *what, size_t limit) {
    if (!lines->failed) {
        ctx_limit(lines->ctx, lines_where(lines), what, limit);
    }
    lines->failed = true;
}

const Link *lines_url(Lines *lines, Str url) {
    Link *link = NEW(lines->ctx->arena, Link);
    *link = (Link){.kind = LINK_URL, .url = str_copy(lines->ctx->arena, url)};
    return link;
}

Str lines_squeeze(Lines *lines, Str text) {
    const Strs words = split_words(lines->ctx->arena, text);
    return str_join(lines->ctx->arena, &words, S(" "));
}

// A space between two words of one style is part of their run.
static void add_words(Lines *lines, Str words) {
    const size_t end = lines->text.len;
    if (lines->space && end && lines->text.p[end - 1] != '\t') {
        buf_char(&lines->text, ' ');
    }
    lines->space = false;
    const uint32_t from = (uint32_t)lines->text.len;
    buf_add(&lines->text, words);
    if (!lines->style && !lines->link) {
        return;
    }
    lines->off_the_line |= (lines->style & (STYLE_SUPER | STYLE_SUB)) != 0;
    const Run last = lines->runs.len ? LAST(&lines->runs) : (Run){0};
    if (last.to == end && last.style == lines->style && last.link == lines->link) {
        LAST(&lines->runs).to = (uint32_t)lines->text.len;
    } else {
        PUSH(lines->ctx->arena, &lines->runs, (Run){from, (uint32_t)lines->text.len, lines->style, lines->link});
    }
}

static bool is_blank(char c) { return (unsigned char)c <= ' '; }

void lines_add(Lines *lines, Str text) {
    for (size_t at = 0; at < text.len;) {
        if (is_blank(text.p[at])) {
            lines->space = true;
            at++;
            continue;
        }
        const size_t from = at;
        while (!is_blank(str_at(text, at)) || (str_at(text, at) == ' ' && !is_blank(str_at(text, at + 1)))) {
            at++;
        }
        add_words(lines, str_slice(text, from, at));
    }
}

void lines_start_mark(Lines *lines) {
    const Run last = lines->runs.len ? LAST(&lines->runs) : (Run){0};
    lines->style |= STYLE_MARK;
    if (last.style & STYLE_MARK && last.to == lines->text.len && is_alnum(lines->text.p[last.to - 1])) {
        lines->space = false;
        buf_char(&lines->text, ',');
        LAST(&lines->runs).to++;
    }
}

size_t lines_bullet_length(Str text) {
    PATTERN(BULLET, "[-*–]\\s++|\\+\\s++(?!\\d)|[•‣⁃∙■□▪▫▶►◆○●◦♦➢➤·\\x{F0A7}\\x{F0B7}]\\s*+");
    return is_alnum(str_at(text, 0)) ? 0 : pattern_length(&BULLET, text);
}

void lines_add_typed(Lines *lines, Str text) {
    if (!lines_has_text(lines) && lines->next.kind == LINE_TEXT && !(lines->next.flags & LINE_JOINS)) {
        while (text.len && is_blank(text.p[0])) {
            text = str_from(text, 1);
        }
        const size_t bullet = lines_bullet_length(text);
        if (bullet && !(text.p[0] == '-' && is_digit(str_at(text, bullet)))) {
            lines->next.kind = LINE_BULLET;
            lines->next.level = MAX(lines->next.level, 1);
            text = str_from(text, bullet);
        }
    }
    lines_add(lines, text);
}

Str lines_counter(Arena *arena, int64_t value, char style) {
    static const struct {
        int64_t value;
        const char *letters;
    } numerals[] = {{1000, "m"}, {900, "cm"}, {500, "d"}, {400, "cd"}, {100, "c"}, {90, "xc"}, {50, "l"},
                    {40, "xl"},  {10, "x"},   {9, "ix"},  {5, "v"},    {4, "iv"},  {1, "i"}};
    enum { LETTERS = 26, LARGEST = 3999 };
    if (!is_one_of(style, "aAiI") || value < 1 || value > LARGEST) {
        return str_format(arena, style == '0' ? "%02lld" : "%lld", (long long)value);
    }
    Buf out = {.arena = arena};
    if (to_lower(style) == 'a') {
        buf_repeat(&out, (char)('a' + (value - 1) % LETTERS), (size_t)(value - 1) / LETTERS + 1);
    }
    for (size_t i = 0; to_lower(style) == 'i' && i < COUNT_OF(numerals); i++) {
        for (; value >= numerals[i].value; value -= numerals[i].value) {
            buf_add(&out, str_of(numerals[i].letters));
        }
    }
    for (size_t i = 0; is_upper(style) && i < out.len; i++) {
        out.p[i] = to_upper(out.p[i]);
    }
    return buf_str(&out);
}

void lines_put_verbatim(Lines *lines, Str text, uint32_t source_line) {
    enum { TAB_STOP = 8 };
    for (size_t i = 0; i < text.len; i++) {
        const size_t width = text.p[i] == '\t' ? TAB_STOP - lines->text.len % TAB_STOP : 1;
        buf_repeat(&lines->text, (char)(is_blank(text.p[i]) ? ' ' : text.p[i]), width);
    }
    buf_trim(&lines->text);
    lines->next.kind = LINE_VERBATIM;
    lines->next.source_line = source_line;
    lines_gap(lines, lines_end(lines) ? GAP_NONE : GAP_BLOCK);
    lines->next.kind = LINE_TEXT;
}

void lines_next_cell(Lines *lines) {
    buf_char(&lines->text, '\t');
    lines->space = false;
}

uint64_t lines_cells(size_t from, size_t to) {
    uint64_t cells = 0;
    for (size_t i = from; i < MIN(to, (size_t)JOINED_COLUMNS); i++) {
        cells |= join_bit(i);
    }
    return cells;
}

static void push(Lines *lines, Line line) {
    if (line.kind != LINE_TEXT || (line.gap >= GAP_BLOCK && !lines->parted)) {
        lines->aside = LINE_TEXT;
    }
    line.kind = line.kind == LINE_TEXT ? lines->aside : line.kind;
    if (lines->parted || lines->turned) {
        line.gap = lines->parted ? GAP_BLOCK : GAP_UNSURE;
    }
    line.flags |= lines->quoted ? LINE_QUOTED : 0;
    line.page = (uint32_t)lines->print->pages.len - 1;
    line.column = lines->column;
    PUSH(lines->ctx->arena, &lines->print->lines, line);
    lines->turned = lines->parted = false;
    lines->next = (Line){.source_line = lines->next.source_line};
}

static void push_pictures(Lines *lines) {
    for (size_t i = 0; i < lines->pictures.len; i++) {
        const Line next = lines->next;
        const bool turned = lines->turned;
        push(lines, lines->pictures.at[i]);
        lines->next = next;
        lines->turned = turned;
    }
    lines->pictures.len = 0;
}

bool lines_end(Lines *lines) {
    Arena *arena = lines->ctx->arena;
    if (lines->off_the_line && lines->runs.len) {
        figures_settle(&lines->text, &lines->runs);
    }
    const Str text = {lines->text.p, lines->text.len};
    const bool has_text = str_trim(text).len > 0;
    if (has_text) {
        Line line = lines->next;
        line.text = str_copy(arena, text);
        if (lines->runs.len) {
            const size_t size = lines->runs.len * sizeof(Run);
            line.runs = memcpy(arena_alloc(arena, size), lines->runs.at, size);
            line.run_count = (uint32_t)lines->runs.len;
        }
        push(lines, line);
    }
    lines->text.len = lines->runs.len = 0;
    lines->space = lines->off_the_line = false;
    push_pictures(lines);
    return has_text;
}

// Eight bytes at a time, since nearly every byte of a plain text passes here.
static bool has_double_space(Str text) {
    const uint64_t ones = 0x0101010101010101U;
    size_t at = 0;
    for (uint64_t a, b; at + sizeof a < text.len; at += sizeof a) {
        memcpy(&a, text.p + at, sizeof a);
        memcpy(&b, text.p + at + 1, sizeof b);
        const uint64_t differences = (a ^ (ones * ' ')) | (b ^ (ones * ' '));
        if ((differences - ones) & ~differences & (ones * 0x80)) {
            return true;
        }
    }
    return str_find(str_from(text, at), S("  ")) != NOT_FOUND;
}

void lines_put(Lines *lines, Str text) {
    text = str_trim(text);
    if (!text.len || lines_has_text(lines) || has_double_space(text) || str_find_char(text, '\t') != NOT_FOUND) {
        lines_add(lines, text);
        lines_end(lines);
    } else {
        lines->next.text = text;
        push(lines, lines->next);
    }
}

void lines_divider(Lines *lines) {
    push(lines, (Line){.kind = LINE_DIVIDER, .gap = GAP_BLOCK, .source_line = lines->next.source_line});
    lines_gap(lines, GAP_BLOCK);
}

void lines_picture(Lines *lines, const Picture *picture, Str description) {
    PUSH(lines->ctx->arena, &lines->pictures,
         (Line){.kind = LINE_PICTURE,
                .gap = GAP_BLOCK,
                .text = lines_squeeze(lines, description),
                .picture = picture,
                .source_line = lines->next.source_line});
}

void lines_break(Lines *lines) {
    if (lines->print->lines.len) {
        LAST(&lines->print->lines).flags |= LINE_BREAKS;
    }
}

void lines_page(Lines *lines, Str label) {
    Print *print = lines->print;
    Page *first = &print->pages.at[0];
    const bool unpaged = print->pages.len == 1 && !first->label.len;
    if (unpaged && !print->lines.len && label.len) {
        first->label = label;
    } else if (print->pages.len >= LIMIT_PAGES) {
        lines_limit(lines, "pages", LIMIT_PAGES);
    } else {
        if (unpaged && str_eq(label, S("2"))) {
            first->label = S("1");
        }
        PUSH(lines->ctx->arena, &print->pages, (Page){.label = label});
    }
    lines->turned = print->lines.len > 0;
    lines->column = 0;
    lines->has_columns = false;
}

void lines_next_page(Lines *lines) {
    int64_t number = 0;
    if (lines->print->pages.len == 1 && !LAST(&lines->print->pages).label.len) {
        LAST(&lines->print->pages).label = S("1");
    }
    const bool numbered = str_to_int(LAST(&lines->print->pages).label, &number);
    if (!lines->failed) {
        lines_page(lines, numbered ? str_format(lines->ctx->arena, "%lld", (long long)number + 1) : (Str){0});
    }
}

// Text above a page's first column marker is in the column before.
static void start_column(Lines *lines, uint8_t column) {
    Print *print = lines->print;
    if (!lines->has_columns && column > 1) {
        for (size_t i = print->lines.len; i-- > 0 && print->lines.at[i].page == print->pages.len - 1;) {
            print->lines.at[i].column = (uint8_t)(column - 1);
        }
    }
    lines->has_columns = true;
    lines->column = column;
    lines->turned = print->lines.len > 0;
}

// The group 1 is a marker's word, and 2 its value: "page 13", "Page: 13" or "page=13".
PATTERN(MARKER, "(?i)\\s*([a-z]++)[ :=.]*+([^\\s]*?)[ :=.]*\\s*");

bool lines_is_marker(Str comment) {
    enum { LONGEST_LABEL = 12 };
    Groups marker = {0};
    pattern_is(&MARKER, comment, &marker);
    const Str value = marker.at[2];
    int64_t number = 0;
    if (str_in(marker.at[1], "page")) {
        const bool is_label = is_digit(str_last(value)) || is_digit(str_at(value, 0)) || roman_value(value) > 0;
        return !value.len || str_in(value, "break") || (is_label && value.len <= LONGEST_LABEL);
    }
    if (str_in(marker.at[1], "column")) {
        return str_to_int(value, &number) && number >= 0 && number <= UINT8_MAX;
    }
    return !value.len && str_in(marker.at[1], "continued paragraph caption footnote");
}

void lines_marker(Lines *lines, Str comment) {
    assert(lines_is_marker(comment));
    Groups marker = {0};
    pattern_is(&MARKER, comment, &marker);
    const Str word = marker.at[1];
    const Str value = marker.at[2];
    int64_t number = 0;
    if (str_in(value, "break")) {
        lines_next_page(lines);
    } else if (str_in(word, "page")) {
        lines_page(lines, value.len ? str_copy(lines->ctx->arena, page_label(lines->ctx->arena, value)) : S(""));
    } else if (str_to_int(value, &number)) {
        start_column(lines, (uint8_t)number);
    } else if (str_in(word, "continued")) {
        lines->next.flags |= LINE_JOINS;
    } else {
        const LineKind aside = str_in(word, "caption") ? LINE_CAPTION : LINE_FOOTNOTE;
        lines->parted = true;
        lines->aside = (uint8_t)(str_in(word, "paragraph") ? LINE_TEXT : aside);
    }
}
