// Finds modules that change the same words. One that requires another may change what that one wrote.
#include "book/replay.h"

static bool is_modules(const Change *change) { return change && change->layer->kind == LAYER_MODULE; }

static void consider(Replay *replay, Map *seen, const Change *first, const Change *second) {
    Edition *edition = replay->edition;
    if (!is_modules(first) || !is_modules(second) || first->layer->stage <= replay->base_stage ||
        str_eq(first->layer->name, second->layer->name)) {
        return;
    }
    const Module *later = module_named(edition->book, second->layer->name);
    if (!later || names_have(&later->info.requires, first->layer->name)) {
        return;
    }
    Arena *arena = replay->ctx->arena;
    void **slot = map_slot(arena, seen, str_format(arena, "%u %u", first->id, second->id));
    if (!*slot) {
        *slot = replay;
        PUSH(arena, &edition->conflicts, (Conflict){first, second});
    }
}

void conflicts_find(Replay *replay) {
    const Edition *edition = replay->edition;
    if (edition->modules.len < 2) {
        return;
    }
    Map seen = {0};
    for (size_t i = 0; i < edition->results.len; i++) {
        const SheetResult *result = edition->results.at[i];
        for (size_t j = 0; j < result->outcomes.len; j++) {
            const Outcome *outcome = &result->outcomes.at[j];
            if (status_needs_person(outcome->change->status)) {
                consider(replay, &seen, outcome->conflict, outcome->change);
            }
        }
    }
    for (const Block *block = edition->doc->first; block; block = block_walk(block)) {
        const Change *born = block->born ? block->born : block_top(block)->born;
        const Change *died = block->died ? block->died : block_top(block)->died;
        consider(replay, &seen, born, died);
        for (const Span *span = block->spans; span; span = span->next) {
            consider(replay, &seen, span->born ? span->born : born, span->died ? span->died : died);
        }
    }
}
