#include "doc/marks.h"
#include "shape/cues.h"
#include "unit.h"

// Each text has a bar where one sentence gives way to the next.
static const char *const SAMPLES[] = {
    "Roll one die.|Add 2.5 to it.|Is it over 6?|Then rout!",
    "Some units (e.g. Guards) are elite.|See p. 4 and Fig. 2.|No. 3 Battery is one.",
    "Gen. Lee and J. E. B. Stuart rally U.S. Regulars.|They do so in Phase B.|Units then move.",
    "He says \"Stop.\"|(That ends the turn.|Play goes on.)|The rest wait",
    "Move it (see 9.1. Exception: mud) one hex.|2 units may follow.",
    "Guns, wagons, etc. are slow.|So are carts, etc.|Horses are not.",
    "Dr. Smith's Co. A attacks with Div. 3 at 2:1.|So does the 2nd Cav.|Others wait.",
    "It moves 30 ft.|The others stay (as in 4.2).|A (lone bracket.|Is no aside.",
};

START_TEST(sentences_end_where_a_reader_would_say) {
    for (size_t i = 0; i < COUNT_OF(SAMPLES); i++) {
        char *text = str_c(unit_arena(), str_of(SAMPLES[i]));
        for (char *bar = strchr(text, '|'); bar; bar = strchr(bar, '|')) {
            *bar = ' ';
        }
        const Ranges ranges = sentences_of(unit_arena(), str_of(text), 0);
        Strs found = {0};
        for (size_t j = 0; j < ranges.len; j++) {
            PUSH(unit_arena(), &found, str_slice(str_of(text), ranges.at[j].from, ranges.at[j].to));
        }
        ck_assert_text(str_join(unit_arena(), &found, S("|")), SAMPLES[i]);
    }
}

START_TEST(a_stop_may_be_inside_closers) {
    ck_assert(ends_sentence(S("(He says “Stop.”) ")));
    ck_assert(!ends_sentence(S("as follows:")));
    ck_assert(!ends_sentence(S("")));
}

START_TEST(ellipses_part_a_text) {
    const Strs parts = ellipsis_parts(unit_arena(), S("… one [...] two . . . three.. four... .5"));
    ck_assert_text(str_join(unit_arena(), &parts, S("|")), "|one|two|three.. four|.5");
}

START_TEST(a_label_may_have_any_letters) {
    ck_assert(labelled_role(S("Designer’s Note: It was wet.")) == ROLE_NOTE);
    ck_assert(labelled_role(S("Mêlée Example—Two units meet.")) == ROLE_EXAMPLE);
    ck_assert(labelled_role(S("Note that it is wet.")) == ROLE_RULE);
}

Suite *suite_sentence(void) {
    return UNIT_SUITE("sentence", sentences_end_where_a_reader_would_say, a_stop_may_be_inside_closers,
                      ellipses_part_a_text, a_label_may_have_any_letters);
}
