// emend check: what is wrong with a book.
#include "check/check.h"
#include "cli/cli.h"
#include "core/unicode.h"
#include "core/words.h"
#include "write/json.h"

static void add_where(Buf *out, Where where) {
    buf_printable(out, where.file.len ? where.file : S("emend"));
    if (where.line) {
        buf_format(out, ":%u", where.line);
    }
}

static void write_findings_text(const Findings *findings, bool colour, Buf *out) {
    for (size_t i = 0; i < findings->len; i++) {
        const Finding *finding = &findings->at[i];
        add_where(out, finding->where);
        buf_format(out, colour ? ": \033[1;33m%s:\033[0m " : ": %s: ", finding->kind);
        buf_printable(out, finding->message);
        if (finding->with.len) {
            buf_add(out, S(" (with "));
            buf_printable(out, str_join(out->arena, &finding->with, S(", ")));
            buf_char(out, ')');
        }
        buf_char(out, '\n');
        if (finding->other.file.len) {
            add_where(out, finding->other);
            buf_add(out, S(": note: this is the other\n"));
        }
    }
}

static void put_where(json_t *object, Where where) {
    json_put(object, "file", where.file);
    if (where.line) {
        json_put_int(object, "line", where.line);
    }
}

static void write_findings_json(const Findings *findings, Buf *out) {
    json_t *root = json_object();
    json_t *list = json_put_array(root, "findings");
    for (size_t i = 0; i < findings->len; i++) {
        const Finding *finding = &findings->at[i];
        json_t *item = json_push_object(list);
        json_put(item, "kind", str_of(finding->kind));
        json_object_set_new(item, "in", finding->in.len ? json_str(finding->in) : json_null());
        json_put(item, "cites", finding->cites);
        json_put(item, "message", finding->message);
        put_where(item, finding->where);
        if (finding->other.file.len) {
            json_t *other = json_object();
            put_where(other, finding->other);
            json_object_set_new(item, "other", other);
        }
        if (finding->with.len) {
            json_put_strs(item, "with", &finding->with);
        }
    }
    json_finish(root, out);
}

static Exit run(Ctx *ctx, const Args *args) {
    BookOptions options = {0};
    Book *book = cli_book_options(ctx, args, 1, &options) ? book_open(ctx, args->operands.at[0], &options) : NULL;
    Choice choice = cli_choice(ctx->arena, args);
    Findings findings = {0};
    if (!book || !book_check(ctx, book, &choice, &findings)) {
        return EXIT_CANNOT_RUN;
    }
    Buf out = {.arena = ctx->arena};
    if (cli_format(args) == FORMAT_JSON) {
        write_findings_json(&findings, &out);
    } else {
        write_findings_text(&findings, args->colour, &out);
    }
    Exit status = cli_finish(ctx, args, buf_str(&out), findings.len ? EXIT_PERSON : EXIT_WELL);
    if (status == EXIT_PERSON) {
        report_plain(ctx, "%zu finding%s", findings.len, plural_s(findings.len));
    }
    return status;
}

const Command *command_check(void) {
    static const Command command = {
        .name = "check",
        .operands = "BOOK [SHEET...]",
        .summary = "check references, rule numbers, tables, examples and modules",
        .help = "Reports citations that lead nowhere, numbers given twice, edits that did not\n"
                "apply, modules that change the same words, stale quotations, placeholders,\n"
                "faults in tables, and worked examples and summaries that are out of date.\n\n"
                "Without --with, every module is checked too, alone and beside the others.\n"
                "A sound book gives no output and exit status 0.",
        .examples = "emend check rules.pdf errata.txt\n"
                    "  the amended book\n"
                    "emend check book.yaml --to json\n"
                    "  a whole book with its modules, for a script\n",
        .formats = "text json",
        .least = 1,
        .most = SIZE_MAX,
        .groups = OPTIONS_OUTPUT | OPTIONS_BOOK | OPTIONS_CHOICE,
        .run = run,
    };
    return &command;
}
