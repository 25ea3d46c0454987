// emend run: a procedure of the rules, step by step or as exact odds.
#include "cli/cli.h"

static emend_status run(Cli *cli) {
    if (cli->operands.len > 1) {
        cli_add(cli, "name", cli->operands.at[1].p);
    }
    cli_add_operands(cli, "input", 2);
    emend_edition *edition = cli_edition(cli, SIZE_MAX);
    emend_bytes out;
    return cli_finish(cli, emend_run(edition, cli->format, cli_rest(cli), &out), &out);
}

const Command *command_run(void) {
    static const Option options[] = {
        {"dice", "N,N...", "use these rolls, one for each die, in order; a d10's 0 is 10"},
        {"seed", "N", "roll repeatably"},
        {"odds", NULL, "the exact odds of every result"},
        {0},
    };
    static const Command command = {
        .name = "run",
        .operands = "BOOK [PROCEDURE [KEY=VALUE...]]",
        .summary = "run a procedure of the rules, or give its odds",
        .help = "Runs one of the book's procedures, and shows each step with its rule. With no\n"
                "PROCEDURE, it lists them and their inputs.\n\n"
                "Procedures are Lua files that book.yaml names. They read their figures from the\n"
                "book's tables, as amended. They cannot reach files, programs or the network.",
        .examples = "emend run gbacw\n"
                    "  the procedures of a shipped book\n"
                    "emend run gbacw fire sp=4 weapon=R range=1 target_sp=6 morale=3 --dice 5,2\n"
                    "  a worked example, with the dice that you rolled\n"
                    "emend run gbacw morale morale=7 --with gbacw4 --odds\n"
                    "  exact odds, with a module\n",
        .formats = "text json",
        .least = 1,
        .most = SIZE_MAX,
        .groups = OPTIONS_OUTPUT | OPTIONS_BOOK | OPTIONS_CHOICE,
        .options = options,
        .run = run,
    };
    return &command;
}
