#include "sheet/masthead.h"

#include "core/limits.h"
#include "sheet/date.h"

enum { LONGEST_TITLE = 28, MOST_LOWER_WORDS = 4, LONGEST_PHRASE = 8 };

static int figure_at(const Chart *chart, const Parse *parse, Tag tag) {
    const Fact *fact = parse_fact(parse, tag);
    if (!fact) {
        return 0;
    }
    return fact->mark ? fact->value : date_figure(chart->tokens.at[fact->from].text);
}

// Moves past a date with a month, if one starts there.
static bool take_date(Chart *chart, size_t *at, Date *date) {
    Parse parse;
    if (!chart_fits(chart, GOAL_DATE, *at, &parse)) {
        return false;
    }
    Date found = {date_full_year(figure_at(chart, &parse, TAG_YEAR)), figure_at(chart, &parse, TAG_MONTH),
                  figure_at(chart, &parse, TAG_DAY)};
    if (!parse_fact(&parse, TAG_MONTH)) {
        found = date_of_figures(tokens_text(&chart->tokens, *at, parse.end));
    }
    const bool has_month = found.month >= 1 && found.month <= 12;
    if (!date_is_year(found.year) || !has_month || found.day < 0 || found.day > 31) {
        return false;
    }
    *date = found;
    *at = parse.end;
    return true;
}

static bool is_later(Date a, Date b) {
    if (!a.month != !b.month) {
        // A bare year is as likely the book's as the sheet's.
        return a.month != 0;
    }
    return (a.year * 13 + a.month) * 32 + a.day > (b.year * 13 + b.month) * 32 + b.day;
}

static void add_version(Arena *arena, const Chart *chart, const Parse *parse, Masthead *masthead) {
    const Fact *base = parse_fact(parse, TAG_OLD);
    const Fact *result = parse_fact(parse, TAG_NEW);
    const Fact *version = result ? result : parse_fact(parse, TAG_NUMBER);
    if (base) {
        masthead->base = str_copy(arena, chart->tokens.at[base->from].text);
    } else if (result && masthead->version.len && !masthead->result) {
        masthead->base = masthead->version;
    }
    if (version) {
        masthead->version = str_copy(arena, chart->tokens.at[version->from].text);
        masthead->result = masthead->result || result;
    }
}

Masthead masthead_read(Arena *arena, Arena *scratch, Str text) {
    Masthead masthead = {0};
    Date latest = {0};
    Chart chart = chart_of(scratch, str_slice(text, 0, LIMIT_ENTRY_BYTES), (LexOptions){.no_quotations = true});
    for (size_t at = 0; at + 1 < chart.tokens.len;) {
        Parse version;
        Date date = {0};
        if (chart_fits(&chart, GOAL_VERSION, at, &version)) {
            add_version(arena, &chart, &version, &masthead);
            at = version.end;
        } else if (!take_date(&chart, &at, &date)) {
            date.year = chart.tokens.at[at].traits & TRAIT_YEAR ? date_figure(chart.tokens.at[at].text) : 0;
            at++;
        }
        latest = date.year && (!latest.year || is_later(date, latest)) ? date : latest;
    }
    if (latest.year) {
        masthead.date = date_text(arena, latest);
        masthead.or_date = latest.doubtful ? date_text(arena, (Date){latest.year, latest.day, latest.month}) : (Str){0};
    }
    return masthead;
}

static size_t count_lower_words(Chart *chart) {
    size_t count = 0;
    for (size_t at = 0; at < chart->tokens.len && count <= MOST_LOWER_WORDS; at++) {
        count += chart->tokens.at[at].traits & TRAIT_LOWER && !chart_fits(chart, GOAL_MINOR, at, NULL) &&
                 !chart_fits(chart, GOAL_SHEET_WORD, at, NULL);
    }
    return count;
}

static bool is_sentence(Chart *chart) {
    const size_t end = chart->tokens.len - 1;
    for (size_t at = 0; at < end; at++) {
        if (chart_fits(chart, GOAL_FINITE, at, NULL) && !chart_fits(chart, GOAL_DATE, at, NULL)) {
            return true;
        }
    }
    return end > LONGEST_PHRASE && token_is(&chart->tokens.at[end - 1], ".:");
}

// The token after a date or a version that opens the line, or 0.
static size_t opening_date(Chart *chart) {
    size_t at = 0;
    Date date;
    Parse version;
    return !take_date(chart, &at, &date) && chart_fits(chart, GOAL_VERSION, 0, &version) ? version.end : at;
}

bool is_masthead(Chart *chart, bool placed) {
    const size_t end = chart->tokens.len - 1;
    const size_t lower = end && end <= LONGEST_TITLE ? count_lower_words(chart) : NOT_FOUND;
    if (lower > MOST_LOWER_WORDS || chart_fits(chart, GOAL_NO_TITLE, 0, NULL)) {
        return false;
    }
    const size_t dated = opening_date(chart);
    if (dated && (end - dated < 2 || (lower < 2 && !token_is(&chart->tokens.at[dated], ":")))) {
        return true;
    }
    if (placed || is_sentence(chart)) {
        return false;
    }
    // The second line of a wrapped title may have only its dates.
    const bool has_date = lower == 0 && chart_find(chart, GOAL_MONTH_DATE, 0, NULL);
    return dated || has_date || chart_find(chart, GOAL_SHEET_WORD, 0, NULL);
}

// A bare year is the sheet's only in its title, and gives way to any fuller date.
static bool takes_date(const Sheet *sheet, Str date, bool title) {
    if (date.len == strlen("1991")) {
        return title && !sheet->date.len;
    }
    return sheet->date.len == strlen("1991") || str_compare(date, sheet->date) > 0;
}

void masthead_apply(const Masthead *masthead, bool title, Sheet *sheet) {
    if (masthead->date.len && takes_date(sheet, masthead->date, title)) {
        sheet->date = masthead->date;
        sheet->or_date = masthead->or_date;
    }
    if (masthead->version.len && (masthead->result || (title && !sheet->version.len))) {
        sheet->version = masthead->version;
    }
    sheet->base = masthead->base.len ? masthead->base : sheet->base;
}
