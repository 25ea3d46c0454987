#include "play/fraction.h"

#include "core/unicode.h"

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

// Appends the digits at `*at` to `*value`, and returns how many there were. Too many leave it too large.
static size_t scan_digits(Str text, size_t *at, int64_t *value) {
    const size_t from = *at;
    for (; is_digit(str_at(text, *at)); ++*at) {
        *value = *value > FRACTION_MOST ? *value : *value * 10 + (text.p[*at] - '0');
    }
    return *at - from;
}

// "½", "1/2" or "1⁄2".
static bool scan_part(Str text, size_t *at, Fraction *part) {
    static const struct {
        Rune rune;
        Fraction value;
    } signs[] = {{0xBC, {1, 4}},    {0xBD, {1, 2}},   {0xBE, {3, 4}},   {0x2150, {1, 7}}, {0x2151, {1, 9}},
                 {0x2152, {1, 10}}, {0x2153, {1, 3}}, {0x2154, {2, 3}}, {0x2155, {1, 5}}, {0x2156, {2, 5}},
                 {0x2157, {3, 5}},  {0x2158, {4, 5}}, {0x2159, {1, 6}}, {0x215A, {5, 6}}, {0x215B, {1, 8}},
                 {0x215C, {3, 8}},  {0x215D, {5, 8}}, {0x215E, {7, 8}}};
    size_t next = *at;
    const Rune first = rune_next(text, &next);
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (signs[i].rune == first) {
            *part = signs[i].value;
            *at = next;
            return true;
        }
    }
    next = *at;
    int64_t num = 0;
    int64_t den = 0;
    if (scan_digits(text, &next, &num) == 0) {
        return false;
    }
    const Rune slash = rune_next(text, &next);
    if ((slash != '/' && slash != 0x2044) || scan_digits(text, &next, &den) == 0) {
        return false;
    }
    // "3/4/5" is a list, and "4/2" a pair of figures.
    if (str_at(text, next) == '/' || num == 0 || num >= den || !fraction_make(num, den, part)) {
        return false;
    }
    *at = next;
    return true;
}

static bool thousands_follow(Str text, size_t at) {
    return str_at(text, at) == ',' && is_digit(str_at(text, at + 1)) && is_digit(str_at(text, at + 2)) &&
           is_digit(str_at(text, at + 3)) && !is_digit(str_at(text, at + 4));
}

// "12", "2,500", "0.75", ".5", "1½", "2 1/2".
static bool scan_unsigned(Str text, size_t *at, Fraction *value) {
    if (scan_part(text, at, value)) {
        return true;
    }
    int64_t num = 0;
    size_t digits = scan_digits(text, at, &num);
    while (digits >= 1 && digits <= 3 && thousands_follow(text, *at)) {
        ++*at;
        digits = scan_digits(text, at, &num);
    }
    int64_t den = 1;
    if (str_at(text, *at) == '.' && is_digit(str_at(text, *at + 1))) {
        ++*at;
        const size_t places = scan_digits(text, at, &num);
        for (size_t i = 0; i < MIN(places, MOST_DIGITS); i++) {
            den *= 10;
        }
        return places <= MOST_DIGITS && num <= FRACTION_MOST && fraction_make(num, den, value);
    }
    if (digits == 0 || !fraction_make(num, den, value)) {
        return false;
    }
    size_t next = *at + (str_at(text, *at) == ' ');
    Fraction part;
    if (scan_part(text, &next, &part) && fraction_add(*value, part, value)) {
        *at = next;
    }
    return true;
}

size_t fraction_scan(Str text, Fraction *value) {
    const char sign = str_at(text, 0);
    size_t at = is_one_of(sign, "+-") ? 1 + (size_t)(str_at(text, 1) == ' ') : 0;
    if (!scan_unsigned(text, &at, value)) {
        return 0;
    }
    value->num = sign == '-' ? -value->num : value->num;
    return at;
}

Str fraction_text(Arena *arena, Fraction value) {
    return value.den == 1 ? str_format(arena, "%" PRId64, value.num)
                          : str_format(arena, "%" PRId64 "/%" PRId64, value.num, value.den);
}
