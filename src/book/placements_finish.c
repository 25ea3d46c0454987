// What book.yaml asks of a sheet that no edit can do, once the sheet has been applied.
#include "book/replay.h"
#include "doc/outline.h"

static void demote_quoted_rules(Doc *doc, const Layer *layer, const CitesRules *cites) {
    bool any = false;
    for (Block *block = doc->first; block; block = block->next) {
        for (size_t i = 0; block->born && block->born->layer == layer && block->number.len && i < cites->len; i++) {
            if (ranges_have(&cites->at[i].only, block->number, doc->order)) {
                block_demote(block);
                block->role = ROLE_ATTACHED;
                any = true;
            }
        }
    }
    if (any) {
        outline_build(doc);
    }
}

bool place_finish(Replay *replay, const PlacedSheet *plan, const SheetResult *result, const CitesRules *cites) {
    for (size_t i = 0; i < plan->asides.len; i++) {
        PUSH(replay->ctx->arena, &replay->asides, plan->asides.at[i]);
        LAST(&replay->asides).layer = result->layer;
    }
    if (cites->len) {
        demote_quoted_rules(replay->edition->doc, result->layer, cites);
    }
    for (size_t i = 0; i < result->outcomes.len; i++) {
        const Outcome *outcome = &result->outcomes.at[i];
        const Placement *import = map_get_pointer(&plan->imports, outcome->edit->entry);
        if (map_get_pointer(&plan->superseding, outcome->edit->entry)) {
            outcome->change->supersedes = true;
        }
        const Blocks *legend = map_get_pointer(&plan->legends, outcome->edit->entry);
        for (size_t j = 0; legend && j < legend->len && !status_needs_person(outcome->change->status); j++) {
            legend->at[j]->died = legend->at[j]->died ? legend->at[j]->died : outcome->change;
            outcome->change->supersedes = true;
        }
        if (import && !import_rules(replay, import, outcome->change)) {
            return false;
        }
    }
    return true;
}
