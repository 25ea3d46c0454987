#include "unit.h"

#include "doc/count.h"
#include "read/read.h"

static const char BOOK[] = "<!-- page 4 -->\n\n## Oars\n\nRowers tire\nby noon:\n\n- in harbour\n- in battle\n\n"
                           "A ship that drags\n<!-- page 5 -->\nmust cut loose.\n\nLamps burn oil.\n";

static Paragraphs paragraphs_on(Str label, Counting counting) {
    const Doc *doc = read_doc_bytes(unit_ctx(), S("rules.md"), str_of(BOOK), &(ReadOptions){0});
    ck_assert_ptr_nonnull(doc);
    const PageIndex *index = page_index_build(unit_arena(), doc);
    return page_paragraphs(unit_arena(), index, page_find(index, label), 0, &counting);
}

START_TEST(conventions_change_what_counts) {
    ck_assert_uint_eq(paragraphs_on(S("4"), (Counting){0}).len, 2);
    ck_assert_uint_eq(paragraphs_on(S("4"), (Counting){.headings = true}).len, 3);
    ck_assert_uint_eq(paragraphs_on(S("4"), (Counting){.bullets = true}).len, 4);
    ck_assert_uint_eq(paragraphs_on(S("5"), (Counting){0}).len, 2);
    ck_assert_uint_eq(paragraphs_on(S("5"), (Counting){.skip_carried = true}).len, 1);
    ck_assert_uint_eq(paragraphs_on(S("6"), (Counting){0}).len, 0);
}
END_TEST

START_TEST(lines_are_those_on_the_page) {
    const Paragraphs first = paragraphs_on(S("4"), (Counting){0});
    const Paragraphs second = paragraphs_on(S("5"), (Counting){0});
    ck_assert_uint_eq(paragraph_lines(unit_arena(), &first.at[0]).len, 4);
    ck_assert_uint_eq(paragraph_lines(unit_arena(), &first.at[1]).len, 1);
    ck_assert_uint_eq(paragraph_lines(unit_arena(), &second.at[0]).len, 1);
}
END_TEST

START_TEST(a_convention_reads_back_from_its_name) {
    Counting counting;
    ck_assert(counting_parse(unit_ctx(), (Where){0}, S("pages-3, Bullets"), &counting));
    ck_assert_text(counting_name(unit_arena(), &counting), "bullets,pages-3");
    ck_assert(!counting_parse(unit_ctx(), (Where){0}, S("pages3"), &counting));
}
END_TEST

Suite *suite_count(void) {
    return UNIT_SUITE("count", conventions_change_what_counts, lines_are_those_on_the_page,
                      a_convention_reads_back_from_its_name);
}
