// `emend review`: goes through what needs a person, and saves each answer at once. The book is then amended afresh,
// so that what is asked next is what `apply` would report.
#include "cli/review.h"

#include "core/words.h"
#include "host/output.h"

typedef VEC(Question) Questions;

typedef struct Session {
    Ctx *ctx;
    const Args *args;
    BookOptions options;
    Str path;     // of the fixes file
    bool is_read; // the book reads that file without being told to
    Map passed;   // the questions that were left for later
    size_t asked, saved;
    Str answered; // the question that was answered last
} Session;

// One amending of the book, in memory of its own.
typedef struct Round {
    Arena arena;
    Messages log;
    Ctx ctx;
    Edition *edition;
    Questions questions;
} Round;

static Str question_key(Arena *arena, const Question *question) {
    const Edit *edit = question->outcome->edit;
    const Where where = edit->entry ? edit->entry->where : question->outcome->change->where;
    // Several entries may stand on one line.
    const Str words = edit->entry ? edit->entry->text : S("");
    return str_format(arena, "%.*s:%u:%.*s:%u:%d:%.*s", FMT(where.file), where.line, FMT(words), edit->part,
                      question->matter, FMT(question->suspect ? question->suspect->word : S("")));
}

static void add_question(const Session *session, Round *round, Question question) {
    if (!map_get(&session->passed, question_key(&round->arena, &question))) {
        PUSH(&round->arena, &round->questions, question);
    }
}

static void gather(const Session *session, Round *round, const SheetResult *result) {
    for (size_t i = 0; i < result->outcomes.len && !result->foreign && result->layer->kind != LAYER_FIXES; i++) {
        const Outcome *outcome = &result->outcomes.at[i];
        for (size_t s = 0; s < outcome->doubts.len; s++) {
            add_question(session, round, (Question){MATTER_SUSPECT, result, outcome, &outcome->doubts.at[s]});
        }
        if (status_needs_person(outcome->change->status)) {
            add_question(session, round, (Question){MATTER_UNSETTLED, result, outcome});
        }
        if (outcome->by_position && !outcome->edit->confirmed && args_has(session->args, "by-position")) {
            add_question(session, round, (Question){MATTER_POSITION, result, outcome});
        }
    }
}

static bool has_path(const Strs *paths, Str path) {
    for (size_t i = 0; i < paths->len; i++) {
        if (str_eq(paths->at[i], path)) {
            return true;
        }
    }
    return false;
}

// The user's own fixes file in book.yaml, else one named after the first sheet. A shipped one is never written.
static void choose_path(Session *session, const Round *round) {
    Ctx *ctx = session->ctx;
    Arena *arena = ctx->arena;
    const Strs own = book_fixes(round->edition->book);
    const Str home = path_folder(book_path(round->edition->book));
    for (size_t i = 0; i < own.len; i++) {
        if (path_is_inside(ctx, own.at[i], home) &&
            !path_is_inside(ctx, own.at[i], path_join(arena, data_folder(ctx), S("amendments")))) {
            session->path = str_copy(arena, own.at[i]);
            session->is_read = true;
        }
    }
    if (session->path.len == 0) {
        const Str named = session->args->operands.at[session->args->operands.len > 1];
        session->path =
            str_format(arena, "%.*s.fixes",
                       FMT(path_stem(named).len && !folder_exists(ctx, named) ? path_stem(named) : S("book")));
    }
}

static bool fix_save(Ctx *ctx, Str path, const Fix *fix) {
    // A context of its own, since the one of the run keeps the bytes that the file had at first.
    Ctx fresh = *ctx;
    fresh.inputs.at = NULL;
    fresh.inputs.len = fresh.inputs.cap = 0;
    Str text = {0};
    const bool read = !file_exists(ctx, path) || file_read(&fresh, path, &text);
    return read && fixes_add(ctx, path, text, fix, &text) && file_rewrite(ctx, path, text);
}

// Messages are kept back, unless the book cannot be read or this is the first time.
static bool start_round(Session *session, Round *round, bool quiet) {
    *round = (Round){0};
    round->ctx = (Ctx){.arena = &round->arena,
                       .log = quiet ? &round->log : NULL,
                       .host = emend_native_host,
                       .listener = session->ctx->listener,
                       .listener_data = session->ctx->listener_data};
    if (session->path.len && !session->is_read && file_exists(session->ctx, session->path) &&
        !has_path(&session->options.fixes, session->path)) {
        PUSH(session->ctx->arena, &session->options.fixes, session->path);
    }
    const Choice choice = cli_choice(&round->arena, session->args);
    Book *book = book_open(&round->ctx, session->args->operands.at[0], &session->options);
    round->edition = book ? book_edition(&round->ctx, book, &choice) : NULL;
    if (!round->edition && quiet) {
        round->ctx.log = NULL;
        report_plain(&round->ctx, "%.*s", FMT(str_trim(messages_text(&round->arena, &round->log))));
    }
    for (size_t i = 0; round->edition && i < round->edition->results.len; i++) {
        gather(session, round, round->edition->results.at[i]);
    }
    round->log.len = 0;
    round->ctx.log = &round->log;
    return round->edition != NULL;
}

// Asks until an answer has been saved, which makes the round stale.
static Answer ask_on(Session *session, Round *round, bool *failed) {
    Arena *arena = session->ctx->arena;
    for (size_t i = 0; i < round->questions.len; i++) {
        const Question *question = &round->questions.at[i];
        const Str key = question_key(arena, question);
        const bool again = str_eq(key, session->answered);
        session->asked += !again;
        review_say(&round->arena, "%s%s", session->asked > 1 || again ? "\n" : "",
                   again ? "That did not settle it:\n" : "");
        Fix fix;
        Answer answer =
            review_ask(&round->ctx, question, session->asked, session->asked + round->questions.len - 1 - i, &fix);
        // To confirm an edit is to confirm all its words, so that waits for the last of them.
        const bool more_words = question->suspect && i + 1 < round->questions.len &&
                                question[1].outcome == question->outcome && question[1].suspect;
        answer = answer == ANSWER_FIX && fix.kind == FIX_CONFIRM && more_words ? ANSWER_LATER : answer;
        if (answer == ANSWER_LATER) {
            *map_slot(arena, &session->passed, key) = session;
            continue;
        }
        if (answer == ANSWER_FIX) {
            round->ctx.log = NULL;
            *failed = !fix_save(&round->ctx, session->path, &fix);
            session->saved += !*failed;
            session->answered = key;
        }
        return answer;
    }
    return ANSWER_QUIT;
}

static Exit conclude(const Session *session, Round *round) {
    const size_t left = edition_unsettled(round->edition);
    round->ctx.log = NULL;
    for (size_t i = 0; i < round->edition->results.len; i++) {
        if (round->edition->results.at[i]->foreign) {
            amend_report(&round->ctx, round->edition->results.at[i]);
        }
    }
    if (session->asked == 0) {
        review_say(&round->arena, "Nothing to review.\n");
    } else if (session->saved) {
        review_say(&round->arena, "\nSaved %zu answer%s in %.*s.", session->saved, plural_s(session->saved),
                   FMT(session->path));
        if (!session->is_read) {
            review_say(&round->arena, " Apply %s with --fixes %.*s", session->saved == 1 ? "it" : "them",
                       FMT(session->path));
        }
        review_say(&round->arena, "\n");
    }
    if (left) {
        review_say(&round->arena, "%zu edit%s a person.\n", left, left == 1 ? " still needs" : "s still need");
    }
    return left ? EXIT_PERSON : EXIT_WELL;
}

static bool start_session(Session *session) {
    const Args *args = session->args;
    if (!cli_book_options(session->ctx, args, 1, &session->options)) {
        return false;
    }
    if (has_path(&args->operands, S("-")) || has_path(&session->options.fixes, S("-"))) {
        report(session->ctx, ERROR, (Where){0},
               "review reads its answers from standard input, so it cannot read a file from there");
        return false;
    }
    // The last file is the one to write, and need not exist yet.
    if (session->options.fixes.len) {
        session->path = LAST(&session->options.fixes);
        session->options.fixes.len--;
    }
    return true;
}

static Exit run(Ctx *ctx, const Args *args) {
    Session session = {.ctx = ctx, .args = args};
    Round round = {0};
    bool failed = !start_session(&session) || !start_round(&session, &round, false);
    if (!failed && session.path.len == 0) {
        choose_path(&session, &round);
        if (!session.is_read && file_exists(ctx, session.path)) {
            arena_free(&round.arena);
            failed = !start_round(&session, &round, true);
        }
    }
    // Better to learn before the first answer that it cannot be saved.
    failed = failed || (!file_exists(ctx, session.path) && round.questions.len && !file_may_write(ctx, session.path));
    while (!failed && ask_on(&session, &round, &failed) == ANSWER_FIX && !failed) {
        arena_free(&round.arena);
        failed = !start_round(&session, &round, true);
    }
    const Exit status = failed ? EXIT_CANNOT_RUN : conclude(&session, &round);
    arena_free(&round.arena);
    return status;
}

const Command *command_review(void) {
    static const Option options[] = {
        {"by-position", NULL, "also go through the edits that quote nothing, which only their count placed"},
        {0},
    };
    static const Command command = {
        .name = "review",
        .operands = "BOOK [SHEET...]",
        .summary = "settle the edits that did not apply, one by one",
        .help = "Goes through the failed and manual edits, and the words that look like scanning\n"
                "damage. It shows the entry, the place, and numbered candidates with the result\n"
                "of each. Answer ? for the choices.\n\n"
                "Every answer is saved at once: in the last --fixes file, which is made if need\n"
                "be, else in the book's own, else in SHEET.fixes in the current folder. The\n"
                "rulebook and the sheets are never changed.",
        .examples = "emend review rules.pdf errata.txt --fixes errata.fixes\n"
                    "  settle what is left, then apply with the same --fixes\n"
                    "emend review book.yaml --by-position\n"
                    "  also look at each edit that was placed by counting alone\n",
        .least = 1,
        .most = SIZE_MAX,
        .groups = OPTIONS_BOOK | OPTIONS_CHOICE,
        .options = options,
        .run = run,
    };
    return &command;
}
