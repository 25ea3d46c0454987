// emend init: writes ./book.yaml, once it has seen that the book can be read.
#include "cli/cli.h"

#define MANIFEST S("book.yaml")

typedef struct Copy {
    Str from, to, bytes;
} Copy;

// A book keeps to its own folder, so files from elsewhere are copied in.
typedef struct Gatherer {
    Ctx *ctx;
    bool leave_outside;
    VEC(Copy) copies;
} Gatherer;

static bool is_taken(const Gatherer *gatherer, Str name) {
    for (size_t i = 0; i < gatherer->copies.len; i++) {
        if (str_eq(gatherer->copies.at[i].to, name)) {
            return true;
        }
    }
    Ctx *ctx = gatherer->ctx;
    return file_kind(ctx, name) != FILE_MISSING || str_eq(name, MANIFEST) || !file_stays_inside(ctx, name, S("."));
}

// Makes `*path` what book.yaml is to call the file.
static bool gather(Gatherer *gatherer, Str *path) {
    Ctx *ctx = gatherer->ctx;
    if (path_is_inside(ctx, *path, S("."))) {
        Str here = path_real(ctx, S("."));
        *path = str_from(path_real(ctx, *path), here.len + (str_last(here) != '/'));
        return true;
    }
    Copy copy = {.from = *path, .to = path_name(*path)};
    if (gatherer->leave_outside || !file_read(ctx, *path, &copy.bytes)) {
        return gatherer->leave_outside;
    }
    Str present = {0};
    Ctx quiet = ctx_trial(ctx, ctx->arena);
    if (path_is_inside(ctx, copy.to, S(".")) && file_read(&quiet, copy.to, &present) && str_eq(present, copy.bytes)) {
        *path = copy.to;
        return true;
    }
    for (size_t n = 2; is_taken(gatherer, copy.to); n++) {
        Str extension = path_extension(copy.from);
        copy.to = str_format(ctx->arena, "%.*s-%zu%s%.*s", FMT(path_stem(copy.from)), n, extension.len ? "." : "",
                             FMT(extension));
    }
    PUSH(ctx->arena, &gatherer->copies, copy);
    *path = copy.to;
    return true;
}

// The rulebook is among the options, as "base".
static bool names_file(const emend_option *option) {
    return str_in(str_of(option->name), "base sheet module commentary fixes");
}

static bool gather_all(Gatherer *gatherer, emend_option *options) {
    for (; options->name; options++) {
        Str path = str_of(options->value);
        if (names_file(options) && !gather(gatherer, &path)) {
            return false;
        }
        options->value = path.p;
    }
    return true;
}

static bool files_exist(Ctx *ctx, Options options) {
    for (; options->name; options++) {
        if (names_file(options) && strcmp(options->value, "-") == 0) {
            return fail(ctx, NOWHERE, MSG_INIT_FROM_INPUT);
        }
        if (names_file(options) && !file_read(ctx, str_of(options->value), &(Str){0})) {
            return false;
        }
    }
    return true;
}

// The files are looked at only for the first draft.
static bool draft(Cli *cli, bool is_first, emend_bytes *text) {
    const Str rulebook = option_value(cli->ctx.arena, cli->options.at, "base");
    cli_take(cli, "force");
    if (!is_first) {
        cli_add(cli, "force", NULL);
    }
    return emend_draft(cli->session, rulebook.p, cli_without(cli, "base allow-outside words-only"), text) !=
           EMEND_FAILED;
}

// The latest edition of the drafted book, with its files where they are now.
static const emend_facts *try_draft(Cli *cli) {
    emend_bytes text;
    if (!files_exist(&cli->ctx, cli->options.at) || !draft(cli, true, &text)) {
        return NULL;
    }
    emend_provide(cli->session, MANIFEST.p, text.data, text.size);
    return emend_describe(emend_amend(
        emend_open(cli->session, MANIFEST.p, (emend_option[]){{"allow-outside"}, {"words-only"}, {0}}), NULL));
}

static bool write_files(Cli *cli, const Gatherer *gatherer, Str manifest) {
    Ctx *ctx = &cli->ctx;
    Outputs outputs = {0};
    bool ok = outputs_stage(ctx, &outputs, &cli->inputs, MANIFEST, manifest);
    for (size_t i = 0; ok && i < gatherer->copies.len; i++) {
        ok = outputs_stage(ctx, &outputs, &cli->inputs, gatherer->copies.at[i].to, gatherer->copies.at[i].bytes);
    }
    ok = ok && outputs_commit(ctx, &outputs);
    outputs_drop(&outputs);
    for (size_t i = 0; ok && i < gatherer->copies.len; i++) {
        report(ctx, NOWHERE, MSG_INIT_COPIED, FMT(gatherer->copies.at[i].from), FMT(gatherer->copies.at[i].to));
    }
    return ok;
}

static const char *joined(Arena *arena, const char *const *names) {
    Buf text = {.arena = arena};
    for (; *names; names++) {
        buf_format(&text, "%s%s", text.len ? ", " : "", *names);
    }
    return buf_str(&text).p;
}

static void report_book(Ctx *ctx, const emend_facts *book) {
    report(ctx, NOWHERE, MSG_INIT_WROTE, joined(ctx->arena, book->versions));
    if (book->modules[0]) {
        report(ctx, NOWHERE, MSG_INIT_MODULES, joined(ctx->arena, book->modules));
    }
    if (book->unsettled) {
        report(ctx, NOWHERE, MSG_INIT_UNSETTLED, book->unsettled, book->unsettled == 1 ? " needs" : "s need");
    }
}

static emend_status run(Cli *cli) {
    Ctx *ctx = &cli->ctx;
    cli_add(cli, "base", cli->operands.at[0].p);
    cli_add_operands(cli, "sheet", 1);
    if (file_exists(ctx, MANIFEST) && !option_given(cli->options.at, "force")) {
        report(ctx, (Where){.file = MANIFEST}, MSG_INIT_EXISTS);
        return EMEND_FAILED;
    }
    const emend_facts *book = cli_may_choose(cli, MANIFEST) ? try_draft(cli) : NULL;
    if (!book) {
        return EMEND_FAILED;
    }
    if (!options_given(cli->options.at, "title recipe")) {
        cli_add(cli, "title", book->title);
    }
    Gatherer gatherer = {.ctx = ctx, .leave_outside = option_given(cli->options.at, "allow-outside")};
    emend_bytes text;
    if (!gather_all(&gatherer, cli->options.at) || !draft(cli, false, &text) ||
        !write_files(cli, &gatherer, (Str){text.data, text.size})) {
        return EMEND_FAILED;
    }
    report_book(ctx, book);
    return EMEND_WELL;
}

const Command *command_init(void) {
    static const Option options[] = {
        {"recipe", "NAME", "build on a shipped recipe for a published game: gbacw or wrg7"},
        {"title", "TEXT", "the book's title, if not the rulebook's own"},
        {"base-version", "NAME", "what the rulebook's own version is called"},
        {"module", "FILE", "an optional sheet, named after its file; repeatable"},
        {"commentary", "FILE", "an article to attach to the rules that it cites; repeatable"},
        {"force", NULL, "replace an existing book.yaml"},
        {"allow-outside", NULL, "name files outside this folder where they are, instead of copying them in"},
        {0},
    };
    static const Command command = {
        .name = "init",
        .operands = "RULEBOOK [SHEET...]",
        .summary = "write ./book.yaml for these files",
        .help = "Describes a rulebook and its sheets once, so that other commands need only\n"
                "'book.yaml'. A book keeps to its own folder, so files from elsewhere are\n"
                "copied into this one.\n\n"
                "A recipe adds what emend knows of a published game: module names, where each\n"
                "passage belongs, fixes, procedures and a quick-reference sheet.",
        .examples = "emend init rules.pdf errata.pdf --module house-rules.md\n"
                    "  a book with one sheet and one module\n"
                    "emend init --recipe gbacw standard-rules.pdf retrofit.md\n"
                    "  your GBACW rules with Russ Gifford's retrofit\n"
                    "emend init --recipe wrg7 wrg7.pdf amendments.txt\n"
                    "  your WRG 7th edition with its official sheets\n",
        .least = 1,
        .most = SIZE_MAX,
        .groups = OPTIONS_BOOK,
        .options = options,
        .run = run,
    };
    return &command;
}
