#include "doc/number.h"

#include "core/pattern.h"
#include "core/unicode.h"
#include "core/words.h"
#include "doc/footnote.h"

enum { LONGEST_NUMBER = 40 };

// "r209" and "e048", but not the die "d100", the page "p100" or "x100".
#define CODE_LETTER "(?![dpvx]) [a-z] (?= \\d{3} (?!\\d) )"
// Digits, a letter, or two small ones that are no ordinal's ending and no unit.
#define PART "(?: \\d++ | (?: [A-Za-z] | (?!st|nd|rd|th|mm|cm|km|ft|in) [a-z]{2} ) (?![A-Za-z]) )"
// From the first dot on. After that, a hyphen makes a range.
#define DOTTED_PARTS "(?: \\. (?: \\d++ | [A-Za-z] (?![A-Za-z]) ) " PART "*+ )*+"
// What stands before that dot: the A of A.1, or a figure with any capitals before it and any parts after it.
#define HEAD "(?: [A-Z] (?=\\.\\d) | (?: " CODE_LETTER " | [A-Z]{0,3} ) (?=\\d) (?: -\\d++ | " PART " )++ )"
// 1a+) is a guideline to 1a), but a lone figure takes no plus. No word may go on after it, but a footnote mark may.
#define BARE                                                                                                           \
    "( (?> \\d++ (?=\\+) | " HEAD DOTTED_PARTS                                                                         \
    " (?: \\++ (?=\\)) )? ) ) (?! (?![⁰¹²³⁴-⁹\\p{Lm}]) [\\p{L}\\p{M}\\p{N}] )"
// The bare number, its closing bracket, and its stop.
PATTERN(RULE_NUMBER, "(?x) (?| \\[ " BARE " (\\.?\\]) | \\( " BARE " (\\.?\\)) | " BARE " (\\))? ) (\\.(?!\\d))?");

typedef struct NumberPart {
    Str text; // digits, or letters, or a plus; empty at the end
    bool after_dot;
} NumberPart;

static bool are_alike(char a, char b) { return is_digit(a) ? is_digit(b) : is_alpha(a) && is_alpha(b); }

static NumberPart take_part(Str *rest) {
    size_t from = 0;
    while (str_at(*rest, from) == '.' || str_at(*rest, from) == '-') {
        from++;
    }
    size_t to = from + 1;
    while (are_alike(str_at(*rest, from), str_at(*rest, to))) {
        to++;
    }
    const NumberPart part = {str_slice(*rest, from, to), str_at(*rest, 0) == '.'};
    *rest = str_from(*rest, to);
    return part;
}

// Takes a footnote mark into the number. False for "10²", which is no number of a rule.
static bool take_mark(Str text, Number *number) {
    if (!number->enclosed && !number->stopped && !number_is_dotted(number->bare)) {
        return !rune_is_raised(rune_at(text, number->length));
    }
    const size_t end = number->length + mark_length(text, number->length);
    if (end > number->length && (end == text.len || is_one_of(text.p[end], " \t\n.:"))) {
        const bool stop = str_at(text, end) == '.' && !is_digit(str_at(text, end + 1));
        number->stopped |= stop;
        number->length = end + stop;
    }
    return true;
}

bool number_scan(Str text, Number *number) {
    enum { FIRST_DIGIT_WITHIN = 5 }; // "[ABC1". This saves the search on most lines and words.
    Groups found;
    if (!str_has_digit(str_slice(text, 0, FIRST_DIGIT_WITHIN)) || !pattern_at(&RULE_NUMBER, text, 0, &found)) {
        return false;
    }
    const Str bare = found.at[1];
    if ((size_t)(bare.p - text.p) + bare.len > LONGEST_NUMBER) {
        return false;
    }
    *number = (Number){.bare = bare, .length = found.to, .enclosed = found.at[2].len, .stopped = found.at[3].len};
    for (size_t i = 0; i < bare.len; i++) {
        number->parts += is_alnum(bare.p[i]) && !are_alike(bare.p[i], str_at(bare, i + 1));
    }
    return str_at(text, found.to) == ' ' || take_mark(text, number);
}

static Str without_zeros(Str digits) {
    while (digits.len > 1 && digits.p[0] == '0') {
        digits = str_from(digits, 1);
    }
    return digits;
}

static bool is_decimals(NumberPart part, NumberOrder order) {
    return order == ORDER_DECIMAL && part.after_dot && is_digit(str_at(part.text, 0));
}

static int compare_parts(NumberPart a, NumberPart b, NumberOrder order) {
    if (is_decimals(a, order) && is_decimals(b, order)) {
        return str_compare(a.text, b.text);
    }
    if (is_digit(a.text.p[0]) != is_digit(b.text.p[0])) {
        return is_digit(a.text.p[0]) == a.after_dot ? 1 : -1; // 9a before 9.1, and 12 before A1
    }
    const Str x = without_zeros(a.text);
    const Str y = without_zeros(b.text);
    return x.len == y.len ? str_compare(x, y) : (x.len > y.len) - (x.len < y.len);
}

int number_compare(Str a, Str b, NumberOrder order) {
    for (;;) {
        const NumberPart x = take_part(&a);
        const NumberPart y = take_part(&b);
        if (!x.text.len || !y.text.len) {
            return (x.text.len > 0) - (y.text.len > 0);
        }
        const int result = compare_parts(x, y, order);
        if (result) {
            return result < 0 ? -1 : 1;
        }
    }
}

// Whether two numbers first differ in a digit or a letter, so that neither goes on from the other.
static bool part_ways(Str a, Str b) {
    size_t at = 0;
    while (at < MIN(a.len, b.len) && a.p[at] == b.p[at]) {
        at++;
    }
    return is_alnum(str_at(a, at)) && is_alnum(str_at(b, at));
}

bool number_encloses(Str outer, Str inner, NumberOrder order) {
    if (!outer.len || str_at(outer, 0) != str_at(inner, 0) || str_eq(outer, inner)) {
        return false;
    }
    if (str_ends(outer, S(".0")) || str_ends(outer, S(".00"))) {
        outer = str_slice(outer, 0, str_rfind_char(outer, '.'));
    }
    if (part_ways(outer, inner)) { // as most do, which spares taking them apart
        return false;
    }
    for (;;) {
        const NumberPart x = take_part(&outer);
        const NumberPart y = take_part(&inner);
        if (!x.text.len) {
            return y.text.len > 0;
        }
        if (!str_eq(x.text, y.text)) {
            return !outer.len && is_decimals(x, order) && str_starts(y.text, x.text);
        }
    }
}

bool number_is_near(Str before, Str after) {
    for (bool first = true;; first = false) {
        const NumberPart x = take_part(&before);
        const NumberPart y = take_part(&after);
        if (!x.text.len || !y.text.len) {
            return !first && y.text.len > 0;
        }
        if (str_eq(x.text, y.text)) {
            continue;
        }
        if (!first) {
            return compare_parts(x, y, ORDER_INTEGER) < 0 || compare_parts(x, y, ORDER_DECIMAL) < 0;
        }
        int64_t from = 0;
        int64_t to = 0;
        if (str_to_int(x.text, &from) && str_to_int(y.text, &to)) {
            return to == from + 1;
        }
        return x.text.len == 1 && y.text.len == 1 && y.text.p[0] == x.text.p[0] + 1;
    }
}

bool number_is_dice(const Number *number) {
    PATTERN(DICE, "[1-4][dD](?:6|8|10|12|20|100)");
    return !number->enclosed && !number->stopped && pattern_is(&DICE, number->bare, NULL);
}

bool number_opens_rule(Str text, Number *number) {
    return number_scan(text, number) && number_is_dotted(number->bare) &&
           !rune_is_lower(rune_at(text, number->length + 1));
}
