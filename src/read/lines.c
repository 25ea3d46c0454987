#include "read/lines.h"

#include "core/limits.h"
#include "core/unicode.h"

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
        while (at < text.len && (!is_blank(text.p[at]) || (text.p[at] == ' ' && !is_blank(str_at(text, at + 1))))) {
            at++;
        }
        add_words(lines, str_slice(text, from, at));
    }
}

size_t lines_bullet_length(Str text) {
    static const Rune signs[] = {0x2022, 0x2023, 0x2043, 0x2219, 0x25A0, 0x25A1, 0x25AA, 0x25AB, 0x25B6, 0x25BA,
                                 0x25C6, 0x25CB, 0x25CF, 0x25E6, 0x2666, 0x27A2, 0x27A4, 0xF0A7, 0xF0B7, 0xB7};
    if (is_alnum(str_at(text, 0))) {
        return 0;
    }
    size_t end = 0;
    const Rune rune = rune_next(text, &end);
    bool is_bullet = (rune == '-' || rune == '*' || rune == '+' || rune == 0x2013) && is_space(str_at(text, end));
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        is_bullet |= rune == signs[i];
    }
    while (is_space(str_at(text, end))) {
        end++;
    }
    return is_bullet && !(rune == '+' && is_digit(str_at(text, end))) ? end : 0;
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

void lines_add_verbatim(Lines *lines, Str text) {
    enum { TAB_STOP = 8 };
    for (size_t i = 0; i < text.len; i++) {
        if (is_blank(text.p[i])) {
            buf_repeat(&lines->text, ' ', text.p[i] == '\t' ? TAB_STOP - lines->text.len % TAB_STOP : 1);
        } else {
            buf_char(&lines->text, text.p[i]);
        }
    }
}

void lines_next_cell(Lines *lines) {
    buf_char(&lines->text, '\t');
    lines->space = false;
}

uint64_t lines_cells(size_t from, size_t to) {
    uint64_t cells = 0;
    for (size_t i = from; i < MIN(to, (size_t)MERGED_COLUMNS); i++) {
        cells |= (uint64_t)1 << i;
    }
    return cells;
}

static void push(Lines *lines, Line line) {
    if (line.kind != LINE_TEXT || (line.gap >= GAP_BLOCK && !lines->parted)) {
        lines->aside = LINE_TEXT;
    }
    line.kind = line.kind == LINE_TEXT ? lines->aside : line.kind;
    line.gap = lines->parted ? GAP_BLOCK : lines->turned ? GAP_UNSURE : line.gap;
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
    if (lines->next.kind == LINE_VERBATIM) {
        buf_trim(&lines->text);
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
    lines->space = false;
    push_pictures(lines);
    return has_text;
}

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
    for (; at + 1 < text.len; at++) {
        if (text.p[at] == ' ' && text.p[at + 1] == ' ') {
            return true;
        }
    }
    return false;
}

void lines_put(Lines *lines, Str text) {
    text = str_trim(text);
    if (!text.len || lines_has_text(lines) || has_double_space(text) || memchr(text.p, '\t', text.len)) {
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
    Buf words = {.arena = lines->ctx->arena};
    for (Str word; (word = str_next_word(&description)).len;) {
        buf_repeat(&words, ' ', words.len > 0);
        buf_add(&words, word);
    }
    PUSH(lines->ctx->arena, &lines->pictures,
         (Line){.kind = LINE_PICTURE,
                .gap = GAP_BLOCK,
                .text = buf_str(&words),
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

// Takes "page 13", "Page: 13" or "page=13" apart.
static Str marker_word(Str comment, Str *value) {
    comment = str_trim(comment);
    size_t end = 0;
    while (is_alpha(str_at(comment, end))) {
        end++;
    }
    *value = str_trim_set(str_from(comment, end), " :=.");
    return str_slice(comment, 0, end);
}

bool lines_is_marker(Str comment) {
    enum { LONGEST_LABEL = 12 };
    Str value;
    const Str word = marker_word(comment, &value);
    int64_t number = 0;
    if (str_ieq(word, S("page"))) {
        const bool is_label = is_digit(str_last(value)) || is_digit(str_at(value, 0)) || roman_value(value) > 0;
        return !value.len || str_ieq(value, S("break")) ||
               (is_label && value.len <= LONGEST_LABEL && str_find_char(value, ' ') == NOT_FOUND);
    }
    if (str_ieq(word, S("column"))) {
        return str_to_int(value, &number) && number >= 0 && number <= UINT8_MAX;
    }
    return !value.len && str_in(word, "continued paragraph caption footnote");
}

void lines_marker(Lines *lines, Str comment) {
    Str value;
    const Str word = marker_word(comment, &value);
    int64_t number = 0;
    if (str_ieq(value, S("break"))) {
        lines_next_page(lines);
    } else if (str_ieq(word, S("page"))) {
        lines_page(lines, value.len ? str_copy(lines->ctx->arena, page_label(lines->ctx->arena, value)) : value);
    } else if (str_ieq(word, S("column")) && str_to_int(value, &number)) {
        start_column(lines, (uint8_t)number);
    } else if (str_ieq(word, S("continued"))) {
        lines->next.flags |= LINE_JOINS;
    } else {
        lines->parted = true;
        lines->aside = str_ieq(word, S("caption")) ? LINE_CAPTION : str_ieq(word, S("footnote")) ? LINE_FOOTNOTE : 0;
    }
}
