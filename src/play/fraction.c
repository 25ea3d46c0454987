#include "play/fraction.h"

#include "core/pattern.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

enum { MOST_DIGITS = 9 };

bool fraction_make(int64_t num, int64_t den, Fraction *result) {
    if (den == 0) {
        return false;
    }
    int64_t a = llabs(num);
    int64_t b = llabs(den);
    while (b != 0) {
        const int64_t rest = a % b;
        a = b;
        b = rest;
    }
    const int64_t divisor = den < 0 ? -a : a;
    const Fraction made = {num / divisor, den / divisor};
    if (llabs(made.num) > FRACTION_MOST || made.den > FRACTION_MOST) {
        return false;
    }
    *result = made;
    return true;
}

bool fraction_add(Fraction a, Fraction b, Fraction *sum) {
    return fraction_make(a.num * b.den + b.num * a.den, a.den * b.den, sum);
}

bool fraction_divide(Fraction a, Fraction b, Fraction *quotient) {
    return fraction_make(a.num * b.den, a.den * b.num, quotient);
}

int fraction_compare(Fraction a, Fraction b) {
    const int64_t left = a.num * b.den;
    const int64_t right = b.num * a.den;
    return (left > right) - (left < right);
}

PATTERN(SIGN, "[+-] ?");
PATTERN(DECIMAL, "(?=\\.?\\d)(?:\\d{1,3}(?:,\\d{3}(?!\\d))+|\\d*)(?:\\.(\\d+))?"); // 12, 2,500, 0.75, .5
PATTERN(PART, "([¼-¾⅐-⅞])|(\\d++)[/⁄](\\d++)(?!/)");                               // ½, 1/2, but not the list 3/4/5

// Without any commas or point among them. Too many leave it too large.
static int64_t digits_value(Str digits) {
    int64_t value = 0;
    for (size_t i = 0; i < digits.len && value <= FRACTION_MOST; i++) {
        value = is_digit(digits.p[i]) ? value * 10 + (digits.p[i] - '0') : value;
    }
    return value;
}

// The length of the proper fraction that the text starts with, or 0. "4/2" is a pair of figures.
static size_t scan_part(Str text, Fraction *part) {
    static const char signs[] =
        "¼1/4 ½1/2 ¾3/4 ⅐1/7 ⅑1/9 ⅒1/10 ⅓1/3 ⅔2/3 ⅕1/5 ⅖2/5 ⅗3/5 ⅘4/5 ⅙1/6 ⅚5/6 ⅛1/8 ⅜3/8 ⅝5/8 ⅞7/8";
    Groups found;
    if (!pattern_at(&PART, text, 0, &found)) {
        return 0;
    }
    if (found.at[1].len) {
        const size_t at = str_find(str_of(signs), found.at[1]);
        assert(at != NOT_FOUND);
        scan_part(str_of(signs + at + found.to), part);
        return found.to;
    }
    const int64_t num = digits_value(found.at[2]);
    const int64_t den = digits_value(found.at[3]);
    return num > 0 && num < den && fraction_make(num, den, part) ? found.to : 0;
}

// A decimal, or a whole number with any fraction after it: "1½", "2 1/2".
static size_t scan_mixed(Str text, Fraction *value) {
    Groups found;
    if (!pattern_at(&DECIMAL, text, 0, &found) || found.at[1].len > MOST_DIGITS) {
        return 0;
    }
    const int64_t num = digits_value(found.at[0]);
    int64_t den = 1;
    for (size_t place = 0; place < found.at[1].len; place++) {
        den *= 10;
    }
    if (num > FRACTION_MOST || !fraction_make(num, den, value)) {
        return 0;
    }
    const size_t next = found.to + (str_at(text, found.to) == ' ');
    Fraction part = {0};
    const size_t more = den == 1 ? scan_part(str_from(text, next), &part) : 0;
    return more && fraction_add(*value, part, value) ? next + more : found.to;
}

size_t fraction_scan(Str text, Fraction *value) {
    const size_t sign = pattern_length(&SIGN, text);
    size_t length = scan_part(str_from(text, sign), value);
    length = length ? length : scan_mixed(str_from(text, sign), value);
    if (length && text.p[0] == '-') {
        value->num = -value->num;
    }
    return length ? sign + length : 0;
}

Str fraction_text(Arena *arena, Fraction value) {
    return value.den == 1 ? str_format(arena, "%" PRId64, value.num)
                          : str_format(arena, "%" PRId64 "/%" PRId64, value.num, value.den);
}
