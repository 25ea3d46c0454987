#include "sheet/restore.h"

#include "core/pattern.h"
#include "core/unicode.h"
#include "core/words.h"
#include "doc/sentence.h"
#include "sheet/chart.h"

enum {
    SHORT_LINE = 35, // shorter than any that is full
    MOST_UNNUMBERED = 8,
    LEAST_PAGED_BYTES = 40, // of a line that may hold two entries with pages
    LEAST_FLAT_BYTES = 240, // or two of any kind
    MOST_TITLE_TOKENS = 8,
    LEAST_FELLOWS = 2,
    LEAST_LISTED = 3,
};

// The "12" or "1.12" that starts a line, as page and line. Returns its length, or 0.
static size_t margin_number(Str text, int64_t *page, int64_t *line) {
    PATTERN(MARGIN, "\\s*((?:(\\d+)\\.)?(\\d+))(?![^\\s])");
    Groups number;
    if (!pattern_at(&MARGIN, text, 0, &number) || !str_to_int(number.at[3], line)) {
        return 0;
    }
    return !number.at[2].len || str_to_int(number.at[2], page) ? number.at[1].len : 0;
}

// Legislatures number every line. Rule numbers may run 1.1, 1.2, 1.3 too, but are not followed by a page and a line.
static bool has_margin_numbers(const Print *print) {
    int64_t last_page = 0;
    int64_t last_line = 0;
    size_t numbered = 0;
    bool paged = false;
    for (size_t i = 0; i < print->lines.len; i++) {
        int64_t page = 0;
        int64_t line = 0;
        const size_t length = margin_number(print->lines.at[i].text, &page, &line);
        const bool is_next = (page == last_page && line == last_line + 1) || (line == 1 && page >= last_page);
        if (length && is_next) {
            numbered++;
            last_page = page;
            last_line = line;
            const Str rest = str_trim(str_from(print->lines.at[i].text, length));
            paged |= str_istarts(rest, S("page ")) || str_istarts(rest, S("on page "));
        } else if (i - numbered > MOST_UNNUMBERED) {
            return false;
        }
    }
    return paged && numbered * 3 >= print->lines.len * 2;
}

static Line without_margin(Arena *arena, Line line) {
    const size_t length = margin_number(line.text, &(int64_t){0}, &(int64_t){0});
    if (length) {
        line = line_slice(arena, &line, MIN(length + 1, line.text.len), line.text.len);
        line.gap = GAP_NONE; // such drafts are often double-spaced
    }
    return line;
}

// A footnote mark on the rule or page that opens an entry would be read as more of the address.
static Line without_address_mark(Arena *arena, Line line) {
    PATTERN(ADDRESS, "(?i)(?:(?:rule|section|case|page|p\\.) ?|(?=[^\\s]*\\d\\.\\d))\\[?[a-z]?\\d[\\w.]*[\\])]?[:,]?");
    size_t at = 0;
    while (at < line.run_count && !(line.runs[at].style & STYLE_MARK)) {
        at++;
    }
    if (at == line.run_count || !pattern_is(&ADDRESS, str_slice(line.text, 0, line.runs[at].from), NULL)) {
        return line;
    }
    const Run mark = line.runs[at];
    Run *runs = NEW_ARRAY(arena, Run, line.run_count);
    line.run_count--;
    for (size_t i = 0; i < line.run_count; i++) {
        runs[i] = line.runs[i + (i >= at)];
        runs[i].from -= i >= at ? mark.to - mark.from : 0;
        runs[i].to -= i >= at ? mark.to - mark.from : 0;
    }
    line.runs = runs;
    line.text =
        str_format(arena, "%.*s%.*s", FMT(str_slice(line.text, 0, mark.from)), FMT(str_from(line.text, mark.to)));
    return line;
}

static bool is_cut_open(const Line *line) {
    const bool prose = line->kind == LINE_TEXT && line[-1].kind == LINE_TEXT && line->gap >= GAP_BLOCK;
    const Str above = line[-1].text;
    return prose && above.len > SHORT_LINE && above.len <= LONG_LINE && !ends_statement(above);
}

static bool is_shouted(Str word) { return word.len > 1 && is_upper(word.p[0]) && is_upper(str_last(word)); }

// Whether a line goes on with the words above it, as when a page ended between them.
static bool resumes(const Line *line) {
    Str rest = line->text;
    const Str first = str_trim_set(str_next_word(&rest), ":");
    const Str above = line[-1].text;
    const bool in_title = is_shouted(first) && is_shouted(last_word(above)) && char_count(above, '"') % 2 == 1;
    return in_title || (rune_is_lower(rune_at(line->text, 0)) && line->text.len > strlen("with:"));
}

static void single_space(Line *lines, size_t count) {
    size_t cut = 0;
    for (size_t i = 1; i < count; i++) {
        cut += is_cut_open(&lines[i]) && resumes(&lines[i]);
    }
    for (size_t i = 1; i < count && cut; i++) {
        const bool double_spaced = cut * 5 > count && lines[i].gap == GAP_BLOCK;
        if (is_cut_open(&lines[i]) && (double_spaced || resumes(&lines[i]))) {
            lines[i].gap = GAP_NONE;
        }
    }
}

// A token at which an entry may start.
typedef struct EntryStart {
    size_t at;
    Opener opener;
    bool rough;
    bool listed; // by the next number of a list
} EntryStart;

typedef VEC(EntryStart) EntryStarts;

static bool may_be_flat(const Line *line) {
    // A figure after "[", "Page" or "p.", or a bracket after a full stop.
    PATTERN(CITES, "(?<=[esgE.] |[pP]\\.|\\[)\\d|(?<=\\. )\\(");
    const size_t length = line->kind == LINE_TEXT || line->kind == LINE_BULLET ? line->text.len : 0;
    return length >= LEAST_FLAT_BYTES ||
           (length >= LEAST_PAGED_BYTES && pattern_find(&CITES, line->text, strlen("Page 1: "), NULL));
}

static bool follows_sentence(const Token *token) {
    const bool after_stop = token_is(token - 1, ".") && !(token->traits & (TRAIT_TIGHT | TRAIT_NUMBER));
    return token->traits & TRAIT_STOP || token[-1].traits & TRAIT_QUOTE || token[-1].text.p[0] == '=' || after_stop;
}

// After a word such as "see" or "on", a page or a rule is only cited.
static bool is_cited(Chart *chart, size_t at) {
    const Token *before = &chart->tokens.at[at - 1];
    return token_is(before, "(,;-/") || before->traits & TRAIT_LOWER || chart_fits(chart, GOAL_CITING, at - 1, NULL);
}

static bool is_next_number(const Token *token, int64_t *last) {
    int64_t number = 0;
    if (!str_to_int(token->text, &number) || (number != 1 && number != *last + 1 && *last > 0)) {
        return false;
    }
    *last = number;
    return true;
}

static EntryStarts find_starts(Chart *chart) {
    EntryStarts starts = {0};
    int64_t serial = 0;
    for (size_t at = 0; at + 1 < chart->tokens.len;) {
        const Token *token = &chart->tokens.at[at];
        const bool stands_free = !(token->traits & TRAIT_TIGHT) || token->traits & TRAIT_STOP;
        const Parses openers = stands_free ? chart_parses(chart, GOAL_INLINE, at, false) : (Parses){0};
        const Parse *opener = NULL;
        for (size_t i = 0; i < openers.len; i++) {
            opener = !opener || parse_fact(opener, TAG_DOUBT) ? &openers.at[i] : opener;
        }
        if (!opener) {
            at += 1 + token->span;
            continue;
        }
        EntryStart start = {at, (Opener)parse_fact(opener, TAG_OPENER)->value, parse_fact(opener, TAG_DOUBT) != NULL};
        const bool numbered = parse_fact(opener, TAG_NUMBER) != NULL;
        const bool is_bullet = start.opener == OPENER_NONE && !numbered;
        const bool set_off = at == 0 || is_bullet || follows_sentence(token);
        const bool stands_out = numbered || (!start.rough && start.opener != OPENER_TITLED);
        const bool may_start = set_off || (stands_out && !is_cited(chart, at));
        start.listed = may_start && numbered && is_next_number(token, &serial);
        if (may_start && (start.listed || !numbered)) {
            PUSH(chart->arena, &starts, start);
        }
        // The opener after a bullet is of the same entry.
        at = MAX(opener->end + is_bullet, at + 1 + token->span);
    }
    return starts;
}

static EntryStarts sure_starts(Chart *chart) {
    const EntryStarts all = find_starts(chart);
    size_t paged = 0;
    size_t ruled = 0;
    size_t listed = 0;
    for (size_t i = 0; i < all.len; i++) {
        paged += all.at[i].opener == OPENER_PAGE;
        ruled += all.at[i].opener == OPENER_RULE || all.at[i].opener == OPENER_BRACKETED;
        listed += all.at[i].listed;
    }
    EntryStarts sure = {0};
    for (size_t i = 0; i < all.len; i++) {
        const EntryStart *start = &all.at[i];
        const size_t fellows = start->opener == OPENER_PAGE ? paged : ruled;
        const bool has_fellows = start->listed ? listed >= LEAST_LISTED : fellows >= LEAST_FELLOWS;
        // A few words before the first opener are its title.
        const bool is_first = start->at == 0 || (i == 0 && start->at <= MOST_TITLE_TOKENS &&
                                                 !follows_sentence(&chart->tokens.at[start->at]));
        if (!is_first && (!start->rough || has_fellows)) {
            PUSH(chart->arena, &sure, *start);
        }
    }
    return sure;
}

// Where a heading starts that stands between a sentence and the token `at`; `at` if there is none.
static size_t heading_before(Chart *chart, size_t from, size_t at) {
    const Token *tokens = chart->tokens.at;
    for (size_t first = at; first-- > from + 1 && at - first <= MOST_TITLE_TOKENS;) {
        const bool is_capital = tokens[first].traits & TRAIT_CAPITAL;
        if (is_capital && follows_sentence(&tokens[first])) {
            return first;
        }
        if (!is_capital && !(tokens[first].traits & TRAIT_INTEGER) && !chart_fits(chart, GOAL_MINOR, first, NULL)) {
            break;
        }
    }
    return at;
}

static void add_piece(Arena *arena, const Line *line, Str words, SheetLines *out) {
    const size_t from = (size_t)(words.p - line->text.p);
    PUSH(arena, out, line_slice(arena, line, from, from + words.len));
    LAST(out).gap = from ? GAP_BLOCK : line->gap;
    LAST(out).kind = from ? LINE_TEXT : line->kind;
}

static void add_cut_line(Arena *arena, Arena *scratch, const Line *line, SheetLines *out) {
    arena_reset(scratch);
    Chart chart = chart_of(scratch, line->text, (LexOptions){0});
    const EntryStarts starts = sure_starts(&chart);
    size_t done = 0;
    for (size_t i = 0; i < starts.len; i++) {
        const size_t cuts[] = {heading_before(&chart, done, starts.at[i].at), starts.at[i].at};
        for (size_t k = cuts[0] == cuts[1]; k < COUNT_OF(cuts); k++) {
            add_piece(arena, line, tokens_text(&chart.tokens, done, cuts[k]), out);
            done = cuts[k];
        }
    }
    add_piece(arena, line, done ? tokens_text(&chart.tokens, done, chart.tokens.len - 1) : line->text, out);
}

SheetLines restored_lines(Arena *arena, Arena *scratch, const Print *print) {
    const size_t count = print->lines.len;
    const bool has_margin = has_margin_numbers(print);
    Line *lines = NEW_ARRAY(arena, Line, count + 1);
    for (size_t i = 0; i < count; i++) {
        lines[i] = has_margin ? without_margin(arena, print->lines.at[i]) : print->lines.at[i];
        lines[i] = without_address_mark(arena, lines[i]);
    }
    single_space(lines, count);
    SheetLines out = {NEW_ARRAY(arena, Line, count + 1), 0, count + 1};
    for (size_t i = 0; i < count; i++) {
        if (may_be_flat(&lines[i])) {
            add_cut_line(arena, scratch, &lines[i], &out);
        } else {
            PUSH(arena, &out, lines[i]);
        }
    }
    return out;
}
