// Tables as people type them: with bars, with tabs, or in columns of spaces.
#include "core/pattern.h"
#include "core/unicode.h"
#include "core/words.h"
#include "doc/number.h"
#include "doc/sentence.h"
#include "read/text/typed.h"

enum { WIDEST = 200 };

static bool has(Str text, char c) { return text.len && memchr(text.p, c, text.len); }

static bool goes_on(const TypedLines *typed, size_t start, size_t at) {
    return at < typed->len && !typed_is_blank(&typed->at[at]) && (at == start || !typed->at[at].turns);
}

// "|---|:--|", "+===+" or "----  ----".
static bool is_ruling(Str text) {
    PATTERN(RULING, "[|+: \\t]*+[-=][-=|+: \\t]*+");
    return pattern_is(&RULING, text, NULL);
}

static bool is_long_ruling(Str text) {
    return is_ruling(text) && (str_find(text, S("--")) != NOT_FOUND || str_find(text, S("==")) != NOT_FOUND);
}

// A ruling under the first row or two makes them the header.
static void rule_off(TypedTable *table) {
    for (size_t i = 0; table->rows.len <= 3 && i < table->rows.len && (i > 0 || !table->rows.at[0].header); i++) {
        table->rows.at[i].header = true;
    }
}

static Strs split_at_bars(Arena *arena, Str text) {
    Strs cells = {0};
    text = str_trim(text);
    size_t from = str_at(text, 0) == '|';
    for (size_t i = from; i < text.len; i++) {
        if (text.p[i] == '\\') {
            i++;
        } else if (text.p[i] == '|') {
            PUSH(arena, &cells, str_slice(text, from, i));
            from = i + 1;
        }
    }
    if (from < text.len) {
        PUSH(arena, &cells, str_from(text, from));
    }
    return cells;
}

static bool is_barred(Str text) {
    text = str_trim(text);
    return text.len > 2 && text.p[0] == '|' && str_last(text) == '|';
}

static size_t count_bars(Str text) {
    size_t bars = 0;
    for (size_t i = 1; text.len <= WIDEST && i + 1 < text.len; i++) {
        bars += text.p[i] == '|' && text.p[i - 1] == ' ' && text.p[i + 1] == ' ';
    }
    return bars;
}

// With neither frame nor ruling, it takes three rows of as many cells.
static bool has_even_bars(const TypedLines *typed, size_t at) {
    const size_t bars = count_bars(typed->at[at].text);
    const bool has_three = goes_on(typed, at, at + 1) && goes_on(typed, at, at + 2);
    return bars && has_three && count_bars(typed->at[at + 1].text) == bars &&
           count_bars(typed->at[at + 2].text) == bars;
}

static bool table_of_bars(Arena *arena, const TypedLines *typed, size_t at, TypedTable *table) {
    const Str first = typed->at[at].text;
    const Str second = goes_on(typed, at, at + 1) ? typed->at[at + 1].text : (Str){0};
    const bool boxed = is_barred(second) && has(first, '+') && is_long_ruling(first);
    if (!boxed && !has(first, '|')) {
        return false;
    }
    const bool ruled = (has(second, '|') || has(second, '+')) && is_ruling(second);
    if (!boxed && !ruled && !is_barred(first) && !has_even_bars(typed, at)) {
        return false;
    }
    size_t i = at;
    for (; goes_on(typed, at, i); i++) {
        const Str text = typed->at[i].text;
        if (is_ruling(text) && (i == at + 1 || str_find(text, S("---")) != NOT_FOUND || has(text, '='))) {
            if (goes_on(typed, at, i + 1) || i == at + 1) {
                rule_off(table);
            }
        } else if (has(text, '|')) {
            PUSH(arena, &table->rows, (TypedRow){split_at_bars(arena, text), typed->at[i].number});
        } else {
            break;
        }
    }
    table->end = i;
    table->ruled = i;
    return table->rows.len > 0;
}

bool typed_is_label(Str cell) {
    Number number;
    cell = str_trim(cell);
    if (number_scan(cell, &number) && number.length == cell.len) {
        return number.enclosed || number.stopped || has(number.bare, '.');
    }
    return (utf8_width(cell) == 1 && !rune_is_word(rune_at(cell, 0))) ||
           (cell.len <= 5 && is_one_of(str_last(cell), ".)"));
}

static bool is_tabbed(Str text) {
    Str rest = str_trim(text);
    if (!has(rest, '\t')) {
        return false;
    }
    const Str first = str_cut(&rest, '\t');
    return has(str_trim(rest), '\t') || !typed_is_label(first);
}

// The tab stop at which each cell of the row starts, as a set of bits. 0 if the row is too wide for that.
static uint64_t stops_of(const Strs *cells, size_t tab_width) {
    uint64_t stops = 0;
    for (size_t i = 0, stop = 0; i < cells->len; stop += utf8_width(cells->at[i++]) / tab_width + 1) {
        if (stop >= 64) {
            return 0;
        }
        stops |= (uint64_t)(cells->at[i].len > 0) << stop;
    }
    return stops;
}

// A typist presses Tab until the column is reached, where a spreadsheet writes one for each cell. If the cells
// stand in fewer columns on a screen than the tabs would make, those are the columns.
static bool align_at_stops(Arena *arena, TypedTable *table, size_t tab_width) {
    uint64_t columns = 0;
    size_t widest = 0;
    for (size_t i = 0; i < table->rows.len; i++) {
        const uint64_t stops = stops_of(&table->rows.at[i].cells, tab_width);
        columns |= stops ? stops : UINT64_MAX;
        widest = MAX(widest, table->rows.at[i].cells.len);
    }
    if (columns == UINT64_MAX || (size_t)__builtin_popcountll(columns) >= widest) {
        return false;
    }
    for (size_t i = 0; i < table->rows.len; i++) {
        const Strs typed = table->rows.at[i].cells;
        const uint64_t stops = stops_of(&typed, tab_width);
        Strs cells = {0};
        size_t next = 0;
        for (uint64_t bit = 1; bit; bit <<= 1) {
            while (next < typed.len && !typed.at[next].len) {
                next++;
            }
            if (columns & bit) {
                PUSH(arena, &cells, stops & bit ? typed.at[next++] : S(""));
            }
        }
        table->rows.at[i].cells = cells;
    }
    return true;
}

static bool table_of_tabs(Arena *arena, const TypedLines *typed, size_t at, TypedTable *table) {
    enum { LONGEST_LONE_ROW = 60 };
    PATTERN(TABS, "\\t*");
    const bool ends_empty = goes_on(typed, at, at + 1) && str_ends(typed->at[at].text, S("\t\t"));
    if (!is_tabbed(typed->at[at].text) && !ends_empty) {
        return false;
    }
    size_t end = at;
    size_t full = 0;
    size_t sentences = 0;
    size_t margin = SIZE_MAX;
    for (; goes_on(typed, at, end) && has(typed->at[end].text, '\t'); end++) {
        const Str text = typed->at[end].text;
        margin = MIN(margin, pattern_length(&TABS, text));
        full += is_tabbed(text);
        sentences += ends_sentence(str_trim(text));
    }
    table->checked = end;
    if (full == 0 || (full == 1 && (sentences || typed->at[at].text.len > LONGEST_LONE_ROW))) {
        return false;
    }
    for (size_t i = at; i < end; i++) {
        TypedRow row = {.number = typed->at[i].number};
        for (Str rest = str_from(typed->at[i].text, margin); rest.len;) {
            PUSH(arena, &row.cells, str_cut(&rest, '\t'));
        }
        PUSH(arena, &table->rows, row);
    }
    table->end = end;
    if (end - at > 1 && !align_at_stops(arena, table, 8)) {
        align_at_stops(arena, table, 4);
    }
    return end - at > 1 || table->rows.at[0].cells.len > 2;
}

// Whether two spaces part words, other than after a sentence, or a bullet or number that hangs.
static bool has_gutter(Str text) {
    PATTERN(GUTTER, "   |(?<![.?!:])  ");
    Str rest = text;
    text = str_trim(typed_is_label(str_next_word(&rest)) && word_count(rest, 2) > 2 ? rest : text);
    return text.len <= WIDEST && pattern_find(&GUTTER, text, 0, NULL);
}

static Strs split_at_gutters(Arena *arena, Str text, const bool *starts) {
    Strs cells = {0};
    size_t from = 0;
    size_t at = 0;
    for (size_t column = 0; at < text.len && column < WIDEST; column++) {
        if (starts[column]) {
            PUSH(arena, &cells, str_trim(str_slice(text, from, at)));
            from = at;
        }
        rune_next(text, &at);
    }
    PUSH(arena, &cells, str_trim(str_from(text, from)));
    return cells;
}

// Marks where columns start, after two or more places that every row leaves empty, and counts them.
static size_t find_columns(const TypedLines *typed, size_t from, size_t to, bool *starts) {
    bool inked[WIDEST] = {0};
    for (size_t i = from; i < to; i++) {
        const Str text = is_long_ruling(typed->at[i].text) ? S("") : typed->at[i].text;
        for (size_t at = 0, column = 0; at < text.len && column < WIDEST; column++) {
            inked[column] |= rune_next(text, &at) != ' ';
        }
    }
    size_t count = 0;
    for (size_t column = 0; column < WIDEST; column++) {
        const bool after_gutter = column >= 2 && !inked[column - 1] && !inked[column - 2];
        const bool opens = inked[column] && (!count || after_gutter);
        starts[column] = opens && count > 0;
        count += opens;
    }
    return count;
}

static bool table_of_spaces(Arena *arena, const TypedLines *typed, size_t at, TypedTable *table) {
    size_t end = at;
    while (goes_on(typed, at, end) &&
           (has_gutter(typed->at[end].text) || (end > at && is_long_ruling(typed->at[end].text)))) {
        end++;
    }
    bool starts[WIDEST];
    if (end - at < 2) {
        return false;
    }
    const size_t columns = find_columns(typed, at, end, starts);
    table->checked = end;
    size_t labels = 0;
    for (size_t i = at; i < end && columns > 1; i++) {
        if (!is_long_ruling(typed->at[i].text)) {
            PUSH(arena, &table->rows,
                 (TypedRow){split_at_gutters(arena, typed->at[i].text, starts), typed->at[i].number});
            labels += typed_is_label(LAST(&table->rows).cells.at[0]);
        } else if (i + 1 < end) {
            rule_off(table);
        }
    }
    table->end = end;
    const size_t rows = table->rows.len;
    if (rows < 2 || table->rows.at[0].header) {
        return rows >= 2;
    }
    return labels < rows && !ends_sentence(str_trim(typed->at[at].text)) && (rows > 2 || columns > 2);
}

bool typed_table(Arena *arena, const TypedLines *typed, size_t at, TypedTable *table) {
    table->rows.len = 0;
    if (at >= table->ruled && table_of_bars(arena, typed, at, table)) {
        return true;
    }
    if (at < table->checked) {
        return false;
    }
    if (has(typed->at[at].text, '\t')) {
        return table_of_tabs(arena, typed, at, table);
    }
    return goes_on(typed, at, at + 1) && table_of_spaces(arena, typed, at, table);
}
