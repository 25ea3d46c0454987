#include "query/concordance.h"

#include "doc/outline.h"

typedef struct TouchGatherer {
    Arena *arena;
    Touches *by_head;
    Stage since;
} TouchGatherer;

const char *touch_name(TouchKind kind) {
    static const char *const NAMES[] = {"adds",      "changes",  "removes", "supersedes",
                                        "annotates", "comments", "cites",   "not applied"};
    return NAMES[kind];
}

const Block *concordance_head(const Block *block) {
    const Block *top = block_top(block);
    const Block *rule = block_rule(top);
    if (rule) {
        return rule;
    }
    return block_is_head(top) ? top : top->owner;
}

static void touch(TouchGatherer *gatherer, const Block *head, const Change *change, TouchKind kind) {
    if (!head || head->role == ROLE_COMMENTARY || !change || change->layer->stage <= gatherer->since) {
        return;
    }
    Touches *touches = &gatherer->by_head[head->id];
    kind = change->supersedes ? TOUCH_SUPERSEDES : kind;
    if (!touches->len || LAST(touches).change != change || LAST(touches).kind != kind) {
        PUSH(gatherer->arena, touches, (Touch){change, kind});
    }
}

static TouchKind arrival_of(const Block *block, const Block *head) {
    if (block->role == ROLE_COMMENTARY) {
        return TOUCH_COMMENTS;
    }
    if (block->role == ROLE_ATTACHED) {
        return TOUCH_ANNOTATES;
    }
    return block == head ? TOUCH_ADDS : TOUCH_CHANGES;
}

static void touch_block(TouchGatherer *gatherer, const Block *block) {
    const Block *head = concordance_head(block);
    head = head ? head : block_top(block);
    touch(gatherer, head, block->born, arrival_of(block, head));
    touch(gatherer, head, block->died, block == head && !block->moved_to ? TOUCH_REMOVES : TOUCH_CHANGES);
    for (const Span *span = block->spans; span; span = span->next) {
        touch(gatherer, head, span->born == block->born ? NULL : span->born, TOUCH_CHANGES);
        touch(gatherer, head, span->died, TOUCH_CHANGES);
    }
    for (const Change *change = block->pending; change; change = change->next_pending) {
        touch(gatherer, head, change, TOUCH_PENDING);
    }
}

static int by_change(const void *left, const void *right) {
    const Touch *a = left;
    const Touch *b = right;
    if (a->change->id != b->change->id) {
        return a->change->id < b->change->id ? -1 : 1;
    }
    return (int)a->kind - (int)b->kind;
}

static void keep_first_of_each(Touches *touches) {
    sort_items(touches->at, touches->len, sizeof *touches->at, by_change);
    size_t kept = 0;
    for (size_t i = 0; i < touches->len; i++) {
        if (!kept || touches->at[kept - 1].change != touches->at[i].change) {
            touches->at[kept++] = touches->at[i];
        }
    }
    touches->len = kept;
}

Touches *concordance_of(Arena *arena, const Doc *doc, const Links *links, Stage since) {
    TouchGatherer gatherer = {arena, NEW_ARRAY(arena, Touches, (size_t)doc->block_count + 1), since};
    for (const Block *block = doc->first; block; block = block_walk(block)) {
        touch_block(&gatherer, block);
    }
    for (size_t i = 0; links && i < links->citations.len; i++) {
        const Citation *citation = &links->citations.at[i];
        const Block *in = block_top(citation->in);
        if (citation->target && in->role == ROLE_COMMENTARY) {
            touch(&gatherer, concordance_head(citation->target), in->born, TOUCH_CITES);
        }
    }
    for (size_t id = 1; id <= doc->block_count; id++) {
        keep_first_of_each(&gatherer.by_head[id]);
    }
    return gatherer.by_head;
}
