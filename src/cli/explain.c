// emend explain: how each entry of a sheet is read.
#include "cli/cli.h"

#include "core/file.h"
#include "write/edits_json.h"
#include "write/explain.h"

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
            !sheets_parse(ctx, &print, paths.len ? &fixes : NULL, sheets)) {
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
    if (!read_sheets(ctx, args, &sheets)) {
        return EXIT_CANNOT_RUN;
    }
    Buf out = {.arena = ctx->arena};
    if (str_eq(args->format, S("json"))) {
        write_sheets_json(ctx->arena, &sheets, &out);
    } else {
        write_explanation(&sheets, args->colour, &out);
    }
    return cli_finish(ctx, args, buf_str(&out), needs_person(&sheets) ? EXIT_PERSON : EXIT_WELL);
}

const Command *command_explain(void) {
    static const Option OPTIONS[] = {
        {"fixes", "FILE", "read the entries as this fixes file corrects them; repeatable"},
        {0},
    };
    static const Command COMMAND = {
        .name = "explain",
        .operands = "SHEET...",
        .summary = "say how each entry of a sheet is read; needs no rulebook",
        .help = "Shows every line of each sheet: its titles and remarks, and each entry with the\n"
                "edits that it is read as. Where an entry is not understood, it points at the\n"
                "word at which reading stopped, and the exit status is 1.",
        .examples = "emend explain errata.txt\n    Check that a sheet is understood.\n",
        .formats = "text json",
        .least = 1,
        .most = SIZE_MAX,
        .groups = OPTIONS_OUTPUT,
        .options = OPTIONS,
        .run = run,
    };
    return &COMMAND;
}
