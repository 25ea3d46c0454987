// Every table of a Markdown text is understood, looked up and rolled. Its odds must add up to 1.
#include "fuzz.h"

#include "play/lookup.h"
#include "read/read.h"

#include <stdlib.h>

static void ask(Arena *arena, const Table *table, Query query) {
    Found found;
    Str why;
    if (table_lookup(arena, table, &query, &found, &why)) {
        if (found.row >= table->rows.len || found.column >= table->columns.len) {
            abort();
        }
        table_explain(arena, table, found.result);
    }
    *(table->rows.dice.count > 0 || table->inside == INSIDE_EACH_COLUMN ? &query.row : &query.column) = S("");
    TableOdds odds = {0};
    if (table_odds(arena, table, &query, &odds, &why)) {
        Odds total = {0};
        for (size_t i = 0; i < odds.len; i++) {
            total = odds_sum(arena, total, odds.at[i].odds);
        }
        if (!str_eq(total.exact, S("1"))) {
            abort();
        }
    }
}

void fuzz_one(Ctx *ctx, Str bytes) {
    const Doc *doc = read_doc_bytes(ctx, S("tables.md"), bytes, &(ReadOptions){0});
    const Tables *tables = doc ? tables_read(ctx->arena, doc, NULL) : NULL;
    for (size_t i = 0; tables && i < MIN(tables->all.len, 8); i++) {
        const Table *table = tables->all.at[i];
        Str why;
        table_find(ctx->arena, tables, table->title, &why);
        ask(ctx->arena, table, (Query){S("3"), S("2:1"), .modifier = -2, .shift = 1});
        if (table->problem.len == 0) {
            const Str row = table->rows.scales.at[0].keys[table->rows.len / 2].label;
            const Str column = LAST(&table->columns.scales).keys[table->columns.len / 2].label;
            ask(ctx->arena, table, (Query){row, column, .group = table->rows.groups[0]});
            ask(ctx->arena, table, (Query){row, S("5"), S("1"), .modifier = 7, .shift = -3});
        }
    }
}
