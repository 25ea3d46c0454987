// emend_sort, and the drafts that a program makes of what it found.
#include "desk.h"

static const char BOOK[] =
    "# River Race\n\n1.1 A boat moves four hexes down the river in each turn.\n\n"
    "1.2 A raft drifts one hex, and may not turn.\n\n1.3 The first craft to reach the sea wins.\n";
static const char CHANGES[] = "1.1: Change \"four\" to \"five\".\n";
static const char PROSE[] = "Rafts: They are slower in winter.\n";

static void hear_nothing(void *data, const emend_message *message) {
    (void)data;
    ck_assert_int_eq(message->severity, EMEND_PROGRESS);
}

// The files are pairs of a path and a text. Gives "path:role", in order, then "editions" and each recipe.
static const char *sorted(const emend_option *files) {
    emend_session *session = emend_new(NULL, hear_nothing, NULL);
    VEC(emend_option) options = {0};
    for (; files->name; files++) {
        emend_provide(session, files->name, files->value, strlen(files->value));
        PUSH(unit_arena(), &options, (emend_option){"file", files->name});
    }
    PUSH(unit_arena(), &options, (emend_option){0});
    emend_bytes out;
    ck_assert_int_eq(emend_sort(session, options.at, &out), EMEND_WELL);
    json_t *root = json_loads(out.data, 0, NULL);
    Buf text = {.arena = unit_arena()};
    const json_t *item = NULL;
    for (size_t i = 0; (item = json_array_get(json_object_get(root, "files"), i)); i++) {
        buf_format(&text, "%s:%s ", text_at(item, "path"), text_at(item, "role"));
        ck_assert(*text_at(item, "why") || !str_in(str_of(text_at(item, "role")), "unreadable sheet"));
    }
    buf_add(&text, json_is_true(json_object_get(root, "editions")) ? S("editions") : S(""));
    for (size_t i = 0; (item = json_array_get(json_object_get(root, "recipes"), i)); i++) {
        buf_format(&text, "%s/%s/%zu ", text_at(item, "name"), text_at(item, "has_role"),
                   json_array_size(json_object_get(item, "fixes")));
    }
    json_decref(root);
    emend_free(session);
    buf_trim(&text);
    return buf_str(&text).p;
}

START_TEST(a_lone_file_is_known_by_its_words_its_title_or_its_name) {
    ck_assert_str_eq(sorted(OPTIONS({"a.md", BOOK})), "a.md:rulebook");
    ck_assert_str_eq(sorted(OPTIONS({"a.txt", CHANGES})), "a.txt:sheet");
    ck_assert_str_eq(sorted(OPTIONS({"a.txt", "River Race FAQ\n\nRafts: They are slower in winter.\n"})),
                     "a.txt:sheet");
    const char *mentions =
        "# River Race\n\nThis is the printing that the amendments of last year refer to.\n\nRafts drift.\n";
    ck_assert_str_eq(sorted(OPTIONS({"a.md", mentions})), "a.md:rulebook");
    ck_assert_str_eq(sorted(OPTIONS({"errata.txt", PROSE})), "errata.txt:sheet");
    ck_assert_str_eq(sorted(OPTIONS({"rules with errata.md", BOOK})), "rules with errata.md:rulebook");
}

START_TEST(of_two_texts_one_is_a_sheet_unless_both_are_plainly_books) {
    ck_assert_str_eq(sorted(OPTIONS({"a.txt", PROSE}, {"b.md", BOOK})), "a.txt:sheet b.md:rulebook");
    ck_assert_str_eq(sorted(OPTIONS({"a.txt", "Thanks for buying.\n"}, {"b.md", BOOK})),
                     "a.txt:unreadable b.md:rulebook");
    ck_assert_str_eq(sorted(OPTIONS({"a.txt", CHANGES}, {"b.txt", CHANGES})), "a.txt:sheet b.txt:sheet");
    ck_assert_str_eq(sorted(OPTIONS({"rules.md", "# Standard Rules\n\n1.1 Roll a die.\n"},
                                    {"more-rules.md", "# Exclusive Rules\n\n20.1 Night falls.\n"})),
                     "rules.md:rulebook more-rules.md:rulebook");
}

START_TEST(editions_stand_oldest_first) {
    static const char *const AGES[][2] = {{"Version 1.9", "Version 1.10"},
                                          {"March 1999", "4 May 2003"},
                                          {"Second edition", "3rd edition"},
                                          {"© 1980 Boats Ltd", "© 1980, 1985 Boats Ltd"}};
    for (size_t i = 0; i < COUNT_OF(AGES); i++) {
        const char *old = str_format(unit_arena(), "%s\n%s\n", BOOK, AGES[i][0]).p;
        const char *new = str_format(unit_arena(), "%s\n1.4 A wreck sinks.\n\n%s\n", BOOK, AGES[i][1]).p;
        ck_assert_str_eq(sorted(OPTIONS({"a.md", new}, {"b.md", old})), "b.md:rulebook a.md:rulebook editions");
    }
}

START_TEST(what_is_no_text_is_told_apart) {
    ck_assert_str_eq(sorted(OPTIONS({"a", "# Mine\nemend fixes 1\n"}, {"b.yaml", "base: a.md\n"}, {"c.svg", "<svg/>"},
                                    {"d.lua", "return 1"}, {"e.txt", ""}, {"f.rtf", "{\\rtf1 a}"})),
                     "a:fixes b.yaml:manifest c.svg:picture d.lua:other e.txt:unreadable f.rtf:unreadable");
}

START_TEST(a_manifest_speaks_for_the_files_that_it_names) {
    ck_assert_str_eq(
        sorted(OPTIONS({"x/old.yaml", "base: a.md\nsheets: [./errata.txt]\n"}, {"book.yaml", "extends: x/old.yaml\n"},
                       {"x/a.md", BOOK}, {"x/errata.txt", CHANGES}, {"errata.txt", CHANGES}, {"b.md", BOOK})),
        "x/old.yaml:other book.yaml:manifest x/a.md:other x/errata.txt:other errata.txt:sheet b.md:other");
}

START_TEST(a_recipe_needs_all_its_marks) {
    const char *sheet = "# WRG, 7th edition: October 1988 - July 1991\n\n* P.13. Para 2.\nLine 6. Delete [boat].\n* "
                        "**P.15.** Para 11. Line 4. Delete [raft].\n";
    ck_assert_str_eq(sorted(OPTIONS({"a.md", sheet})), "a.md:sheet wrg7/sheet/1");
    ck_assert_str_eq(
        sorted(OPTIONS({"a.md", "# WRG 7th edition errata, October 1988 to July 1991\n\nP.2. Delete [boat].\n"})),
        "a.md:sheet");
    const char *retrofit = "Gifford, GBACW 1.0\n\nMorale thoughts\n\nCasualty thoughts\n\nModule 1 – Facing\n\nModule "
                           "2 – Reaction Movement\n\n5.1 Rafts react.\n";
    ck_assert_str_eq(sorted(OPTIONS({"a.txt", retrofit})), "a.txt:sheet gbacw/module/0");
}

START_TEST(a_draft_may_have_several_files_or_build_on_another_book) {
    emend_session *session = emend_new(NULL, NULL, NULL);
    emend_provide(session, "a.txt", CHANGES, strlen(CHANGES));
    emend_bytes out;
    ck_assert_int_eq(emend_draft(session, "a.txt", NULL, &out), EMEND_FAILED);
    ck_assert_int_eq(emend_draft(session, "a.txt", OPTIONS({"force"}, {"base", "b.md"}), &out), EMEND_WELL);
    ck_assert_holds(out.data, "base:\n  - a.txt\n  - b.md\n");
    ck_assert_int_eq(emend_draft(session, "", OPTIONS({"extends", "x/book.yaml"}), &out), EMEND_WELL);
    ck_assert_holds(out.data, "extends: x/book.yaml\n");
    ck_assert_lacks(out.data, "base:");
    ck_assert_int_eq(emend_draft(session, "", NULL, &out), EMEND_FAILED);
    emend_free(session);
}

Suite *suite_sort(void) {
    return UNIT_SUITE("sort", a_lone_file_is_known_by_its_words_its_title_or_its_name,
                      of_two_texts_one_is_a_sheet_unless_both_are_plainly_books, editions_stand_oldest_first,
                      what_is_no_text_is_told_apart, a_manifest_speaks_for_the_files_that_it_names,
                      a_recipe_needs_all_its_marks, a_draft_may_have_several_files_or_build_on_another_book);
}
