// Steps that count or number, and phrases of several steps.
#include "sheet/place.h"

enum { LONGEST_CHAIN = 8, LARGEST_COUNT = 100000 };

static bool small_number(Str text, int32_t *count) {
    int64_t value = 0;
    if (!is_digit(str_at(text, 0)) || !str_to_int(text, &value) || value < 1 || value > LARGEST_COUNT) {
        return false;
    }
    *count = (int32_t)value;
    return true;
}

// ordinal = "first" | "last" | "penultimate" | ... | digits ("st" | "nd" | "rd" | "th")
bool take_ordinal(Cursor *c, int32_t *count) {
    if (take_term(c, T_ORDINAL, count)) {
        return true;
    }
    Str text = c->at->text;
    return c->at->kind == TOKEN_NUMBER && text.len > 2 && str_in(str_from(text, text.len - 2), "st nd rd th") &&
           small_number(str_slice(text, 0, text.len - 2), count) && advance(c);
}

// cardinal = digits | "one" | "two" | ...
bool take_cardinal(Cursor *c, int32_t *count) {
    return c->at->kind == TOKEN_NUMBER ? small_number(c->at->text, count) && advance(c)
                                       : take_term(c, T_CARDINAL, count);
}

// Cuts "12-14" or "5.2–5.4" at its only dash.
static bool split_range(Str text, Str *first, Str *last) {
    size_t dash = 0;
    while (dash < text.len && (is_alnum(text.p[dash]) || text.p[dash] == '.')) {
        dash++;
    }
    Str rest = str_from(text, dash + (str_at(text, dash) == '-' ? 1 : strlen("–")));
    for (size_t i = 0; i < rest.len; i++) {
        if (!is_alnum(rest.p[i]) && rest.p[i] != '.') {
            return false;
        }
    }
    *first = str_slice(text, 0, dash);
    *last = rest;
    return rest.len > 0;
}

static bool has_dot(Str text) { return str_find_char(text, '.') != NOT_FOUND; }

// Whether a number by itself can only be a rule's: it has parts, and is no ordinal.
static bool has_parts(Str number) {
    for (size_t i = 1; i < number.len; i++) {
        if (is_digit(number.p[i]) && !is_digit(number.p[i - 1])) {
            return true;
        }
    }
    return number.len > 1 && is_digit(number.p[0]) && is_digit(number.p[number.len - 2]) && is_lower(str_last(number));
}

static bool is_number_text(const Cursor *c, Str text) {
    if (text.len > 24 || !is_alnum(str_at(text, 0))) {
        return false;
    }
    Cursor inside = cursor_new(c->arena, c->vocabulary, text, false);
    return inside.at->kind == TOKEN_NUMBER && inside.at + 1 == inside.end;
}

// rule-number = number | "[" number "]" | "(" number ")" | number ")"
bool take_rule_number(Cursor *c, bool any, Str *number) {
    const Token *token = c->at;
    size_t length = 1;
    if (token->kind == TOKEN_QUOTE && token->text.p[0] == '[' && is_number_text(c, token->key)) {
        any = true;
    } else if (is_sign(token, "(") && token[1].kind == TOKEN_NUMBER && is_sign(token + 2, ")")) {
        any = false;
        length = 3;
        token++;
    } else if (token->kind != TOKEN_NUMBER &&
               !(any && is_capitalised(token) && roman_value(token->text) && is_upper(str_last(token->text)))) {
        return false;
    }
    if (!any && !has_parts(token->key)) {
        return false;
    }
    *number = token->key;
    c->at += length;
    return true;
}

bool take_marker(Cursor *c, Str *name) {
    const Token *token = c->at + is_sign(c->at, "(");
    bool enclosed = token > c->at;
    if (token->kind == TOKEN_END) {
        return false;
    }
    bool letter = token->kind == TOKEN_WORD && (token->text.len == 1 || (enclosed && roman_value(token->text)));
    bool figure = enclosed && token->kind == TOKEN_NUMBER && token->text.len <= 2 && is_digit(token->text.p[0]);
    bool article = !enclosed && is_word(token, "a i") && token[1].kind == TOKEN_WORD && !is_term(token + 1, T_VERB) &&
                   !is_term(token + 1, T_MINOR);
    if ((!letter && !figure) || article || (enclosed && !is_sign(token + 1, ")"))) {
        return false;
    }
    *name = token->text;
    c->at = token + 1 + enclosed;
    return true;
}

// rules = rule-number marker* ("to" rule-number)?
static bool take_rule(Cursor *c, Place *place, Mention one, bool any) {
    Step *step = &one.step;
    step->unit = UNIT_RULE;
    if (!take_rule_number(c, any, &step->name)) {
        return false;
    }
    Str first = {0};
    Str last = {0};
    const Token *before = c->at;
    if (split_range(step->name, &first, &last) && (one.plural || (has_dot(first) && has_dot(last)))) {
        step->name = first;
        step->last_name = last;
    } else if (is_lower(str_last(step->name)) && is_sign(before, "-") && !before->space && !before[1].space &&
               before[1].text.len == 1 && is_lower(before[1].text.p[0])) {
        // "702.1a-c".
        step->last_name =
            str_format(c->arena, "%.*s%c", FMT(str_slice(step->name, 0, step->name.len - 1)), before[1].text.p[0]);
        c->at += 2;
    } else if (take_term(c, T_THROUGH, NULL) && (one.plural || !is_word(before, "to")) &&
               take_rule_number(c, one.plural, &last)) {
        step->last_name = last;
    } else {
        c->at = before;
    }
    if (step->called.len) {
        step->called = has_parts(step->name) || one.plural
                           ? ((Str){0})
                           : (Str){step->called.p, (size_t)(c->at[-1].text.p + c->at[-1].text.len - step->called.p)};
    }
    mention(c, place, one);
    Str marker = {0};
    while (is_sign(c->at, "(") && (c->at->space == SPACE_NONE || is_lower(str_at(c->at[1].text, 0))) &&
           take_marker(c, &marker)) {
        mention(c, place, (Mention){.step = {.unit = UNIT_ITEM, .name = marker}});
    }
    return true;
}

// pages = (number | roman | cardinal) ("-" number)?
static bool take_page(Cursor *c, Place *place, Mention one) {
    Step *step = &one.step;
    const Token *token = c->at;
    int32_t first = 0;
    int32_t last = 0;
    if (token->kind == TOKEN_NUMBER || (token->kind == TOKEN_WORD && roman_value(token->text))) {
        step->name = c->at++->text;
    } else if (take_term(c, T_CARDINAL, &first)) {
        step->name = str_format(c->arena, "%d", first);
    } else {
        return false;
    }
    Str from = {0};
    Str to = {0};
    const Token *after = c->at;
    if (!split_range(step->name, &from, &to) && take_term(c, T_THROUGH, NULL) && c->at->kind == TOKEN_NUMBER &&
        (one.plural || c->at->space == SPACE_NONE)) {
        to = c->at++->text;
    }
    if (small_number(from, &first) && small_number(to, &last) && (last > first || (one.plural && to.len < from.len))) {
        // "pp. 123-4" ends on page 124.
        Str hundreds = str_slice(from, 0, last > first ? 0 : from.len - to.len);
        step->name = from;
        step->last_name = str_format(c->arena, "%.*s%.*s", FMT(hundreds), FMT(to));
    } else {
        c->at = after;
    }
    mention(c, place, one);
    return true;
}

// from-end = "but one" | "from the bottom" | "from the top"
static void take_from_end(Cursor *c, Step *step) {
    const Token *start = c->at;
    int32_t skipped = 0;
    bool bracket = take_sign(c, "(");
    if (!take_term(c, T_FROM_END, &skipped) || (bracket && !take_sign(c, ")")) || (skipped > 0 && step->first != -1)) {
        c->at = start;
        return;
    }
    if (take_word(c, "of") && !(take_word(c, "the"), take_word(c, "page"))) {
        c->at -= is_word(c->at - 1, "the") ? 2 : 1;
    }
    if (skipped > 0) {
        step->first -= skipped;
    } else if (skipped == 0 && step->first > 0) {
        int32_t first = step->last ? -step->last : -step->first;
        step->last = step->last ? -step->first : 0;
        step->first = first;
    }
}

// counts = "-"? cardinal ("(" cardinal ")")? ("-" cardinal)? from-end?
static bool take_counts(Cursor *c, Place *place, Mention one) {
    Step *step = &one.step;
    const Token *start = c->at;
    Str from = {0};
    Str to = {0};
    if (c->at->kind == TOKEN_NUMBER && split_range(c->at->text, &from, &to)) {
        if (!small_number(from, &step->first) || !small_number(to, &step->last) || step->last <= step->first) {
            return false;
        }
        c->at++;
    } else {
        bool negative = is_sign(c->at, "-") && c->at[1].space == SPACE_NONE && advance(c);
        if (!take_cardinal(c, &step->first)) {
            return back_to(c, start);
        }
        step->first = negative ? -step->first : step->first;
        const Token *after = c->at;
        if (!(take_sign(c, "(") && take_cardinal(c, &step->other) && take_sign(c, ")"))) {
            step->other = 0;
            c->at = after;
        }
        after = c->at;
        bool range = (one.plural || !is_word(c->at, "to")) && take_term(c, T_THROUGH, NULL) &&
                     take_cardinal(c, &step->last) && step->last > step->first;
        if (!range) {
            step->last = 0;
            c->at = after;
        }
    }
    take_from_end(c, step);
    mention(c, place, one);
    return true;
}

// What follows a unit's word: "5", "5.2", "(a)", "3–6". A paragraph that is called 5.2 is a rule.
static bool take_value(Cursor *c, Place *place, Mention one, bool counted) {
    Step *step = &one.step;
    Unit unit = step->unit;
    bool number = c->at->kind == TOKEN_NUMBER;
    if (unit == UNIT_PAGE) {
        return take_page(c, place, one);
    }
    bool nested = number && unit == UNIT_ITEM && is_sign(c->at + 1, "(") && !c->at[1].space;
    if (unit == UNIT_RULE || nested ||
        (number && has_dot(c->at->text) && (unit == UNIT_PARAGRAPH || unit == UNIT_ITEM))) {
        if (take_rule(c, place, one, true)) {
            return true;
        }
    }
    if (unit == UNIT_TITLE || unit == UNIT_WORD) {
        return unit == UNIT_WORD && take_counts(c, place, one);
    }
    step->called = (Str){0};
    // One row is not rows 5 to 6.
    bool band = number && unit == UNIT_ROW && !one.plural && split_range(c->at->text, &(Str){0}, &(Str){0});
    if (number && (band || unit == UNIT_TABLE || unit == UNIT_FOOTNOTE || (unit == UNIT_ITEM && !counted))) {
        step->name = c->at++->text;
        Str from = {0};
        Str to = {0};
        if (unit == UNIT_ITEM && split_range(step->name, &from, &to)) {
            step->name = from;
            step->last_name = to;
        }
    } else if (unit != UNIT_RULE && take_counts(c, place, one)) {
        return true;
    } else if (unit != UNIT_LINE && unit != UNIT_SENTENCE && take_marker(c, &step->name)) {
        step->unit = unit == UNIT_RULE || unit == UNIT_PARAGRAPH ? UNIT_ITEM : unit == UNIT_COLUMN ? UNIT_CELL : unit;
    } else {
        return false;
    }
    mention(c, place, one);
    return true;
}

static bool take_unit(Cursor *c, Mention *one) {
    int32_t unit = 0;
    const Token *start = c->at;
    if (!take_term(c, T_UNIT, &unit)) {
        return false;
    }
    Str word = c->at[-1].text;
    one->step.unit = (Unit)unit;
    one->plural =
        to_lower(str_last(word)) == 's' || str_in(word, "pp ll") || (c->at - start == 2 && str_eq(word, start->text));
    one->step.called = unit == UNIT_RULE || unit == UNIT_EXAMPLE ? text_between(start, c->at) : (Str){0};
    return true;
}

// Whether a number after "and" or a comma starts something else than the next of a list.
static bool leaves_list(const Cursor *c, Unit unit) {
    Cursor ahead = *c;
    int32_t count = 0;
    bool counts = unit != UNIT_RULE && unit != UNIT_TABLE;
    return take_ordinal(&ahead, &count) || (counts && c->at->kind == TOKEN_NUMBER && has_dot(c->at->text)) ||
           (c->at->kind != TOKEN_END && is_term(c->at + 1, T_UNIT) && c->at[1].space == SPACE_WORD) ||
           (c->at->kind == TOKEN_WORD && !is_term(c->at, T_CARDINAL) && unit != UNIT_ITEM);
}

// numbered = unit "."? ("no." | "#")? value (("," | "and") value)*
static bool take_numbered(Cursor *c, Place *place) {
    const Token *start = c->at;
    Mention one = {0};
    if (!take_unit(c, &one)) {
        return false;
    }
    bool counted = str_istarts(start->text, S("bullet")) || is_word(start, "dash dot");
    if (c->at[-1].text.len <= 5 && c->at->space == SPACE_NONE &&
        !is_word(c->at - 1, "rule case line table row note title")) {
        take_sign(c, ".");
    }
    if (is_sign(c->at, ":") && c->at[1].kind == TOKEN_NUMBER && c->at[1].space <= SPACE_WORD &&
        start->space >= SPACE_LINE) {
        c->at++;
    }
    if (take_word(c, "no number nos numbers")) {
        take_sign(c, ".");
    }
    take_sign(c, "#");
    // "Soccer Rules 2025" is a title.
    bool year = one.step.unit == UNIT_RULE && one.plural && is_capitalised(start - 1) && c->at->text.len == 4 &&
                (str_starts(c->at->text, S("19")) || str_starts(c->at->text, S("20"))) && !has_dot(c->at->text);
    if (year || c->at->space == SPACE_PARAGRAPH || !take_value(c, place, one, counted)) {
        return back_to(c, start);
    }
    one.also = true;
    for (;;) {
        const Token *before = c->at;
        bool pages = one.step.unit == UNIT_PAGE && is_sign(c->at, ",") && c->at[1].kind == TOKEN_NUMBER &&
                     is_sign(c->at + 2, ":-,");
        bool comma = (one.plural || pages) && take_sign(c, ",");
        bool joined = (is_and(c->at) || is_sign(c->at, "/")) && advance(c);
        if ((!comma && !joined) || leaves_list(c, one.step.unit) || !take_value(c, place, one, counted)) {
            c->at = before;
            return true;
        }
    }
}

// bare-rules = rules (("," | "and") rules)*
static bool take_bare_rules(Cursor *c, Place *place) {
    if (!take_rule(c, place, (Mention){0}, false)) {
        return false;
    }
    for (;;) {
        const Token *before = c->at;
        bool comma = take_sign(c, ",");
        bool joined = (is_and(c->at) || is_sign(c->at, "/")) && advance(c);
        if ((!comma && !joined) || !take_rule(c, place, (Mention){.also = true}, false)) {
            c->at = before;
            return true;
        }
    }
}

// Whether the unit's word just read is only a word of a heading, as in "Line of Sight" and "Table Edge".
static bool inside_heading(const Cursor *c) {
    const Token *next = c->at + (is_word(c->at, "of") && !is_term(c->at + 1, T_UNIT));
    return is_capitalised(c->at - 1) && is_capitalised(next) && next->space == SPACE_WORD && !is_term(next, T_VERB) &&
           !is_term(next, T_UNIT) && !is_term(next, T_ORDINAL) && !is_term(next, T_LABEL) &&
           (next == c->at || !is_term(c->at - 2, T_ORDINAL));
}

// counted = ordinal cardinal? (("," | "and" | "to") "the"? ordinal)* unit from-end? ("and" "the"? counted)?
static bool take_counted(Cursor *c, Place *place) {
    const Token *start = c->at;
    size_t first = place->mentions.len;
    Mention one = {0};
    while (take_ordinal(c, &one.step.first)) {
        int32_t many = 0;
        const Token *after = c->at;
        one.step.last = 0;
        if ((one.step.first == 1 || one.step.first == -1) && take_cardinal(c, &many)) {
            one.step.last = one.step.first == 1 ? many : -1;
            one.step.first = one.step.first == 1 ? 1 : -many;
        } else if (!(take_term(c, T_THROUGH, NULL) && (take_word(c, "the"), take_ordinal(c, &one.step.last)))) {
            c->at = after;
        }
        take_from_end(c, &one.step);
        mention(c, place, one);
        one.also = true;
        bool comma = take_sign(c, ",");
        if ((is_and(c->at) && advance(c)) || comma) {
            take_word(c, "the");
        }
    }
    if (place->mentions.len == first || !take_unit(c, &one) || one.step.unit == UNIT_PAGE || inside_heading(c)) {
        place->mentions.len = first;
        return back_to(c, start);
    }
    for (size_t i = first; i < place->mentions.len; i++) {
        Mention *each = &place->mentions.at[i];
        each->step.unit = one.step.unit == UNIT_RULE ? UNIT_PARAGRAPH : one.step.unit;
        each->step.called = one.step.unit == UNIT_RULE ? ((Str){0}) : one.step.called;
        each->plural = one.plural;
    }
    if (one.step.unit == UNIT_RULE) {
        place->mentions.len = first;
        return back_to(c, start);
    }
    c->at += is_sign(c->at, ".") && !starts_sentence(c->at + 1) && is_term(c->at + 1, T_FROM_END);
    take_from_end(c, &LAST(&place->mentions).step);
    return true;
}

// distance = cardinal "lines" from-end, as in "4 lines from the bottom"
static bool take_distance(Cursor *c, Place *place) {
    const Token *start = c->at;
    Mention one = {0};
    if (!take_cardinal(c, &one.step.first) || !take_unit(c, &one) || !is_term(c->at, T_FROM_END)) {
        return back_to(c, start);
    }
    one.plural = false;
    take_from_end(c, &one.step);
    mention(c, place, one);
    return true;
}

// counted-list = counted ("and" "the"? counted)*, all of one unit
static bool take_counted_list(Cursor *c, Place *place) {
    if (!take_counted(c, place)) {
        return false;
    }
    for (;;) {
        const Token *before = c->at;
        size_t count = place->mentions.len;
        if (!(is_and(c->at) && advance(c) && (take_word(c, "the"), take_counted(c, place))) ||
            place->mentions.at[count].step.unit != place->mentions.at[count - 1].step.unit || is_term(c->at, T_VERB) ||
            (is_sign(c->at, ",:") && is_term(c->at + 1, T_VERB) && is_term(before - 3, T_VERB))) {
            place->mentions.len = count;
            c->at = before;
            return true;
        }
        place->mentions.at[count].also = true;
    }
}

// generic = unit | kind, as in "this paragraph", "the card"
static bool take_generic(Cursor *c, Place *place, bool article) {
    const Token *start = c->at;
    Mention one = {.step.unit = UNIT_RULE};
    // "This item" is whatever the address has reached, bullet or not.
    if (is_word(start, "item") && is_word(start - 1, "this")) {
        one.step.called = c->at++->text;
        mention(c, place, one);
        return true;
    }
    bool unit = phrase_at(c->at, T_UNIT, NULL) >= phrase_at(c->at, T_KIND, NULL) && take_unit(c, &one);
    if (!unit && article && take_word(c, "clarification addition answer")) {
        mention(c, place, (Mention){.step = {.unit = UNIT_EXAMPLE, .called = start->text}});
        return true;
    }
    // A formation, in "Page 5 - Column".
    if (unit && !article && is_capitalised(start) && is_word(start, "line column row dash cell law") &&
        (is_sign(start - 1, "-,") || start->space >= SPACE_LINE) &&
        (c->at->space >= SPACE_LINE || c->at == c->end || is_sign(c->at, ":,.("))) {
        mention(c, place, (Mention){.step = {.unit = UNIT_NAMED, .name = start->text}});
        return true;
    }
    if (!unit &&
        !((article || is_word(c->at, "entry section text rules sidebar boxout caption")) &&
          take_term(c, T_KIND, NULL)) &&
        !(article && take_word(c, "one") && is_term(c->at, T_OPENING))) {
        return back_to(c, start);
    }
    bool wordy = one.step.unit == UNIT_WORD || start->text.len < 3 ||
                 (one.step.unit == UNIT_ITEM && is_word(start, "step steps point points modifier option condition"));
    if (wordy || inside_heading(c) || (!article && is_term(start, T_LABEL)) || is_word(start, "one")) {
        return back_to(c, start);
    }
    one.step.called = one.step.unit == UNIT_RULE ? c->at[-1].text : one.step.called;
    mention(c, place, one);
    return true;
}

// step = odd-step | "the"? (counted-list | numbered | distance | bare-rules | named | generic) detail?
static bool take_step(Cursor *c, Place *place, unsigned allow) {
    const Token *start = c->at;
    if (take_odd_step(c, place)) {
        return true;
    }
    if ((allow & ALLOW_NUMBER) && !is_term(c->at, T_ORDINAL) && !labels_table(c->at) && take_bare_rules(c, place)) {
        return true;
    }
    bool article = take_term(c, T_WHOLE, NULL);
    c->at += article && is_own_kind(c, c->at) &&
             (is_term(c->at + 1, T_ORDINAL) || is_term(c->at + 1, T_UNIT) || is_term(c->at + 1, T_KIND));
    bool found = take_counted_list(c, place) || take_numbered(c, place) || take_distance(c, place) ||
                 (article && c->at - start > 1 && take_bare_rules(c, place));
    if (!found) {
        const Token *after = c->at;
        c->at = is_capitalised(start) && is_capitalised(after) && (allow & ALLOW_NAME) ? start : after;
        bool points = is_word(start, "this same") || (article && is_word(after, "case") && after[1].kind != TOKEN_WORD);
        bool pointed = points && (is_term(after, T_UNIT) || is_term(after, T_KIND)) && !is_capitalised(after + 1);
        found = (!pointed && take_named(c, place, allow)) || (c->at = after, take_generic(c, place, article));
    }
    if (!found) {
        return back_to(c, start);
    }
    take_detail(c, &LAST(&place->mentions).step);
    return true;
}

// Moves the mentions from `middle` on in front of those from `first` on.
static void put_first(Place *place, size_t first, size_t middle) {
    Mention *all = place->mentions.at;
    for (; middle < place->mentions.len; first++, middle++) {
        Mention moved = all[middle];
        memmove(&all[first + 1], &all[first], (middle - first) * sizeof *all);
        all[first] = moved;
    }
}

static bool take_inner(Cursor *c, Place *place, bool under) {
    size_t first = place->mentions.len;
    if (c->at->kind == TOKEN_QUOTE && under) {
        mention(c, place, (Mention){.step = {.unit = UNIT_NAMED, .name = c->at++->key}});
    } else if (!take_step(c, place, ALLOW_NUMBER | ALLOW_NAME) && !take_lower_name(c, place)) {
        return false;
    }
    for (size_t i = first; i < place->mentions.len; i++) {
        place->mentions.at[i].heading = false;
    }
    return true;
}

// After "from" a number or a name is the old text, if a "to" follows.
static bool is_source(const Token *token) {
    if (!is_capitalised(token)) {
        return token->kind == TOKEN_NUMBER && has_dot(token->text) && !is_word(token + 1, "to");
    }
    const Token *end = token;
    while (is_capitalised(end) && end - token < LONGEST_CHAIN) {
        end++;
    }
    return end->kind == TOKEN_END || is_sign(end, ".;");
}

// chain = (("of" | "in" | "under") step)*, which runs from the inside out
static void take_chain(Cursor *c, Place *place, size_t first) {
    for (int links = 0; links < LONGEST_CHAIN; links++) {
        const Token *before = c->at;
        size_t middle = place->mentions.len;
        int32_t under = 0;
        bool linked = !starts_sentence(c->at) && !(c->at->space == SPACE_LINE && is_capitalised(c->at)) &&
                      !is_term(c->at, T_EDGE) && !is_term(c->at, T_ALL) && !is_term(c->at, T_FILLER) &&
                      (take_term(c, T_WITHIN, &under) || (is_capitalised(c->at + 1) && take_word(c, "for")));
        if (!linked && take_row_owner(c, place)) {
            continue;
        }

        if (!linked || (is_word(before, "from") && !place_at(c, c->at, 0) && !is_source(c->at)) ||
            !take_inner(c, place, under)) {
            c->at = before;
            return;
        }
        put_first(place, first, middle);
    }
}

// place = step chain
bool take_place(Cursor *c, Place *place, unsigned allow) {
    size_t first = place->mentions.len;
    if (c->at->kind == TOKEN_END || !take_step(c, place, allow)) {
        return false;
    }
    take_chain(c, place, first);
    return true;
}

// place-within = ("in" | "on" | "under") (step | letter) chain
bool take_place_within(Cursor *c, Place *place) {
    const Token *start = c->at;
    size_t first = place->mentions.len;
    int32_t under = 0;
    if (!take_term(c, T_WITHIN, &under)) {
        return false;
    }
    bool letter = c->at->kind == TOKEN_WORD && c->at->text.len == 1 && is_upper(c->at->text.p[0]) &&
                  (is_sign(c->at + 1, ",:") || is_term(c->at + 1, T_VERB) || is_term(c->at + 1, T_LINK));
    if (letter) {
        mention(c, place, (Mention){.step = {.unit = UNIT_ITEM, .name = c->at++->text}});
    } else if (!take_inner(c, place, under)) {
        return back_to(c, start);
    }
    if (under && place->mentions.len > first) {
        place->mentions.at[first].under = true;
    }
    take_landmark(c, place);
    take_chain(c, place, first);
    return true;
}

bool place_at(const Cursor *c, const Token *token, unsigned allow) {
    Cursor ahead = *c;
    Place place = {0};
    ahead.at = token;
    return token->kind != TOKEN_END && take_step(&ahead, &place, allow);
}
