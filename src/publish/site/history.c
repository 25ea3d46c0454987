// Every rule of every version, followed from its first printing to its last, on one page.
#include "publish/site/parts.h"

#include "core/unicode.h"
#include "doc/flat.h"
#include "doc/outline.h"
#include "write/xml/view.h"

#include <assert.h>

enum { QUOTED_RUNES = 400, CONTEXT_BYTES = 120 };

typedef struct Historian {
    Arena *arena;
    const Timeline *timeline;
    const Str *pages;
    XmlView **views;
    Str **ids;     // by edition, then by passage
    Map taken;     // ids in the page
    xmlNode *list; // of the rules in force, or of those that went
    Map *links;
} Historian;

// Only the ends of a long unchanged stretch are of interest.
static Str ends_of(Arena *arena, Str text, bool first, bool last) {
    if (text.len <= 3 * CONTEXT_BYTES) {
        return text;
    }
    size_t head = first ? 0 : str_rfind_char(str_slice(text, 0, CONTEXT_BYTES), ' ') + 1;
    size_t space = str_find_char(str_from(text, text.len - CONTEXT_BYTES), ' ');
    size_t tail = last || space == NOT_FOUND ? text.len : text.len - CONTEXT_BYTES + space;
    return str_format(arena, "%.*s…%.*s", FMT(str_slice(text, 0, head)), FMT(str_from(text, tail)));
}

// Without the heading, which the page has already, and with only a sign for each table.
static Str prose_of(Arena *arena, const Passage *passage) {
    Strs parts = {0};
    for (size_t i = 0; i < passage->block_count; i++) {
        const Block *block = passage->blocks[i];
        if (block->kind != BLOCK_HEADING) {
            PUSH(arena, &parts, block->kind == BLOCK_TABLE ? S("[table]") : block_words(arena, block, STAGE_NOW));
        }
    }
    return str_join(arena, &parts, S("\n"));
}

static void add_cell_changes(Arena *arena, xmlNode *wording, const TableChange *table) {
    if (!table->old || !table->new) {
        xml_add_text(wording, S("\n"));
        xml_add_field(wording, table->old ? "old" : "new", S("[table]"));
        return;
    }
    for (size_t row = 0; row < table->rows.len; row++) {
        const CellChange *cells = table->rows.at[row].cells;
        for (size_t column = 0; column < table->columns; column++) {
            const CellChange *cell = &cells[column];
            if (cell->changed) {
                xml_add_text(wording, str_format(arena, "\nRow %.*s, column %.*s: ", FMT(cell_label(arena, &cells[0])),
                                                 FMT(cell_label(arena, &table->rows.at[0].cells[column]))));
                xml_add_field(wording, "old", cell->old ? block_text(arena, cell->old, STAGE_NOW) : S(""));
                xml_add_field(wording, "new", cell->new ? block_text(arena, cell->new, STAGE_NOW) : S(""));
            }
        }
    }
}

static void add_wording(const Historian *historian, xmlNode *node, const HistoryEvent *event) {
    Arena *arena = historian->arena;
    Pair *pair = event->pair;
    if (pair && !pair_matters(pair)) {
        return;
    }
    if (!pair || !pair->old || !pair->new) {
        const Passage *passage = pair && !event->passage ? pair->old : event->passage;
        assert(passage);
        xml_add_field(node, "wording", utf8_shorten(arena, prose_of(arena, passage), QUOTED_RUNES));
        return;
    }
    const Comparison *comparison = pair_compare(historian->timeline->diffs.at[event->edition - 1], pair);
    xmlNode *wording = xml_add(node, "wording");
    for (size_t i = 0; i < comparison->prose.len; i++) {
        const Stretch *stretch = &comparison->prose.at[i];
        xml_add_text(wording, stretch_gap(stretch));
        if (stretch->kind == STRETCH_SAME) {
            xml_add_text(wording, ends_of(arena, stretch->new, i == 0, i + 1 == comparison->prose.len));
        } else {
            xml_add_field(wording, "old", stretch->old);
            xml_add_field(wording, "new", stretch->new);
        }
    }
    for (size_t i = 0; i < comparison->tables.len; i++) {
        add_cell_changes(arena, wording, &comparison->tables.at[i]);
    }
}

// The version, or the modules that a step of the timeline adds.
static Str step_name(Arena *arena, const Timeline *timeline, size_t step) {
    const Edition *edition = timeline->editions.at[step];
    if (!edition->modules.len) {
        return edition->version;
    }
    size_t had = timeline->editions.at[step - 1]->modules.len;
    return str_join(arena, &(Strs){.at = edition->modules.at + had, .len = edition->modules.len - had}, S(", "));
}

static void add_event(const Historian *historian, xmlNode *rule, const HistoryEvent *event, bool quoted) {
    Arena *arena = historian->arena;
    const Edition *edition = historian->timeline->editions.at[event->edition];
    xmlNode *node = xml_add(rule, "event");
    xml_set(node, "edition", step_name(arena, historian->timeline, event->edition));
    xml_set(node, "kind", edition->modules.len ? S("module") : S("sheet"));
    xml_set(node, "what", history_event_text(arena, event));
    if (event->passage) {
        xml_set(node, "in", historian->pages[event->edition]);
        xml_set(node, "to", view_nearest_anchor(historian->views[event->edition], event->passage->blocks[0]));
    }
    if (quoted) {
        add_wording(historian, node, event);
    }
    // The entry that added or superseded a rule says no more than its wording does.
    for (size_t i = 0; event->pair && event->pair->old && i < event->changes.len; i++) {
        const Change *change = event->changes.at[i];
        if (change->status != STATUS_ATTACHED && !change->supersedes) {
            xml_add_field(node, "entry", change_brief(arena, change));
        }
    }
}

// Gives the rule's id in the page, or nothing for a plain paragraph to which nothing ever happened.
static Str add_rule(Historian *historian, size_t edition, const Passage *passage, Str anchor) {
    Arena *arena = historian->arena;
    History history = history_of_block(arena, historian->timeline, edition, passage->blocks[0]);
    bool changed = false;
    for (size_t i = 0; i < history.len; i++) {
        changed |= history.at[i].pair && (pair_matters(history.at[i].pair) || history.at[i].changes.len);
    }
    if (passage->kind == PASSAGE_CONTENTS || (passage->kind != PASSAGE_RULE && !changed)) {
        return (Str){0};
    }
    Str id = anchor.len && !map_get(&historian->taken, anchor)
                 ? anchor
                 : str_format(arena, "passage_%zu_%u", edition, passage->index);
    *map_slot(arena, &historian->taken, id) = historian;
    xmlNode *rule = xml_add(historian->list, "rule");
    xml_set(rule, "id", id);
    xml_set(rule, "number", passage->number);
    xml_set(rule, "title", passage->number.len ? passage_title(arena, passage) : passage_name(arena, passage));
    xml_set_flag(rule, "changed", changed);
    for (size_t i = 0; i < history.len; i++) {
        add_event(historian, rule, &history.at[i], changed);
    }
    return id;
}

// Later editions come first, so a passage that lives on already has its entry.
static void add_edition(Historian *historian, size_t edition) {
    Arena *arena = historian->arena;
    const Timeline *timeline = historian->timeline;
    const Passages *passages = &timeline_text(timeline, edition)->passages;
    Str *ids = historian->ids[edition] = NEW_ARRAY(arena, Str, passages->len + 1);
    for (size_t i = 0; i < passages->len; i++) {
        const Passage *passage = passages->at[i];
        const Passage *later = edition < timeline->diffs.len && passage->match
                                   ? passage_of(timeline_text(timeline, edition + 1), passage->match->blocks[0])
                                   : NULL;
        Str anchor = historian->views[edition]->anchors[passage->blocks[0]->id];
        ids[i] = later ? historian->ids[edition + 1][later->index] : add_rule(historian, edition, passage, anchor);
        if (anchor.len && ids[i].len) {
            *map_slot(arena, &historian->links[edition], anchor) = &ids[i];
        }
    }
}

SiteHistory site_history(Ctx *ctx, const Timeline *timeline, const Str *pages, const WriteOptions *options) {
    size_t count = timeline->editions.len;
    Historian historian = {.arena = ctx->arena,
                           .timeline = timeline,
                           .pages = pages,
                           .views = NEW_ARRAY(ctx->arena, XmlView *, count),
                           .ids = NEW_ARRAY(ctx->arena, Str *, count),
                           .links = NEW_ARRAY(ctx->arena, Map, count)};
    for (size_t i = 0; i < count; i++) {
        historian.views[i] = xml_view_new(ctx->arena, timeline->editions.at[i]->doc, options, pages[i]);
    }
    WriteOptions redline = *options;
    redline.view = VIEW_REDLINE;
    xmlNode *root = xml_new_root("history", &redline);
    xml_set(root, "title", LAST(&timeline->editions)->title);
    xml_set(root, "home", S(SITE_HOME));
    historian.list = xml_add(root, "current");
    add_edition(&historian, count - 1);
    historian.list = xml_add(root, "former");
    for (size_t i = count - 1; i-- > 0;) {
        add_edition(&historian, i);
    }
    return (SiteHistory){root, historian.links};
}
