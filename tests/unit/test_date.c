#include "sheet/date.h"
#include "unit.h"

static Str read_figures(const char *text) { return date_text(unit_arena(), date_of_figures(str_of(text))); }

START_TEST(iso_dates_may_stop_at_the_year_or_the_month) {
    ck_assert(date_is_iso(S("1991")) && date_is_iso(S("1991-07")) && date_is_iso(S("1991-07-23")));
    ck_assert(!date_is_iso(S("1991-13")) && !date_is_iso(S("1991-7")) && !date_is_iso(S("7.4")));
    ck_assert_int_eq(date_compare(S("1991"), S("1991-07-23")), 0);
    ck_assert_int_lt(date_compare(S("1991-06"), S("1991-07-23")), 0);
    ck_assert_text(date_in_words(unit_arena(), S("1991-07-03")), "3 July 1991");
    ck_assert_text(date_in_words(unit_arena(), S("1991-07-32")), "");
}

START_TEST(figures_show_which_is_the_day_or_leave_it_in_doubt) {
    ck_assert_text(read_figures("23/7/91"), "1991-07-23");
    ck_assert_text(read_figures("7/23/1991"), "1991-07-23");
    ck_assert_text(read_figures("3.4.2001"), "2001-04-03");
    ck_assert_text(read_figures("7/1991"), "1991-07");
    ck_assert(date_of_figures(S("3/4/01")).doubtful);
    ck_assert_int_eq(date_of_figures(S("3.4.01")).year, 0);
}

Suite *suite_date(void) {
    return UNIT_SUITE("date", iso_dates_may_stop_at_the_year_or_the_month,
                      figures_show_which_is_the_day_or_leave_it_in_doubt);
}
