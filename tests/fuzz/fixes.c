// Any text as a fixes file, used on a small sheet.
#include "fuzz.h"

#include "fixes/apply.h"
#include "fixes/parse.h"
#include "read/read.h"
#include "write/explain.h"

void fuzz_one(Ctx *ctx, Str bytes) {
    Fixes fixes = {0};
    Print print = {0};
    Sheets sheets = {0};
    Str sheet = S("Errata, 3/4/2001\n\nP.1. Para 2. Delete [tw0]. Substitute [three]. Insert [a] before [b].\n"
                  "5.2 Reword this.\n");
    if (fixes_parse(ctx, S("my.fixes"), bytes, &fixes) &&
        read_print_bytes(ctx, S("errata.txt"), sheet, &(ReadOptions){0}, &print) &&
        sheets_parse(ctx, &print, fixes_hooks(ctx->arena, &fixes), &sheets)) {
        Buf out = {.arena = ctx->arena};
        fixes_report_unused(ctx, &fixes);
        write_explanation(&sheets, false, &out);
    }
}
