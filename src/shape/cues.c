#include "shape/cues.h"

#include "core/unicode.h"
#include "doc/number.h"
#include "doc/sentence.h"

enum { LONGEST_TITLE = 100, MOST_TITLE_WORDS = 14, LONGEST_RUN_IN = 70 };

// Those that a title leaves in lower case. By length, since every paragraph's second word is looked up.
static bool is_small_word(Str word) {
    static const char *const words[] = {"",
                                        "a",
                                        "an as at be by in is it of on or to up vs",
                                        "and are but for its nor off out per the via",
                                        "from into onto over than that upon with",
                                        "their",
                                        "within",
                                        "without"};
    return word.len < COUNT_OF(words) && str_in(word, words[word.len]);
}

bool starts_lower(Str text) { return rune_is_lower(rune_at(text, 0)); }

uint16_t style_at(const Line *line, size_t at) {
    for (size_t i = 0; i < line->run_count && line->runs[i].from <= at; i++) {
        if (at < line->runs[i].to) {
            return line->runs[i].style;
        }
    }
    return 0;
}

size_t style_end(const Line *line, size_t at, uint16_t styles) {
    for (size_t i = 0; i < line->run_count; i++) {
        const Run *run = &line->runs[i];
        if (run->to > at && (run->style & styles) && run->from <= at + (str_at(line->text, at) == ' ')) {
            at = run->to;
        } else if (run->to > at) {
            break;
        }
    }
    return at;
}

// The length of "Rule " or "§" before a number, or 0.
static size_t rule_word_length(Str text) {
    if (str_starts(text, S("§"))) {
        return strlen("§") + (str_at(text, strlen("§")) == ' ');
    }
    if (!is_one_of(str_at(text, 0), "ACLPRS")) {
        return 0;
    }
    const size_t space = str_find_char(str_slice(text, 0, sizeof "Regulation"), ' ');
    const bool known = space != NOT_FOUND && str_in(str_slice(text, 0, space),
                                                    "rule section sec. article art. law regulation chapter clause");
    return known ? space + 1 : 0;
}

static Lead letter_marker(Str text) {
    const size_t open = str_at(text, 0) == '(';
    size_t end = open;
    while (end < open + 5 && is_alpha(str_at(text, end))) {
        end++;
    }
    const char close = str_at(text, end);
    if (end == open || (close != ')' && (open || close != '.')) || str_at(text, end + 1) != ' ') {
        return (Lead){0};
    }
    const Str bare = str_slice(text, open, end);
    const bool upper = is_upper(bare.p[0]);
    if (bare.len > 1 && (upper != is_upper(bare.p[1]) || roman_value(bare) == 0 || roman_value(bare) > 39)) {
        return (Lead){0};
    }
    if (close == '.' && str_in(bare, "p") && is_digit(str_at(text, end + 2))) { // "p. 12" is a page
        return (Lead){0};
    }
    return (Lead){bare, (uint16_t)(end + 2), upper ? LEAD_UPPER : LEAD_LOWER, 1, close};
}

static size_t dash_length(Str text) {
    return str_at(text, 0) == '-' ? 1 : str_starts(text, S("–")) || str_starts(text, S("—")) ? strlen("–") : 0;
}

static bool could_open_rule(Str rest) {
    const Rune rune = rune_at(rest, 0);
    return !rune_is_lower(rune) && !(rune < 0x80 && is_one_of((char)rune, ",;)=%/+"));
}

// "Article B: Blindfolded" or "Chapter IV".
static Lead lettered_heading(Str text, size_t word) {
    size_t end = word;
    while (is_upper(str_at(text, end))) {
        end++;
    }
    const Str bare = str_slice(text, word, end);
    end += is_one_of(str_at(text, end), ".:");
    if ((bare.len != 1 && !roman_value(bare)) || (end < text.len && text.p[end] != ' ') || bare.len > 6) {
        return (Lead){0};
    }
    return (Lead){bare, (uint16_t)(end + (end < text.len)), LEAD_NUMBER, 1, .certain = true};
}

// "P.13" is a page, and "C4306" a hex.
static bool is_other_number(const Number *number) {
    const bool is_hex = is_upper(number->bare.p[0]) && number->parts == 2 && number->bare.len > 4 &&
                        is_digit(number->bare.p[1]) && is_digit(str_last(number->bare)) &&
                        str_find_char(number->bare, '.') == NOT_FOUND;
    return is_hex || (str_starts(number->bare, S("P.")) && number->stopped);
}

// The length of the dash, with its space, that parts a number from its words in "3.3 - Rallying", or 0.
static size_t parting_dash(Str rest) {
    const size_t dash = dash_length(rest);
    return dash && str_at(rest, dash) == ' ' && rune_is_upper(rune_at(rest, dash + 1)) ? dash + 1 : 0;
}

// "*7.37" is a rule that has a footnote or is optional, if the rules about it bear that out.
static Lead starred_number(Str text) {
    Number number;
    if (!number_scan(str_from(text, 1), &number) || str_find_char(number.bare, '.') == NOT_FOUND ||
        str_at(text, 1 + number.length) != ' ') {
        return (Lead){0};
    }
    return (Lead){number.bare, (uint16_t)(number.length + 2), LEAD_NUMBER, (uint8_t)number.parts};
}

Lead lead_of(const Line *line, bool heading) {
    const Str text = line->text;
    if (str_at(text, 0) == '*') {
        return starred_number(text);
    }
    const size_t word = rule_word_length(text);
    Number number;
    if (!number_scan(str_from(text, word), &number)) {
        return word && heading ? lettered_heading(text, word) : letter_marker(text);
    }
    if (is_other_number(&number)) {
        return (Lead){0};
    }
    size_t end = word + number.length;
    const char close = (char)(number.enclosed || number.stopped ? text.p[end - 1] : 0);
    const bool colon = str_at(text, end) == ':' && !is_digit(str_at(text, end + 1));
    end += colon;
    const bool spaced = end == text.len || text.p[end] == ' ';
    const bool bracketed = text.p[word] == '[';
    const bool glued =
        (number.stopped && is_upper(str_at(text, end))) || (bracketed && !is_one_of(str_at(text, end), ",;)"));
    if (!spaced && !glued && !(word && dash_length(str_from(text, end)))) {
        return (Lead){0};
    }
    end += str_at(text, end) == ' ';
    const size_t dash = parting_dash(str_from(text, end));
    end += dash;
    const Str rest = str_from(text, end);
    const bool bold = (style_at(line, word) & STYLE_BOLD) != 0;
    const bool dotted = str_find_char(number.bare, '.') != NOT_FOUND;
    Lead lead = {number.bare, (uint16_t)end, LEAD_NUMBER, (uint8_t)number.parts, close};
    if (word) {
        const bool set_off = close || colon || dash || dash_length(rest);
        lead.certain = could_open_rule(rest) && (heading || (rest.len && (set_off || bold || dotted)));
        return lead.certain ? lead : (Lead){0};
    }
    if (number.parts == 1) {
        const bool is_count =
            number.bare.len > 3 || bracketed || (!close && !dash && !(heading && could_open_rule(rest)));
        lead.close = (char)(!close && dash ? '-' : close);
        lead.kind = heading ? LEAD_NUMBER : LEAD_DIGIT;
        lead.certain = heading;
        if (is_count || !rest.len) {
            return (Lead){0};
        }
        return lead;
    }
    const bool bare_line = !rest.len && !heading;
    lead.certain = bracketed         ? dotted
                   : number.enclosed ? text.p[0] != '(' && !bare_line
                                     : dotted && !bare_line && (bold || could_open_rule(rest));
    return lead;
}

static int64_t marker_value(const Lead *marker, bool roman) {
    int64_t value = 0;
    if (roman) {
        return roman_value(marker->bare);
    }
    return str_to_int(marker->bare, &value) ? value
           : marker->bare.len == 1          ? to_lower(marker->bare.p[0]) - 'a' + 1
                                            : -2;
}

bool marker_is_first(const Lead *marker) { return marker_value(marker, false) == 1 || marker_value(marker, true) == 1; }

bool marker_follows(const Lead *before, const Lead *marker) {
    return before->kind == marker->kind &&
           (marker_value(marker, false) == marker_value(before, false) + 1 ||
            (marker_value(before, true) && marker_value(marker, true) == marker_value(before, true) + 1));
}

Casing casing_of(Str text) {
    size_t capitals = 0;
    bool any_lower = false;
    bool titled = true;
    size_t depth = 0;
    for (Str word; (word = str_next_word(&text)).len;) {
        depth += word.p[0] == '(' && capitals; // a remark in brackets does not count
        Rune first = 0;
        for (size_t at = 0; at < word.len && !depth;) {
            const Rune rune = rune_next(word, &at);
            first = first || !rune_is_word(rune) ? first : rune;
            if (!capitals && rune_is_lower(rune) && rune_is_letter(first)) {
                return CASING_NONE;
            }
            capitals += rune_is_upper(rune);
            any_lower |= rune_is_lower(rune);
        }
        titled &= !rune_is_lower(first) || is_small_word(str_trim_set(word, ",.:"));
        depth -= depth && str_find_char(word, ')') != NOT_FOUND;
    }
    if (!capitals) {
        return CASING_NONE;
    }
    return !any_lower && capitals > 1 ? CASING_CAPITALS : titled ? CASING_TITLE : CASING_SENTENCE;
}

static bool is_linking_word(Str word) {
    return starts_lower(word) &&
           str_in(word, "a an and are as at by for from in is of on or per than the to under with");
}

bool ends_open(Str text) {
    const Str word = str_trim_set(last_word(text), "(");
    if (str_last(text) == '.') {
        return word.len <= 4 && str_in(word, "cf. e.g. i.e. p. pp. vs.");
    }
    return is_one_of(str_last(text), ",(/&") || (str_last(text) == '-' && is_alpha(str_at(text, text.len - 2))) ||
           str_in(word, "see rule rules case cases section sections") || is_linking_word(word);
}

bool reads_as_title(Str text) {
    if (!text.len || text.len > LONGEST_TITLE || is_one_of(str_last(text), ",;:-") ||
        (ends_sentence(text) && !is_one_of(str_last(text), "?!"))) {
        return false;
    }
    const Casing casing = casing_of(text);
    if (is_one_of(str_last(text), "?!") && casing < CASING_TITLE) {
        return false;
    }
    for (size_t i = 3; i + 2 < text.len; i++) { // holds a whole sentence
        if (text.p[i] == '.' && text.p[i + 1] == ' ' && is_upper(text.p[i + 2]) && casing < CASING_TITLE) {
            return false;
        }
    }
    return casing != CASING_NONE && word_count(text, MOST_TITLE_WORDS) <= MOST_TITLE_WORDS &&
           !is_linking_word(last_word(text));
}

bool ends_paragraph(const Line *line) {
    Str text = line->text;
    const Run *last = line->run_count ? &line->runs[line->run_count - 1] : NULL;
    if (last && last->to == text.len && (last->style & STYLE_SUPER)) {
        text = str_trim(str_slice(text, 0, last->from));
    }
    return (ends_sentence(text) || str_last(text) == ':' || str_ends(text, S("…"))) && !ends_open(text);
}

static bool ends_label(Str text, size_t at) {
    const char c = text.p[at];
    return c == ':' || c == '.' || (c == '-' ? text.p[at - 1] == ' ' : c != ' ' && dash_length(str_from(text, at)));
}

Role labelled_role(Str text) {
    enum { LONGEST_LABEL = 32 };
    text = str_from(text, is_one_of(str_at(text, 0), "(["));
    if (!is_one_of(str_at(text, 0), "ACDEGHIMNPRSW")) {
        return ROLE_RULE;
    }
    size_t end = 0;
    while (end < LONGEST_LABEL && end < text.len && (is_alpha(text.p[end]) || !ends_label(text, end))) {
        end++;
    }
    if (end == LONGEST_LABEL) {
        return ROLE_RULE;
    }
    Str rest = str_trim(str_slice(text, 0, end));
    const Str last = last_word(rest);
    const Str first = str_next_word(&rest);
    const Str second = str_next_word(&rest);
    const bool numbered = is_digit(str_at(second, 0)) || str_at(second, 0) == '#' || second.len == 1;
    const bool alone = !second.len || (numbered && !str_trim(rest).len);
    if ((str_in(first, "example examples") && (alone || str_in(second, "of"))) || (str_eq(first, S("EX")) && alone) ||
        (str_in(second, "example examples") && !rest.len &&
         (is_upper(str_at(second, 0)) || str_at(text, end) == ':'))) {
        return ROLE_EXAMPLE;
    }
    const bool is_note = (str_in(first, "note notes nb commentary") && alone) || str_starts(text, S("N.B.")) ||
                         (str_in(last, "note notes") && word_count(rest, 1) <= 1 &&
                          (is_upper(str_at(last, 0)) || str_at(text, end) == ':'));
    return is_note ? ROLE_NOTE : ROLE_RULE;
}

// The length of the stop, colon or dash at `at` with the spaces round it, or 0.
static size_t title_close(Str text, size_t at) {
    const size_t space = str_at(text, at) == ' ';
    const size_t dash = dash_length(str_from(text, at + space));
    const size_t end = at + (dash ? space + dash : is_one_of(str_at(text, at), ":."));
    if (end == at || (end < text.len && text.p[end] != ' ' && !str_starts(str_from(text, at), S("—")))) {
        return 0;
    }
    return (dash && !space && text.p[at] == '-') ? 0 : end + (str_at(text, end) == ' ') - at;
}

static size_t styled_title_end(const Line *line, size_t from, bool closed) {
    enum { MOST_WORDS = 9 };
    const Str text = line->text;
    const uint16_t style = style_at(line, from);
    const uint16_t mark = style & STYLE_BOLD ? STYLE_BOLD : style & (STYLE_ITALIC | STYLE_UNDERLINE);
    const size_t end = mark ? style_end(line, from, mark) : from;
    const Str title = str_slice(text, from, end);
    if (!title.len || end == text.len || title.len > LONGEST_RUN_IN || word_count(title, MOST_WORDS) > MOST_WORDS) {
        return from;
    }
    if (is_one_of(str_last(title), ":.!?") || str_ends(title, S("–")) || str_ends(title, S("—")) ||
        str_ends(title, S(" -"))) {
        return end + (text.p[end] == ' ');
    }
    if (title_close(text, end)) {
        return end + title_close(text, end);
    }
    // "**Spells** frost ward" has a title, but "**Leaders** have two stars" a subject.
    const bool stands_apart = text.p[end] == ' ' && (!closed || rune_is_upper(rune_at(text, end + 1)));
    return mark == STYLE_BOLD && stands_apart && casing_of(title) >= CASING_SENTENCE ? end + 1 : from;
}

static bool is_plain_title(Str title, char close) {
    const size_t words = word_count(title, 8);
    const Casing casing = casing_of(title);

    const Str last = last_word(title);
    bool has_figure = false;
    for (size_t i = 0; i < title.len; i++) {
        has_figure |= is_digit(title.p[i]);
    }
    if (close != '.') {
        return (close == ':' || !has_figure) && ((casing == CASING_CAPITALS && words <= 8) ||
                                                 (casing == CASING_TITLE && words <= 6 && !is_linking_word(last)));
    }
    const bool abbreviated = last.len < 2 || title.len < 4 || str_find_char(last, '.') != NOT_FOUND ||
                             str_in(last, "mr mrs dr st no yes gen col lt maj capt sgt fig vs etc max min");
    const bool commands =
        words > 1 && str_in(str_slice(title, 0, str_find_char(title, ' ')), "see roll add use place draw");
    return !abbreviated && !has_figure && !commands && !starts_lower(last) &&
           ((casing == CASING_CAPITALS && words <= 8) || (casing == CASING_TITLE && words <= 5));
}

size_t run_in_end(const Line *line, size_t from, bool closed, bool more) {
    const Str text = line->text;
    const size_t styled = line->run_count ? styled_title_end(line, from, closed) : from;
    if (styled > from) {
        return styled < text.len || more ? styled : from;
    }
    const Role role = labelled_role(str_from(text, from));
    size_t depth = 0;
    for (size_t at = from + 1; at < text.len && at < from + LONGEST_RUN_IN; at++) {
        const char c = text.p[at];
        if (is_alnum(c)) {
            if (is_lower(c) && text.p[at - 1] == ' ' && !depth && role == ROLE_RULE) {
                Str rest = str_from(text, at);
                if (!is_small_word(str_next_word(&rest))) {
                    break;
                }
            }
            continue;
        }
        depth = c == '(' ? depth + 1 : depth - (c == ')' && depth);
        const size_t close = depth ? 0 : title_close(text, at);
        if (close) {
            const bool goes_on = at + close < text.len ? c != '.' || !starts_lower(str_from(text, at + close)) : more;
            return goes_on && (role != ROLE_RULE || is_plain_title(str_slice(text, from, at), c)) ? at + close : from;
        }
    }
    return from;
}
