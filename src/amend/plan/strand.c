#include "amend/plan/strand.h"

#include "amend/base/prose.h"

// How far from the cut a clause is read, in bytes.
enum { REACH = 400 };

Sides sides_at(const Flat *flat, Range cut) {
    const Range before = range_trim(flat->text, (Range){cut.from >= flat->body ? flat->body : 0, cut.from});
    const Range after = range_trim(flat->text, (Range){cut.to, flat->text.len});
    return (Sides){range_text(flat->text, before), str_trim(range_text(flat->text, cut)), range_text(flat->text, after),
                   before.to, after.from};
}

static Str opening_word(Str text) { return str_trim_set(str_next_word(&text), ",;:("); }

static bool is_conjunction(Str word) { return str_in(word, "and or nor and/or"); }

static bool is_auxiliary(Str word) {
    return str_in(word, "may must can cannot will shall should is are was were has have does do");
}

static bool is_preposition(Str word) { return str_in(word, "for in on at with without by to upon during from per"); }

// Whether a word opens a phrase that commas set off.
static bool opens_aside(Str word) {
    return is_preposition(word) ||
           str_in(word, "if unless when whenever where while once after before until although though as since "
                        "because whether even except including excluding such e.g. i.e. provided which who whose "
                        "however therefore thus otherwise instead also regardless like unlike but not only then "
                        "first next finally");
}

// The same for the phrase itself, which may also be "rounded up".
static bool is_aside(Str phrase) {
    const Str word = opening_word(phrase);
    return opens_aside(word) || (count_words(phrase) > 1 && str_in(word, "rounded rounding counting ignoring using"));
}

// The clause that a text ends with, back to the last mark.
static Str last_clause(Str text) {
    size_t at = text.len;
    while (at > 0 && text.len - at < REACH && !(text.p[at - 1] == ' ' && is_one_of(str_at(text, at - 2), ".!?,;:"))) {
        at--;
    }
    return str_from(text, at);
}

// "cavalry and guns", "cavalry, guns": more items of a list.
static bool goes_on_listing(Str text) {
    const Str first = str_next_word(&text);
    return !is_auxiliary(first) && (str_last(first) == ',' || is_conjunction(str_next_word(&text)));
}

// Whether two commas are there only for the words between them: "The defender, if in cover, rolls".
static bool commas_are_a_pair(Str before, Str gone, Str after) {
    const Str next = opening_word(after);
    const bool starts_clause = is_conjunction(next) || str_in(next, "so yet plus") || str_ends(next, S("ing"));
    const bool starts_aside = opens_aside(next) && (!is_preposition(next) || is_preposition(opening_word(gone)));
    if (!is_lower(str_at(next, 0)) || starts_clause || starts_aside || opens_aside(opening_word(last_clause(before)))) {
        return false;
    }
    return is_auxiliary(next) || (is_aside(gone) && !goes_on_listing(after));
}

// A comma on one side at least, and no other mark.
static bool widen_commas(const Sides *sides, Range *cut) {
    const bool left = str_last(sides->before) == ',';
    const bool right = str_at(sides->after, 0) == ',';
    const bool opened = left || str_at(sides->gone, 0) == ',';
    const bool closed = right || str_last(sides->gone) == ',';
    const Str before = str_slice(sides->before, 0, sides->before.len - left);
    const Str after = str_trim(str_from(sides->after, right));
    const Str gone = str_trim_set(sides->gone, ", ");
    const Str next = opening_word(after);
    const bool pair = opened && closed && commas_are_a_pair(before, gone, after);
    // The last but one of "ships, boats and rafts", or the last of "ships, boats, and rafts may".
    const bool in_list = is_conjunction(next) || (is_conjunction(opening_word(gone)) && is_auxiliary(next));
    if (pair ? left || right : in_list && left && !closed) {
        *cut = (Range){left ? sides->from - 1 : cut->from, right ? sides->to + 1 : cut->to};
        return true;
    }
    return false;
}

static size_t dash_length(Str text, bool at_end) {
    const Str dashes[] = {S("—"), S("–"), S("--")};
    for (size_t i = 0; i < COUNT_OF(dashes); i++) {
        if (at_end ? str_ends(text, dashes[i]) : str_starts(text, dashes[i])) {
            return dashes[i].len;
        }
    }
    return 0;
}

static bool widen_dashes(const Sides *sides, Range *cut) {
    const size_t left = dash_length(sides->before, true);
    const size_t right = dash_length(sides->after, false);
    if (left && (right || is_one_of(str_at(sides->after, 0), ".;!?)"))) {
        *cut = (Range){sides->from - left, right ? sides->to + right : cut->to};
        return true;
    }
    return false;
}

// Brackets with nothing left in them but a stop.
static bool widen_brackets(const Sides *sides, Range *cut) {
    const char left = str_last(sides->before);
    const size_t stop = is_one_of(str_at(sides->after, 0), ".!?");
    if (is_one_of(left, "([") && str_at(sides->after, stop) == (left == '(' ? ')' : ']')) {
        *cut = (Range){sides->from - 1, sides->to + stop + 1};
        return true;
    }
    return false;
}

Range strand_widen(const Flat *flat, Range cut) {
    const Sides sides = sides_at(flat, cut);
    if (widen_brackets(&sides, &cut) || widen_dashes(&sides, &cut) || widen_commas(&sides, &cut)) {
        return cut;
    }
    const char left = str_last(sides.before);
    const bool figure = str_at(sides.after, 0) == '.' && is_digit(str_at(sides.after, 1));
    const char right = str_at(sides.after, figure);
    const bool opening =
        opens_sentence(flat, cut.from) && is_one_of(right, ".,;!?") && !str_starts(sides.after, S(".."));
    const bool is_spare = (is_one_of(left, "(:;") && right == ',') || (is_one_of(left, "(:") && right == ';');
    if (opening || is_spare) {
        cut.to = sides.to + 1;
    } else if (is_one_of(left, ",;") && (sides.after.len == 0 || is_one_of(right, ".,;:)!?"))) {
        cut.from = sides.from - 1;
    }
    return cut;
}
