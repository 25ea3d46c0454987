#include "sheet/restore.h"

#include "sheet/chart.h"

enum {
    LEAST_PAGED_BYTES = 40, // of a line that may hold two entries with pages
    LEAST_FLAT_BYTES = 240, // or two of any kind
    MOST_TITLE_TOKENS = 8,
    LEAST_FELLOWS = 2,
    LEAST_LISTED = 3,
};

// A token at which an entry may start.
typedef struct Start {
    size_t at;
    Opener opener;
    bool rough;
    bool listed; // by the next number of a list
} Start;

typedef VEC(Start) Starts;

// Whether a figure follows "[", "Page" or "p.", or a bracket a full stop.
static bool cites_late(Str text) {
    for (size_t at = strlen("Page 1: "); at < text.len; at++) {
        const char before = text.p[at - 1];
        const bool paged =
            before == ' ' ? is_one_of(text.p[at - 2], "esgE.") : before == '.' && to_lower(text.p[at - 2]) == 'p';
        const bool bracketed = text.p[at] == '(' && before == ' ' && text.p[at - 2] == '.';
        if (bracketed || (is_digit(text.p[at]) && (paged || before == '['))) {
            return true;
        }
    }
    return false;
}

static bool may_be_flat(const Line *line) {
    const size_t length = line->kind == LINE_TEXT || line->kind == LINE_BULLET ? line->text.len : 0;
    return length >= LEAST_FLAT_BYTES || (length >= LEAST_PAGED_BYTES && cites_late(line->text));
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

static Starts find_starts(Chart *chart) {
    Starts starts = {0};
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
        Start start = {at, (Opener)parse_fact(opener, TAG_OPENER)->value, parse_fact(opener, TAG_DOUBT) != NULL};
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

static Starts sure_starts(Chart *chart) {
    const Starts all = find_starts(chart);
    size_t paged = 0;
    size_t ruled = 0;
    size_t listed = 0;
    for (size_t i = 0; i < all.len; i++) {
        paged += all.at[i].opener == OPENER_PAGE;
        ruled += all.at[i].opener == OPENER_RULE || all.at[i].opener == OPENER_BRACKETED;
        listed += all.at[i].listed;
    }
    Starts sure = {0};
    for (size_t i = 0; i < all.len; i++) {
        const Start *start = &all.at[i];
        const bool has_fellows =
            start->listed ? listed >= LEAST_LISTED : (start->opener == OPENER_PAGE ? paged : ruled) >= LEAST_FELLOWS;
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

static void add_piece(Arena *arena, const Line *line, Str words, Lines *out) {
    const size_t from = (size_t)(words.p - line->text.p);
    PUSH(arena, out, line_slice(arena, line, from, from + words.len));
    LAST(out).gap = from ? GAP_BLOCK : line->gap;
    LAST(out).kind = from ? LINE_TEXT : line->kind;
}

static void add_cut_line(Arena *arena, Arena *scratch, const Line *line, Lines *out) {
    arena_reset(scratch);
    Chart chart = chart_new(scratch, lex(scratch, line->text, (LexOptions){0}));
    const Starts starts = sure_starts(&chart);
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

Lines lines_unflattened(Arena *arena, Arena *scratch, Lines lines) {
    Lines out = {NEW_ARRAY(arena, Line, lines.len + 1), 0, lines.len + 1};
    for (size_t i = 0; i < lines.len; i++) {
        if (may_be_flat(&lines.at[i])) {
            add_cut_line(arena, scratch, &lines.at[i], &out);
        } else {
            PUSH(arena, &out, lines.at[i]);
        }
    }
    return out;
}
