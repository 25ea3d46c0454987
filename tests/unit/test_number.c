#include "doc/number.h"
#include "unit.h"

// "bare parts length", or "none".
static Str scanned(const char *text) {
    Number number;
    if (!number_scan(str_of(text), &number)) {
        return S("none");
    }
    return str_format(unit_arena(), "%.*s %u %zu", FMT(number.bare), number.parts, number.length);
}

START_TEST(scans_every_scheme) {
    static const char *const cases[][2] = {
        {"[9.16] Fire", "9.16 2 6"},
        {"10.21 Sight", "10.21 2 5"},
        {"A7.36 Smoke", "A7.36 3 5"},
        {"702.9a Wings", "702.9a 3 6"},
        {"6.2.D.3 Code", "6.2.D.3 4 7"},
        {"9f1) Times", "9f1 3 4"},
        {"3-1-1 Ball", "3-1-1 3 5"},
        {"100.1. These", "100.1 2 6"},
        {"9.1-9.3", "9.1 2 3"},
        {"9.16.The end", "9.16 2 5"},
        {"1a+) More", "1a+ 2 4"},
        {"(4) Last", "4 1 3"},
        {"2nd edition", "none"},
        {"15mm figures", "none"},
        {"[9.16 and", "none"},
        {"Fire", "none"},
        {"", "none"},
        {"1½ hexes", "none"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ck_assert_text(scanned(cases[i][0]), cases[i][1]);
    }
}

static void assert_ascending(const char *numbers, NumberOrder order) {
    Str rest = str_of(numbers);
    for (Str before = str_next_word(&rest), after; (after = str_next_word(&rest)).len; before = after) {
        ck_assert_msg(number_compare(before, after, order) < 0, "%.*s before %.*s", FMT(before), FMT(after));
        ck_assert_int_gt(number_compare(after, before, order), 0);
        ck_assert_int_eq(number_compare(after, after, order), 0);
    }
}

START_TEST(sorts_as_the_book_does) {
    assert_ascending("9.0 9.1 9.17 9.2 9.25 9.3 10.0 A1.1 A1.11 A1.2 B1.1", ORDER_DECIMAL);
    assert_ascending("702.9 702.9a 702.9z 702.9aa 702.10 703.1", ORDER_INTEGER);
    assert_ascending("9f 9f2 9f12 9f12a 9g 10a A1", ORDER_INTEGER);
}

START_TEST(knows_what_stands_under_what) {
    ck_assert(number_encloses(S("9.0"), S("9.16"), ORDER_INTEGER));
    ck_assert(number_encloses(S("9"), S("9.16"), ORDER_INTEGER));
    ck_assert(number_encloses(S("9.1"), S("9.16"), ORDER_DECIMAL));
    ck_assert(number_encloses(S("702.9"), S("702.9a"), ORDER_INTEGER));
    ck_assert(!number_encloses(S("9.1"), S("9.16"), ORDER_INTEGER));
    ck_assert(!number_encloses(S("9"), S("91.1"), ORDER_DECIMAL));
    ck_assert(!number_encloses(S("9.0"), S("9.0"), ORDER_DECIMAL));
}

START_TEST(knows_what_may_come_next) {
    ck_assert(number_is_near(S("9.17"), S("9.2")));
    ck_assert(number_is_near(S("9.9"), S("10.1")));
    ck_assert(!number_is_near(S("9.3"), S("9.1")));
    ck_assert(!number_is_near(S("4.1"), S("12.1")));
    ck_assert(!number_is_near(S("4.1"), S("4.1")));
}

Suite *suite_number(void) {
    return UNIT_SUITE("number", scans_every_scheme, sorts_as_the_book_does, knows_what_stands_under_what,
                      knows_what_may_come_next);
}
