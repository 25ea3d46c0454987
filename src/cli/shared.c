// What several commands do alike with their options.
#include "book/yaml.h"
#include "cli/cli.h"
#include "host/output.h"

#include <unistd.h>

bool cli_book_options(Ctx *ctx, const Args *args, size_t first_sheet, BookOptions *options) {
    *options = (BookOptions){
        .fixes = args_values(ctx->arena, args, "fixes"),
        .read = {.page_map = args_value(args, "page-map"), .allow_outside = args_has(args, "allow-outside")},
        .force = args_has(args, "force"),
    };
    options->read.words_only = str_eq(args->format, S("text"));
    for (size_t i = first_sheet; i < args->operands.len; i++) {
        PUSH(ctx->arena, &options->sheets, args->operands.at[i]);
    }
    if (!args_has(args, "counting")) {
        return true;
    }
    Counting *counting = NEW(ctx->arena, Counting);
    options->counting = counting;
    return counting_parse(ctx, (Where){0}, args_value(args, "counting"), counting);
}

Choice cli_choice(Arena *arena, const Args *args) {
    return (Choice){.as_of = args_value(args, "as-of"), .with = args_values(arena, args, "with")};
}

bool cli_look(Ctx *ctx, const Args *args, WriteOptions *options) {
    size_t paper = options->paper;
    int64_t columns = options->columns;
    if (!args_word(ctx, args, "paper", "a4 letter", &paper) || !args_int(ctx, args, "columns", 1, 4, &columns)) {
        return false;
    }
    options->paper = (Paper)paper;
    options->columns = (uint8_t)columns;
    if (args_has(args, "templates")) {
        options->templates = args_value(args, "templates");
        if (!folder_exists(ctx, options->templates)) {
            report(ctx, ERROR, (Where){options->templates, 0}, "--templates needs a folder, and this is none");
            return false;
        }
    }
    return true;
}

bool cli_templates(Ctx *ctx, const Book *book, WriteOptions *options) {
    return options->templates.len || yaml_path(ctx, book_section(book, "templates"), &options->templates);
}

Edition *cli_edition(Ctx *ctx, const Args *args, size_t first_sheet) {
    BookOptions *options = NEW(ctx->arena, BookOptions);
    if (!cli_book_options(ctx, args, first_sheet, options)) {
        return NULL;
    }
    Book *book = book_open(ctx, args->operands.at[0], options);
    const Choice choice = cli_choice(ctx->arena, args);
    return book ? book_edition(ctx, book, &choice) : NULL;
}

bool cli_may_write(Ctx *ctx, const Args *args) {
    if (str_eq(args->format, S("pdf")) && str_eq(args->output, S("-")) && isatty(STDOUT_FILENO)) {
        report(ctx, ERROR, (Where){0}, "a PDF cannot be shown on a terminal; name a file with -o");
        return false;
    }
    return file_may_write(ctx, args->output);
}

Exit cli_finish(Ctx *ctx, const Args *args, Str bytes, Exit status) {
    return cli_may_write(ctx, args) && file_write(ctx, args->output, bytes) ? status : EXIT_CANNOT_RUN;
}

Format cli_format(const Args *args) {
    static const char *const names[] = {[FORMAT_TEXT] = "text", [FORMAT_MARKDOWN] = "md", [FORMAT_HTML] = "html",
                                        [FORMAT_PDF] = "pdf",   [FORMAT_XML] = "xml",     [FORMAT_JSON] = "json"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (str_eq(args->format, str_of(names[i]))) {
            return (Format)i;
        }
    }
    return FORMAT_TEXT;
}
