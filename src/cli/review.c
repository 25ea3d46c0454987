// `emend review`: goes through what needs a person, and saves each answer at once. The book is then amended afresh,
// so that what is asked next is what `apply` would report.
#include "cli/review.h"

#include "core/map.h"
#include "core/words.h"

typedef struct Open {
    size_t edit; // its index
    const emend_question *question;
} Open;

typedef struct Review {
    Cli *cli;
    emend_session *parent; // of `cli->session`, and so a PDF is read only once
    bool by_position;
    Str path;     // of the fixes file
    bool is_read; // the book reads that file without being told to
    Map passed;   // the ids of the questions that were left for later
    size_t asked, saved;
    Str answered; // the id of the question that was answered last
    bool failed;

    // Of the latest amending, and so in the session's memory.
    emend_edition *edition;
    VEC(Open) open;
} Review;

static void gather(Review *review, size_t edit) {
    const emend_outcome *outcome = emend_outcome_at(review->edition, edit);
    for (const emend_question *const *question = outcome->questions; *question; question++) {
        const bool wanted = review->by_position || strcmp((*question)->matter, "position") != 0;
        if (wanted && !map_get(&review->passed, str_of((*question)->id))) {
            PUSH(review->cli->ctx.arena, &review->open, (Open){edit, *question});
        }
    }
}

static void free_branch(const Review *review) {
    if (review->cli->session != review->parent) {
        emend_free(review->cli->session);
        review->cli->session = review->parent;
    }
}

// Messages are kept back, unless the book cannot be read or this is the first time.
static bool amend_afresh(Review *review) {
    Cli *cli = review->cli;
    const Strs given = option_values(cli->ctx.arena, cli->options.at, "fixes");
    if (!review->is_read && !strs_have(&given, review->path) && file_exists(&cli->ctx, review->path)) {
        cli_add(cli, "fixes", review->path.p);
    }
    Messages said = {0};
    cli->held = review->edition ? &said : NULL;
    free_branch(review);
    cli->session = emend_branch(review->parent);
    review->edition = emend_amend(cli_open(cli, SIZE_MAX), cli_only(cli, EDITION_OPTIONS));
    cli->held = NULL;
    if (!review->edition) {
        report_all(&cli->ctx, &said);
    }
    review->open.len = 0;
    for (size_t i = 0; emend_outcome_at(review->edition, i); i++) {
        gather(review, i);
    }
    return review->edition != NULL;
}

// The user's own fixes file in book.yaml, else one named after the first sheet. A shipped one is never written.
static bool choose_path(Review *review) {
    Cli *cli = review->cli;
    Ctx *ctx = &cli->ctx;
    const emend_facts *book = emend_describe(review->edition);
    const Str shipped = path_join(ctx->arena, data_folder(ctx), S("amendments"));
    for (size_t i = 0; book->fixes[i]; i++) {
        const Str path = str_of(book->fixes[i]);
        if (path_is_inside(ctx, path, path_folder(str_of(book->path))) && !path_is_inside(ctx, path, shipped)) {
            review->path = str_copy(ctx->arena, path);
            review->is_read = true;
        }
    }
    if (review->is_read) {
        return true;
    }
    const Str named = cli->operands.at[cli->operands.len > 1];
    const Str stem = path_stem(named).len && !folder_exists(ctx, named) ? path_stem(named) : S("book");
    review->path = str_format(ctx->arena, "%.*s.fixes", FMT(stem));
    return cli_may_choose(cli, review->path) && (!file_exists(ctx, review->path) || amend_afresh(review));
}

// False if the answer was not understood, so that it is to be asked for again.
static bool save(Review *review, size_t edit, const emend_option *fix) {
    Cli *cli = review->cli;
    // A context of its own, to read what the file holds now.
    Ctx fresh = {cli->ctx.arena, emend_native_host, NULL, cli->ctx.listener, cli};
    Str text = {0};
    if (file_exists(&fresh, review->path) && !file_read(&fresh, review->path, &text)) {
        return review->failed = true;
    }
    emend_bytes fixes = {text.p, text.len};
    Messages said = {0};
    cli->held = &said;
    const emend_status status = emend_fix(review->edition, edit, fix, &fixes);
    cli->held = NULL;
    if (status == EMEND_NEEDS_PERSON) {
        review_say(cli->ctx.arena, "Not saved: %s.\n", said.len ? said.at[0].text : "");
        return false;
    }
    report_all(&cli->ctx, &said);
    review->failed = status == EMEND_FAILED || !file_write(&cli->ctx, review->path, (Str){fixes.data, fixes.size});
    review->saved += !review->failed;
    return true;
}

static Answer ask(Review *review, size_t index) {
    Arena *arena = review->cli->ctx.arena;
    const Open *open = &review->open.at[index];
    const size_t after = review->open.len - 1 - index;
    // To confirm an edit is to confirm all its words, so that waits for the last of them.
    const bool more_words = after > 0 && open[1].edit == open->edit && *open[1].question->word;
    review_show(arena, open->question);
    for (;;) {
        emend_option fix[] = {{0}, {0}, {0}, {"output", review->path.p}, {0}};
        const Answer answer = review_ask(arena, open->question, review->asked, review->asked + after, fix);
        if (answer != ANSWER_FIX) {
            return answer;
        }
        if (more_words && option_given(fix, "confirm")) {
            return ANSWER_LATER;
        }
        if (save(review, open->edit, fix)) {
            return ANSWER_FIX;
        }
    }
}

// Asks until an answer has been saved, which makes the edition stale.
static Answer ask_on(Review *review) {
    Arena *arena = review->cli->ctx.arena;
    for (size_t i = 0; i < review->open.len; i++) {
        const Str id = str_copy(arena, str_of(review->open.at[i].question->id));
        if (str_eq(id, review->answered)) {
            review_say(arena, "\nThat did not settle it:\n");
        } else if (review->asked++ > 0) {
            review_say(arena, "\n");
        }
        const Answer answer = ask(review, i);
        if (answer != ANSWER_LATER) {
            review->answered = id;
            return answer;
        }
        *map_slot(arena, &review->passed, id) = review;
    }
    return ANSWER_QUIT;
}

// A sheet that is for another book has no questions, so only its refusal tells why edits are left.
static void show_refusals(const Review *review) {
    Cli *cli = review->cli;
    Messages said = {0};
    cli->held = &said;
    emend_report(review->edition);
    cli->held = NULL;
    for (size_t i = 0; i < said.len; i++) {
        if (str_in(str_of(said.at[i].name), "foreign-sign foreign-refused")) {
            report_again(&cli->ctx, &said.at[i]);
        }
    }
}

static emend_status conclude(const Review *review) {
    Arena *arena = review->cli->ctx.arena;
    show_refusals(review);
    if (review->asked == 0) {
        review_say(arena, "Nothing to review.\n");
    } else if (review->saved) {
        review_say(arena, "\nSaved %zu answer%s in %s.", review->saved, plural_s(review->saved), review->path.p);
        if (!review->is_read) {
            review_say(arena, " Apply %s with --fixes %s", review->saved == 1 ? "it" : "them", review->path.p);
        }
        review_say(arena, "\n");
    }
    const size_t left = emend_describe(review->edition)->unsettled;
    if (left) {
        review_say(arena, "%zu edit%s a person.\n", left, left == 1 ? " still needs" : "s still need");
    }
    return left ? EMEND_NEEDS_PERSON : EMEND_WELL;
}

static bool start(Review *review) {
    Cli *cli = review->cli;
    const Strs fixes = cli_take(cli, "fixes");
    if (strs_have(&cli->operands, S("-")) || strs_have(&fixes, S("-"))) {
        return fail(&cli->ctx, NOWHERE, MSG_REVIEW_FROM_INPUT);
    }
    // The last file is the one to write, and need not exist yet.
    for (size_t i = 0; i + 1 < fixes.len; i++) {
        cli_add(cli, "fixes", fixes.at[i].p);
    }
    review->path = fixes.len ? LAST(&fixes) : S("");
    cli_add_operands(cli, "sheet", 1);
    if (!amend_afresh(review) || (!review->path.len && !choose_path(review))) {
        return false;
    }
    // Better to learn before the first answer that it cannot be saved.
    return !review->open.len || file_may_write(&cli->ctx, &(Strs){0}, review->path);
}

static emend_status run(Cli *cli) {
    Review review = {cli, cli->session, .by_position = cli_take(cli, "by-position").len > 0};
    review.failed = !start(&review);
    while (!review.failed && ask_on(&review) == ANSWER_FIX) {
        review.failed = review.failed || !amend_afresh(&review);
    }
    const emend_status status = review.failed ? EMEND_FAILED : conclude(&review);
    free_branch(&review);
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
