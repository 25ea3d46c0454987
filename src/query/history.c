#include "query/history.h"

static bool timeline_add(Ctx *ctx, Timeline *timeline, Edition *edition, Str name) {
    if (!edition) {
        return false;
    }
    const Links *links = edition_link(ctx, edition);
    if (timeline->editions.len == 0) {
        timeline->last = text_of(ctx->arena, edition->doc, links);
    } else {
        const Edition *before = LAST(&timeline->editions);
        Diff *diff =
            diff_docs(ctx, before->doc, edition->doc, &(DiffOptions){.old_links = before->links, .new_links = links});
        PUSH(ctx->arena, &timeline->diffs, diff);
        timeline->last = diff->new;
    }
    PUSH(ctx->arena, &timeline->editions, edition);
    PUSH(ctx->arena, &timeline->names, name);
    return true;
}

// One module at a time, in the order in which they apply. One that requires a later one shares that one's step.
static void add_modules(Ctx *ctx, Book *book, Timeline *timeline, Edition *wanted) {
    for (size_t count = 1; count <= wanted->modules.len; count++) {
        const Choice choice = {wanted->version, {wanted->modules.at, count, count}};
        Ctx *quiet = NEW(ctx->arena, Ctx);
        *quiet = ctx_trial(ctx, ctx->arena);
        Edition *edition = count == wanted->modules.len ? wanted : book_edition(quiet, book, &choice);
        if (edition && edition->modules.len == count) {
            const Str names = str_join(ctx->arena, &choice.with, S("+"));
            timeline_add(ctx, timeline, edition, str_format(ctx->arena, "%.*s+%.*s", FMT(wanted->version), FMT(names)));
        }
    }
}

Timeline *timeline_build(Ctx *ctx, Book *book, const Choice *choice) {
    Edition *wanted = book_edition(ctx, book, choice);
    if (!wanted) {
        return NULL;
    }
    Timeline *timeline = NEW(ctx->arena, Timeline);
    const Strs versions = book_versions(book);
    bool reached = false;
    for (size_t i = 0; i < versions.len && !reached; i++) {
        reached = str_eq(versions.at[i], wanted->version);
        Edition *edition =
            reached && wanted->modules.len == 0 ? wanted : book_edition(ctx, book, &(Choice){.as_of = versions.at[i]});
        if (!timeline_add(ctx, timeline, edition, versions.at[i])) {
            return NULL;
        }
    }
    add_modules(ctx, book, timeline, wanted);
    return timeline;
}

// Each comparison cuts its own passages, so an edition between two has two texts: one looks back and one ahead.
static const Text *text_behind(const Timeline *timeline, size_t edition) {
    return edition > 0 ? &timeline->diffs.at[edition - 1]->new : NULL;
}

const Text *timeline_text(const Timeline *timeline, size_t edition) {
    return edition < timeline->diffs.len ? &timeline->diffs.at[edition]->old : &timeline->last;
}

static bool has_layer(const Doc *doc, const Layer *layer) {
    for (size_t i = 0; i < doc->layers.len; i++) {
        if (doc->layers.at[i]->kind == layer->kind && str_eq(doc->layers.at[i]->name, layer->name)) {
            return true;
        }
    }
    return false;
}

static bool has_entry(const HistoryEvent *event, const Change *change) {
    for (size_t i = 0; i < event->changes.len; i++) {
        if (str_eq(event->changes.at[i]->entry, change->entry) && event->changes.at[i]->layer == change->layer) {
            return true;
        }
    }
    return false;
}

static void note_block(Arena *arena, HistoryEvent *event, const Doc *before, const Block *block) {
    const Changes changes = block_changes_as_read(arena, block, STAGE_PRINTED);
    for (size_t i = 0; i < changes.len; i++) {
        if (!has_entry(event, changes.at[i]) && !has_layer(before, changes.at[i]->layer)) {
            PUSH(arena, &event->changes, changes.at[i]);
        }
    }
}

// A removed rule is still among the later document's blocks, if a sheet removed it.
static const Block *remains_of(const Doc *doc, const Block *old) {
    for (const Block *block = doc->first; block; block = block->next) {
        if (block->id == old->id && block->died && str_eq(block->number, old->number)) {
            return block;
        }
    }
    return NULL;
}

static void note_sources(Arena *arena, HistoryEvent *event, const Diff *diff) {
    const Passage *passage = event->passage;
    const Block *first = passage ? passage->blocks[0] : remains_of(diff->new.doc, event->pair->old->blocks[0]);
    for (const Block *block = first; block; block = block->next) {
        const Passage *holder = passage_of(&diff->new, block);
        const bool is_removed_rule = block->died && block->number.len > 0 && !block->moved_to;
        if (block != first && ((holder && holder != passage) || is_removed_rule)) {
            break;
        }
        if (block->role != ROLE_COMMENTARY) {
            note_block(arena, event, diff->old.doc, block);
        }
    }
}

static void add_event(Arena *arena, const Timeline *timeline, History *history, HistoryEvent event) {
    if (event.pair && event.pair->kind == PAIR_SAME) {
        return;
    }
    if (event.pair) {
        note_sources(arena, &event, timeline->diffs.at[event.edition - 1]);
    }
    PUSH(arena, history, event);
}

History history_of_block(Arena *arena, const Timeline *timeline, size_t edition, const Block *block) {
    History history = {0};
    const Passage *start = passage_of(timeline_text(timeline, edition), block);
    const Passage *passage = start;
    for (size_t at = edition; passage; at--) {
        const Passage *seen = at > 0 ? passage_of(text_behind(timeline, at), passage->blocks[0]) : passage;
        add_event(arena, timeline, &history, (HistoryEvent){at, seen, at > 0 ? seen->pair : NULL});
        passage = at > 0 ? seen->match : NULL;
    }
    for (size_t i = 0; i < history.len / 2; i++) {
        const HistoryEvent event = history.at[i];
        history.at[i] = history.at[history.len - 1 - i];
        history.at[history.len - 1 - i] = event;
    }
    passage = start;
    for (size_t at = edition; passage && at < timeline->diffs.len; at++) {
        const Passage *seen = passage_of(timeline_text(timeline, at), passage->blocks[0]);
        passage = seen->match;
        add_event(arena, timeline, &history, (HistoryEvent){at + 1, passage, seen->pair});
    }
    return history;
}

History history_of_name(Arena *arena, const Timeline *timeline, Str name) {
    for (size_t at = timeline->editions.len; at-- > 0;) {
        const Passage *passage = passage_find(arena, timeline_text(timeline, at), name);
        if (passage) {
            return history_of_block(arena, timeline, at, passage->blocks[0]);
        }
    }
    return (History){0};
}

Str history_event_text(Arena *arena, const HistoryEvent *event) {
    return event->pair ? pair_description(arena, event->pair) : S("as published");
}

Where history_event_where(const Timeline *timeline, const HistoryEvent *event) {
    const Doc *doc = timeline->editions.at[event->edition]->doc;
    if (event->passage) {
        return block_where(doc, event->passage->blocks[0]);
    }
    return (Where){.file = doc->print.files.len > 0 ? doc->print.files.at[0].path : S("")};
}
