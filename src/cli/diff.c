// emend diff: what changed between two rulebooks, or two editions of a book.
#include "write/diff.h"

#include "cli/cli.h"
#include "core/file.h"
#include "core/unicode.h"
#include "errata/errata.h"
#include "write/heap.h"
#include <sys/stat.h>
#include <unistd.h>

// One operand: BOOK, BOOK@VERSION, and either with +MODULE after it.
typedef struct Operand {
    Str path;
    Choice choice;
    Edition *edition;
    const Links *links;
    Str name;
} Operand;

// The path is the longest start that names a file, since a file's name may hold an @ or a + too.
static Operand operand_parse(Ctx *ctx, Str text) {
    Arena *arena = ctx->arena;
    size_t end = text.len;
    while (end > 0 && !((end == text.len || is_one_of(text.p[end], "@+")) &&
                        file_exists(ctx, str_copy(arena, str_slice(text, 0, end))))) {
        end--;
    }
    end = end > 0 ? end : MIN(str_rfind_char(text, '@'), text.len);
    Operand operand = {.path = str_copy(arena, str_slice(text, 0, end))};
    Str rest = str_from(text, end);
    operand.choice.as_of = str_from(str_cut(&rest, '+'), 1);
    while (rest.len > 0) {
        PUSH(arena, &operand.choice.with, str_cut(&rest, '+'));
    }
    return operand;
}

static bool is_manifest(Str path) { return str_in(path_extension(path), "yaml yml"); }

static Str edition_name(Arena *arena, const Edition *edition) {
    Strs parts = {0};
    PUSH(arena, &parts, edition->version);
    for (size_t i = 0; i < edition->modules.len; i++) {
        PUSH(arena, &parts, edition->modules.at[i]);
    }
    return str_join(arena, &parts, S("+"));
}

static void name_operands(Arena *arena, Operand *old, Operand *new) {
    const bool one_book = str_eq(old->path, new->path);
    const bool one_name = str_eq(path_name(old->path), path_name(new->path));
    for (Operand *side = old; side; side = side == old ? new : NULL) {
        side->name = one_name ? side->path : path_name(side->path);
        if (is_manifest(side->path)) {
            const Str edition = edition_name(arena, side->edition);
            side->name = one_book ? edition : str_format(arena, "%.*s@%.*s", FMT(side->name), FMT(edition));
        }
    }
}

// Roughly what comparing a file takes, if it is plain text. Other formats say little by their size.
static size_t memory_for(Arena *arena, Str path) {
    enum { BYTES_PER_BYTE = 10 };
    struct stat status;
    const bool known = str_in(path_extension(path), "txt md") && stat(str_c(arena, path), &status) == 0;
    return known ? (size_t)status.st_size * BYTES_PER_BYTE : 0;
}

static bool open_operand(Ctx *ctx, Book *book, Operand *side) {
    side->edition = book ? book_edition(ctx, book, &side->choice) : NULL;
    if (side->edition) {
        side->links = is_manifest(side->path) ? edition_citations(ctx, side->edition)
                                              : links_find(ctx->arena, side->edition->doc, NULL);
    }
    return side->edition != NULL;
}

static bool open_operands(Ctx *ctx, const Args *args, Operand *old, Operand *new) {
    *old = operand_parse(ctx, args->operands.at[0]);
    *new = operand_parse(ctx, args->operands.at[1]);
    const Strs with = args_values(ctx->arena, args, "with");
    for (size_t i = 0; i < with.len; i++) {
        PUSH(ctx->arena, &new->choice.with, with.at[i]);
    }
    BookOptions *options = NEW(ctx->arena, BookOptions);
    if (!cli_book_options(ctx, args, SIZE_MAX, options)) {
        return false;
    }
    heap_expect(memory_for(ctx->arena, old->path) + memory_for(ctx->arena, new->path));
    Book *book = book_open(ctx, old->path, options);
    if (!open_operand(ctx, book, old) ||
        !open_operand(ctx, str_eq(old->path, new->path) ? book : book_open(ctx, new->path, options), new)) {
        return false;
    }
    name_operands(ctx->arena, old, new);
    return true;
}

static bool read_pairings(Ctx *ctx, const Args *args, const char *option, DiffOptions *options) {
    const Strs values = args_values(ctx->arena, args, option);
    for (size_t i = 0; i < values.len; i++) {
        Str new = values.at[i];
        const Str old = str_trim(str_cut(&new, '='));
        if (old.len == 0 || str_trim(new).len == 0) {
            report(ctx, ERROR, (Where){0}, "--%s needs OLD=NEW, such as 10.27=10.25, not '%.*s'", option,
                   FMT(values.at[i]));
            return false;
        }
        PUSH(ctx->arena, &options->pairings, (Pairing){old, str_trim(new), strcmp(option, "pair") != 0});
    }
    return true;
}

// Refuses an option that the chosen format would ignore.
static bool options_fit(Ctx *ctx, const Args *args) {
    static const struct {
        const char *option, *formats;
    } NEEDS[] = {{"view", "html pdf"}, {"odds", "text json html pdf"}, {"notation", "errata"},
                 {"title", "errata"},  {"versions", "errata"},         {"date", "errata"}};
    for (size_t i = 0; i < COUNT_OF(NEEDS); i++) {
        if (args_has(args, NEEDS[i].option) && !str_in(args->format, NEEDS[i].formats)) {
            report(ctx, ERROR, (Where){0}, "--%s does nothing with --to %.*s; it is for: %s", NEEDS[i].option,
                   FMT(args->format), NEEDS[i].formats);
            return false;
        }
    }
    return true;
}

static bool compare_odds(Ctx *ctx, const Args *args, DiffView *view) {
    const Strs runs = args_values(ctx->arena, args, "odds");
    for (size_t i = 0; i < runs.len; i++) {
        OddsComparison comparison = {0};
        if (!odds_compare(ctx, view->old, view->new, runs.at[i], &comparison)) {
            return false;
        }
        PUSH(ctx->arena, &view->odds, comparison);
    }
    return true;
}

static Str version_of(const Operand *side) { return is_manifest(side->path) ? side->edition->version : S(""); }

// A file's own time is no date: copying it would change the sheet.
static Str date_of(const Edition *edition) {
    return edition->doc->layers.len > 0 ? LAST(&edition->doc->layers)->date : S("");
}

static bool write_errata(Ctx *ctx, const Args *args, const DiffView *view, const Operand *sides, Buf *out) {
    size_t notation = 0;
    if (!args_word(ctx, args, "notation", "rule wrg", &notation)) {
        return false;
    }
    ErrataOptions options = {.book = view->old->book,
                             .choice = sides[0].choice,
                             .title = args_has(args, "title") ? args_value(args, "title") : view->new->title,
                             .old_version = version_of(&sides[0]),
                             .new_version = version_of(&sides[1]),
                             .date = args_has(args, "date") ? args_value(args, "date") : date_of(view->new),
                             .by_page = notation == 1};
    if (args_has(args, "versions")) {
        options.new_version = args_value(args, "versions");
        options.old_version = str_cut(&options.new_version, ',');
        if (options.old_version.len == 0 || options.new_version.len == 0) {
            report(ctx, ERROR, (Where){0}, "--versions needs OLD,NEW, such as 7.2,7.4");
            return false;
        }
    } else if (str_eq(options.old_version, options.new_version) || options.old_version.len == 0 ||
               options.new_version.len == 0) {
        options.old_version = options.new_version = (Str){0};
    }
    options.old_name = view->old_name;
    options.new_name = view->new_name;
    if (view->diff->unrelated && !view->all) {
        report(ctx, ERROR, (Where){0}, "%.*s and %.*s are unrelated books; --all writes a sheet all the same",
               FMT(view->old_name), FMT(view->new_name));
        return false;
    }
    Buf sheet = {.arena = ctx->arena};
    const bool written = errata_write(ctx, view->diff, &options, &sheet);
    (str_eq(args->output, S("-")) && isatty(STDOUT_FILENO) ? buf_printable : buf_add)(out, buf_str(&sheet));
    return written;
}

static bool write_view(Ctx *ctx, const Args *args, DiffView *view, Buf *out) {
    if (str_in(args->format, "html pdf")) {
        WriteOptions options = {0};
        size_t layout = 0;
        if (!args_word(ctx, args, "view", "inline side-by-side", &layout) || !cli_look(ctx, args, &options) ||
            !cli_templates(ctx, view->new->book, &options)) {
            return false;
        }
        view->side_by_side = layout == 1;
        return (str_eq(args->format, S("pdf")) ? write_diff_pdf : write_diff_html)(ctx, view, &options, out);
    }
    if (str_eq(args->format, S("json"))) {
        write_diff_json(ctx, view, out);
    } else if (str_eq(args->format, S("map"))) {
        write_diff_map(view, out);
    } else {
        write_diff_text(ctx, view, out);
    }
    return true;
}

// A comparison of texts that lack some of their edits could mislead.
static void warn_of_unsettled(Ctx *ctx, const Operand *side) {
    const size_t count = edition_unsettled(side->edition);
    if (count > 0) {
        report(ctx, WARNING, (Where){side->path, 0},
               "%zu of the edits of %.*s did not apply, and are not compared; 'emend apply' lists them", count,
               FMT(side->name));
    }
}

static Exit run(Ctx *ctx, const Args *args) {
    DiffOptions options = {0};
    Operand sides[2];
    if (!options_fit(ctx, args) || !read_pairings(ctx, args, "pair", &options) ||
        !read_pairings(ctx, args, "unpair", &options) || !open_operands(ctx, args, &sides[0], &sides[1]) ||
        !cli_may_write(ctx, args)) {
        return EXIT_CANNOT_RUN;
    }
    DiffView view = {.old = sides[0].edition,
                     .new = sides[1].edition,
                     .old_name = sides[0].name,
                     .new_name = sides[1].name,
                     .all = args_has(args, "all"),
                     .colour = args->colour};
    options.old_links = sides[0].links;
    options.new_links = sides[1].links;
    view.diff = diff_docs(ctx, view.old->doc, view.new->doc, &options);
    if (!view.diff || !compare_odds(ctx, args, &view)) {
        return EXIT_CANNOT_RUN;
    }
    Buf out = {.arena = ctx->arena};
    if (!(str_eq(args->format, S("errata")) ? write_errata(ctx, args, &view, sides, &out)
                                            : write_view(ctx, args, &view, &out))) {
        return EXIT_CANNOT_RUN;
    }
    warn_of_unsettled(ctx, &sides[0]);
    warn_of_unsettled(ctx, &sides[1]);
    bool differs = diff_differs(view.diff);
    for (size_t i = 0; i < view.odds.len; i++) {
        differs |= view.odds.at[i].differs;
    }
    return cli_finish(ctx, args, buf_str(&out), differs ? EXIT_PERSON : EXIT_WELL);
}

const Command *command_diff(void) {
    static const Option options[] = {
        {"with", "MODULE", "turn a module on in NEW; repeatable"},
        {"all", NULL, "fold nothing away: give rules whole, and list every new number and citation"},
        {"view", "VIEW", "for html and pdf: inline (default) or side-by-side"},
        {"pair", "OLD=NEW", "treat these two rules as one; repeatable"},
        {"unpair", "OLD=NEW", "never treat these two rules as one; repeatable"},
        {"odds", "RUN", "also compare the odds of a run, such as \"fire sp=7 range=1\"; repeatable"},
        {"notation", "KIND", "for errata: address by rule (default), or as wrg does, by page, paragraph and line"},
        {"title", "TEXT", "for errata: the book's title, if not its own"},
        {"versions", "OLD,NEW", "for errata: the names of the two versions"},
        {"date", "DATE", "for errata: the sheet's date, as 2024, 2024-07 or 2024-07-23"},
        {0},
    };
    static const Command command = {
        .name = "diff",
        .operands = "OLD NEW",
        .summary = "show what changed between two versions",
        .help = "Pairs rules by their words and their neighbours, not by number, and says which\n"
                "were added, removed, reworded, renumbered, moved, split or merged. Citations\n"
                "that failed to follow a rule are listed first.\n\n"
                "Each side is a rulebook in any format, or BOOK@VERSION, with +MODULE for each\n"
                "module. '--to map' lists old and new numbers, and '--to errata' writes a sheet\n"
                "that turns OLD into NEW. The exit status is 1 if they differ.",
        .examples = "emend diff first.pdf second.pdf\n"
                    "  what changed between two editions\n"
                    "emend diff book.yaml@4.4 book.yaml@4.5 --view side-by-side -o changes.html\n"
                    "  two versions of a book, in two columns\n"
                    "emend diff book.yaml book.yaml+facing\n"
                    "  what a module changes\n"
                    "emend diff rules.pdf draft.docx --to errata --notation wrg -o errata.txt\n"
                    "  a sheet that addresses the printed pages\n",
        .formats = "text html pdf json map errata",
        .least = 2,
        .most = 2,
        .groups = OPTIONS_OUTPUT | OPTIONS_BOOK | OPTIONS_LOOK,
        .options = options,
        .run = run,
    };
    return &command;
}
