// emend apply: the amended rulebook.
#include "cli/cli.h"

static bool write_outputs(Cli *cli, emend_edition *edition, emend_bytes book, const Strs *reports) {
    Outputs outputs = {0};
    bool done = outputs_stage(&cli->ctx, &outputs, &cli->inputs, cli->output, (Str){book.data, book.size});
    if (done && reports->len) {
        emend_bytes json;
        done = emend_write(edition, "report", NULL, &json) != EMEND_FAILED &&
               outputs_stage(&cli->ctx, &outputs, &cli->inputs, LAST(reports), (Str){json.data, json.size});
    }
    done = done && outputs_commit(&cli->ctx, &outputs);
    outputs_drop(&outputs);
    return done;
}

static emend_status run(Cli *cli) {
    const Strs reports = cli_take(cli, "report");
    emend_edition *edition = cli_edition(cli, 1);
    emend_bytes book;
    const emend_status status = emend_write(edition, cli->format, cli_rest(cli), &book);
    if (status == EMEND_FAILED || !write_outputs(cli, edition, book, &reports)) {
        return EMEND_FAILED;
    }
    emend_report(edition);
    return status;
}

const Command *command_apply(void) {
    static const Option options[] = {
        {"view", "VIEW",
         "clean (default for text and md), marked (default for the rest), redline, slips to paste in, or stamp on "
         "the publisher's PDF"},
        {"since", "VERSION", "mark or list only what changed after this version or date"},
        {"propose", NULL, "preview the first proposal of each edit that needs a person, marked as unconfirmed"},
        {"report", "FILE", "also write the outcome of every edit, as JSON"},
        {0},
    };
    static const Command command = {
        .name = "apply",
        .operands = "BOOK [SHEET...]",
        .summary = "write the amended rulebook",
        .help = "Applies errata sheets, as their publisher wrote them, to a rulebook or a\n"
                "book.yaml. Both may be PDF, Word, HTML, Markdown or text.\n\n"
                "Every edit ends as applied, already, attached, manual or failed. The last two\n"
                "are reported and give exit status 1; 'emend review' settles them.",
        .examples = "emend apply rules.pdf errata.pdf -o amended.html\n"
                    "  the book as one page, each change traced to its entry\n"
                    "emend apply book.yaml --as-of 7.2 --with facing -o rules.pdf\n"
                    "  a print edition of one version, with a module\n"
                    "emend apply rules.pdf errata.txt -o amended.docx\n"
                    "  for Word, with the edits as tracked changes\n"
                    "emend apply rules.pdf errata.txt --view stamp -o stamped.pdf\n"
                    "  the corrections drawn on the publisher's own pages\n"
                    "emend apply book.yaml --view slips --since 1988-09 -o slips.pdf\n"
                    "  paragraphs to paste into a printing of that date\n",
        .formats = "text md html pdf docx xml json",
        .shows_pictures = true,
        .least = 1,
        .most = SIZE_MAX,
        .groups = OPTIONS_OUTPUT | OPTIONS_BOOK | OPTIONS_CHOICE | OPTIONS_LOOK,
        .options = options,
        .run = run,
    };
    return &command;
}
