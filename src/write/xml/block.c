// Blocks as elements, each with the changes that touched it and the rules that cite it.
#include "write/xml/view.h"

#include "core/unicode.h"
#include "doc/flat.h"
#include "doc/outline.h"
#include "doc/sentence.h"

static bool is_annotation(const Block *block) { return block->born && block_is_remark(block); }

// The changes that the view marks in a block or its cells, each once. An annotation's <note> names what brought it.
static Changes origins_of(XmlView *view, const Block *block) {
    const Changes all =
        view->view != VIEW_CLEAN ? block_changes_as_read(view->arena, block, view->since) : (Changes){0};
    Changes origins = {0};
    for (size_t i = 0; i < all.len; i++) {
        const Change *change = all.at[i];
        const bool is_named = is_annotation(block) && change == block->born;
        if (!is_named && change->id <= view->doc->changes.len && !view->noted[change->id]) {
            view->noted[change->id] = true;
            PUSH(view->arena, &origins, change);
        }
    }
    for (size_t i = 0; i < origins.len; i++) {
        view->noted[origins.at[i]->id] = false;
    }
    return origins;
}

static void set_entry(const XmlView *view, xmlNode *node, const Change *change) {
    xml_set_change(view, node, change);
    xml_set_int(node, "n", change->id);
    xml_set(node, "place", change->place);
    xml_set(node, "label", change->label);
}

static void add_origins(XmlView *view, xmlNode *node, const Block *block) {
    const Changes origins = origins_of(view, block);
    const Change *whole = block->died ? block->died : block->born;
    bool continues = origins.len == 1 && origins.at[0] == whole && whole == view->last_origin;
    view->last_origin = view->whole ? whole : NULL;
    if (origins.len) {
        xml_set_name(node, "changed", NAMES_LAYER_KIND, LAST(&origins)->layer->kind);
    }
    for (size_t i = 0; i < origins.len && !continues; i++) {
        const Change *change = origins.at[i];
        xmlNode *origin = xml_add(node, "origin");
        set_entry(view, origin, change);
        if (change == whole) {
            xml_set(origin, "did", block->died ? str_of(block_fate(block)) : S("added"));
        }
        xml_add_field(origin, "entry", change_brief(view->arena, change));
        xml_add_field(origin, "reason", change->reason);
    }
}

// A definition that stands below its term is known by that term.
static const Block *citer_of(const Block *block) {
    enum { DEFINITION_BLOCKS = 8 };
    const Block *above = block_top(block);
    for (int i = 0; i < DEFINITION_BLOCKS && above && !block_is_head(above); i++, above = above->prev) {
        if (above->role == ROLE_TERM) {
            return above;
        }
    }
    return block;
}

static void add_citers(const XmlView *view, xmlNode *node, const Block *block) {
    if (!view->links || block->id >= view->links->citer_count) {
        return;
    }
    const Blocks *citers = &view->links->citers[block->id];
    xmlNode *list = NULL;
    Str last = view->anchors[block->id];
    for (size_t i = 0; i < citers->len; i++) {
        const Block *citer = citer_of(citers->at[i]);
        Str anchor = view_shows(view, citers->at[i]) ? xml_anchor(view, citer) : (Str){0};
        if (anchor.len && !str_eq(anchor, last)) {
            list = list ? list : xml_add(node, "citers");
            xmlNode *ref = xml_add(list, "ref");
            xml_set(ref, "to", anchor);
            xml_add_text(ref, view_place_name(view, citer));
            last = anchor;
        }
    }
}

static void add_unapplied(const XmlView *view, xmlNode *parent, const Block *block) {
    for (const Change *change = block->pending; change; change = change->next_pending) {
        if (view_marks(view, change)) {
            xmlNode *node = xml_add(parent, "unapplied");
            set_entry(view, node, change);
            xml_set_name(node, "status", NAMES_STATUS, change->status);
            xml_add_field(node, "entry", change->entry);
            xml_add_field(node, "message", change->message);
        }
    }
}

static void set_history(const XmlView *view, xmlNode *node, const Block *block) {
    bool added = view_marks(view, block->born) && (view->stored || !is_annotation(block));
    if (added) {
        xml_set(node, "added", change_anchor(view->arena, block->born));
    }
    if (block->died) {
        xml_set(node, "removed", change_anchor(view->arena, block->died));
    }
    if (added || block->died) {
        xml_set(node, "about", change_about(view->arena, block->died ? block->died : block->born));
    }
    if (block->moved_to && view->whole) {
        xml_set(node, "moved-to", view_nearest_anchor(view, block->moved_to));
    }
}

// The table that a block names, as the last thing above it.
static const Block *table_led_by(const XmlView *view, const Block *block) {
    const Block *next = view->tables ? block->next : NULL;
    const Table *table = next && next->kind == BLOCK_TABLE ? table_of(view->tables, next) : NULL;
    return table && table->caption == block ? next : NULL;
}

// Of a cell that wraps at every space, in characters.
static size_t least_width(Str text) {
    enum { PADDING = 2 };
    size_t width = 0;
    for (Str word = str_next_word(&text); word.len; word = str_next_word(&text)) {
        width = MAX(width, utf8_width(word) + PADDING);
    }
    return width;
}

static bool is_boxed(const Block *block) { return block && (block->flags & BLOCK_IS_QUOTED); }

static const Block *shown_beside(const XmlView *view, const Block *block, bool below) {
    do {
        block = below ? block->next : block->prev;
    } while (block && !view_shows(view, block));
    return block;
}

static bool is_table(const Block *block) { return block && block->kind == BLOCK_TABLE; }

// A caption that is no table's title.
static bool is_side_note(const XmlView *view, const Block *block) {
    if (block->kind != BLOCK_CAPTION) {
        return false;
    }
    const bool by_table = is_table(shown_beside(view, block, true)) || is_table(shown_beside(view, block, false));
    return !by_table || ends_sentence(block_text(view->arena, block, STAGE_NOW));
}

static void set_attributes(const XmlView *view, xmlNode *node, const Block *block) {
    if (view->whole) {
        xml_set(node, "id", view->anchors[block->id]);
    }
    xml_set(node, "number", block_number(block));
    xml_set(node, "first-number", block->renumbered.len ? block->number : (Str){0});
    if (block->role != ROLE_RULE) {
        xml_set_name(node, "role", NAMES_ROLE, block->role);
    }
    xml_set_count(node, "level", block->level);
    if (block->kind == BLOCK_HEADING) {
        const bool is_cover = view->whole && (block->flags & BLOCK_IS_COVER) && (view->stored || !block->died);
        xml_set_int(node, "rank", block == view->title_block || is_cover ? 0 : heading_rank(view, block));
        xml_set_flag(node, "is-title", block == view->title_block && view->repeats_title);
    } else if (view->whole && block->kind == BLOCK_PARAGRAPH) {
        xml_set_count(node, "depth", rule_depth(block));
    }
    const Block *table = block->kind == BLOCK_TABLE && view->tables ? block : table_led_by(view, block);
    if (table) {
        xml_set_int(node, "table-width", (int64_t)table_width(view->arena, table, least_width, NULL));
    }
    xml_set_flags(node, NAMES_BLOCK_FLAG, block->flags);
    xml_set_flag(node, "side-note", !view->stored && is_side_note(view, block));
    if (!view->stored && is_boxed(block)) {
        xml_set_flag(node, "opens-box", !is_boxed(shown_beside(view, block, false)));
        xml_set_flag(node, "closes-box", !is_boxed(shown_beside(view, block, true)));
    }
    set_history(view, node, block);
}

// A PDF shows how a row is set, so one that it does not set as a header is none.
static bool may_have_unmarked_headers(const Doc *doc, const Block *table) {
    const Line *line = table->born ? NULL : block_line(doc, table);
    const bool is_typeset = line && doc->print.pages.at[line->page].pdf_page;
    return !is_typeset || (table->first->flags & BLOCK_IS_HEADER);
}

static xmlNode *add_element(XmlView *view, xmlNode *parent, const Block *block) {
    xmlNode *node = xml_add(parent, xml_name(NAMES_BLOCK_KIND, block->kind));
    set_attributes(view, node, block);
    if (!block->parent && view->tables) {
        xml_set_lookup(view, node, block);
    } else if (block->kind == BLOCK_CELL && view->cell_places) {
        xml_set(node, "at", view->cell_places[block->id]);
    }
    if ((block->kind == BLOCK_TABLE || block->kind == BLOCK_PICTURE) && !block->born) {
        xml_add_page_mark(view, node, block_line_index(view->doc, block));
    }
    for (const Block *child = block->first; child; child = child->next) {
        if (view_shows(view, child)) {
            add_element(view, node, child);
        }
    }
    if (block->kind == BLOCK_TABLE && view->tables && may_have_unmarked_headers(view->doc, block)) {
        xml_flag_headers(view, node, block);
    }
    if (block->kind == BLOCK_TABLE && !view->stored) {
        xml_merge_cells(view, node, block);
    }
    if (view->stored && (block->spans || block->picture)) {
        // With a text node among its children, even an empty one, libxml2 will not indent inside an element.
        xmlAddChild(node, xmlNewDocText(node->doc, BAD_CAST ""));
    }
    xml_add_words(view, node, block);
    if (block->picture) {
        xml_set_picture(view, node, block);
    }
    return node;
}

static xmlNode *note_for(XmlView *view, xmlNode *parent, const Block *block) {
    if (parent->last && parent->last == view->open_note && view->open_note_change == block->born) {
        return parent->last;
    }
    xmlNode *note = xml_add(parent, "note");
    set_entry(view, note, block->born);
    xml_set_name(note, "role", NAMES_ROLE, block->role);
    xml_set_int(note, "stage", block->born->layer->stage);
    xml_set(note, "title", block->born->layer->title);
    view->open_note = note;
    view->open_note_change = block->born;
    return note;
}

xmlNode *xml_add_block(XmlView *view, xmlNode *parent, const Block *block) {
    xmlNode *node = NULL;
    if (view_shows(view, block)) {
        bool in_note = is_annotation(block) && !(block->flags & BLOCK_IS_CLOSING);
        xmlNode *within = in_note ? note_for(view, parent, block) : parent;
        if (block->kind == BLOCK_ITEM) {
            within = within->last && xml_is(within->last, "list") ? within->last : xml_add(within, "list");
        }
        node = add_element(view, within, block);
        add_origins(view, node, block);
        add_citers(view, node, block);
    }
    add_unapplied(view, parent, block);
    return node;
}
