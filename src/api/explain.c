// emend.h: how each entry of some sheets is read.
#include "write/explain.h"
#include "api/call.h"
#include "core/file.h"
#include "fixes/apply.h"
#include "fixes/parse.h"
#include "publish/checklist.h"
#include "write/json/edits.h"

static bool read_sheets(const Task *task, Sheets *sheets) {
    Ctx *ctx = task->ctx;
    Fixes fixes = {0};
    Strs paths = option_values(ctx->arena, task->options, "fixes");
    for (size_t i = 0; i < paths.len; i++) {
        Str text = {0};
        if (!file_read(ctx, paths.at[i], &text) || !fixes_parse(ctx, paths.at[i], text, &fixes)) {
            return false;
        }
    }
    const Strs files = option_values(ctx->arena, task->options, "sheet");
    const ReadOptions options = {.encoding = task_value(task, "encoding")};
    for (size_t i = 0; i < files.len; i++) {
        Print print = {0};
        if (!read_print(ctx, files.at[i], &options, &print) ||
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

emend_status emend_explain(emend_session *session, const char *format, const emend_option *options, emend_bytes *out) {
    IN_C_LOCALE;
    const Takes takes = {"text json html pdf", "sheet= fixes= encoding= checklist" LOOK_OPTIONS};
    Task task;
    if (!task_start(&task, CTX_OF(session), format, options, takes, out)) {
        return EMEND_FAILED;
    }
    const bool json = task_format(&task) == FORMAT_JSON;
    if (json && task_has(&task, "checklist")) {
        report(task.ctx, NOWHERE, MSG_CHECKLIST_FORMAT);
        return EMEND_FAILED;
    }
    Sheets sheets = {0};
    WriteOptions look = {0};
    if (!task_look(&task, NULL, &look) || !read_sheets(&task, &sheets)) {
        return EMEND_FAILED;
    }
    if (json) {
        write_sheets_json(task.ctx->arena, &sheets, &task.out);
    } else if (task_format(&task) == FORMAT_TEXT && !task_has(&task, "checklist")) {
        write_explanation(&sheets, task_has(&task, "colour"), &task.out);
    } else if (!write_checklist(task.ctx, &sheets, task.format, &look, &task.out)) {
        return EMEND_FAILED;
    }
    return task_finish(&task, needs_person(&sheets), out);
}
