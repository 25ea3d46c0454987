#include "doc/print.h"

Where line_where(const Print *print, const Line *line) {
    return (Where){line->file < print->files.len ? print->files.at[line->file].path : S(""), line->source_line};
}

uint16_t style_at(const Line *line, size_t at) {
    for (size_t i = 0; i < line->run_count && line->runs[i].from <= at; i++) {
        if (at < line->runs[i].to) {
            return line->runs[i].style;
        }
    }
    return 0;
}

bool print_has_pages(const Print *print) {
    for (size_t i = 0; i < print->pages.len; i++) {
        if (print->pages.at[i].label.len) {
            return true;
        }
    }
    return false;
}

Str page_label(Arena *arena, Str written) {
    Str label = str_trim(written);
    while (str_at(label, 0) == '0' && is_digit(str_at(label, 1))) {
        label = str_from(label, 1);
    }
    return str_lower(arena, label);
}

int32_t roman_value(Str numeral) {
    static const struct {
        const char *letters;
        int32_t value, most;
    } parts[] = {{"m", 1000, 3}, {"cm", 900, 1}, {"d", 500, 1}, {"cd", 400, 1}, {"c", 100, 3},
                 {"xc", 90, 1},  {"l", 50, 1},   {"xl", 40, 1}, {"x", 10, 3},   {"ix", 9, 1},
                 {"v", 5, 1},    {"iv", 4, 1},   {"i", 1, 3}};
    int32_t value = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const Str letters = str_of(parts[i].letters);
        for (int32_t n = 0; n < parts[i].most && str_istarts(numeral, letters); n++) {
            value += parts[i].value;
            numeral = str_from(numeral, letters.len);
        }
    }
    return numeral.len ? 0 : value;
}

void print_append(Arena *arena, Print *print, const Print *more) {
    const uint16_t files = (uint16_t)print->files.len;
    const uint32_t pages = (uint32_t)print->pages.len;
    for (size_t i = 0; i < more->files.len; i++) {
        PUSH(arena, &print->files, more->files.at[i]);
    }
    for (size_t i = 0; i < more->pages.len; i++) {
        PUSH(arena, &print->pages, more->pages.at[i]);
        LAST(&print->pages).file += files;
    }
    for (size_t i = 0; i < more->lines.len; i++) {
        PUSH(arena, &print->lines, more->lines.at[i]);
        Line *line = &LAST(&print->lines);
        line->file += files;
        line->page += pages;
        if (i == 0 && files) {
            line->gap = GAP_WIDE;
        }
    }
    if (print->title.len == 0) {
        print->title = more->title;
    }
}

// Narrows [*start, *end) to its part in [from, to), counted from `from`. False if it has none.
static bool clip(uint32_t *start, uint32_t *end, size_t from, size_t to) {
    if (*end <= from || *start >= to || from == to) {
        return false;
    }
    *start = (uint32_t)(MAX(*start, from) - from);
    *end = (uint32_t)(MIN(*end, to) - from);
    return true;
}

Line line_slice(Arena *arena, const Line *line, size_t from, size_t to) {
    to = MIN(to, line->text.len);
    from = MIN(from, to);
    VEC(Run) runs = {0};
    for (size_t i = 0; i < line->run_count; i++) {
        Run run = line->runs[i];
        if (clip(&run.from, &run.to, from, to)) {
            PUSH(arena, &runs, run);
        }
    }
    VEC(WordBox) words = {0};
    for (size_t i = 0; i < line->word_count; i++) {
        WordBox word = line->words[i];
        if (clip(&word.from, &word.to, from, to)) {
            PUSH(arena, &words, word);
        }
    }
    Line slice = *line;
    slice.text = str_slice(line->text, from, to);
    slice.runs = runs.at;
    slice.run_count = (uint32_t)runs.len;
    slice.words = words.at;
    slice.word_count = (uint32_t)words.len;
    return slice;
}
