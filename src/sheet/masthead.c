#include "sheet/masthead.h"

enum { LONGEST_TITLE = 28, MOST_LOWER_WORDS = 4, FIRST_YEAR = 1850, LAST_YEAR = 2150, CENTURY_TURN = 60 };

typedef struct Date {
    int year, month, day;
    bool doubtful; // day and month may be the other way round
} Date;

static int figure(Str text) {
    int64_t value = 0;
    if (text.len > 2 && str_in(str_from(text, text.len - 2), "st nd rd th")) {
        text.len -= 2;
    }
    return is_digit(str_at(text, 0)) && text.len <= 4 && str_to_int(text, &value) ? (int)value : -1;
}

static int full_year(int year) { return year >= 100 || year < 0 ? year : year + (year < CENTURY_TURN ? 2000 : 1900); }
static bool is_year(int year) { return year >= FIRST_YEAR && year <= LAST_YEAR; }

// year = four digits | "'" two digits
static bool take_year(Cursor *c, int *year, bool short_form) {
    const Token *token = c->at + is_sign(c->at, ",.-");
    bool clipped = token->kind == TOKEN_SIGN && (is_sign(token, "'") || str_eq(token->key, S("’")));
    token += clipped;
    *year = token->kind == TOKEN_NUMBER && (token->text.len == 4 || (token->text.len == 2 && (clipped || short_form)))
                ? full_year(figure(token->text))
                : 0;
    c->at = is_year(*year) ? token + 1 : c->at;
    return is_year(*year);
}

// worded = day? "of"? month "."? day? ","? year
static bool take_worded_date(Cursor *c, Date *date) {
    const Token *start = c->at;
    int32_t month = 0;
    int day = c->at->kind == TOKEN_NUMBER ? figure(c->at++->text) : 0;
    if (day) {
        take_word(c, "of");
        take_sign(c, "-");
    }
    if (day < 0 || day > 31 || !take_term(c, T_MONTH, &month)) {
        return back_to(c, start);
    }
    take_sign(c, ".");
    if (!day && c->at->kind == TOKEN_NUMBER && figure(c->at->text) > 0 && figure(c->at->text) <= 31) {
        day = figure(c->at++->text);
    }
    *date = (Date){.month = month, .day = day};
    return take_year(c, &date->year, day > 0) || back_to(c, start);
}

// numeric = year "-" month ("-" day)? | (day "/" month | month "/" day) "/" year | month "/" year
static bool take_numeric_date(Cursor *c, Date *date) {
    const Token *end = c->at;
    while (end->kind == TOKEN_NUMBER && is_sign(end + 1, "/") && end[2].kind == TOKEN_NUMBER) {
        end += 2;
    }
    if (end->kind != TOKEN_NUMBER || is_word(c->at - 1, "v version ver")) {
        return false;
    }
    Str text = text_between(c->at, end + 1);
    int parts[3] = {0};
    size_t count = 0;
    size_t last_length = 0;
    for (size_t at = 0; at < text.len && count < 3; at += last_length + 1) {
        last_length = strspn(text.p + at, "0123456789");
        last_length = MIN(last_length, text.len - at);
        parts[count++] = figure(str_slice(text, at, at + last_length));
    }
    bool dotted = str_find_char(text, '.') != NOT_FOUND;
    if (count >= 2 && is_year(parts[0])) {
        *date = (Date){parts[0], parts[1], parts[2]};
    } else if (count == 3 && (last_length == 4 || (last_length == 2 && !dotted))) {
        bool day_first = parts[0] > 12 || (dotted && parts[1] <= 12);
        *date = (Date){full_year(parts[2]), parts[day_first], parts[!day_first],
                       !dotted && parts[0] <= 12 && parts[1] <= 12 && parts[0] != parts[1]};
    } else if (count == 2 && last_length == 4 && !dotted) {
        *date = (Date){parts[1], parts[0]};
    } else {
        return false;
    }
    bool valid = is_year(date->year) && date->month >= 1 && date->month <= 12 && date->day >= 0 && date->day <= 31;
    c->at = valid ? end + 1 : c->at;
    return valid;
}

static Str date_text(Arena *arena, int year, int month, int day) {
    return day     ? str_format(arena, "%04d-%02d-%02d", year, month, day)
           : month ? str_format(arena, "%04d-%02d", year, month)
                   : str_format(arena, "%04d", year);
}

// version = ("Version" | "v" | "Update" | ...) "."? number
static bool take_version(Cursor *c, Str *version) {
    const Token *start = c->at;
    if (!take_term(c, T_VERSION, NULL)) {
        return false;
    }
    take_sign(c, ".:#");
    bool loose = is_word(start, "update edition release");
    if (c->at->kind != TOKEN_NUMBER || is_sign(c->at + 1, "/") || (loose && is_term(c->at + 1, T_MONTH)) ||
        (loose && (is_year(figure(str_slice(c->at->text, 0, 4))) || str_find_char(c->at->text, '.') == NOT_FOUND))) {
        return back_to(c, start);
    }
    *version = c->at++->text;
    return true;
}

static bool is_later(Date a, Date b) {
    if (!a.month != !b.month) {
        // A bare year is as likely the book's as the sheet's.
        return a.month != 0;
    }
    return (a.year * 13 + a.month) * 32 + a.day > (b.year * 13 + b.month) * 32 + b.day;
}

Masthead masthead_read(const Cursor *whole, Arena *arena) {
    Masthead masthead = {0};
    Date latest = {0};
    Cursor c = *whole;
    const Token *becomes = NULL;
    bool amends = false;
    for (c.at = c.first; c.at < c.end;) {
        Date date = {0};
        Str version = {0};
        const Token *start = c.at;
        if (take_version(&c, &version) ||
            (becomes == start && c.at->kind == TOKEN_NUMBER && str_find_char(c.at->text, '.') != NOT_FOUND &&
             (version = c.at++->text).len)) {
            bool result = (becomes && start - becomes <= 2) || (masthead.base.len && is_word(start - 1, "to"));
            *(amends && !result ? &masthead.base : &masthead.version) = version;
            masthead.result |= result;
            amends = false;
        } else if (take_worded_date(&c, &date) || take_numeric_date(&c, &date) ||
                   (c.at->kind == TOKEN_NUMBER && take_year(&c, &date.year, false))) {
            latest = !latest.year || is_later(date, latest) ? date : latest;
        } else if (take_term(&c, T_BECOMES, NULL)) {
            becomes = c.at;
            if (masthead.version.len && !masthead.result) {
                masthead.base = masthead.version;
                masthead.version = (Str){0};
            }
        } else {
            amends = is_word(c.at, "to for from amends updates") || (amends && !is_sign(c.at, "-,:"));
            c.at++;
        }
    }
    if (latest.year) {
        masthead.date = date_text(arena, latest.year, latest.month, latest.day);
        masthead.or_date = latest.doubtful ? date_text(arena, latest.year, latest.day, latest.month) : (Str){0};
    }
    return masthead;
}

bool is_masthead(const Reading *line) {
    Cursor c = line->cursor;
    c.at = c.first;
    Date date;
    Str version;
    bool dated = take_worded_date(&c, &date) || take_numeric_date(&c, &date) || take_version(&c, &version);
    size_t lower = 0;
    for (const Token *token = c.first; token < c.end; token++) {
        lower +=
            token->kind == TOKEN_WORD && !is_capitalised(token) && !is_term(token, T_MINOR) && !is_term(token, T_SHEET);
    }
    if (lower > MOST_LOWER_WORDS || is_term(c.first, T_SUMMARY) || is_sign(c.end - 1, ",-") ||
        (is_term(c.end - 1, T_MINOR) && !is_capitalised(c.end - 1))) {
        return false;
    }
    if (dated && (c.end - c.at < 2 || (line->gist != GIST_EDITS && lower < 2 && !is_sign(c.at, ":")))) {
        return true;
    }
    if (line->gist == GIST_EDITS || line->located || line->question || c.end - c.first > LONGEST_TITLE ||
        line->open_quote || (line->label.len && line->gist == GIST_PROSE && is_sign(line->body - 1, ":"))) {
        return false;
    }
    const Token *finite = find_term(c.first, c.end, T_FINITE);
    bool sentence = (finite && !is_term(finite, T_MONTH)) || (is_sign(c.end - 1, ".:") && c.end - c.first > 8);
    // The second line of a wrapped title may have only its dates.
    for (c.at = c.first; !lower && !dated && c.at < c.end; c.at += !dated) {
        dated = take_worded_date(&c, &date);
    }
    return !sentence && (dated || find_term(c.first, c.end, T_SHEET));
}

void masthead_apply(const Masthead *masthead, bool title, Sheet *sheet) {
    bool finer = sheet->date.len == strlen("1991") && masthead->date.len > sheet->date.len;
    bool coarser = masthead->date.len == strlen("1991");
    if (masthead->date.len &&
        (!sheet->date.len ? title || !coarser : finer || (!coarser && str_compare(masthead->date, sheet->date) > 0))) {
        sheet->date = masthead->date;
        sheet->or_date = masthead->or_date;
    }
    if (masthead->version.len && (masthead->result || (title && !sheet->version.len))) {
        sheet->version = masthead->version;
    }
    sheet->base = masthead->base.len ? masthead->base : sheet->base;
}

static int compare_dates(Str a, Str b) {
    size_t common = MIN(a.len, b.len);
    return str_compare(str_slice(a, 0, common), str_slice(b, 0, common));
}

static bool order_is_sure(Ctx *ctx, const Sheet *doubtful, const Sheet *other) {
    Str readings[] = {other->date, other->or_date.len ? other->or_date : other->date};
    if (!other->date.len ||
        compare_dates(doubtful->date, readings[0]) == compare_dates(doubtful->or_date, readings[1]) ||
        (compare_dates(doubtful->date, readings[0]) < 0) == (compare_dates(doubtful->or_date, readings[1]) < 0)) {
        return true;
    }
    report(ctx, ERROR, doubtful->remarks.len ? doubtful->remarks.at[0].where : (Where){doubtful->file, 0},
           "this sheet's date may be %.*s or %.*s, and that decides whether it comes before the sheet of %.*s",
           FMT(doubtful->date), FMT(doubtful->or_date), FMT(other->date));
    report(ctx, NOTE, (Where){doubtful->file, 0}, "say which in a fixes file: \"sheet: %.*s\", then \"date: %.*s\"",
           FMT(doubtful->version), FMT(doubtful->date));
    return false;
}

typedef struct Ranked {
    Sheet *sheet;
    size_t given;
} Ranked;

static int by_date(const void *left, const void *right) {
    const Ranked *a = left;
    const Ranked *b = right;
    int order = str_compare(a->sheet->date, b->sheet->date);
    return order ? order : a->given < b->given ? -1 : 1;
}

bool sheets_order(Ctx *ctx, Sheets *sheets) {
    VEC(Ranked) dated = {0};
    for (size_t i = 0; i < sheets->len; i++) {
        if (sheets->at[i]->date.len) {
            PUSH(ctx->arena, &dated, (Ranked){sheets->at[i], i});
        }
    }
    sort_items(dated.at, dated.len, sizeof *dated.at, by_date);
    for (size_t i = 0; i < dated.len; i++) {
        // Only sheets of one year can change places.
        Str year = str_slice(dated.at[i].sheet->date, 0, strlen("1991"));
        for (size_t k = i - MIN(i, 64); dated.at[i].sheet->or_date.len && k < MIN(i + 64, dated.len); k++) {
            if (k != i && str_starts(dated.at[k].sheet->date, year) &&
                !order_is_sure(ctx, dated.at[i].sheet, dated.at[k].sheet)) {
                return false;
            }
        }
    }
    for (size_t i = 0, next = 0; i < sheets->len; i++) {
        if (sheets->at[i]->date.len) {
            sheets->at[i] = dated.at[next++].sheet;
        }
    }
    return true;
}
