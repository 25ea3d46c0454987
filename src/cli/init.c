// emend init: writes ./book.yaml, once it has seen that the book can be read.
#include "book/manifest_draft.h"
#include "cli/cli.h"
#include "host/output.h"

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
    return file_kind(gatherer->ctx, name) != FILE_MISSING || str_eq(name, MANIFEST);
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

static bool gather_all(Gatherer *gatherer, Draft *draft) {
    Strs *lists[] = {&draft->sheets, &draft->modules, &draft->commentaries, &draft->fixes};
    bool ok = gather(gatherer, &draft->base);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (size_t j = 0; ok && j < lists[i]->len; j++) {
            ok = gather(gatherer, &lists[i]->at[j]);
        }
    }
    return ok;
}

static bool files_exist(Ctx *ctx, const Draft *draft) {
    Str base = draft->base;
    const Strs *lists[] = {&(Strs){&base, 1, 1}, &draft->sheets, &draft->modules, &draft->commentaries, &draft->fixes};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (size_t j = 0; j < lists[i]->len; j++) {
            if (str_eq(lists[i]->at[j], S("-"))) {
                report(ctx, ERROR, (Where){0}, "a book is made of files, so init cannot take standard input");
                return false;
            }
            if (!file_read(ctx, lists[i]->at[j], &(Str){0})) {
                return false;
            }
        }
    }
    return true;
}

// The latest edition of the drafted book, with its files where they are now.
static Edition *try_draft(Ctx *ctx, const Draft *draft) {
    Buf text = {.arena = ctx->arena};
    if (!files_exist(ctx, draft) || !draft_text(ctx, draft, &text)) {
        return NULL;
    }
    Ctx *trial = NEW(ctx->arena, Ctx);
    *trial = *ctx;
    trial->inputs.len = trial->inputs.cap = 0;
    trial->inputs.at = NULL;
    ctx = trial;
    file_provide(ctx, MANIFEST, buf_str(&text));
    Book *book = book_open(ctx, MANIFEST, &(BookOptions){.read.allow_outside = true});
    return book ? book_edition(ctx, book, &(Choice){0}) : NULL;
}

static bool write_files(Ctx *ctx, const Gatherer *gatherer, Str manifest) {
    Outputs outputs = {0};
    bool ok = outputs_stage(ctx, &outputs, MANIFEST, manifest);
    for (size_t i = 0; ok && i < gatherer->copies.len; i++) {
        ok = outputs_stage(ctx, &outputs, gatherer->copies.at[i].to, gatherer->copies.at[i].bytes);
    }
    ok = ok && outputs_commit(ctx, &outputs);
    outputs_drop(&outputs);
    for (size_t i = 0; ok && i < gatherer->copies.len; i++) {
        report_plain(ctx, "copied %.*s into this folder as %.*s", FMT(gatherer->copies.at[i].from),
                     FMT(gatherer->copies.at[i].to));
    }
    return ok;
}

static void report_book(Ctx *ctx, const Edition *edition) {
    Strs versions = book_versions(edition->book);
    Strs modules = book_modules(edition->book);
    report_plain(ctx, "wrote book.yaml\nversions: %.*s", FMT(str_join(ctx->arena, &versions, S(", "))));
    if (modules.len) {
        report_plain(ctx, "modules: %.*s", FMT(str_join(ctx->arena, &modules, S(", "))));
    }
    size_t unsettled = edition_unsettled(edition);
    if (unsettled) {
        report_plain(ctx, "%zu edit%s a person: run 'emend review book.yaml'", unsettled,
                     unsettled == 1 ? " needs" : "s need");
    }
}

static Exit run(Ctx *ctx, const Args *args) {
    if (file_exists(ctx, MANIFEST) && !args_has(args, "force")) {
        report(ctx, ERROR, (Where){.file = MANIFEST}, "this file exists already; --force replaces it");
        return EXIT_CANNOT_RUN;
    }
    Draft draft = {
        .recipe = args_value(args, "recipe"),
        .title = args_value(args, "title"),
        .version = args_value(args, "base-version"),
        .base = args->operands.at[0],
        .counting = args_value(args, "counting"),
        .page_map = args_value(args, "page-map"),
        .modules = args_values(ctx->arena, args, "module"),
        .commentaries = args_values(ctx->arena, args, "commentary"),
        .fixes = args_values(ctx->arena, args, "fixes"),
    };
    for (size_t i = 1; i < args->operands.len; i++) {
        PUSH(ctx->arena, &draft.sheets, args->operands.at[i]);
    }
    const Edition *edition = try_draft(ctx, &draft);
    if (!edition) {
        return EXIT_CANNOT_RUN;
    }
    draft.title = draft.title.len || draft.recipe.len ? draft.title : edition->title;
    Gatherer gatherer = {.ctx = ctx, .leave_outside = args_has(args, "allow-outside")};
    Buf text = {.arena = ctx->arena};
    if (!gather_all(&gatherer, &draft) || !draft_text(ctx, &draft, &text) ||
        !write_files(ctx, &gatherer, buf_str(&text))) {
        return EXIT_CANNOT_RUN;
    }
    report_book(ctx, edition);
    return EXIT_WELL;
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
