// emend qrs: the quick-reference sheet.
#include "cli/cli.h"

static emend_status run(Cli *cli) {
    emend_edition *edition = cli_edition(cli, 1);
    emend_bytes out;
    const emend_status status = emend_qrs(edition, cli->format, cli_rest(cli), &out);
    if (status != EMEND_FAILED && emend_describe(edition)->unsettled) {
        emend_report(edition);
    }
    return cli_finish(cli, status, &out);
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
