// The public interface, used as another program would: through emend.h alone.
#include "unit.h"

#include <emend.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

static const char RULES[] = "1.1 A boat moves four hexes.\n\n1.2 A raft drifts one hex. See 1.9.\n\n"
                            "1.3 Weather table\n\n| d6 | Wind |\n| --- | --- |\n| 1-4 | Calm |\n| 5-6 | Gale |\n";
static const char ERRATA[] =
    "1.1: Change \"four\" to \"five\".\n\n1.2: Change \"drifts one hexx\" to \"drifts two hexes\".\n";

typedef struct Caller {
    char errors[500]; // their names, each with a space after it
    char text[2000];  // of every message
    char requests[2000];
} Caller;

static void append(char *buffer, size_t size, const char *text) {
    const size_t used = strlen(buffer);
    snprintf(buffer + used, size - used, "%s ", text);
}

static void hear(void *data, const emend_message *message) {
    Caller *caller = data;
    if (message->severity == EMEND_ERROR) {
        append(caller->errors, sizeof caller->errors, message->name);
    }
    const size_t used = strlen(caller->text);
    emend_render(message, false, caller->text + used, sizeof caller->text - used);
}

static emend_session *session_with_files(Caller *caller) {
    emend_session *session = emend_new(NULL, hear, caller);
    emend_provide(session, "rules.md", RULES, sizeof RULES - 1);
    emend_provide(session, "errata.txt", ERRATA, sizeof ERRATA - 1);
    return session;
}

static const emend_option WITH_SHEET[] = {{"sheet", "errata.txt"}, {0}};

#define ck_assert_holds(text, part) ck_assert_msg(strstr(text, part), "no '%s' in: %s", part, text)

START_TEST(bytes_go_in_and_an_edition_comes_out) {
    Caller caller = {0};
    emend_session *session = session_with_files(&caller);
    emend_edition *edition = emend_amend(emend_open(session, "rules.md", WITH_SHEET), NULL);
    emend_bytes out;
    ck_assert_int_eq(emend_write(edition, "html", NULL, &out), EMEND_NEEDS_PERSON);
    ck_assert_holds(out.data, "<html");
    ck_assert_int_eq(emend_write(edition, NULL, NULL, &out), EMEND_NEEDS_PERSON);
    ck_assert_holds(out.data, "A boat moves five hexes.");
    ck_assert_uint_eq(out.size, strlen(out.data));
    const emend_facts *facts = emend_describe(edition);
    ck_assert_str_eq(facts->versions[1], "errata");
    ck_assert_ptr_null(facts->versions[2]);
    ck_assert_uint_eq(facts->unsettled, 1);
    ck_assert_str_eq(caller.text, "");
    emend_report(edition);
    ck_assert_holds(caller.text, "errata.txt:3: error: failed");
    ck_assert_holds(caller.text, "2 edits: 1 applied, 1 failed");
    emend_free(session);
}

START_TEST(a_proposal_that_is_taken_applies) {
    emend_session *session = session_with_files(&(Caller){0});
    emend_edition *edition = emend_amend(emend_open(session, "rules.md", WITH_SHEET), NULL);
    ck_assert_str_eq(emend_outcome_at(edition, 0)->status, "applied");
    ck_assert_ptr_null(emend_outcome_at(edition, 0)->questions[0]);
    ck_assert_ptr_null(emend_outcome_at(edition, 2));
    const emend_outcome *failed = emend_outcome_at(edition, 1);
    ck_assert_ptr_eq(failed, emend_outcome_at(edition, 1));
    ck_assert_uint_eq(failed->line, 3);
    ck_assert_str_eq(failed->cause, "words-absent");
    ck_assert_str_eq(failed->questions[0]->matter, "unsettled");
    const emend_proposal *proposal = failed->questions[0]->proposals[0];
    ck_assert_holds(proposal->after, "drifts two hexes");

    emend_bytes fixes = {0};
    ck_assert_int_eq(emend_fix(edition, 1, (emend_option[]){{"read", "Oh well"}, {0}}, &fixes), EMEND_NEEDS_PERSON);
    ck_assert_int_eq(emend_fix(edition, 1, (emend_option[]){{"paragraph", "2"}, {0}}, &fixes), EMEND_FAILED);
    ck_assert_uint_eq(fixes.size, 0);
    ck_assert_int_eq(emend_fix(edition, 1, proposal->fix, &fixes), EMEND_WELL);
    ck_assert_int_eq(emend_fix(edition, 0, (emend_option[]){{"skip"}, {0}}, &fixes), EMEND_WELL);
    emend_provide(session, "my.fixes", fixes.data, fixes.size);
    emend_book *book = emend_open(session, "rules.md", (emend_option[]){WITH_SHEET[0], {"fixes", "my.fixes"}, {0}});
    emend_bytes out;
    ck_assert_int_eq(emend_write(emend_amend(book, NULL), "text", NULL, &out), EMEND_WELL);
    ck_assert_holds(out.data, "four hexes.\n\n1.2 A raft drifts two hexes.");
    emend_free(session);
}

START_TEST(a_book_in_memory_is_compared_checked_and_rolled) {
    static const char manifest[] = "format: 1\nbase: rules.md\nsheets: errata.txt\n";
    emend_session *session = session_with_files(&(Caller){0});
    emend_provide(session, "book.yaml", manifest, sizeof manifest - 1);
    emend_book *book = emend_open(session, "book.yaml", NULL);
    emend_edition *base = emend_amend(book, (emend_option[]){{"as-of", "base"}, {0}});
    emend_bytes out;
    ck_assert_int_eq(emend_diff(base, emend_amend(book, NULL), NULL, NULL, &out), EMEND_NEEDS_PERSON);
    ck_assert_holds(out.data, "{+five+}");
    ck_assert_int_eq(emend_diff(base, base, "json", NULL, &out), EMEND_WELL);
    ck_assert_int_eq(emend_check(book, NULL, NULL, &out), EMEND_NEEDS_PERSON);
    ck_assert_holds(out.data, "cites 1.9");
    ck_assert_int_eq(emend_show(book, NULL, (emend_option[]){{"address", "1.1"}, {0}}, &out), EMEND_WELL);
    ck_assert_holds(out.data, "A boat");
    ck_assert_int_eq(emend_lookup(base, NULL, (emend_option[]){{"name", "1.3"}, {"dice", "5"}, {0}}, &out), EMEND_WELL);
    ck_assert_holds(out.data, "Gale");
    emend_free(session);
}

START_TEST(a_failure_is_told_once_and_passes_down_the_line) {
    Caller caller = {0};
    emend_session *session = session_with_files(&caller);
    emend_bytes out;
    emend_edition *none = emend_amend(emend_open(session, "no\033such.md", NULL), NULL);
    ck_assert_int_eq(emend_write(none, NULL, NULL, &out), EMEND_FAILED);
    ck_assert_ptr_null(emend_describe(none));
    ck_assert_ptr_null(emend_open(session, "rules.md", (emend_option[]){{"shete", "errata.txt"}, {0}}));
    ck_assert_int_eq(emend_write(emend_amend(emend_open(session, "rules.md", NULL), NULL), "rtf", NULL, &out),
                     EMEND_FAILED);
    ck_assert_str_eq(caller.errors, "file-unreadable option-unknown format-unknown ");
    ck_assert_holds(caller.text, "did you mean 'sheet'");
    ck_assert_ptr_null(strchr(caller.text, '\033'));
    emend_free(session);
}

// Has two files of its own, refuses all others, and leaves the rest to the native host.
static bool shelf_host(void *data, emend_request *request) {
    Caller *caller = data;
    append(caller->requests, sizeof caller->requests, emend_request_name(request));
    if (strcmp(emend_request_name(request), "read") != 0) {
        return emend_native_host(NULL, request);
    }
    const char *path = emend_request_part(request, "path", 0).data;
    if (!strstr(path, "shelf:")) {
        return emend_request_refuse(request, "it is not on the shelf");
    }
    const char *text = strstr(path, "rules") ? RULES : ERRATA;
    emend_request_answer(request, "bytes", text, strlen(text));
    return true;
}

START_TEST(files_come_from_the_callers_host) {
    Caller caller = {0};
    emend_session *session = emend_new(shelf_host, hear, &caller);
    emend_book *book = emend_open(session, "shelf:rules.md", (emend_option[]){{"sheet", "shelf:errata.txt"}, {0}});
    emend_bytes out;
    ck_assert_int_eq(emend_write(emend_amend(book, NULL), NULL, NULL, &out), EMEND_NEEDS_PERSON);
    ck_assert_holds(out.data, "five hexes");
    ck_assert_holds(caller.requests, "identify");
    ck_assert_ptr_null(emend_amend(emend_open(session, "README.md", NULL), NULL));
    ck_assert_str_eq(caller.text, "README.md: error: it is not on the shelf\n");
    emend_free(session);
}

static bool idle_host(void *data, emend_request *request) {
    (void)data;
    (void)request;
    return false;
}

START_TEST(a_host_that_serves_nothing_does_for_provided_files) {
    static const char manifest[] = "format: 1\nbase: ./text/rules.md\nsheets: [text/../errata.txt]\n";
    static const char thief[] = "format: 1\nbase: ../game/text/rules.md\n";
    Caller caller = {0};
    emend_session *session = emend_new(idle_host, hear, &caller);
    emend_provide(session, "game/book.yaml", manifest, sizeof manifest - 1);
    emend_provide(session, "game/text/rules.md", RULES, sizeof RULES - 1);
    emend_provide(session, "./game/errata.txt", ERRATA, sizeof ERRATA - 1);
    emend_provide(session, "other/book.yaml", thief, sizeof thief - 1);
    emend_edition *edition = emend_amend(emend_open(session, "game", NULL), NULL);
    emend_bytes out;
    ck_assert_int_eq(emend_write(edition, NULL, NULL, &out), EMEND_NEEDS_PERSON);
    ck_assert_holds(out.data, "five hexes");
    ck_assert_int_eq(emend_lookup(edition, NULL, (emend_option[]){{"name", "1.3"}, {"odds"}, {0}}, &out), EMEND_WELL);
    ck_assert_str_eq(caller.errors, "");

    ck_assert_int_eq(emend_lookup(edition, NULL, (emend_option[]){{"name", "1.3"}, {"roll"}, {0}}, &out), EMEND_FAILED);
    ck_assert_str_eq(out.data, "");
    ck_assert_holds(caller.text, "the request 'random'");
    ck_assert_ptr_null(emend_open(session, "other", NULL));
    ck_assert_ptr_null(emend_open(session, "other", (emend_option[]){{"allow-outside", "false"}, {0}}));
    ck_assert_ptr_null(emend_open(session, "game", (emend_option[]){{"as-of", "base"}, {0}}));
    ck_assert_str_eq(caller.errors, "request-unserved file-outside option-takes-nothing option-unknown ");
    emend_free(session);
}

// Says that it has set a page, and gives none.
static bool boasting_host(void *data, emend_request *request) {
    return strcmp(emend_request_name(request), "typeset") == 0 || emend_native_host(data, request);
}

START_TEST(provided_templates_are_used_and_an_empty_answer_is_not) {
    static const char style[] = "p { color: teal }";
    Caller caller = {0};
    emend_session *session = emend_new(boasting_host, hear, &caller);
    emend_provide(session, "rules.md", RULES, sizeof RULES - 1);
    emend_provide(session, "look/base.css", style, sizeof style - 1);
    emend_edition *edition = emend_amend(emend_open(session, "rules.md", NULL), NULL);
    emend_bytes out;
    ck_assert_int_eq(emend_write(edition, "html", (emend_option[]){{"templates", "look"}, {0}}, &out), EMEND_WELL);
    ck_assert_ptr_nonnull(strstr(out.data, style));
    ck_assert_int_eq(emend_write(edition, "pdf", NULL, &out), EMEND_FAILED);
    ck_assert_str_eq(caller.errors, "request-unanswered ");
    emend_free(session);
}

START_TEST(a_proposed_word_is_taken_as_it_is_given) {
    static const char sheet[] = "1.2: Change \"one hex\" to \"one hex and rnoves\".\n";
    emend_session *session = session_with_files(&(Caller){0});
    emend_provide(session, "errata.txt", sheet, sizeof sheet - 1);
    emend_edition *edition = emend_amend(emend_open(session, "rules.md", WITH_SHEET), NULL);
    const emend_question *question = emend_outcome_at(edition, 0)->questions[0];
    ck_assert_str_eq(question->matter, "suspect");
    emend_bytes fixes = {0};
    ck_assert_int_eq(emend_fix(edition, 0, question->proposals[0]->fix, &fixes), EMEND_WELL);
    ck_assert_holds(fixes.data, "word: rnoves -> moves");
    emend_free(session);
}

static void note_locale(void *data, const emend_message *message) {
    (void)message;
    *(size_t *)data = MB_CUR_MAX;
}

START_TEST(the_callers_locale_is_set_aside_and_put_back) {
    ck_assert_ptr_nonnull(setlocale(LC_ALL, "C.UTF-8"));
    size_t longest_character = 0;
    emend_session *session = emend_new(NULL, note_locale, &longest_character);
    emend_amend(emend_open(session, "no-such.md", NULL), NULL);
    ck_assert_uint_eq(longest_character, 1);
    emend_provide(session, "rules.md", RULES, sizeof RULES - 1);
    emend_provide(session, "errata.txt", ERRATA, sizeof ERRATA - 1);
    emend_edition *edition = emend_amend(emend_open(session, "rules.md", WITH_SHEET), NULL);
    longest_character = 0;
    emend_report(edition);
    ck_assert_uint_eq(longest_character, 1);
    longest_character = 0;
    emend_fix(edition, 0, NULL, &(emend_bytes){0});
    ck_assert_uint_eq(longest_character, 1);
    ck_assert_uint_gt(MB_CUR_MAX, 1);
    emend_free(session);
}

Suite *suite_library(void) {
    return UNIT_SUITE("library", bytes_go_in_and_an_edition_comes_out, a_proposal_that_is_taken_applies,
                      a_book_in_memory_is_compared_checked_and_rolled, a_failure_is_told_once_and_passes_down_the_line,
                      files_come_from_the_callers_host, a_host_that_serves_nothing_does_for_provided_files,
                      provided_templates_are_used_and_an_empty_answer_is_not, a_proposed_word_is_taken_as_it_is_given,
                      the_callers_locale_is_set_aside_and_put_back);
}
