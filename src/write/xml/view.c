// What a view shows, and the ids by which its blocks are linked to.
#include "write/xml/view.h"

#include "core/unicode.h"
#include "core/words.h"
#include "doc/figure.h"
#include "doc/flat.h"
#include "doc/outline.h"

enum { SLUG_BYTES = 60, PLACE_RUNES = 36, BRIEF_RUNES = 280, BRIEF_BYTES = 8 * BRIEF_RUNES };

// emend's list of contents stands for the printed one, of which only what an edit has touched is shown.
static bool is_replaced_listing(const XmlView *view, const Block *block) {
    if (!view->lists_contents || !(block->flags & BLOCK_IS_LISTING)) {
        return false;
    }
    return view->view == VIEW_CLEAN || !block_changed(block, view->since);
}

bool view_shows(const XmlView *view, const Block *block) {
    if (view->stored) {
        return true;
    }
    for (; block; block = block->parent) {
        const bool is_hidden_comment = block->role == ROLE_COMMENTARY && view->view == VIEW_CLEAN;
        if (is_hidden_comment || is_replaced_listing(view, block) || (block->died && !view_marks(view, block->died))) {
            return false;
        }
    }
    return true;
}

// A slug has no '_' and no '~', which leaves those for emend's own ids and for twins.
static Str slug_of(Arena *arena, Str words, bool number) {
    Buf slug = {.arena = arena};
    bool gap = false;
    for (size_t at = 0; at < words.len && slug.len < SLUG_BYTES;) {
        Rune rune = rune_next(words, &at);
        const bool kept = rune_is_word(rune) || (number && rune == '.');
        if (kept) {
            buf_repeat(&slug, '-', gap && slug.len);
            buf_rune(&slug, number ? rune : rune_lower(rune));
        }
        gap = !kept;
    }
    return buf_str(&slug);
}

static void name_block(XmlView *view, Map *twins, const Block *block) {
    Arena *arena = view->arena;
    Str name = block->number.len ? slug_of(arena, block_number(block), true)
                                 : slug_of(arena, block_title(arena, block, STAGE_NOW), false);
    if (!name.len) {
        name = str_format(arena, "block_%u", block->id);
    }
    if (map_get(&view->taken, name)) {
        size_t **count = (size_t **)map_slot(arena, twins, name);
        *count = *count ? *count : NEW(arena, size_t);
        name = str_format(arena, "%.*s~%zu", FMT(name), ++**count + 1);
    }
    *map_slot(arena, &view->taken, name) = (void *)block;
    view->anchors[block->id] = name;
}

static void want(bool *wanted, const Doc *doc, const Block *block) {
    if (block && block->id <= doc->block_count) {
        wanted[block->id] = true;
    }
}

// Besides heads and terms, only the blocks that something leads to get an id.
static bool *wanted_blocks(const XmlView *view) {
    const Doc *doc = view->doc;
    bool *wanted = NEW_ARRAY(view->arena, bool, doc->block_count + 1);
    for (const Block *block = doc->first; block; block = block_walk(block)) {
        const bool is_landmark = block_is_head(block) || block->role == ROLE_TERM || block->kind == BLOCK_TABLE;
        if (is_landmark || (view->is_worksheet && block->kind != BLOCK_ROW)) {
            want(wanted, doc, block);
        }
        want(wanted, doc, block->moved_to);
        for (const Span *span = block->spans; span; span = span->next) {
            want(wanted, doc, span->link ? span->link->target : NULL);
        }
    }
    for (size_t i = 0; i < doc->changes.len; i++) {
        const Block *at = doc->changes.at[i]->at;
        want(wanted, doc, at && !view->stored ? block_top(at) : at);
    }
    return wanted;
}

// Living rules choose first, then the rest that is in force, so that a rule's link is the same in every view.
static void name_blocks(XmlView *view) {
    const Doc *doc = view->doc;
    const bool *wanted = wanted_blocks(view);
    Map twins = {0};
    view->anchors = NEW_ARRAY(view->arena, Str, doc->block_count + 1);
    for (int turn = 0; turn < 3; turn++) {
        for (const Block *block = doc->first; block; block = block_walk(block)) {
            bool in_force = block_lives(block, STAGE_NOW) && block->role != ROLE_COMMENTARY;
            const int own_turn = in_force ? !block->number.len : 2;
            if (own_turn == turn && wanted[block->id] && view_shows(view, block)) {
                name_block(view, &twins, block);
            }
        }
    }
}

static bool is_printed_heading(const Block *block) {
    const unsigned apart = BLOCK_IS_CLOSING | BLOCK_IS_COVER | BLOCK_IS_LISTING;
    return block->kind == BLOCK_HEADING && !block->born && !(block->flags & apart);
}

static void rank_headings(XmlView *view) {
    bool used[HEADING_LEVELS] = {0};
    for (const Block *block = view->doc->first; block; block = block->next) {
        used[block->level] |= is_printed_heading(block) && block != view->title_block;
    }
    uint8_t above = 0;
    for (size_t level = 0; level < HEADING_LEVELS; level++) {
        view->ranks[level] = (uint8_t)MIN(above + 1, 5);
        above = (uint8_t)MIN(above + used[level], 5);
    }
}

static void find_title(XmlView *view, Str title) {
    const Block *first = block_is_figure(view->doc->first) ? text_after(view->doc->first) : view->doc->first;
    if (!first || first->kind != BLOCK_HEADING || first->pending || block_changed(first, STAGE_PRINTED)) {
        return;
    }
    size_t peers = 0;
    size_t lower = 0;
    for (const Block *block = first->next; block; block = block->next) {
        *(block->level > first->level ? &lower : &peers) += is_printed_heading(block);
    }
    view->repeats_title = str_ieq(block_text(view->arena, first, STAGE_NOW), title);
    if (view->repeats_title || (!peers && lower && !first->number.len)) {
        view->title_block = first;
    }
}

// `view` has what the tree is for.
static XmlView *view_open(Arena *arena, XmlView view, const WriteOptions *options, Str title) {
    view.arena = view.text.arena = arena;
    view.view = options->view;
    view.since = options->since;
    view.noted = NEW_ARRAY(arena, bool, view.doc->changes.len + 1);
    view.picture_files = options->picture_files;
    view.has_own_templates = options->templates.len > 0;
    if (view.whole) {
        find_title(&view, title);
    }
    rank_headings(&view);
    view.lists_contents = view.whole && view_has_contents(&view);
    name_blocks(&view);
    return memcpy(NEW(arena, XmlView), &view, sizeof view);
}

XmlView *xml_view_new(Arena *arena, const Doc *doc, const WriteOptions *options, Str page) {
    return view_open(arena, (XmlView){.doc = doc, .page = page}, options, S(""));
}

XmlView *xml_view_whole(Arena *arena, const Edition *edition, const WriteOptions *options, bool stored) {
    const XmlView view = {.doc = edition->doc, .whole = true, .stored = stored, .links = edition->links};
    return view_open(arena, view, options, edition->title);
}

XmlView *xml_view_worksheet(Arena *arena, const Edition *edition, PictureFiles *files) {
    const XmlView view = {.doc = edition->doc, .whole = true, .is_worksheet = true};
    return view_open(arena, view, &(WriteOptions){VIEW_REDLINE, .picture_files = files}, edition->title);
}

const Block *view_block_named(const XmlView *view, Str id) {
    const void *named = map_get(&view->taken, id);
    return named == view ? NULL : named; // the view stands for a page's mark
}

Str xml_anchor(const XmlView *view, const Block *block) {
    for (block = block ? block_top(block) : NULL; block; block = block->owner) {
        if (block->id <= view->doc->block_count && view->anchors[block->id].len &&
            (block_is_head(block) || block->role == ROLE_TERM)) {
            return view->anchors[block->id];
        }
    }
    return (Str){0};
}

Str view_nearest_anchor(const XmlView *view, const Block *block) {
    for (const Block *near = block; near; near = near->parent) {
        if (near->id <= view->doc->block_count && view->anchors[near->id].len) {
            return view->anchors[near->id];
        }
    }
    return xml_anchor(view, block);
}

Str view_place_name(const XmlView *view, const Block *block) {
    Str name = block->role == ROLE_TERM && !block->number.len ? block_title(view->arena, block, STAGE_NOW)
                                                              : block_place_name(view->arena, block);
    return utf8_shorten(view->arena, name, PLACE_RUNES);
}

Str change_anchor(Arena *arena, const Change *change) { return str_format(arena, "edit_%u", change->id); }

Str change_brief(Arena *arena, const Change *change) {
    const Strs words = split_words(arena, utf8_shorten(arena, str_slice(change->entry, 0, BRIEF_BYTES), BRIEF_RUNES));
    return str_join(arena, &words, S(" "));
}

Str change_about(Arena *arena, const Change *change) {
    Str brief = change_brief(arena, change);
    return str_format(arena, "%.*s%s%.*s%s%.*s", FMT(change->layer->name), change->place.len ? ", " : "",
                      FMT(change->place), brief.len ? ": " : "", FMT(brief));
}

void xml_set_name(xmlNode *node, const char *attribute, XmlVocabulary vocabulary, size_t value) {
    xml_set(node, attribute, str_of(xml_name(vocabulary, value)));
}

void xml_set_flag(xmlNode *node, const char *attribute, bool set) {
    if (set) {
        xml_set(node, attribute, S("yes"));
    }
}

void xml_set_count(xmlNode *node, const char *attribute, int64_t count) {
    if (count) {
        xml_set_int(node, attribute, count);
    }
}

void xml_set_flags(xmlNode *node, XmlVocabulary vocabulary, unsigned flags) {
    for (size_t bit = 0; flags >> bit && xml_name(vocabulary, bit); bit++) {
        xml_set_flag(node, xml_name(vocabulary, bit), (flags >> bit) & 1U);
    }
}

void xml_add_field(xmlNode *parent, const char *name, Str text) {
    if (text.len) {
        xml_add_text(xml_add(parent, name), text);
    }
}

void xml_set_change(const XmlView *view, xmlNode *node, const Change *change) {
    if (view->whole) {
        xml_set(node, "change", change_anchor(view->arena, change));
    }
    xml_set_name(node, "kind", NAMES_LAYER_KIND, change->layer->kind);
    xml_set(node, "layer", change->layer->name);
}
