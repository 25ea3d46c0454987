// emend apply: the amended rulebook.
#include "cli/cli.h"
#include "host/output.h"

static bool choose_view(Ctx *ctx, const Args *args, WriteOptions *options) {
    const Format format = cli_format(args);
    size_t view = format == FORMAT_TEXT || format == FORMAT_MARKDOWN ? VIEW_CLEAN : VIEW_MARKED;
    if (!args_word(ctx, args, "view", "clean marked redline slips stamp", &view)) {
        return false;
    }
    options->view = (View)view;
    if (view == VIEW_STAMP && format != FORMAT_PDF) {
        report(ctx, ERROR, (Where){0}, "--view stamp draws on a PDF; name one with -o");
        return false;
    }
    if (view == VIEW_SLIPS && (format == FORMAT_XML || format == FORMAT_JSON)) {
        report(ctx, ERROR, (Where){0}, "--view slips is for printing: write it as text, md, html or pdf");
        return false;
    }
    return true;
}

static bool write_view(Ctx *ctx, Edition *edition, const WriteOptions *options, Format format, Buf *out) {
    if (options->view == VIEW_STAMP) {
        return write_stamp(ctx, edition, options, out);
    }
    if (format != FORMAT_TEXT && format != FORMAT_MARKDOWN) {
        edition_link(ctx, edition);
    }
    if (options->view == VIEW_SLIPS) {
        return write_slips(ctx, edition, options, format, out);
    }
    static bool (*const writers[])(Ctx *, const Edition *, const WriteOptions *, Buf *) = {
        [FORMAT_TEXT] = write_text, [FORMAT_MARKDOWN] = write_markdown, [FORMAT_HTML] = write_html,
        [FORMAT_PDF] = write_pdf,   [FORMAT_XML] = write_xml,           [FORMAT_JSON] = write_json,
    };
    return writers[format](ctx, edition, options, out);
}

static bool write_outputs(Ctx *ctx, const Args *args, const Edition *edition, const WriteOptions *options, Str book) {
    Outputs outputs = {0};
    bool done = outputs_stage(ctx, &outputs, args->output, book);
    if (done && args_has(args, "report")) {
        Buf json = {.arena = ctx->arena};
        write_report(ctx, edition, options->since, &json);
        done = outputs_stage(ctx, &outputs, args_value(args, "report"), buf_str(&json));
    }
    done = done && outputs_commit(ctx, &outputs);
    outputs_drop(&outputs);
    return done;
}

static Exit run(Ctx *ctx, const Args *args) {
    WriteOptions options = {.since_name = args_value(args, "since"), .path = args->output};
    if (!choose_view(ctx, args, &options) || !cli_look(ctx, args, &options)) {
        return EXIT_CANNOT_RUN;
    }
    Edition *edition = cli_edition(ctx, args, 1);
    if (!edition || !cli_templates(ctx, edition->book, &options) || !cli_may_write(ctx, args) ||
        (options.since_name.len && !edition_trace_back(ctx, edition, options.since_name, &options.since))) {
        return EXIT_CANNOT_RUN;
    }
    if (args_has(args, "propose")) {
        edition_propose(edition);
    }
    Buf out = {.arena = ctx->arena};
    if (!write_view(ctx, edition, &options, cli_format(args), &out) ||
        !write_outputs(ctx, args, edition, &options, buf_str(&out))) {
        return EXIT_CANNOT_RUN;
    }
    edition_report(ctx, edition);
    return edition_unsettled(edition) ? EXIT_PERSON : EXIT_WELL;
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
                    "emend apply rules.pdf errata.txt --view stamp -o stamped.pdf\n"
                    "  the corrections drawn on the publisher's own pages\n"
                    "emend apply book.yaml --view slips --since 1988-09 -o slips.pdf\n"
                    "  paragraphs to paste into a printing of that date\n",
        .formats = "text md html pdf xml json",
        .least = 1,
        .most = SIZE_MAX,
        .groups = OPTIONS_OUTPUT | OPTIONS_BOOK | OPTIONS_CHOICE | OPTIONS_LOOK,
        .options = options,
        .run = run,
    };
    return &command;
}
