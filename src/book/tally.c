// Tells the user what became of an edition's edits.
#include "book/book.h"

enum { STATUSES = STATUS_FAILED + 1 };

typedef struct Tally {
    size_t of[STATUSES];
    size_t total;
} Tally;

static Tally tally(const Edition *edition) {
    Tally counts = {0};
    for (size_t i = 0; i < edition->results.len; i++) {
        const SheetResult *result = edition->results.at[i];
        for (size_t j = 0; j < result->outcomes.len; j++) {
            counts.of[result->outcomes.at[j].change->status]++;
            counts.total++;
        }
    }
    return counts;
}

void edition_report(Ctx *ctx, const Edition *edition) {
    for (size_t i = 0; i < edition->results.len; i++) {
        amend_report(ctx, edition->doc, edition->results.at[i]);
    }
    Tally counts = tally(edition);
    if (!counts.total) {
        return;
    }
    Strs parts = {0};
    for (int status = 0; status < STATUSES; status++) {
        if (counts.of[status]) {
            PUSH(ctx->arena, &parts, str_format(ctx->arena, "%zu %s", counts.of[status], status_name((Status)status)));
        }
    }
    report_plain(ctx, "%zu edit%s: %.*s", counts.total, counts.total == 1 ? "" : "s",
                 FMT(str_join(ctx->arena, &parts, S(", "))));
}

size_t edition_unsettled(const Edition *edition) {
    Tally counts = tally(edition);
    return counts.of[STATUS_MANUAL] + counts.of[STATUS_FAILED];
}
