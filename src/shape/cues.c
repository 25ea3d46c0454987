#include "shape/cues.h"

#include "core/pattern.h"
#include "doc/footnote.h"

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
        titled = titled && (!rune_is_lower(first) || is_small_word(str_trim_set(word, ",.:")));
        depth -= depth && str_find_char(word, ')') != NOT_FOUND;
    }
    if (!capitals) {
        return CASING_NONE;
    }
    if (!any_lower && capitals > 1) {
        return CASING_CAPITALS;
    }
    return titled ? CASING_TITLE : CASING_SENTENCE;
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

bool names_contents(Str text) {
    PATTERN(CONTENTS, "(?i)contents|index|(?:table|list) of contents?");
    return !starts_lower(text) && pattern_is(&CONTENTS, text, NULL);
}

bool reads_as_title(Str text) {
    PATTERN(NEXT_SENTENCE, "\\. [A-Z]");
    const bool exclaims = is_one_of(str_last(text), "?!");
    if (text.len > LONGEST_TITLE || is_one_of(str_last(text), ",;:-") || (!exclaims && ends_sentence(text))) {
        return false;
    }
    const Casing casing = casing_of(text);
    if (casing == CASING_SENTENCE && (exclaims || pattern_find(&NEXT_SENTENCE, text, 3, NULL))) {
        return false;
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
    text = str_trim(str_slice(text, 0, runes_start(text, text.len, rune_is_raised)));
    return (ends_statement(text) || str_ends(text, S("…"))) && !ends_open(text);
}

// A label ends at a stop, a colon or a dash. Every paragraph is asked, so this is no pattern.
static bool ends_label(Str text, size_t at) {
    const char c = text.p[at];
    return c == ':' || c == '.' || (c == '-' && text.p[at - 1] == ' ') ||
           ((c & 0x80) && rune_in(rune_at(text, at), U"–—"));
}

// Whole labels, with the colon if they have one. Only one that starts with a letter of LABEL_INITIALS is tried.
#define LABEL_INITIALS "ACDEGHIMNPRSW"
#define MAY_BE_NUMBERED "(?: \\s (?: [\\d\\#][^\\s]* | [[:ascii:]] ) )? \\s? :?"
PATTERN(EXAMPLE_LABEL, "(?x) (?: (?i:examples?) | EX )" MAY_BE_NUMBERED                        // Example 2
                       "| (?i: examples? \\s of ) (?: [\\s:] .* )?"                            // Example of play
                       "| [^\\s]+ \\s (?: E (?i:xamples?) \\s? :? | (?i:examples?) \\s? : )"); // Combat Example
PATTERN(NOTE_LABEL, "(?x) (?i: notes? | nb | commentary )" MAY_BE_NUMBERED
                    "| (?: [^\\s]+ \\s ){1,2} (?: N (?i:otes?) \\s? :? | (?i:notes?) \\s? : )"); // Designer's Note

Role labelled_role(Str text) {
    enum { LONGEST_LABEL = 32 };
    text = str_from(text, is_one_of(str_at(text, 0), "(["));
    if (!is_one_of(str_at(text, 0), LABEL_INITIALS)) {
        return ROLE_RULE;
    }
    size_t end = 1;
    while (end < MIN(text.len, LONGEST_LABEL) && (is_alpha(text.p[end]) || !ends_label(text, end))) {
        end++;
    }
    if (end == LONGEST_LABEL) {
        return ROLE_RULE;
    }
    const Str label = str_slice(text, 0, end + (str_at(text, end) == ':'));
    if (pattern_is(&EXAMPLE_LABEL, label, NULL)) {
        return ROLE_EXAMPLE;
    }
    return str_starts(text, S("N.B.")) || pattern_is(&NOTE_LABEL, label, NULL) ? ROLE_NOTE : ROLE_RULE;
}

// Where the stop, colon or dash after a run-in title ends, with its space;
// 0 if there is none at `at`. A footnote mark on either side of it is the title's.
static size_t title_close_end(Str text, size_t at) {
    PATTERN(CLOSE, "(—)|[:.–]| [-–—]");
    Groups close;
    if (!pattern_at(&CLOSE, text, at + mark_length(text, at), &close)) {
        return 0;
    }
    const size_t end = close.to + (close.at[1].p ? 0 : mark_length(text, close.to));
    const bool spaced = str_at(text, end) == ' ';
    return spaced || end == text.len || close.at[1].p ? end + spaced : 0;
}

PATTERN(CLOSED_TITLE, "(?:[:.!?–—]| -)$");

static size_t styled_title_end(const Line *line, size_t from, bool closed) {
    enum { MOST_WORDS = 9 };
    const Str text = line->text;
    const uint16_t style = style_at(line, from);
    const uint16_t mark = style & STYLE_BOLD ? STYLE_BOLD : style & (STYLE_ITALIC | STYLE_UNDERLINE);
    size_t end = mark ? style_end(line, from, mark) : from;
    Str title = str_slice(text, from, end);
    end += title.len ? mark_length(text, end) : 0;
    title.len = title.len && marks_start(title) ? marks_start(title) : title.len;
    if (!title.len || end == text.len || title.len > LONGEST_RUN_IN || word_count(title, MOST_WORDS) > MOST_WORDS) {
        return from;
    }
    if (pattern_find(&CLOSED_TITLE, title, 0, NULL)) {
        return end + (text.p[end] == ' ');
    }
    if (title_close_end(text, end)) {
        return title_close_end(text, end);
    }
    // "**Spells** frost ward" has a title, but "**Leaders** have two stars" a subject.
    const bool stands_apart = text.p[end] == ' ' && (!closed || rune_is_upper(rune_at(text, end + 1)));
    return mark == STYLE_BOLD && stands_apart && casing_of(title) >= CASING_SENTENCE ? end + 1 : from;
}

// With no style to show it. A stop closes a sentence too, so it takes more evidence.
static bool is_plain_title(Str title, char close) {
    const size_t words = word_count(title, 8);
    const Casing casing = casing_of(title);
    const Str last = last_word(title);
    const bool in_capitals = casing == CASING_CAPITALS && words <= 8;
    if (close != ':' && str_has_digit(title)) {
        return false;
    }
    if (close != '.') {
        return in_capitals || (casing == CASING_TITLE && words <= 6 && !is_linking_word(last));
    }
    const bool abbreviated = last.len < 2 || title.len < 4 || str_find_char(last, '.') != NOT_FOUND ||
                             str_in(last, "mr mrs dr st no yes gen col lt maj capt sgt fig vs etc max min");
    const bool commands = words > 1 && str_in(opening_word(title), "see roll add use place draw");
    if (abbreviated || commands || starts_lower(last)) {
        return false;
    }
    return in_capitals || (casing == CASING_TITLE && words <= 5);
}

static bool starts_prose_word(Str text, size_t at) {
    return is_lower(text.p[at]) && text.p[at - 1] == ' ' && !is_small_word(opening_word(str_from(text, at)));
}

size_t run_in_end(const Line *line, size_t from, bool closed, bool more) {
    const Str text = line->text;
    const size_t styled = line->run_count ? styled_title_end(line, from, closed) : from;
    if (styled > from) {
        return styled < text.len || more ? styled : from;
    }
    const bool labelled = labelled_role(str_from(text, from)) != ROLE_RULE;
    size_t depth = 0;
    for (size_t at = from + 1; at < MIN(text.len, from + LONGEST_RUN_IN); at++) {
        const char c = text.p[at];
        depth = c == '(' ? depth + 1 : depth - (c == ')' && depth);
        if (!depth && !labelled && starts_prose_word(text, at)) {
            break;
        }
        const bool may_close = !depth && !is_alnum(c) && c != ',' && (c == '[' || !is_alnum(str_at(text, at + 1)));
        const size_t end = may_close ? title_close_end(text, at) : 0;
        if (end) {
            const char close = text.p[at + mark_length(text, at)];
            const bool goes_on = end < text.len ? close != '.' || !starts_lower(str_from(text, end)) : more;
            return goes_on && (labelled || is_plain_title(str_slice(text, from, at), close)) ? end : from;
        }
    }
    return from;
}
