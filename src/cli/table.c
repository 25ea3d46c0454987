// emend table: list the tables, look up a cell, roll, give odds.
#include "cli/cli.h"

static emend_status run(Cli *cli) {
    const Strs words = {cli->operands.at + 1, cli->operands.len - 1};
    if (words.len) {
        cli_add(cli, "name", str_join(cli->ctx.arena, &words, S(" ")).p);
    }
    emend_edition *edition = cli_edition(cli, SIZE_MAX);
    emend_bytes out;
    return cli_finish(cli, emend_lookup(edition, cli->format, cli_rest(cli), &out), &out);
}

const Command *command_table(void) {
    static const Option options[] = {
        {"row", "VALUE", "a number, which finds its band, or a label or its first word"},
        {"col", "VALUE", "the same for the column; odds such as 11:4 are rounded down"},
        {"scale", "WORDS", "which of several header rows --col is on"},
        {"group", "WORDS", "which group of rows or columns, where their labels repeat"},
        {"mod", "N", "add to the row's value or the roll, stopping at the table's edge"},
        {"shift", "N", "move by columns, to the left if negative, stopping at the edge"},
        {"roll", NULL, "roll the table's dice"},
        {"dice", "N,N...", "use this roll"},
        {"die", "DICE", "the dice to roll, such as d10 or 2d6, if the table does not say"},
        {"seed", "N", "roll repeatably"},
        {"odds", NULL, "the exact odds of each result"},
        {0},
    };
    static const Command command = {
        .name = "table",
        .operands = "BOOK [NAME]",
        .summary = "list the tables, look up a cell, roll, give odds",
        .help = "Runs the tables as they are printed and amended. NAME is a rule number, words\n"
                "of the caption or heading, or a place in the list such as '#3'. With NAME alone,\n"
                "it shows how the table is read.\n\n"
                "A value that no row or column covers, or that two cover, is an error.",
        .examples = "emend table rules.pdf\n"
                    "  every table, with its size and dice\n"
                    "emend table book.yaml 9.16 --scale small-arms --col 8 --row 4 --shift 1\n"
                    "  one cell, and what the legend says of it\n"
                    "emend table rules.md weather --roll --mod 1\n"
                    "  a roll on the table whose caption has that word\n"
                    "emend table book.yaml combat --col 11:4 --odds --as-of base\n"
                    "  the odds of each result, before any errata\n",
        .formats = "text json",
        .least = 1,
        .most = SIZE_MAX,
        .groups = OPTIONS_OUTPUT | OPTIONS_BOOK | OPTIONS_CHOICE,
        .options = options,
        .run = run,
    };
    return &command;
}
