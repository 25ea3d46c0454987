#include "core/file.h"
#include "core/map.h"
#include "core/pattern.h"
#include "core/suggest.h"
#include "core/unicode.h"
#include "host/child.h"
#include "unit.h"

START_TEST(vectors_keep_their_items_past_the_large_size) {
    VEC(size_t) first = {0};
    VEC(size_t) second = {0};
    for (size_t i = 0; i < 100000; i++) {
        PUSH(unit_arena(), &first, i);
        PUSH(unit_arena(), &second, i * 2);
    }
    size_t wrong = 0;
    for (size_t i = 0; i < first.len; i++) {
        wrong += first.at[i] != i || second.at[i] != i * 2;
    }
    ck_assert_uint_eq(wrong, 0);
}

START_TEST(maps_find_every_key) {
    Map map = {0};
    for (size_t i = 0; i < 5000; i++) {
        const Str key = str_format(unit_arena(), "%zu.%zu", i / 10, i % 10);
        *map_slot(unit_arena(), &map, key) = (void *)key.p;
    }
    ck_assert_uint_eq(map.len, 5000);
    ck_assert_str_eq(map_get(&map, S("499.9")), "499.9");
    ck_assert_ptr_null(map_get(&map, S("500.0")));
}

START_TEST(folding_drops_style_and_keeps_figures) {
    ck_assert_text(fold(unit_arena(), S(" “ﬁre”  at\u00A01½\u00AD – or… \n")), "\"fire\" at 1½ - or...");
    ck_assert_text(fold_name(unit_arena(), S("ÉLITE (I): Re-roll")), "élite i re roll");
}

START_TEST(controls_are_made_visible) {
    Buf out = {.arena = unit_arena()};
    buf_printable(&out, S("plain words\033[2J\xC2\x9B\xFF\tend\n"));
    ck_assert_text(buf_str(&out), "plain words␛[2J��\tend\n");
}

START_TEST(runes_read_backwards) {
    size_t at = 4;
    ck_assert_int_eq(rune_prev(S("a—b"), &at), 0x2014);
    ck_assert_uint_eq(at, 1);
    ck_assert_uint_eq(utf8_invalid_at(S("eight bytes \xE2\x80")), 12);
    ck_assert_text(utf8_shorten(unit_arena(), S("ééééé"), 4), "ééé…");
}

START_TEST(suggestions_are_near_or_absent) {
    Str names[] = {S("apply"), S("explain"), S("review")};
    const Strs choices = {names, 3, 3};
    ck_assert_text(nearest_name(S("aplpy"), &choices), "apply");
    ck_assert_text(nearest_name(S("rev"), &choices), "review");
    ck_assert_text(nearest_name(S("frobnicate"), &choices), "");
    ck_assert_uint_eq(edit_distance(S("kitten"), S("sitting"), 5), 3);
}

START_TEST(paths_come_apart) {
    ck_assert_text(path_stem(S("a.b/rules.v2.pdf")), "rules.v2");
    ck_assert_text(path_extension(S("a.b/rules")), "");
    ck_assert_text(path_extension(S(".hidden")), "");
    ck_assert_text(path_folder(S("/rules")), "/");
    ck_assert(!path_is_inside(unit_ctx(), S("/usr"), S("/usr/bin")));
    ck_assert(path_is_inside(unit_ctx(), S("/usr/bin/../lib"), S("/usr")));
}

START_TEST(excerpts_point_at_the_word) {
    report(unit_ctx(), (Where){S("a.txt"), 3}, MSG_REQUEST_REFUSED, "no luck");
    report_excerpt(unit_ctx(), 3, S("é roll twice"), 3, 7);
    ck_assert_text(messages_text(unit_arena(), unit_ctx()->log),
                   "a.txt:3: error: no luck\n    3 | é roll twice\n      |   ^~~~\n");
}

START_TEST(helpers_get_their_files_and_give_their_status) {
    Child child = {.argv = (const char *const[]){"cat", "-", CHILD_FILE_1, "/no/such", NULL},
                   .input = S("one "),
                   .files = {[1] = S("two")}};
    ck_assert(child_run(unit_ctx(), &child));
    ck_assert_text(child.out, "one two");
    ck_assert_int_eq(child.status, 1);
}

START_TEST(a_missing_helper_names_its_package) {
    Child child = {.argv = (const char *const[]){"no-such-helper", NULL}, .package = "helper-utils"};
    ck_assert(!child_run(unit_ctx(), &child));
    ck_assert_ptr_nonnull(strstr(messages_text(unit_arena(), unit_ctx()->log).p, "helper-utils"));
}

START_TEST(patterns_keep_to_their_anchors) {
    PATTERN(BAND, "(\\d+)(?:[-–](\\d+))?");
    Groups groups;
    ck_assert(pattern_is(&BAND, S("4–12"), &groups));
    ck_assert_text(groups.at[2], "12");
    ck_assert(pattern_is(&BAND, S("4"), &groups));
    ck_assert_ptr_null(groups.at[2].p);
    ck_assert(!pattern_is(&BAND, S("4-12 hexes"), NULL));
    ck_assert(!pattern_is(&BAND, S("4\xFF"), NULL));
    ck_assert_uint_eq(pattern_length(&BAND, S("4-12 hexes")), 4);
    ck_assert_uint_eq(pattern_length(&BAND, S("\xFF"
                                              "4")),
                      0);
    ck_assert(!pattern_at(&BAND, S("at 7"), 2, NULL));
    ck_assert(pattern_find(&BAND, S("1 or 7"), 1, &groups));
    ck_assert_uint_eq(groups.from, 5);
}

START_TEST(a_runaway_pattern_gives_up) {
    PATTERN(RUNAWAY, "(?:a+)+\\d");
    Buf text = {.arena = unit_arena()};
    buf_repeat(&text, 'a', 200);
    ck_assert(!pattern_is(&RUNAWAY, buf_str(&text), NULL));
}

Suite *suite_core(void) {
    return UNIT_SUITE("core", vectors_keep_their_items_past_the_large_size, maps_find_every_key,
                      folding_drops_style_and_keeps_figures, controls_are_made_visible, runes_read_backwards,
                      suggestions_are_near_or_absent, patterns_keep_to_their_anchors, a_runaway_pattern_gives_up,
                      paths_come_apart, excerpts_point_at_the_word, helpers_get_their_files_and_give_their_status,
                      a_missing_helper_names_its_package);
}
