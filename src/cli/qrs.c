// emend qrs: the quick-reference sheet.
#include "publish/qrs.h"

#include "cli/cli.h"

static Exit run(Ctx *ctx, const Args *args) {
    size_t warnings = 0;
    int64_t pages = 0;
    QrsOptions options = {.warnings = &warnings};
    if (!args_int(ctx, args, "pages", 1, 99, &pages) || !cli_look(ctx, args, &options.look)) {
        return EXIT_CANNOT_RUN;
    }
    options.pages = (uint32_t)pages;
    Edition *edition = cli_edition(ctx, args, 1);
    Buf out = {.arena = ctx->arena};
    if (!edition || !cli_templates(ctx, edition->book, &options.look) || !cli_may_write(ctx, args) ||
        !write_qrs(ctx, edition, &options, cli_format(args), &out)) {
        return EXIT_CANNOT_RUN;
    }
    if (edition_unsettled(edition)) {
        edition_report(ctx, edition);
    }
    return cli_finish(ctx, args, buf_str(&out), warnings || edition_unsettled(edition) ? EXIT_PERSON : EXIT_WELL);
}

const Command *command_qrs(void) {
    static const Option options[] = {{"pages", "N", "how many pages a PDF may fill (default: 1)"}, {0}};
    static const Command command = {
        .name = "qrs",
        .operands = "BOOK [SHEET...]",
        .summary = "make a quick-reference sheet from the amended text",
        .help = "Sets the rules, tables and terms that book.yaml lists under 'qrs', as they read\n"
                "in the chosen version. With no list, picks the sequence of play, the tables and\n"
                "the lists of modifiers.\n\n"
                "A PDF is fitted to its pages, at no less than 7 pt. What does not fit is named,\n"
                "and gives exit status 1, as does a summary whose rule has changed.",
        .examples = "emend qrs rules.pdf errata.pdf -o sheet.pdf\n"
                    "  one page of what emend finds in the book\n"
                    "emend qrs book.yaml --with gbacw4 --paper letter --pages 2 -o sheet.pdf\n"
                    "  the editor's list, for a module, on both sides of a sheet\n",
        .formats = "text md html pdf",
        .least = 1,
        .most = SIZE_MAX,
        .groups = OPTIONS_OUTPUT | OPTIONS_BOOK | OPTIONS_CHOICE | OPTIONS_LOOK,
        .options = options,
        .run = run,
    };
    return &command;
}
