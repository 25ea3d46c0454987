// emend diff: what changed between two rulebooks, or two editions of a book.
#include "cli/cli.h"

// One operand: BOOK, BOOK@VERSION, and either with +MODULE after it.
typedef struct Operand {
    const char *path;
    VEC(emend_option) choice;
} Operand;

static bool names_book(Ctx *ctx, Str path) {
    const Str manifest = path_join(ctx->arena, path, S("book.yaml"));
    return file_exists(ctx, path) || file_exists(ctx, manifest) ||
           file_exists(ctx, str_format(ctx->arena, "%.*s/sources/%.*s", FMT(data_folder(ctx)), FMT(manifest)));
}

// The path is the longest start that names a book, since a file's name may hold an @ or a + too.
static size_t path_length(Ctx *ctx, Str text) {
    for (size_t end = text.len; end > 0; end--) {
        if ((end == text.len || is_one_of(text.p[end], "@+")) && names_book(ctx, str_slice(text, 0, end))) {
            return end;
        }
    }
    return MIN(str_rfind_char(text, '@'), text.len);
}

static Operand operand_parse(Ctx *ctx, Str text, const Strs *modules) {
    Arena *arena = ctx->arena;
    const size_t end = path_length(ctx, text);
    Operand operand = {str_c(arena, str_slice(text, 0, end))};
    Str rest = str_from(text, end);
    PUSH(arena, &operand.choice, (emend_option){"as-of", str_c(arena, str_from(str_cut(&rest, '+'), 1))});
    while (rest.len > 0) {
        PUSH(arena, &operand.choice, (emend_option){"with", str_c(arena, str_cut(&rest, '+'))});
    }
    for (size_t i = 0; i < modules->len; i++) {
        PUSH(arena, &operand.choice, (emend_option){"with", modules->at[i].p});
    }
    PUSH(arena, &operand.choice, (emend_option){0});
    return operand;
}

typedef struct Editions {
    emend_edition *before, *after; // the second is NULL if either cannot be made
} Editions;

static Editions open_two(Cli *cli, const Strs *modules) {
    const Operand old = operand_parse(&cli->ctx, cli->operands.at[0], &(Strs){0});
    const Operand new = operand_parse(&cli->ctx, cli->operands.at[1], modules);
    emend_book *book = emend_open(cli->session, old.path, cli_only(cli, BOOK_OPTIONS));
    emend_edition *before = emend_amend(book, old.choice.at);
    if (before && strcmp(old.path, new.path) != 0) {
        book = emend_open(cli->session, new.path, cli_only(cli, BOOK_OPTIONS));
    }
    return (Editions){before, before ? emend_amend(book, new.choice.at) : NULL};
}

// One Word file, without its tracked changes and with them. Of an option that is given twice, the last counts.
static Editions open_edited(Cli *cli, const Strs *modules) {
    const Operand file = operand_parse(&cli->ctx, cli->operands.at[0], modules);
    if (!option_given(cli->options.at, "tracked")) {
        cli_add(cli, "tracked", "unedited");
    }
    if (str_in(str_of(cli->format), "errata")) { // the sheet is for the book that the file was made from
        cli_add(cli, "uncounted", NULL);
    }
    emend_edition *before = emend_amend(emend_open(cli->session, file.path, cli_only(cli, BOOK_OPTIONS)), NULL);
    cli_take(cli, "uncounted");
    cli_add(cli, "tracked", "accept");
    emend_book *book = before ? emend_open(cli->session, file.path, cli_only(cli, BOOK_OPTIONS)) : NULL;
    return (Editions){before, emend_amend(book, file.choice.at)};
}

static emend_status run(Cli *cli) {
    const Strs modules = cli_take(cli, "with");
    const Editions sides = cli->operands.len == 1 ? open_edited(cli, &modules) : open_two(cli, &modules);
    if (!sides.after || !cli_may_write(cli)) {
        return EMEND_FAILED;
    }
    emend_bytes out;
    return cli_finish(cli, emend_diff(sides.before, sides.after, cli->format, cli_rest(cli), &out), &out);
}

const Command *command_diff(void) {
    static const Option options[] = {
        {"with", "MODULE", "turn a module on in NEW; repeatable"},
        {"all", NULL, "fold nothing away: give rules whole, and list every new number and citation"},
        {"without", "PARTS", "leave out any of examples,labels,contents,credits"},
        {"view", "VIEW", "for html and pdf: inline (default) or side-by-side"},
        {"pair", "OLD=NEW", "treat these two rules as one; repeatable"},
        {"unpair", "OLD=NEW", "never treat these two rules as one; repeatable"},
        {"odds", "RUN", "also compare the odds of a run, such as \"fire sp=7 range=1\"; repeatable"},
        {"form", "FORMAT", "for errata: text, md, html, docx or pdf; the name of -o implies it"},
        {"notation", "KIND", "for errata: address by rule (default), or as wrg does, by page, paragraph and line"},
        {"title", "TEXT", "the book's title, if not its own"},
        {"versions", "OLD,NEW", "the names of the two versions"},
        {"date", "DATE", "for errata: the sheet's date, as 2024, 2024-07 or 2024-07-23"},
        {0},
    };
    static const Command command = {
        .name = "diff",
        .operands = "OLD NEW | EDITED.docx",
        .summary = "show what changed between two versions",
        .help = "Pairs rules by their words and their neighbours, not by number, and says which\n"
                "were added, removed, reworded, renumbered, moved, split or merged. Citations\n"
                "that failed to follow a rule are listed first. A section that changed as a\n"
                "whole is one item. Examples, labels, contents and credits follow the rules.\n\n"
                "Each side is a rulebook in any format, or BOOK@VERSION, with +MODULE for each\n"
                "module. '--to map' lists old and new numbers, and '--to errata' writes a sheet\n"
                "that turns OLD into NEW. The exit status is 1 if they differ.\n\n"
                "As docx, the differences are tracked changes in NEW. Given only a Word file, it\n"
                "compares that without and with its editors' tracked changes.",
        .examples = "emend diff first.pdf second.pdf\n"
                    "  what changed between two editions\n"
                    "emend diff book.yaml@4.4 book.yaml@4.5 --view side-by-side -o changes.html\n"
                    "  two versions of a book, in two columns\n"
                    "emend diff book.yaml book.yaml+facing\n"
                    "  what a module changes\n"
                    "emend diff edited.docx --to errata -o errata.txt\n"
                    "  the sheet for the changes that were tracked in Word\n"
                    "emend diff rules.pdf draft.docx --to errata --notation wrg -o errata.txt\n"
                    "  a sheet that addresses the printed pages\n",
        .formats = "text md html pdf docx json map errata",
        .least = 1,
        .most = 2,
        .groups = OPTIONS_OUTPUT | OPTIONS_BOOK | OPTIONS_LOOK,
        .options = options,
        .run = run,
    };
    return &command;
}
