#include "sheet/date.h"

#include "core/pattern.h"

#include <assert.h>

enum { FIRST_YEAR = 1850, LAST_YEAR = 2150, CENTURY_TURN = 60 };

PATTERN(ISO_FORM, "\\d{4}(-\\d\\d){0,2}");
PATTERN(ISO, "\\d{4}(-(0[1-9]|1[0-2])(-\\d\\d)?)?");
PATTERN(TYPED, "\\+?0*([1-9]\\d{3})(?:-\\+?0*([1-9]|1[0-2])(?:-\\+?0*([1-9]|[12]\\d|3[01]))?)?-?");
PATTERN(FIGURE, "(?i)(\\d{1,4})(?:st|nd|rd|th)?");
PATTERN(FIGURES, "(\\d*+)[[:ascii:]](\\d*+)(?:[[:ascii:]]?$|[[:ascii:]](\\d*+))");

bool date_has_iso_form(Str text) { return pattern_is(&ISO_FORM, text, NULL); }
bool date_is_iso(Str text) { return pattern_is(&ISO, text, NULL); }
bool date_is_year(int64_t year) { return year >= FIRST_YEAR && year <= LAST_YEAR; }

int date_compare(Str a, Str b) { return str_compare(str_slice(a, 0, b.len), str_slice(b, 0, a.len)); }

int date_figure(Str text) {
    Groups figure;
    int64_t value = 0;
    return pattern_is(&FIGURE, text, &figure) && str_to_int(figure.at[1], &value) ? (int)value : -1;
}

Str date_in_words(Arena *arena, Str date) {
    static const char *const MONTHS[] = {"",         "January ",  "February ", "March ",  "April ",
                                         "May ",     "June ",     "July ",     "August ", "September ",
                                         "October ", "November ", "December "};
    Groups parts;
    if (!pattern_is(&TYPED, date, &parts)) {
        return (Str){0};
    }
    const int month = parts.at[2].len ? date_figure(parts.at[2]) : 0;
    assert(month >= 0 && month <= 12);
    return str_trim(str_format(arena, "%.*s %s%.*s", FMT(parts.at[3]), MONTHS[month], FMT(parts.at[1])));
}

int date_full_year(int year) {
    if (year < 0 || year >= 100) {
        return year;
    }
    return year + (year < CENTURY_TURN ? 2000 : 1900);
}

Date date_of_figures(Str text) {
    Groups figures = {0};
    pattern_at(&FIGURES, text, 0, &figures);
    const Str third = figures.at[3];
    const int a = date_figure(figures.at[1]);
    const int b = date_figure(figures.at[2]);
    const bool dotted = str_find_char(text, '.') != NOT_FOUND;
    if (date_is_year(a)) {
        return (Date){a, b, third.p ? date_figure(third) : 0};
    }
    if (third.len == 4 || (third.len == 2 && !dotted)) {
        const int year = date_full_year(date_figure(third));
        if (a > 12 || (dotted && b <= 12)) {
            return (Date){year, b, a};
        }
        return (Date){year, a, b, .doubtful = !dotted && b <= 12 && a != b};
    }
    return !third.p && figures.at[2].len == 4 && !dotted ? (Date){b, a} : (Date){0};
}

Str date_text(Arena *arena, Date date) {
    Str text = str_format(arena, "%04d-%02d-%02d", date.year, date.month, date.day);
    while (str_ends(text, S("-00"))) {
        text.len -= strlen("-00");
    }
    return str_copy(arena, text);
}
