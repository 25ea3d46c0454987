// The lists around a book's text: contents, amendments and concordance.
#include "write/xml_view.h"

#include "core/file.h"
#include "core/unicode.h"
#include "doc/flat.h"
#include "doc/outline.h"

enum { CONTENTS_RANKS = 3, CONTENTS_RUNES = 90, FEW_HEADINGS = 3 };

static bool is_listed_heading(const XmlView *view, const Block *block) {
    return block->kind == BLOCK_HEADING && block != view->title_block && !block->died &&
           (block->role == ROLE_RULE || block->role == ROLE_TERM || (block->flags & BLOCK_IS_CLOSING));
}

// The depth of a block's entry in the contents, or 0. A book with hardly a heading lists its rules that have titles.
static size_t contents_rank(const XmlView *view, const Block *block, bool with_rules) {
    if (is_listed_heading(view, block)) {
        return block->flags & BLOCK_IS_CLOSING ? 1 : view->ranks[block->level];
    }
    if (!with_rules || !block->number.len || block->died || !block_title(view->arena, block, STAGE_NOW).len) {
        return 0;
    }
    return block->owner && block->owner != view->title_block ? 2 : 1;
}

void xml_add_contents(const XmlView *view, xmlNode *root) {
    size_t headings = 0;
    for (const Block *block = view->doc->first; block; block = block->next) {
        headings += is_listed_heading(view, block);
    }
    xmlNode *open[CONTENTS_RANKS + 1] = {xml_add(root, "contents")};
    size_t ranks[CONTENTS_RANKS + 1] = {0};
    size_t depth = 0;
    for (const Block *block = view->doc->first; block; block = block->next) {
        size_t rank = contents_rank(view, block, headings < FEW_HEADINGS);
        if (!rank || rank > CONTENTS_RANKS) {
            continue;
        }
        while (ranks[depth] >= rank) {
            depth--;
        }
        xmlNode *entry = xml_add(open[depth], "section");
        xml_set(entry, "to", view->anchors[block->id]);
        xml_set(entry, "number", block_number(block));
        xml_set(entry, "title", utf8_shorten(view->arena, block_title(view->arena, block, STAGE_NOW), CONTENTS_RUNES));
        open[++depth] = entry;
        ranks[depth] = rank;
    }
}

static void add_change(const XmlView *view, xmlNode *layer, const Change *change, const Change *before) {
    xmlNode *node = xml_add(layer, "change");
    xml_set(node, "id", change_anchor(view->arena, change));
    xml_set_int(node, "n", change->id);
    xml_set_name(node, "status", NAMES_STATUS, change->status);
    xml_set(node, "place", change->place);
    xml_set(node, "label", change->label);
    xml_set_flag(node, "supersedes", change->supersedes);
    xml_set(node, "file", path_name(change->where.file));
    xml_set_int(node, "line", change->where.line);
    xml_set(node, "at", change->at ? view_nearest_anchor(view, change->at) : (Str){0});
    // One long entry may hold thousands of edits.
    if (before && before->layer == change->layer && before->where.line == change->where.line && change->entry.len &&
        str_eq(before->entry, change->entry)) {
        xml_set_flag(node, "same-entry", true);
    } else {
        bool whole = view->stored || change->status != STATUS_ATTACHED;
        xml_add_field(node, "entry", whole ? change->entry : change_brief(view->arena, change));
    }
    xml_add_field(node, "reason", change->reason);
    xml_add_field(node, "message", change->message);
    xml_add_field(node, "fix", change->fix);
    xml_add_field(node, "fix-reason", change->fix_reason);
}

void xml_add_layers(const XmlView *view, xmlNode *root) {
    const Doc *doc = view->doc;
    xmlNode *list = xml_add(root, "layers");
    xmlNode **nodes = NEW_ARRAY(view->arena, xmlNode *, doc->layers.len + 1);
    for (size_t i = 0; i < doc->layers.len; i++) {
        const Layer *layer = doc->layers.at[i];
        xmlNode *node = nodes[layer->stage] = xml_add(list, "layer");
        xml_set_int(node, "stage", layer->stage);
        xml_set_name(node, "kind", NAMES_LAYER_KIND, layer->kind);
        xml_set(node, "name", layer->name);
        xml_set(node, "title", layer->title);
        xml_set(node, "date", layer->date);
        xml_set(node, "file", path_name(layer->file));
    }
    for (size_t i = 0; i < doc->changes.len; i++) {
        const Change *change = doc->changes.at[i];
        if (change->layer->stage > view->since) {
            add_change(view, nodes[change->layer->stage], change, i ? doc->changes.at[i - 1] : NULL);
        }
    }
}

typedef VEC(const Change *) Touches;

static const Block *head_of(const Block *block) {
    const Block *top = block_top(block);
    const Block *rule = block_rule(top);
    return rule ? rule : block_is_head(top) ? top : top->owner;
}

static void add_touch(const XmlView *view, Touches *by_head, const Block *block, const Change *change) {
    const Block *head = change && change->layer->stage > view->since ? head_of(block) : NULL;
    if (head && change->status != STATUS_ALREADY && (!by_head[head->id].len || LAST(&by_head[head->id]) != change)) {
        PUSH(view->arena, &by_head[head->id], change);
    }
}

static int compare_changes(const void *a, const void *b) {
    uint32_t first = (*(const Change *const *)a)->id;
    uint32_t second = (*(const Change *const *)b)->id;
    return (first > second) - (first < second);
}

static void add_concordance_rule(const XmlView *view, xmlNode *list, const Block *head, Touches *touches) {
    xmlNode *rule = xml_add(list, "rule");
    xml_set(rule, "to", view->anchors[head->id]);
    xml_set(rule, "number", block_number(head));
    xml_set(rule, "title", utf8_shorten(view->arena, block_title(view->arena, head, STAGE_NOW), CONTENTS_RUNES));
    sort_items(touches->at, touches->len, sizeof *touches->at, compare_changes);
    xmlNode *by = NULL;
    for (size_t i = 0; i < touches->len; i++) {
        const Change *change = touches->at[i];
        if (!i || touches->at[i - 1]->layer != change->layer) {
            by = xml_add(rule, "by");
            xml_set_name(by, "kind", NAMES_LAYER_KIND, change->layer->kind);
            xml_set(by, "layer", change->layer->name);
        }
        if (!i || touches->at[i - 1] != change) {
            xmlNode *edit = xml_add(by, "edit");
            xml_set(edit, "change", change_anchor(view->arena, change));
            xml_set_int(edit, "n", change->id);
            xml_set_name(edit, "status", NAMES_STATUS, change->status);
        }
    }
}

void xml_add_concordance(const XmlView *view, xmlNode *root) {
    const Doc *doc = view->doc;
    xmlNode *list = xml_add(root, "concordance");
    if (!doc->changes.len) {
        return;
    }
    // One edit may touch many rules, so the marks in the text count as well as the edit's own place.
    Touches *by_head = NEW_ARRAY(view->arena, Touches, doc->block_count + 1);
    for (const Block *block = doc->first; block; block = block_walk(block)) {
        add_touch(view, by_head, block, block->born);
        add_touch(view, by_head, block, block->died);
        for (const Span *span = block->spans; span; span = span->next) {
            add_touch(view, by_head, block, span->born);
            add_touch(view, by_head, block, span->died);
        }
        for (const Change *change = block->pending; change; change = change->next_pending) {
            add_touch(view, by_head, block, change);
        }
    }
    for (const Block *block = doc->first; block; block = block->next) {
        if (by_head[block->id].len) {
            add_concordance_rule(view, list, block, &by_head[block->id]);
        }
    }
}
