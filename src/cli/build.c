// emend build: every edition of a book, as a site.
#include "cli/cli.h"
#include "core/file.h"
#include "publish/site.h"

static bool check_folder(Ctx *ctx, Str folder) {
    if (!folder.len || str_eq(folder, S("-"))) {
        report(ctx, ERROR, (Where){0}, "build writes a folder; name one with -o");
        return false;
    }
    if (file_exists(ctx, folder) && !folder_exists(ctx, folder)) {
        report(ctx, ERROR, (Where){folder, 0}, "build writes a folder, and this is a file");
        return false;
    }
    return true;
}

static Exit run(Ctx *ctx, const Args *args) {
    Str folder = args_value(args, "output");
    SiteOptions options = {0};
    BookOptions book_options = {0};
    size_t pdfs = SITE_PDFS_MAIN;
    if (!check_folder(ctx, folder) || !args_word(ctx, args, "pdfs", "main all none", &pdfs) ||
        !cli_look(ctx, args, &options.look) || !cli_book_options(ctx, args, 1, &book_options)) {
        return EXIT_CANNOT_RUN;
    }
    options.pdfs = (SitePdfs)pdfs;
    Book *book = book_open(ctx, args->operands.at[0], &book_options);
    Website site = {0};
    if (!book || !cli_templates(ctx, book, &options.look) || !site_make(ctx, book, &options, &site) ||
        !site_save(ctx, &site, folder)) {
        return EXIT_CANNOT_RUN;
    }
    edition_report(ctx, site.fullest);
    if (site.unsettled && !edition_unsettled(site.fullest)) {
        report(ctx, WARNING, (Where){0}, "another edition has edits that need a person; the front page says which");
    }
    report_plain(ctx, "%zu files; open %.*s", site.files.len, FMT(path_join(ctx->arena, folder, S("index.html"))));
    return site.unsettled ? EXIT_PERSON : EXIT_WELL;
}

const Command *command_build(void) {
    static const Option options[] = {
        {"output", "DIR", "the folder to write the site in", 'o'},
        {"pdfs", "WHICH",
         "the editions that get PDFs: main (default: each version, each module that requires no other, and all the "
         "modules together), all or none"},
        {0},
    };
    static const Command command = {
        .name = "build",
        .operands = "BOOK [SHEET...]",
        .summary = "write every edition of a book as a site that works offline",
        .help = "Writes a page for each version and each module, the changes between them, the\n"
                "history of every rule, print editions and quick-reference sheets. The site\n"
                "fetches nothing, so it works from a folder as well as from any web server.\n\n"
                "A build that fails or is interrupted leaves the last site whole. Files that\n"
                "build did not write are never replaced or removed.",
        .examples = "emend build book.yaml -o site\n"
                    "  then open site/index.html\n"
                    "emend build rules.pdf errata.txt -o site --pdfs none\n"
                    "  quickly, without the print editions\n",
        .least = 1,
        .most = SIZE_MAX,
        .groups = OPTIONS_BOOK | OPTIONS_LOOK,
        .options = options,
        .run = run,
    };
    return &command;
}
