// A comparison and a rule's history as JSON.
#include "write/diff.h"
#include "core/path.h"
#include "write/json/book.h"
#include "write/play.h"

static void put_name(Arena *arena, json_t *object, const char *key, const Passage *passage) {
    json_set(object, key, passage ? json_str(passage_name(arena, passage)) : json_null());
}

static void put_pages(json_t *object, const Diff *diff, const Passage *old, const Passage *new) {
    json_put(object, "old_page", old ? passage_page(&diff->old, old) : S(""));
    json_put(object, "new_page", new ? passage_page(&diff->new, new) : S(""));
}

static void put_edition(Arena *arena, json_t *root, const char *key, Str name, const Edition *edition) {
    json_t *side = json_set(root, key, json_object());
    json_put(side, "name", name);
    json_put_edition(side, edition);
    json_put_sources(arena, side, edition);
}

static void put_cells(Arena *arena, json_t *cells, const TableChange *table) {
    for (size_t i = 0; table->old && table->new &&i < table->rows.len * table->columns; i++) {
        const RowChange *row = &table->rows.at[i / table->columns];
        const CellChange *cell = &row->cells[i % table->columns];
        if (cell->changed) {
            json_t *object = json_push_object(cells);
            json_put(object, "row", cell_label(arena, &row->cells[0]));
            json_put(object, "column", cell_label(arena, &table->rows.at[0].cells[i % table->columns]));
            json_put(object, "old", cell_label(arena, &(CellChange){.old = cell->old}));
            json_put(object, "new", cell_label(arena, &(CellChange){.new = cell->new}));
        }
    }
}

static void put_comparison(Arena *arena, json_t *change, const Comparison *comparison) {
    json_put_flag(change, "figures", comparison->figures);
    json_t *phrases = json_put_array(change, "phrases");
    for (size_t i = 0; i < comparison->prose.len; i++) {
        const Stretch *stretch = &comparison->prose.at[i];
        if (stretch->kind != STRETCH_SAME) {
            json_t *phrase = json_push_object(phrases);
            json_put(phrase, "old", stretch->old);
            json_put(phrase, "new", stretch->new);
            json_put_flag(phrase, "citation", stretch->kind == STRETCH_FOLLOWED);
        }
    }
    json_t *cells = comparison->tables.len > 0 ? json_put_array(change, "cells") : NULL;
    for (size_t i = 0; i < comparison->tables.len; i++) {
        put_cells(arena, cells, &comparison->tables.at[i]);
    }
}

static void put_change(Arena *arena, json_t *change, const Diff *diff, Pair *pair, size_t part, Matter matter) {
    const Passage *old = pair_old_part(pair, part);
    const Passage *new = pair_new_part(pair, part);
    json_put(change, "kind", str_of(pair_kind_name(pair->kind)));
    put_name(arena, change, "old", old);
    put_name(arena, change, "new", new);
    json_put(change, "part", str_of(matter_name(matter)));
    put_pages(change, diff, old, new);
    json_put_flag(change, "moved", pair->moved);
    json_put_flag(change, "number_reused", pair->reused_by != NULL);
    if (pair_matters(pair)) {
        json_put(change, "old_text", old ? passage_text(arena, old) : S(""));
        json_put(change, "new_text", new ? passage_text(arena, new) : S(""));
    }
    const bool differs = old && new != NULL && (old->hash != new->hash || pair->parts.len > 0);
    if (differs && part == 0) {
        put_comparison(arena, change, pair_compare(diff, pair));
    }
}

static const Passage *first_of(const Passages *passages) { return passages->len > 0 ? passages->at[0] : NULL; }

// Where each pair stands in the list of changes, and the matter of the first item that has it.
typedef struct Listed {
    size_t index;
    Matter matter;
} Listed;

static Listed *listed_for(const Diff *diff, Listed *all, const Pair *pair) {
    return &all[pair->new ? pair->new->index : diff->new.passages.len + pair->old->index];
}

static void put_group(Arena *arena, json_t *group, const Diff *diff, const DiffItem *item, Listed *all) {
    json_put(group, "part", str_of(matter_name(item->matter)));
    json_put(group, "kind", str_of(item_kind_name(item)));
    json_put_flag(group, "section", item->is_section);
    json_put(group, "name", item_name(arena, diff, item));
    json_put(group, "description", item_description(arena, diff, item));
    put_name(arena, group, "old", first_of(&item->old));
    put_name(arena, group, "new", first_of(&item->new));
    put_pages(group, diff, first_of(&item->old), first_of(&item->new));
    json_t *indices = json_put_array(group, "changes");
    for (size_t i = 0; i < item->pairs.len; i++) {
        const size_t first = listed_for(diff, all, item->pairs.at[i])->index;
        for (size_t index = first; index < first + pair_part_count(item->pairs.at[i]); index++) {
            json_push(indices, json_integer((json_int_t)index));
        }
    }
    if (item->kind == ITEM_LABELS) {
        put_comparison(arena, group, item->details.at[0]->comparison);
    }
}

static void put_changes(Arena *arena, json_t *root, const Diff *diff) {
    const DiffItems items = diff_items(arena, diff);
    Listed *all = NEW_ARRAY(arena, Listed, diff->new.passages.len + diff->old.passages.len + 1);
    for (size_t i = items.len; i-- > 0;) {
        for (size_t j = 0; j < items.at[i].pairs.len; j++) {
            listed_for(diff, all, items.at[i].pairs.at[j])->matter = items.at[i].matter;
        }
    }
    json_t *changes = json_put_array(root, "changes");
    for (size_t i = 0; i < diff->pairs.len; i++) {
        Pair *pair = diff->pairs.at[i];
        Listed *listed = listed_for(diff, all, pair);
        listed->index = json_array_size(changes);
        for (size_t part = 0; pair->kind != PAIR_SAME && part < pair_part_count(pair); part++) {
            put_change(arena, json_push_object(changes), diff, pair, part, listed->matter);
        }
    }
    json_t *groups = json_put_array(root, "groups");
    for (size_t i = 0; i < items.len; i++) {
        put_group(arena, json_push_object(groups), diff, &items.at[i], all);
    }
}

void write_diff_json(Ctx *ctx, const DiffView *view, Buf *out) {
    Arena *arena = ctx->arena;
    const Diff *diff = view->diff;
    json_t *root = json_object();
    put_edition(arena, root, "old", view->old_name, view->old);
    put_edition(arena, root, "new", view->new_name, view->new);
    json_set(root, "unrelated", json_boolean(diff->unrelated));
    put_changes(arena, root, diff);
    json_t *stale = json_put_array(root, "stale");
    for (size_t i = 0; i < diff->stale.len; i++) {
        json_t *entry = json_push_object(stale);
        put_name(arena, entry, "in", diff->stale.at[i].in);
        json_put(entry, "cites", diff->stale.at[i].cites);
        put_name(arena, entry, "now", diff->stale.at[i].meant->match);
    }
    json_t *odds = view->odds.len > 0 ? json_put_array(root, "odds") : NULL;
    for (size_t i = 0; i < view->odds.len; i++) {
        json_push(odds, odds_comparison_json(&view->odds.at[i]));
    }
    json_finish(root, out);
}

static void put_source(json_t *sources, Where where, Str entry) {
    json_t *source = json_push_object(sources);
    json_put(source, "file", path_name(where.file));
    json_put_count(source, "line", where.line);
    json_put(source, "entry", entry);
}

json_t *history_json(Ctx *ctx, const Timeline *timeline, const History *history) {
    json_t *events = json_array();
    for (size_t i = 0; i < history->len; i++) {
        const HistoryEvent *event = &history->at[i];
        json_t *object = json_push_object(events);
        json_put(object, "version", timeline->names.at[event->edition]);
        json_put(object, "kind", event->pair ? str_of(pair_kind_name(event->pair->kind)) : S("published"));
        const Passage *removed = event->pair ? event->pair->old : NULL;
        put_name(ctx->arena, object, "old", event->pair && event->passage ? event->passage->match : removed);
        put_name(ctx->arena, object, "new", event->passage);
        json_put(object, "text", event->passage ? passage_text(ctx->arena, event->passage) : S(""));
        json_t *sources = json_put_array(object, "sources");
        for (size_t j = 0; j < event->changes.len; j++) {
            put_source(sources, event->changes.at[j]->where, event->changes.at[j]->entry);
        }
        if (event->changes.len == 0) {
            put_source(sources, history_event_where(timeline, event), (Str){0});
        }
    }
    return events;
}
