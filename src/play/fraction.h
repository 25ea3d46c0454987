// Exact figures as tables print them: 3, -1, ½, 2 1/2, 0.75, 2,500.
#pragma once

#include "core/str.h"

// In lowest terms, with `den` > 0. Neither part passes FRACTION_MOST, so that products of two parts fit.
typedef struct Fraction {
    int64_t num, den;
} Fraction;

#define FRACTION_MOST INT64_C(2000000000)

static inline Fraction fraction_whole(int64_t value) { return (Fraction){value, 1}; }
static inline double fraction_value(Fraction f) { return (double)f.num / (double)f.den; }

// False if `den` is 0 or a reduced part is too large.
bool fraction_make(int64_t num, int64_t den, Fraction *result);
bool fraction_add(Fraction a, Fraction b, Fraction *sum);
bool fraction_divide(Fraction a, Fraction b, Fraction *quotient);
int fraction_compare(Fraction a, Fraction b);

// Reads a figure, with its sign, from the start of folded text. Returns its length, or 0 if there is none.
size_t fraction_scan(Str text, Fraction *value);

// "3", "-1/2".
Str fraction_text(Arena *arena, Fraction value);
