// What a person does at a place in the book, through emend_fix: typing, keeping a note, skipping and undoing.
#include "desk.h"

#include <stdlib.h>

static const char RULES[] =
    "1.1 A boat moves four hexes, and a raft moves one hex.\n\n"
    "1.2 A raft drifts (unless moored). It may not turn.\n\nA pole is no oar.\n\n"
    "1.3 Weather\n\n| Roll | Wind | Rain |\n| --- | --- | --- |\n| low | 1 | 1 |\n| high | 1 | 2 |\n";
static const char ERRATA[] = "1.1: Change \"zorks\" to \"frobs\".\n\n1.2: Change \"may not\" to \"cannot ever\".\n";

START_TEST(typed_words_go_in_just_as_they_are) {
    static const struct {
        const char *marked, *typed, *result;
    } cases[] = {
        {"raft «moves»", "floats", "four hexes, and a raft floats one hex."},
        {"one «hex»", "\"hex\" [or … two]...", "moves one \"hex\" [or … two]....\n"},
        {"four hex«es»", "agons", "moves four hexagons, and"},
        {"«four »", "five", "moves five hexes"},
        {"«A boat»", "boats", "1.1 boats moves"},
        {"«four» hexes", "", "moves hexes"},
        {"one «hex».", "", "moves one.\n"},
        {"(«unless» ", "", "drifts (moored)."},
        {"moves «»four", "up to", "moves up to four hexes"},
        {"hexes«»,", "a turn", "hexes a turn, and"},
        {"drifts«» ", ", slowly", "drifts, slowly (unless"},
        {"no« »oar", "-", "is no-oar."},
        {"no oar.«»", "\n\nNor a sail.\n\n- Nor a mast.", "no oar.\n\nNor a sail.\n\n- Nor a mast.\n\n1.3"},
        {"moored).« »It", "\n\n", "moored).\n\nIt cannot ever turn.\n\nA pole"},
        {"«A pole is no oar.»", "", "turn.\n\n1.3 Weather"},
        {"cannot «ever»", "often", "It cannot often turn."},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Desk *desk = desk_open(RULES, ERRATA, NULL);
        ck_assert_msg(desk_type(desk, 0, cases[i].marked, cases[i].typed, NULL) == EMEND_WELL, "%s: %s",
                      cases[i].marked, desk->error);
        ck_assert_holds(desk->text, cases[i].result);
        ck_assert_str_eq(text_at(desk_edit(desk, 0), "status"), "applied");
        ck_assert_str_eq(text_at(desk_edit(desk, 1), "status"), "applied");
        desk_close(desk);
    }
}

START_TEST(the_fix_names_its_rule_and_quotes_a_few_words) {
    Desk *desk = desk_open(RULES, ERRATA, NULL);
    desk_type(desk, 0, "raft «moves»", "floats", NULL);
    ck_assert_str_eq(desk->answers, "emend fixes 1\n\nentry: 1.1: Change \"zorks\" to \"frobs\".\nat: rule 1.1\n"
                                    "in: rule 1.1\nold: a raft moves one hex.\nnew: a raft floats one hex.\n");
    desk_close(desk);
}

START_TEST(a_new_number_renumbers_the_rule) {
    Desk *desk = desk_open(RULES, ERRATA, NULL);
    ck_assert_int_eq(desk_type(desk, 0, "«1.3» Weather", "1.4", NULL), EMEND_WELL);
    emend_bytes out;
    emend_write(desk->edition, "json", NULL, &out);
    ck_assert_holds(out.data, "\"number\": \"1.4\"");
    desk_close(desk);
}

START_TEST(each_of_several_like_cells_can_be_changed_or_emptied) {
    static const size_t FROM_THE_END[] = {2, 4, 5};
    for (size_t cell = 0; cell < COUNT_OF(FROM_THE_END); cell++) {
        for (int empties = 0; empties < 2; empties++) {
            Desk *desk = desk_open(RULES, ERRATA, NULL);
            const ShownBlocks before = desk_blocks(desk);
            const char *id = before.at[before.len - FROM_THE_END[cell]].id;
            ck_assert_int_eq(desk_answer(desk, 0, OPTIONS({"words", empties ? "" : "9"}, {"block", id}, {"old", "1"})),
                             EMEND_WELL);
            const ShownBlocks after = desk_blocks(desk);
            ck_assert_uint_eq(after.len, before.len - (size_t)empties);
            for (size_t i = 0; i < after.len; i++) {
                const bool is_it = strcmp(after.at[i].id, id) == 0;
                ck_assert(is_it == (strcmp(after.at[i].text, "9") == 0));
            }
            desk_close(desk);
        }
    }
}

START_TEST(a_selection_may_join_paragraphs) {
    Desk *desk = desk_open(RULES, ERRATA, NULL);
    const ShownBlocks blocks = desk_blocks(desk);
    ck_assert_int_eq(desk_answer(desk, 0,
                                 OPTIONS({"words", "with"}, {"block", "1.2"}, {"before", "1.2 A raft drifts "},
                                         {"old", "(unless"}, {"last-block", blocks.at[2].id}, {"after", " no oar."})),
                     EMEND_WELL);
    ck_assert_holds(desk->text, "1.2 A raft drifts with no oar.\n\n1.3");
    desk_close(desk);
}

START_TEST(more_typing_adds_to_an_answer_and_undo_takes_it_all_back) {
    Desk *desk = desk_open(RULES, ERRATA, NULL);
    const char *text = desk->text;
    const char *key = str_c(unit_arena(), str_of(text_at(desk_edit(desk, 0), "key")));
    desk_load(desk, "emend fixes 1\n\n# Mine.\nat: 1.2\nconfirm:\n");
    const char *answers = desk->answers;
    desk_type(desk, 0, "«four»", "five", NULL);
    desk_type(desk, 0, "«five»", "six", "also");
    ck_assert_holds(desk->text, "moves six hexes");
    ck_assert_str_eq(text_at(desk_edit(desk, 1), "key"), key);
    ck_assert(json_is_true(json_object_get(desk_edit(desk, 1), "answered")));
    ck_assert_int_eq(desk_answer(desk, 1, OPTIONS({"undo"})), EMEND_WELL);
    ck_assert_str_eq(desk->answers, answers);
    ck_assert_str_eq(desk->text, text);
    ck_assert_int_eq(desk_answer(desk, 0, OPTIONS({"undo"})), EMEND_NEEDS_PERSON);
    ck_assert_str_eq(desk->error, "undo-idle");
    ck_assert_int_eq(desk_answer(desk, 1, OPTIONS({"undo"})), EMEND_WELL);
    ck_assert_str_eq(desk->answers, "emend fixes 1\n\n# Mine.\n");
    desk_close(desk);
}

START_TEST(words_that_a_later_sheet_brought_wait_for_it) {
    Desk *desk = desk_open(RULES, ERRATA, "1.1: Change \"four\" to \"about seven\".\n");
    ck_assert_int_eq(desk_type(desk, 0, "«seven»", "eight", NULL), EMEND_WELL);
    ck_assert_holds(desk->answers, "after: later\n");
    ck_assert_holds(desk->text, "moves about eight hexes");
    emend_edition *earlier = emend_amend(emend_open(desk->branch, "book.yaml", NULL), OPTIONS({"as-of", "errata"}));
    ck_assert_str_eq(emend_outcome_at(earlier, 0)->cause, "retyping-waits");
    desk_close(desk);
}

START_TEST(a_misread_word_is_corrected_before_the_sheet) {
    Desk *desk =
        desk_open("1.1 A boat rnoves far.\n\n1.2 A raft drifts.\n", "1.1: Change \"moves\" to \"sails\".\n", NULL);
    ck_assert_int_eq(desk_type(desk, 0, "«rnoves»", "moves", "misread"), EMEND_WELL);
    ck_assert_holds(desk->text, "A boat sails far.");
    ck_assert_int_eq(desk_type(desk, 1, "«sails»", "rows", "misread"), EMEND_NEEDS_PERSON);
    ck_assert_str_eq(desk->error, "words-not-printed");
    ck_assert_int_eq(desk_answer(desk, 0, OPTIONS({"undo"})), EMEND_WELL);
    ck_assert_str_eq(desk->answers, "emend fixes 1\n");
    desk_close(desk);
}

START_TEST(what_cannot_be_done_is_refused_with_its_reason) {
    Desk *desk =
        desk_open(RULES, "1.1: Change \"zorks\" to \"frobs\".\n\n1.2: Insert \"old\" before \"pole\".\n", NULL);
    ck_assert_int_eq(desk_type(desk, 0, "«pole»", "stick", "misread"), EMEND_NEEDS_PERSON);
    ck_assert_str_eq(desk->error, "words-harm");
    ck_assert_int_eq(desk_type(desk, 0, "«four»", "four", NULL), EMEND_NEEDS_PERSON);
    ck_assert_str_eq(desk->error, "words-idle");
    ck_assert_int_eq(desk_type(desk, 0, "«four»", "\xff", NULL), EMEND_NEEDS_PERSON);
    ck_assert_str_eq(desk->error, "answer-not-utf8");
    ck_assert_int_eq(desk_answer(desk, 0, OPTIONS({"words", "x"}, {"block", "1.1"}, {"old", "ship"})),
                     EMEND_NEEDS_PERSON);
    ck_assert_str_eq(desk->error, "selection-absent");
    ck_assert_int_eq(desk_answer(desk, 0, OPTIONS({"words", "x"}, {"block", "9.9"})), EMEND_FAILED);
    ck_assert_str_eq(desk->error, "block-unknown");
    ck_assert_int_eq(desk_answer(desk, 0, OPTIONS({"words", "x"})), EMEND_FAILED);
    ck_assert_str_eq(desk->error, "fix-unsuited");
    ck_assert_str_eq(desk->answers, "emend fixes 1\n");
    desk_close(desk);
}

START_TEST(an_edit_that_book_yaml_makes_takes_no_fix) {
    static const char BOOK[] =
        "base: rules.md\nsheets: {file: errata.txt, passages: {passage: Absent words, with: '1.1'}}\n";
    Desk *desk = desk_open(RULES, ERRATA, NULL);
    emend_provide(desk->parent, "book.yaml", BOOK, strlen(BOOK));
    desk_load(desk, desk->answers);
    ck_assert_int_eq(desk_answer(desk, 0, OPTIONS({"skip"})), EMEND_NEEDS_PERSON);
    ck_assert_str_eq(desk->error, "fix-out-of-reach");
    desk_close(desk);
}

START_TEST(a_note_goes_to_the_rule_of_its_block) {
    Desk *desk = desk_open(RULES, ERRATA, NULL);
    ck_assert_int_eq(desk_answer(desk, 0, OPTIONS({"note"}, {"block", desk_blocks(desk).at[2].id})), EMEND_WELL);
    ck_assert_str_eq(text_at(desk_edit(desk, 0), "status"), "attached");
    ck_assert_holds(desk_blocks(desk).at[3].text, "zorks");
    ck_assert_int_eq(desk_type(desk, 0, "«zorks»", "barges", NULL), EMEND_WELL);
    ck_assert_holds(desk_blocks(desk).at[3].text, "barges");
    desk_close(desk);
}

START_TEST(a_skipped_edit_leaves_the_text_as_it_was) {
    Desk *desk = desk_open(
        RULES, "1.1: Change \"boat\" to \"barge\". Change \"raft\" to \"punt\".\n\n1.2: Make the same change.\n", NULL);
    ck_assert_int_eq(desk_answer(desk, 0, OPTIONS({"skip"})), EMEND_WELL);
    ck_assert_holds(desk->text, "A boat moves four hexes, and a punt moves");
    desk_close(desk);
}

START_TEST(skipping_new_text_does_not_let_its_deletion_through) {
    Desk *desk = desk_open(RULES, "1.2: Delete \"It may not turn.\" Insert \"It spins.\" after \"zork\".\n", NULL);
    ck_assert_str_eq(text_at(desk_edit(desk, 0), "cause"), "follower-unplaced");
    ck_assert_int_eq(desk_answer(desk, 1, OPTIONS({"skip"})), EMEND_WELL);
    ck_assert_holds(desk->text, "It may not turn.");
    ck_assert_int_eq(desk_answer(desk, 1, OPTIONS({"undo"})), EMEND_WELL);
    ck_assert_str_eq(desk->answers, "emend fixes 1\n");
    ck_assert_int_eq(desk_type(desk, 1, "«It may not turn.»", "It spins.", NULL), EMEND_WELL);
    ck_assert_holds(desk->text, "moored). It spins.\n");
    desk_close(desk);
}

static size_t draw(uint64_t *state, size_t count) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*state >> 33) % count;
}

// Few words, so that most stand twice.
static void add_sentence(uint64_t *state, Buf *out) {
    static const char *const WORDS[] = {"the", "the",     "boat",  "raft", "hex", "half-hex",
                                        "2½",  "“cargo”", "[sic]", "...",  "é",   "(3)"};
    buf_add(out, S("A"));
    for (size_t count = 2 + draw(state, 7); count > 0; count--) {
        buf_format(out, " %s", WORDS[draw(state, COUNT_OF(WORDS))]);
    }
    buf_add(out, S(" turns."));
}

// With rule numbers, pages, headings or none of them, by the seed.
static const char *made_book(uint64_t *state, size_t kind) {
    Buf out = {.arena = unit_arena()};
    buf_add(&out, S("Sails are canvas.\n\n"));
    for (size_t i = 1; i <= 6; i++) {
        const Str leads[] = {str_format(unit_arena(), "2.%zu ", i),
                             str_format(unit_arena(), "<!-- page %zu -->\n\n", i),
                             str_format(unit_arena(), "## Part %c\n\n", (char)('A' + i % 4)), S("")};
        buf_add(&out, leads[kind % COUNT_OF(leads)]);
        add_sentence(state, &out);
        buf_add(&out, draw(state, 2) ? S("\n\n- ") : S("\n\n"));
        add_sentence(state, &out);
        buf_add(&out,
                draw(state, 4) ? S("\n\n") : S("\n\n| Roll | Hit |\n| --- | --- |\n| 1 | 1 |\n| 1 | the boat |\n\n"));
    }
    return buf_str(&out).p;
}

static void add_letters(Buf *out, Str text) {
    for (Str word = str_next_word(&text); word.len; word = str_next_word(&text)) {
        buf_add(out, word);
    }
}

static void add_shown(Buf *out, const ShownBlocks *blocks, size_t from, size_t to) {
    for (size_t i = from; i < to; i++) {
        add_letters(out, str_of(blocks->at[i].text));
    }
}

// At the start of a character, from `least` on.
static size_t draw_offset(uint64_t *state, Str text, size_t least) {
    size_t at = least + draw(state, text.len - least + 1);
    while ((str_at(text, at) & 0xC0) == 0x80) {
        at++;
    }
    return at;
}

// Returns whether it was taken. If it is, the book has just those letters changed.
static bool type_at_random(uint64_t *state, Desk *desk) {
    static const char *const TYPED[] = {"x",       "",       "the boat",     "say \"no\" ...",
                                        "[a] 'b'", "# c: d", "One.\n\nTwo.", "\n\nMore."};
    Arena *arena = unit_arena();
    const ShownBlocks blocks = desk_blocks(desk);
    const size_t first = draw(state, blocks.len);
    const size_t further = draw(state, 4) ? 0 : draw(state, 3);
    const size_t last = MIN(first + further, blocks.len - 1);
    const Str text = str_of(blocks.at[first].text);
    const Str end = str_of(blocks.at[last].text);
    const size_t from = draw_offset(state, text, 0);
    const size_t to = draw_offset(state, end, first == last ? from : 0);
    const char *typed = TYPED[draw(state, COUNT_OF(TYPED))];
    const emend_status status = desk_answer(
        desk, draw(state, 2),
        OPTIONS({"words", typed}, {"block", blocks.at[first].id}, {"before", str_c(arena, str_slice(text, 0, from))},
                {"old", str_c(arena, str_slice(text, from, first == last ? to : text.len))},
                {"last-block", blocks.at[last].id}, {"after", str_c(arena, str_from(end, to))}));
    if (status != EMEND_WELL) {
        return strcmp(desk->error, "words-idle") == 0;
    }
    Buf wanted = {.arena = arena};
    Buf got = {.arena = arena};
    add_shown(&wanted, &blocks, 0, first);
    add_letters(&wanted, str_format(arena, "%.*s%s%.*s", FMT(str_slice(text, 0, from)), typed, FMT(str_from(end, to))));
    add_shown(&wanted, &blocks, last + 1, blocks.len);
    const ShownBlocks now = desk_blocks(desk);
    add_shown(&got, &now, 0, now.len);
    ck_assert_str_eq(buf_str(&got).p, buf_str(&wanted).p);
    return true;
}

START_TEST(any_selection_is_retyped_and_nothing_else) {
    enum { ANSWERS = 6 };
    int64_t seeds = 25;
    str_to_int(str_of(getenv("SEEDS")), &seeds);
    int64_t refused = 0;
    for (int64_t seed = 0; seed < seeds; seed++) {
        uint64_t state = (uint64_t)seed;
        Desk *desk = desk_open(made_book(&state, (size_t)seed),
                               "Change \"zork\" to \"frob\".\n\nChange \"canvas\" to \"made of fine silk\".\n", NULL);
        for (int i = 0; i < ANSWERS; i++) {
            refused += !type_at_random(&state, desk);
        }
        desk_close(desk);
    }
    ck_assert_int_le(100 * refused, 2 * seeds * ANSWERS);
}

Suite *suite_answers(void) {
    return UNIT_SUITE("answers", typed_words_go_in_just_as_they_are, the_fix_names_its_rule_and_quotes_a_few_words,
                      a_new_number_renumbers_the_rule, each_of_several_like_cells_can_be_changed_or_emptied,
                      a_selection_may_join_paragraphs, more_typing_adds_to_an_answer_and_undo_takes_it_all_back,
                      words_that_a_later_sheet_brought_wait_for_it, a_misread_word_is_corrected_before_the_sheet,
                      what_cannot_be_done_is_refused_with_its_reason, an_edit_that_book_yaml_makes_takes_no_fix,
                      a_note_goes_to_the_rule_of_its_block, a_skipped_edit_leaves_the_text_as_it_was,
                      skipping_new_text_does_not_let_its_deletion_through, any_selection_is_retyped_and_nothing_else);
}
