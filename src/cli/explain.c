// emend explain: how each entry of a sheet is read.
#include "cli/cli.h"

static emend_status run(Cli *cli) {
    cli_add_operands(cli, "sheet", 0);
    emend_bytes out;
    return cli_finish(cli, emend_explain(cli->session, cli->format, cli_without(cli, "words-only"), &out), &out);
}

const Command *command_explain(void) {
    static const Option options[] = {
        {"checklist", NULL, "list the changes to make in a paper book; implied by html and pdf"},
        {"fixes", "FILE", "read the entries as this fixes file corrects them; repeatable"},
        {"encoding", "NAME", ENCODING_HELP},
        {0},
    };
    static const Command command = {
        .name = "explain",
        .operands = "SHEET...",
        .summary = "say how each entry of a sheet is read; needs no rulebook",
        .help = "Shows every line of each sheet: its titles and remarks, and each entry with the\n"
                "edits that it is read as. Where an entry is not understood, it points at the\n"
                "word at which reading stopped, and the exit status is 1.\n"
                "\n"
                "The checklist merges all the sheets by page or rule. An edit to words that an\n"
                "earlier sheet brought is combined with that one, so nothing is written twice.",
        .examples = "emend explain errata.txt\n"
                    "  check that a sheet is understood\n"
                    "emend explain 1988.txt 1991.txt -o checklist.pdf\n"
                    "  the changes to make in a paper book\n",
        .formats = "text json html pdf",
        .least = 1,
        .most = SIZE_MAX,
        .groups = OPTIONS_OUTPUT | OPTIONS_LOOK,
        .options = options,
        .run = run,
    };
    return &command;
}
