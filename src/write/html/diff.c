// A comparison as a <comparison> tree for templates/diff.xsl, and so as a page or a PDF.
#include "write/diff_lines.h"
#include "write/html/template.h"
#include "write/html/typeset.h"
#include "write/xml/tree.h"

// Which text a passage is given in.
typedef enum Showing { SHOW_BOTH, SHOW_OLD, SHOW_NEW } Showing;

// A new paragraph is a <break/>.
static void add_words(xmlNode *parent, Str words) {
    for (size_t end = str_find_char(words, '\n'); end != NOT_FOUND; end = str_find_char(words, '\n')) {
        xml_add_text(parent, str_slice(words, 0, end));
        xml_add(parent, "break");
        words = str_from(words, end + 1);
    }
    xml_add_text(parent, words);
}

// The caller has seen to a bullet at the start, which stands outside the marks of a change.
static void add_styled(xmlNode *parent, Str words, Str styles) {
    for (size_t from = 0, to = 0; from < words.len; from = to) {
        to = emphasis_end(words, styles, from);
        if (from > 0 && opens_bullet(styles, from)) {
            xml_add(parent, "bullet");
        }
        const uint16_t style = emphasis_at(styles, from);
        xmlNode *node = style & STYLE_BOLD ? xml_add(parent, "bold") : parent;
        add_words(style & STYLE_ITALIC ? xml_add(node, "italic") : node, str_slice(words, from, to));
    }
}

static bool starts_bullet(const Stretch *stretch, Showing showing) {
    const bool was = showing != SHOW_NEW && opens_bullet(stretch->old_styles, 0);
    const bool is_new = showing != SHOW_OLD && opens_bullet(stretch->new_styles, 0);
    return showing == SHOW_BOTH && stretch->new.len > 0 ? is_new : was || is_new;
}

static void add_marked(xmlNode *parent, const char *name, Str words, Str styles, bool figure) {
    if (words.len > 0) {
        xmlNode *node = xml_add(parent, name);
        xml_set_flag(node, "figure", figure);
        add_styled(node, words, styles);
    }
}

static void add_stretches(xmlNode *parent, const Stretches *stretches, Showing showing) {
    for (size_t i = 0; i < stretches->len; i++) {
        const Stretch *stretch = &stretches->at[i];
        const Str words = showing == SHOW_OLD ? stretch->old : stretch->new;
        const Str own_gap = showing == SHOW_OLD ? stretch->old_gap : stretch->new_gap;
        add_words(parent, showing == SHOW_BOTH ? stretch_gap(stretch) : own_gap);
        if (starts_bullet(stretch, showing)) {
            xml_add(parent, "bullet");
        }
        if (stretch->kind == STRETCH_CHANGED) {
            add_marked(parent, "del", showing == SHOW_NEW ? S("") : stretch->old, stretch->old_styles, stretch->figure);
            add_marked(parent, "ins", showing == SHOW_OLD ? S("") : stretch->new, stretch->new_styles, stretch->figure);
        } else if (stretch->kind == STRETCH_FOLLOWED && showing != SHOW_OLD) {
            xmlNode *citation = xml_add(parent, "followed");
            xml_set(citation, "was", stretch->old);
            xml_add_text(citation, words);
        } else {
            add_styled(parent, words, showing == SHOW_OLD ? stretch->old_styles : stretch->new_styles);
        }
    }
}

static bool is_shown(const void *old, const void *new, Showing showing) {
    return showing == SHOW_BOTH || (showing == SHOW_OLD ? old : new) != NULL;
}

static void add_table(xmlNode *parent, const TableChange *table, Showing showing) {
    xmlNode *node = is_shown(table->old, table->new, showing) ? xml_add(parent, "grid") : NULL;
    for (size_t i = 0; node && i < table->rows.len; i++) {
        const RowChange *change = &table->rows.at[i];
        if (!is_shown(change->old, change->new, showing)) {
            continue;
        }
        xmlNode *row = xml_add(node, "row");
        xml_set_flag(row, "header", (change->new ? change->new : change->old)->flags & BLOCK_IS_HEADER);
        for (size_t j = 0; j < table->columns; j++) {
            if (is_shown(change->cells[j].old, change->cells[j].new, showing)) {
                add_stretches(xml_add(row, "cell"), &change->cells[j].stretches, showing);
            }
        }
    }
}

static void add_text(xmlNode *change, Str lead, const Comparison *comparison, Showing showing) {
    static const char *const sides[] = {[SHOW_BOTH] = "both", [SHOW_OLD] = "old", [SHOW_NEW] = "new"};
    xmlNode *text = xml_add(change, "wording");
    xml_set(text, "side", str_of(sides[showing]));
    xml_set(text, "lead", lead);
    if (comparison->prose.len > 0) {
        add_stretches(xml_add(text, "prose"), &comparison->prose, showing);
    }
    for (size_t i = 0; i < comparison->tables.len; i++) {
        add_table(text, &comparison->tables.at[i], showing);
    }
}

static Str pair_id(Arena *arena, const Pair *pair) {
    return str_format(arena, "%s-%u", pair->new ? "new" : "old", pair_latest(pair)->index + 1);
}

// A rule may have an item for its words, one for its examples and one for its figures.
static Str detail_id(Arena *arena, const DiffItem *item, const Pair *detail) {
    if (!pair_latest(detail)) {
        return str_of(matter_name(item->matter));
    }
    const bool is_extra = !item->is_section && item->matter != pair_matter(detail);
    const Str id = pair_id(arena, detail);
    return is_extra ? str_format(arena, "%.*s-%s", FMT(id), matter_name(item->matter)) : id;
}

static Str link_to(Arena *arena, const DiffView *view, const Pair *pair) {
    const Str number = pair_latest(pair) ? pair_latest(pair)->number : S("");
    const Str page = pair->new ? view->new_page : view->old_page;
    return page.len > 0 && number.len > 0 ? str_format(arena, "%.*s#%.*s", FMT(page), FMT(number)) : S("");
}

// The highest heading with a title that it stands under, short of one that heads the whole book; NULL if none.
static const Passage *chapter_of(const DiffItem *item) {
    const Passage *top = NULL;
    for (const Passage *passage = item_passage(item); passage; passage = passage->parent) {
        if (passage->blocks[0]->kind == BLOCK_HEADING && (passage->index > 0 || passage->number.len > 0)) {
            top = passage;
        }
    }
    return top && item->new.len == 0 && top->match ? top->match : top;
}

static Str part_title(Arena *arena, const DiffItem *item) {
    if (item->matter != MATTER_RULES) {
        return str_of(matter_title(item->matter));
    }
    const Passage *top = chapter_of(item);
    return top ? str_trim(str_format(arena, "%.*s %.*s", FMT(passage_name(arena, top)), FMT(passage_title(arena, top))))
               : S("");
}

static xmlNode *add_change(Arena *arena, const DiffView *view, xmlNode *part, const DiffItem *item, Pair *pair) {
    const Comparison *comparison = pair_compare(view->diff, pair);
    xmlNode *change = xml_add(part, "change");
    xml_set(change, "id", detail_id(arena, item, pair));
    xml_set(change, "kind", str_of(pair_kind_name(pair->kind)));
    xml_set(change, "href", link_to(arena, view, pair));
    xml_set_flag(change, "figures", pair_changes_figure(view->diff, pair));
    const Str lead = detail_lead(arena, item, pair);
    if (view->side_by_side) {
        add_text(change, item->is_section && pair->old ? pair->old->number : S(""), comparison, SHOW_OLD);
        add_text(change, pair->new ? lead : S(""), comparison, SHOW_NEW);
    } else {
        add_text(change, lead, comparison, SHOW_BOTH);
    }
    return change;
}

static void name_item(Arena *arena, const Diff *diff, xmlNode *node, const DiffItem *item) {
    xml_set(node, "name", item_name(arena, diff, item));
    xml_set(node, "what", item_description(arena, diff, item));
    xml_set_flag(node, "chapter", item->matter == MATTER_RULES && chapter_of(item) == item_passage(item));
}

// A group's changes stand beside it and not in it, so that a stylesheet that knows no groups shows them all.
static void add_item(Arena *arena, const DiffView *view, xmlNode *part, const DiffItem *item, size_t ordinal) {
    const Diff *diff = view->diff;
    if (item->kind == ITEM_PASSAGE || item->kind == ITEM_LABELS) {
        name_item(arena, diff, add_change(arena, view, part, item, item->details.at[0]), item);
        return;
    }
    const Str id = str_format(arena, "group-%zu", ordinal);
    xmlNode *group = xml_add(part, "group");
    xml_set(group, "id", id);
    xml_set(group, "kind", str_of(item_kind_name(item)));
    name_item(arena, diff, group, item);
    xml_set_flag(group, "long", item_is_long(diff, item));
    xml_set_flag(group, "folded", item_is_folded(diff, item));
    for (size_t i = 0; i < item->details.len; i++) {
        Pair *pair = item->details.at[i];
        xmlNode *change = add_change(arena, view, part, item, pair);
        xml_set(change, "name", pair_label(arena, diff, pair));
        xml_set(change, "what", pair_description(arena, pair));
        xml_set(change, "group", id);
    }
}

// The rules have a part for each chapter, and each other matter has one.
static void add_items(Arena *arena, const DiffView *view, xmlNode *root, const DiffItems *items) {
    xmlNode *part = NULL;
    Str title = {0};
    Matter matter = MATTER_RULES;
    for (size_t i = 0; i < items->len; i++) {
        const DiffItem *item = &items->at[i];
        if (!item_matters(item)) {
            continue;
        }
        const Str own = part_title(arena, item);
        if (!part || !str_eq(own, title) || item->matter != matter) {
            title = own;
            matter = item->matter;
            part = xml_add(root, "part");
            xml_set(part, "title", title);
            xml_set(part, "matter", str_of(matter_name(matter)));
        }
        add_item(arena, view, part, item, i + 1);
    }
}

static void add_citations(Arena *arena, const Diff *diff, xmlNode *root) {
    for (size_t i = 0; i < diff->pairs.len; i++) {
        Pair *pair = diff->pairs.at[i];
        if (pair_only_follows(pair)) {
            xmlNode *node = xml_add(root, "citations");
            xml_set(node, "in", pair_label(arena, diff, pair));
            xml_add_text(node, pair_followed(arena, diff, pair));
        }
    }
}

static void add_shifts(Arena *arena, const DiffView *view, xmlNode *root) {
    const Diff *diff = view->diff;
    const Shifts shifts = diff_shifts(arena, diff);
    for (size_t i = 0; i < shifts.len; i++) {
        xmlNode *shift = xml_add(root, "shift");
        xml_set(shift, "old", shift_range(arena, diff, &shifts.at[i], true));
        xml_set(shift, "new", shift_range(arena, diff, &shifts.at[i], false));
        for (size_t at = shifts.at[i].first; at <= shifts.at[i].last; at++) {
            const Pair *pair = diff->pairs.at[at];
            if (pair_renumbers(pair)) {
                xmlNode *rule = xml_add(shift, "rule");
                xml_set(rule, "old", pair->old->number);
                xml_set(rule, "new", pair->new->number);
                xml_set(rule, "href", link_to(arena, view, pair));
            }
        }
    }
}

static void add_findings(Arena *arena, const DiffView *view, xmlNode *root) {
    const Diff *diff = view->diff;
    const DiffItems items = diff_items(arena, diff);
    const ItemCounts counts = items_count(arena, &items);
    for (size_t i = 0; i < counts.len; i++) {
        xmlNode *count = xml_add(root, "count");
        xml_set(count, "kind", str_of(counts.at[i].kind));
        xml_set_int(count, "n", (int64_t)counts.at[i].count);
        xml_set(count, "what", counts.at[i].words);
    }
    const Strs summary = items_summary(arena, diff, &items);
    for (size_t i = counts.len > 0; i < summary.len; i++) {
        xml_add_text(xml_add(root, "summary"), summary.at[i]);
    }
    const Alerts alerts = diff_alerts(arena, diff);
    for (size_t i = 0; i < alerts.len; i++) {
        xmlNode *alert = xml_add(root, "alert");
        const Pair *pair = alerts.at[i].about->pair;
        xml_set(alert, "to", pair_matters(pair) ? pair_id(arena, pair) : S(""));
        xml_add_text(alert, alerts.at[i].text);
    }
    const Renamings renamings = diff_renamings(arena, diff);
    for (size_t i = 0; i < renamings.len; i++) {
        xmlNode *renaming = xml_add(root, "renaming");
        xml_set(renaming, "old", renamings.at[i].old);
        xml_set(renaming, "new", renamings.at[i].new);
        xml_set_int(renaming, "places", (int64_t)renamings.at[i].places);
    }
    add_items(arena, view, root, &items);
    add_citations(arena, diff, root);
    add_shifts(arena, view, root);
}

static void add_odds(Arena *arena, xmlNode *root, const OddsComparison *odds) {
    xmlNode *node = xml_add(root, "odds");
    xml_set(node, "run", odds->run);
    for (size_t i = 0; i < odds->outcomes.len; i++) {
        const OddsPair *outcome = &odds->outcomes.at[i];
        xmlNode *row = xml_add(node, "outcome");
        xml_set(row, "result", fields_text(arena, &outcome->result));
        xml_set(row, "old", odds_percent(arena, outcome->before));
        xml_set(row, "new", odds_percent(arena, outcome->after));
    }
}

bool write_diff_html(Ctx *ctx, const DiffView *view, const WriteOptions *options, Buf *out) {
    WriteOptions redline = *options;
    redline.view = VIEW_REDLINE;
    xmlNode *root = xml_new_root("comparison", &redline);
    xml_add_edition(ctx, root, view->new);
    xml_add_edition(ctx, xml_add(root, "old"), view->old);
    xml_set(root, "old", view->old_name);
    xml_set(root, "new", view->new_name);
    const DiffTitle title = diff_title(ctx->arena, view);
    xml_set(root, "heading", title.book);
    xml_set(root, "from", title.old);
    xml_set(root, "to", title.new);
    xml_set(root, "home", view->home);
    xml_set(root, "layout", view->side_by_side ? S("side-by-side") : S("inline"));
    xml_set_flag(root, "all", view->all);
    xml_set_flag(root, "unrelated", view->diff->unrelated);
    if (view->all || !view->diff->unrelated) {
        add_findings(ctx->arena, view, root);
    }
    for (size_t i = 0; i < view->odds.len; i++) {
        add_odds(ctx->arena, root, &view->odds.at[i]);
    }
    return template_run(ctx, options->templates, "diff.xsl", root, out);
}

bool write_diff_pdf(Ctx *ctx, const DiffView *view, const WriteOptions *options, Buf *out) {
    const size_t start = out->len;
    return write_diff_html(ctx, view, options, out) && typeset(ctx, S("typesetting the changes"), out, start);
}
