// emend_worksheet, and the branches in which a program makes one after another.
#include "desk.h"

static const char RULES[] = "1.1 A boat moves four hexes.\n\n1.2 A raft drifts one hex.\n\n"
                            "| Craft | Crew |\n| --- | --- |\n| Barge | 4 |\n\n"
                            "![A dot](data:image/gif;base64,R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs=)\n";
static const char ERRATA[] =
    "1.1: Change \"four\" to \"five\".\n\n1.2: Change \"drifts one hexx\" to \"drifts two hexes\".\n\n"
    "1.2: In the table, row \"Barge\", change \"4\" to \"6\".\n";

// "A [old]{new} word"
static const char *pieces_of(const json_t *object) {
    Buf out = {.arena = unit_arena()};
    const json_t *shown = json_object_get(object, "shown");
    for (size_t i = 0; i < json_array_size(shown); i++) {
        const char *kind = text_at(json_array_get(shown, i), "kind");
        const char *marks = *kind == 'o' ? "[]" : (*kind == 'n' ? "{}" : "");
        buf_format(&out, "%.1s%s%s", marks, text_at(json_array_get(shown, i), "text"), marks + (*marks != 0));
    }
    return buf_str(&out).p;
}

static json_t *first_of(const json_t *object, const char *key) {
    return json_array_get(json_object_get(object, key), 0);
}

START_TEST(edits_and_proposals_show_their_words_and_their_blocks) {
    Desk *desk = desk_open(RULES, ERRATA, NULL);
    ck_assert_str_eq(pieces_of(desk_edit(desk, 0)), "1.1 A boat moves [four]{five} hexes.");
    ck_assert_str_eq(text_at(desk_edit(desk, 0), "block"), "1.1");
    ck_assert_holds(text_at(desk->sheet, "html"), "data-change=\"edit_1\"");
    ck_assert_str_eq(pieces_of(desk_edit(desk, 2)), "Barge | [4]{6}");
    const json_t *proposal = first_of(first_of(desk_edit(desk, 1), "questions"), "proposals");
    ck_assert_str_eq(pieces_of(proposal), "1.2 A raft drifts [one hex.]{two hexes.}");
    ck_assert_str_eq(text_at(proposal, "block"), "1.2");
    const json_t *fix = first_of(proposal, "fix");
    desk_answer(desk, 1,
                OPTIONS({json_string_value(json_array_get(fix, 0)), json_string_value(json_array_get(fix, 1))}));
    ck_assert_str_eq(pieces_of(desk_edit(desk, 1)), "1.2 A raft drifts [one hex.]{two hexes.}");
    ck_assert(json_is_true(json_object_get(desk_edit(desk, 1), "answered")));
    ck_assert_ptr_null(json_object_get(desk_edit(desk, 0), "answered"));
    desk_close(desk);
}

START_TEST(long_text_around_a_change_is_cut) {
    Desk *desk = desk_open("1.1 Then b c d e f g h i j k old l m n o p q r s t u v\n",
                           "1.1: Change \"old\" to \"new\".\n", NULL);
    ck_assert_str_eq(pieces_of(desk_edit(desk, 0)), "… d e f g h i j k [old]{new} l m n o p q r s …");
    desk_close(desk);
}

START_TEST(pictures_come_apart_and_only_on_request) {
    Desk *desk = desk_open(RULES, ERRATA, NULL);
    ck_assert_ptr_null(json_object_get(desk->sheet, "pictures"));
    ck_assert_lacks(text_at(desk->sheet, "html"), "base64");
    emend_bytes out;
    emend_worksheet(desk->edition, OPTIONS({"pictures"}), &out);
    json_t *whole = json_loads(out.data, 0, NULL);
    const char *name = json_object_iter_key(json_object_iter(json_object_get(whole, "pictures")));
    ck_assert_holds(text_at(json_object_get(whole, "pictures"), name), "data:image/gif;base64,R0lGOD");
    desk_answer(desk, 0, OPTIONS({"skip"}));
    ck_assert_holds(text_at(desk->sheet, "html"), name);
    json_decref(whole);
    desk_close(desk);
}

START_TEST(a_branch_hides_its_parents_files_only_for_itself) {
    Desk *desk = desk_open(RULES, ERRATA, NULL);
    emend_session *branch = emend_branch(desk->parent);
    emend_provide(branch, "rules.md", "Other words.", strlen("Other words."));
    emend_bytes out;
    emend_write(emend_amend(emend_open(branch, "rules.md", NULL), NULL), "text", NULL, &out);
    ck_assert_str_eq(out.data, "Other words.\n");
    emend_free(branch);
    desk_load(desk, desk->answers);
    ck_assert_holds(desk->text, "A boat moves five hexes.");
    ck_assert_ptr_null(emend_branch(NULL));
    desk_close(desk);
}

typedef struct Tally {
    size_t reads, drawings, errors;
} Tally;

static bool count_requests(void *data, emend_request *request) {
    Tally *tally = data;
    const Str name = str_of(emend_request_name(request));
    tally->drawings += str_eq(name, S("pdf-draw"));
    tally->reads +=
        str_eq(name, S("pdf-read")) && str_eq(str_of(emend_request_part(request, "want", 0).data), S("words"));
    return emend_native_host(NULL, request);
}

static Str pdf_of(const char *words) {
    Buf out = {.arena = unit_arena()};
    const Str stream = str_format(out.arena, "BT /F 12 Tf 72 700 Td (%s) Tj ET", words);
    const Str objects[] = {S("<< /Type /Catalog /Pages 2 0 R >>"), S("<< /Type /Pages /Kids [3 0 R] /Count 1 >>"),
                           S("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R /Resources << /Font "
                             "<< /F 5 0 R >> >> >>"),
                           str_format(out.arena, "<< /Length %zu >>\nstream\n%s\nendstream", stream.len, stream.p),
                           S("<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>")};
    Buf index = {.arena = out.arena};
    buf_add(&out, S("%PDF-1.4\n"));
    for (size_t i = 0; i < COUNT_OF(objects); i++) {
        buf_format(&index, "%010zu 00000 n \n", out.len);
        buf_format(&out, "%zu 0 obj\n%.*s\nendobj\n", i + 1, FMT(objects[i]));
    }
    buf_format(&out, "xref\n0 6\n0000000000 65535 f \n%strailer\n<< /Size 6 /Root 1 0 R >>\nstartxref\n%zu\n%%%%EOF\n",
               buf_str(&index).p, out.len);
    return buf_str(&out);
}

static void provide_pdf(emend_session *session, const char *path, const char *words) {
    const Str pdf = pdf_of(words);
    emend_provide(session, path, pdf.p, pdf.len);
}

// `own` is the words of a rulebook that only the branch has, or NULL.
static const char *amend_in_branch(emend_session *parent, const char *own) {
    emend_session *branch = emend_branch(parent);
    if (own) {
        provide_pdf(branch, "a.pdf", own);
    }
    emend_bytes out;
    emend_write(emend_amend(emend_open(branch, "a.pdf", OPTIONS({"sheet", "b.pdf"})), NULL), "text", NULL, &out);
    const char *text = str_c(unit_arena(), str_of(out.data));
    emend_free(branch);
    return text;
}

START_TEST(a_pdf_is_read_once_for_the_sorting_and_every_branch) {
    Tally tally = {0};
    emend_session *parent = emend_new(count_requests, NULL, &tally);
    provide_pdf(parent, "a.pdf", "1.1 A boat moves four hexes in each turn of the game.");
    provide_pdf(parent, "b.pdf", "1.1: Change \"moves four hexes\" to \"moves five hexes\".");
    emend_session *sorter = emend_branch(parent);
    emend_sort(sorter, OPTIONS({"file", "a.pdf"}, {"file", "b.pdf"}), &(emend_bytes){0});
    emend_free(sorter);
    const Tally sorted = tally;
    ck_assert_uint_eq(sorted.reads, 2);
    for (int i = 0; i < 2; i++) {
        const char *text = amend_in_branch(parent, NULL);
        ck_assert_holds(text, "A boat moves five hexes");
    }
    ck_assert_uint_eq(tally.reads, sorted.reads);
    ck_assert_uint_eq(tally.drawings, sorted.drawings);
    for (int i = 0; i < 2; i++) {
        const char *text = amend_in_branch(parent, "1.1 A raft moves four hexes in each turn of the game.");
        ck_assert_holds(text, "A raft moves five hexes");
    }
    ck_assert_uint_eq(tally.reads, sorted.reads + 1);
    emend_free(parent);
}

static void count_errors(void *data, const emend_message *message) {
    ((Tally *)data)->errors += strcmp(message->name, "pdf-no-text") == 0;
}

START_TEST(what_was_said_of_a_file_is_said_to_each_branch) {
    Tally tally = {0};
    emend_session *parent = emend_new(count_requests, count_errors, &tally);
    provide_pdf(parent, "a.pdf", "");
    for (size_t i = 1; i <= 2; i++) {
        emend_session *branch = emend_branch(parent);
        ck_assert_ptr_null(emend_amend(emend_open(branch, "a.pdf", NULL), NULL));
        emend_free(branch);
        ck_assert_uint_eq(tally.errors, i);
    }
    ck_assert_uint_eq(tally.reads, 1);
    emend_free(parent);
}

Suite *suite_worksheet(void) {
    return UNIT_SUITE(
        "worksheet", edits_and_proposals_show_their_words_and_their_blocks, long_text_around_a_change_is_cut,
        pictures_come_apart_and_only_on_request, a_branch_hides_its_parents_files_only_for_itself,
        a_pdf_is_read_once_for_the_sorting_and_every_branch, what_was_said_of_a_file_is_said_to_each_branch);
}
