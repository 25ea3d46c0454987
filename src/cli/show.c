// emend show: one rule or page, its history, or the concordance.
#include "cli/cli.h"
#include "write/diff.h"
#include "write/excerpt.h"
#include "write/json.h"

static Exit show_concordance(Ctx *ctx, const Args *args, Book *book, Choice *choice, Buf *out) {
    if (!choice->with.len) {
        book_choice_fill(ctx->arena, book, choice);
    }
    Edition *edition = book_edition(ctx, book, choice);
    if (!edition) {
        return EXIT_CANNOT_RUN;
    }
    edition_citations(ctx, edition);
    if (cli_format(args) == FORMAT_JSON) {
        json_finish(concordance_json(ctx, edition), out);
    } else {
        write_concordance_text(ctx, edition, out);
    }
    return cli_finish(ctx, args, buf_str(out), EXIT_WELL);
}

static Exit show_place(Ctx *ctx, const Args *args, Edition *edition, Buf *out) {
    Excerpt excerpt;
    if (!edition || !edition_excerpt(ctx, edition, args->operands.at[1], &excerpt)) {
        return EXIT_CANNOT_RUN;
    }
    if (cli_format(args) == FORMAT_JSON) {
        json_finish(excerpt_json(ctx, edition, &excerpt), out);
    } else {
        write_excerpt_text(ctx, edition, &excerpt, args->colour, out);
    }
    return cli_finish(ctx, args, buf_str(out), EXIT_WELL);
}

// A name that some version has needs no place in the latest; any other address is found there, and followed back.
static bool find_history(Ctx *ctx, const Timeline *timeline, Str address, History *history) {
    *history = history_of_name(ctx->arena, timeline, address);
    Excerpt excerpt;
    if (history->len || !edition_excerpt(ctx, LAST(&timeline->editions), address, &excerpt)) {
        return history->len > 0;
    }
    if (excerpt.blocks.len && (excerpt.head || excerpt.blocks.len == 1)) {
        *history = history_of_block(ctx->arena, timeline, timeline->editions.len - 1, excerpt.blocks.at[0].block);
    }
    if (!history->len) {
        report(ctx, ERROR, (Where){0}, "--history follows one rule or paragraph, and %.*s is neither",
               FMT(excerpt.name));
    }
    return history->len > 0;
}

static Exit show_history(Ctx *ctx, const Args *args, const Timeline *timeline, Buf *out) {
    History history;
    if (!timeline || !find_history(ctx, timeline, args->operands.at[1], &history)) {
        return EXIT_CANNOT_RUN;
    }
    if (cli_format(args) == FORMAT_JSON) {
        json_t *root = json_object();
        json_object_set_new(root, "history", history_json(ctx, timeline, &history));
        json_finish(root, out);
    } else {
        write_history_text(ctx, timeline, &history, args->colour, out);
    }
    return cli_finish(ctx, args, buf_str(out), EXIT_WELL);
}

static Exit run(Ctx *ctx, const Args *args) {
    bool concordance = args_has(args, "concordance");
    if (concordance ? args_has(args, "history") : args->operands.len < 2) {
        report(ctx, ERROR, (Where){0}, "%s",
               concordance ? "give --history or --concordance, not both"
                           : "say what to show: a page (p.13), a rule (9.16), a heading, or --concordance");
        return EXIT_CANNOT_RUN;
    }
    BookOptions options = {0};
    bool understood = cli_book_options(ctx, args, concordance ? 1 : 2, &options);
    Book *book = understood ? book_open(ctx, args->operands.at[0], &options) : NULL;
    if (!book) {
        return EXIT_CANNOT_RUN;
    }
    Choice choice = cli_choice(ctx->arena, args);
    Buf out = {.arena = ctx->arena};
    if (concordance) {
        return show_concordance(ctx, args, book, &choice, &out);
    }
    if (args_has(args, "history")) {
        return show_history(ctx, args, timeline_build(ctx, book, &choice), &out);
    }
    return show_place(ctx, args, book_edition(ctx, book, &choice), &out);
}

const Command *command_show(void) {
    static const Option options[] = {
        {"history", NULL, "follow the rule through every version, renumberings included"},
        {"concordance", NULL,
         "in place of an ADDRESS: for each rule, the sheets, modules and commentaries that touch it"},
        {0},
    };
    static const Command command = {
        .name = "show",
        .operands = "BOOK ADDRESS [SHEET...]",
        .summary = "one rule or page: its para and line numbers, notes and history",
        .help = "Prints a place as it was printed, with the paragraph and line numbers that\n"
                "emend counts. Under each paragraph stand its changes, notes and commentary,\n"
                "and under a rule, the rules that cite it.\n\n"
                "ADDRESS is a page (p.13), a rule (9.16), a heading, or a part of one of them\n"
                "(\"p.13, para 2\").",
        .examples = "emend show rules.pdf p.13\n"
                    "  see why an entry missed, or how to address a new one\n"
                    "emend show book.yaml 9.3 --with gbacw4\n"
                    "  a rule with what a module makes of it\n"
                    "emend show book.yaml 10.27 --history\n"
                    "  the same rule in every version\n",
        .formats = "text json",
        .least = 1,
        .most = SIZE_MAX,
        .groups = OPTIONS_OUTPUT | OPTIONS_BOOK | OPTIONS_CHOICE,
        .options = options,
        .run = run,
    };
    return &command;
}
