// Any text as a sheet: no line may be lost, and every edit must be fit to put into words.
#include "fuzz.h"

#include "read/read.h"
#include "sheet/checklist.h"
#include "write/explain.h"

#include <stdlib.h>

static size_t lines_accounted_for(const Sheet *sheet) {
    size_t count = 0;
    for (size_t i = 0; i < sheet->remarks.len; i++) {
        count += sheet->remarks.at[i].line_count;
    }
    for (size_t i = 0; i < sheet->edits.len; i++) {
        const Entry *entry = sheet->edits.at[i]->entry;
        bool first = !i || sheet->edits.at[i - 1]->entry != entry;
        count += first ? entry->line_count : 0;
    }
    return count;
}

static void read_as(Ctx *ctx, Str name, Str bytes, bool module) {
    Print print = {0};
    Sheets sheets = {0};
    if (!read_print_bytes(ctx, name, bytes, &(ReadOptions){0}, &print) ||
        !(module ? sheets_parse_module : sheets_parse)(ctx, &print, NULL, &sheets)) {
        return;
    }
    size_t lines = 0;
    for (size_t i = 0; i < sheets.len; i++) {
        lines += lines_accounted_for(sheets.at[i]);
    }
    if (lines != print.lines.len) {
        abort();
    }
    Buf out = {.arena = ctx->arena};
    sheets_order(ctx, &sheets);
    write_explanation(&sheets, false, &out);
    checklist_tasks(ctx->arena, &sheets);
}

void fuzz_one(Ctx *ctx, Str bytes) {
    Address address;
    read_as(ctx, S("sheet.txt"), bytes, false);
    read_as(ctx, S("sheet.md"), bytes, bytes.len % 2);
    address_parse(ctx->arena, str_slice(bytes, 0, 80), &address);
}
