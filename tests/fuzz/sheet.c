// Any text as a sheet: no word may be lost, and every edit must be fit to put into words.
#include "fuzz.h"

#include "publish/checklist_tasks.h"
#include "read/read.h"
#include "write/explain.h"

#include <stdlib.h>

static size_t count_letters(Str text) {
    size_t count = 0;
    for (size_t i = 0; i < text.len; i++) {
        count += is_alpha(text.p[i]);
    }
    return count;
}

static size_t letters_accounted_for(const Sheet *sheet) {
    size_t count = 0;
    for (size_t i = 0; i < sheet->remarks.len; i++) {
        count += count_letters(sheet->remarks.at[i].text);
    }
    for (size_t i = 0; i < sheet->edits.len; i++) {
        const Entry *entry = sheet->edits.at[i]->entry;
        const bool first = !i || sheet->edits.at[i - 1]->entry != entry;
        count += first ? count_letters(entry->text) : 0;
    }
    return count;
}

static void read_as(Ctx *ctx, Str name, Str bytes, bool module) {
    Print print = {0};
    Sheets sheets = {0};
    if (!read_print_bytes(ctx, name, bytes, &(ReadOptions){.is_sheet = true}, &print) ||
        !(module ? sheets_parse_module : sheets_parse)(ctx, &print, NULL, &sheets)) {
        return;
    }
    size_t kept = 0;
    size_t printed = 0;
    for (size_t i = 0; i < sheets.len; i++) {
        kept += letters_accounted_for(sheets.at[i]);
    }
    for (size_t i = 0; i < print.lines.len; i++) {
        printed += count_letters(print.lines.at[i].text);
    }
    if (kept != printed) {
        abort();
    }
    Buf out = {.arena = ctx->arena};
    sheets_order(ctx, &sheets);
    write_explanation(&sheets, false, &out);
    checklist_tasks(ctx->arena, &sheets);
}

void fuzz_one(Ctx *ctx, Str bytes) {
    Address address;
    read_as(ctx, bytes.len % 4 ? S("sheet.txt") : S("sheet.csv"), bytes, false);
    read_as(ctx, S("sheet.md"), bytes, bytes.len % 2);
    address_parse(ctx->arena, str_slice(bytes, 0, 80), &address);
}
