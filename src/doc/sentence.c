#include "doc/sentence.h"

#include "core/pattern.h"
#include "doc/footnote.h"

// Their stop never ends a sentence.
static const char *const TITLES = "e.g i.e eg ie cf viz vs v mr mrs ms dr st mt ft gen col lt maj capt sgt brig cpl "
                                  "pvt adm cmdr cdr prof pres approx ca esp incl";

// Their stop ends none before a figure: "see p. 4".
static const char *const BEFORE_FIGURES = "p pp pg no nos fig figs para paras sec sect ch chap vol art ex max min "
                                          "jan feb mar apr jun jul aug sep sept oct nov dec rev ver ed tbl s ss";

// Nor before a figure or a letter that names the unit: "Co. A", "Div. 3".
static const char *const FORMATIONS = "co coy bn btn bty regt rgt bde div sqn plt inf cav arty";

// A single capital after one of these is a label, not an initial: "in Phase B. Then".
static const char *const LABELLED = "phase step class type grade table column row appendix section part side player "
                                    "unit hex zone case item level chart map and or to of is as than from in on at";

PATTERN(SENTENCE_OPENER, "(?i)(?:an?|the|this|that|these|those|its?|they|if|when|each|all|any|no|he|she|you|we|in|on|"
                         "at|for|then|there|such|only|but|however)(?![a-z.])");
PATTERN(DOTTED_INITIALS, "[A-Za-z]\\.(?:.*\\.)?[A-Za-z]"); // "U.S", without its last stop
PATTERN(UNIT_NAME, "\\d|[A-Z](?![a-z])");

static bool is_stop(char c) { return c == '.' || c == '!' || c == '?'; }

static bool is_closer(Rune rune) { return rune_in(rune, U"\"')]’”»"); }

// The length of the closing quote, bracket or footnote marks at `at`, or 0.
static size_t closer_length(Str text, size_t at) {
    size_t next = at;
    return is_closer(rune_next(text, &next)) ? next - at : mark_length(text, at);
}

// The letters and inner stops that end at `end`.
static Str word_before(Str text, size_t floor, size_t end) {
    size_t start = end;
    while (start > floor && end - start < 16 && (is_alnum(text.p[start - 1]) || text.p[start - 1] == '.')) {
        start--;
    }
    return str_slice(text, start, end);
}

// "J. Smith" and "U.S. forces", but not "in Phase B. The".
static bool is_initial(Str text, size_t floor, Str word, Str rest) {
    const bool lone = word.len == 1 && is_upper(word.p[0]);
    const bool dotted = pattern_is(&DOTTED_INITIALS, word, NULL);
    if ((!lone && !dotted) || pattern_length(&SENTENCE_OPENER, rest)) {
        return false;
    }
    const size_t start = (size_t)(word.p - text.p);
    if (dotted || start == floor || (is_upper(str_at(rest, 0)) && str_at(rest, 1) == '.')) {
        return true;
    }
    const Str previous = word_before(text, floor, start - 1);
    return text.p[start - 1] == ' ' && !str_in(previous, LABELLED) && is_upper(str_at(previous, 0));
}

// Whether the stop at `stop` ends the sentence that began at `start`, given that `rest` follows after a space.
static bool ends_here(Str text, size_t start, size_t stop, Str rest) {
    const Rune next = rune_at(rest, 0);
    if (rune_is_lower(next) || next == '.' || next == ',' || next == ';') {
        return false;
    }
    if (text.p[stop] != '.' || str_at(text, stop + 1) == ')') {
        return true;
    }
    const Str word = word_before(text, start, stop);
    int64_t figure = 0;
    if (word.p == text.p + start && word.len < 3 && str_to_int(word, &figure)) {
        return false; // the "2." of a list that runs on
    }
    if (str_in(word, FORMATIONS) && pattern_length(&UNIT_NAME, rest)) {
        return false;
    }
    const bool title = str_in(word, TITLES) && !(str_in(word, "ft v") && pattern_length(&SENTENCE_OPENER, rest));
    return !title && !(is_digit(rest.p[0]) && str_in(word, BEFORE_FIGURES)) && !is_initial(text, start, word, rest);
}

// How many brackets are open after `c`. One that is not closed soon is no bracket.
static size_t bracket_depth(Str text, size_t at, size_t depth) {
    enum { LONGEST_ASIDE = 600 };
    if (text.p[at] == '(') {
        return depth + (str_find_char(str_slice(text, at, at + LONGEST_ASIDE), ')') != NOT_FOUND);
    }
    return depth - (text.p[at] == ')' && depth > 0);
}

Ranges sentences_of(Arena *arena, Str text, size_t from) {
    Ranges sentences = {0};
    size_t start = runes_end(text, MIN(from, text.len), rune_is_space);
    size_t depth = 0;
    for (size_t at = start; at < text.len;) {
        if (!is_stop(text.p[at])) {
            // A sentence that is all in brackets may hold several.
            depth = at > start ? bracket_depth(text, at, depth) : 0;
            at++;
            continue;
        }
        const size_t stop = at++;
        for (size_t length; (length = closer_length(text, at)) > 0; at += length) {
            depth = bracket_depth(text, at, depth);
        }
        const size_t after = runes_end(text, at, rune_is_space);
        if (depth == 0 && after > at && after < text.len && ends_here(text, start, stop, str_from(text, after))) {
            PUSH(arena, &sentences, (Range){start, at});
            start = at = after;
        }
    }
    const Str last = str_trim(str_from(text, start));
    if (last.len) {
        PUSH(arena, &sentences, (Range){start, start + last.len});
    }
    return sentences;
}

static bool ends_in_stop(Str text) { return is_stop(str_at(text, runes_start(text, text.len, is_closer) - 1)); }

bool ends_sentence(Str text) {
    text = str_trim(text);
    if (is_stop(str_last(text)) || is_alnum(str_last(text))) {
        return is_stop(str_last(text));
    }
    const size_t unmarked = marks_start(text);
    return ends_in_stop(text) || (unmarked < text.len && ends_in_stop(str_slice(text, 0, unmarked)));
}
