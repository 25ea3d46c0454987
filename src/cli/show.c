// emend show: one rule or page, its history, or the concordance.
#include "cli/cli.h"

static emend_status run(Cli *cli) {
    const bool has_address = !option_given(cli->options.at, "concordance") && cli->operands.len > 1;
    if (has_address) {
        cli_add(cli, "address", cli->operands.at[1].p);
    }
    emend_book *book = cli_open(cli, has_address ? 2 : 1);
    emend_bytes out;
    return cli_finish(cli, emend_show(book, cli->format, cli_without(cli, BOOK_OPTIONS), &out), &out);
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
