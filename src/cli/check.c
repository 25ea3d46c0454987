// emend check: what is wrong with a book.
#include "cli/cli.h"

static emend_status run(Cli *cli) {
    emend_book *book = cli_open(cli, 1);
    emend_bytes out;
    // The count of findings goes under them.
    Messages said = {0};
    cli->held = &said;
    emend_status status = emend_check(book, cli->format, cli_without(cli, BOOK_OPTIONS), &out);
    cli->held = NULL;
    status = cli_finish(cli, status, &out);
    report_all(&cli->ctx, &said);
    return status;
}

const Command *command_check(void) {
    static const Command command = {
        .name = "check",
        .operands = "BOOK [SHEET...]",
        .summary = "check references, rule numbers, tables, examples and modules",
        .help = "Reports citations that lead nowhere, numbers given twice, edits that did not\n"
                "apply, modules that change the same words, stale quotations, placeholders,\n"
                "faults in tables, and worked examples and summaries that are out of date.\n\n"
                "Without --with, every module is checked too, alone and beside the others.\n"
                "A sound book gives no output and exit status 0.",
        .examples = "emend check rules.pdf errata.txt\n"
                    "  the amended book\n"
                    "emend check book.yaml --to json\n"
                    "  a whole book with its modules, for a script\n",
        .formats = "text json",
        .least = 1,
        .most = SIZE_MAX,
        .groups = OPTIONS_OUTPUT | OPTIONS_BOOK | OPTIONS_CHOICE,
        .run = run,
    };
    return &command;
}
