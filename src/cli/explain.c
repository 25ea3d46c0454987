// emend explain: how each entry of a sheet is read.
#include "cli/cli.h"

#include "core/file.h"
#include "fixes/apply.h"
#include "fixes/parse.h"
#include "publish/checklist.h"
#include "write/explain.h"
#include "write/json/edits.h"

static bool read_sheets(Ctx *ctx, const Args *args, Sheets *sheets) {
    Fixes fixes = {0};
    Strs paths = args_values(ctx->arena, args, "fixes");
    for (size_t i = 0; i < paths.len; i++) {
        Str text = {0};
        if (!file_read(ctx, paths.at[i], &text) || !fixes_parse(ctx, paths.at[i], text, &fixes)) {
            return false;
        }
    }
    for (size_t i = 0; i < args->operands.len; i++) {
        Print print = {0};
        if (!read_print(ctx, args->operands.at[i], &(ReadOptions){0}, &print) ||
            !sheets_parse(ctx, &print, fixes_hooks(ctx->arena, &fixes), sheets)) {
            return false;
        }
    }
    if (paths.len) {
        fixes_report_unused(ctx, &fixes);
    }
    return sheets_order(ctx, sheets);
}

static void write_sheets_json(Arena *arena, const Sheets *sheets, Buf *out) {
    json_t *root = json_object();
    json_t *all = json_put_array(root, "sheets");
    for (size_t i = 0; i < sheets->len; i++) {
        const Sheet *sheet = sheets->at[i];
        json_t *one = json_sheet(arena, sheet);
        json_t *edits = json_put_array(one, "edits");
        for (size_t k = 0; k < sheet->edits.len; k++) {
            json_array_append_new(edits, json_edit(arena, sheet->edits.at[k]));
        }
        json_array_append_new(all, one);
    }
    json_finish(root, out);
}

static bool needs_person(const Sheets *sheets) {
    for (size_t i = 0; i < sheets->len; i++) {
        for (size_t k = 0; k < sheets->at[i]->edits.len; k++) {
            const Edit *edit = sheets->at[i]->edits.at[k];
            if (edit->op == OP_MANUAL && !edit->skipped) {
                return true;
            }
        }
    }
    return false;
}

static Exit run(Ctx *ctx, const Args *args) {
    Sheets sheets = {0};
    WriteOptions look = {0};
    bool json = str_eq(args->format, S("json"));
    if (json && args_has(args, "checklist")) {
        report(ctx, ERROR, (Where){0}, "the checklist comes as text, html or pdf");
        return EXIT_CANNOT_RUN;
    }
    if (!cli_look(ctx, args, &look) || !read_sheets(ctx, args, &sheets)) {
        return EXIT_CANNOT_RUN;
    }
    Buf out = {.arena = ctx->arena};
    if (json) {
        write_sheets_json(ctx->arena, &sheets, &out);
    } else if (args_has(args, "checklist") || !str_eq(args->format, S("text"))) {
        if (!write_checklist(ctx, &sheets, args->format, &look, &out)) {
            return EXIT_CANNOT_RUN;
        }
    } else {
        write_explanation(&sheets, args->colour, &out);
    }
    return cli_finish(ctx, args, buf_str(&out), needs_person(&sheets) ? EXIT_PERSON : EXIT_WELL);
}

const Command *command_explain(void) {
    static const Option OPTIONS[] = {
        {"checklist", NULL, "list the changes to make in a paper book; implied by html and pdf"},
        {"fixes", "FILE", "read the entries as this fixes file corrects them; repeatable"},
        {0},
    };
    static const Command COMMAND = {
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
        .options = OPTIONS,
        .run = run,
    };
    return &COMMAND;
}
