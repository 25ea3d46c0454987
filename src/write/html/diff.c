// A comparison as a <comparison> tree for templates/diff.xsl, and so as a page or a PDF.
#include "write/diff.h"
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

static void add_styled(xmlNode *parent, Str words, Str styles) {
    for (size_t from = 0, to = 0; from < words.len; from = to) {
        const char style = str_at(styles, from);
        while (to < words.len && str_at(styles, to) == style) {
            to++;
        }
        xmlNode *node = style & STYLE_BOLD ? xml_add(parent, "bold") : parent;
        add_words(style & STYLE_ITALIC ? xml_add(node, "italic") : node, str_slice(words, from, to));
    }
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

static void add_text(xmlNode *change, const Comparison *comparison, Showing showing) {
    static const char *const sides[] = {[SHOW_BOTH] = "both", [SHOW_OLD] = "old", [SHOW_NEW] = "new"};
    xmlNode *text = xml_add(change, "wording");
    xml_set(text, "side", str_of(sides[showing]));
    if (comparison->prose.len > 0) {
        add_stretches(xml_add(text, "prose"), &comparison->prose, showing);
    }
    for (size_t i = 0; i < comparison->tables.len; i++) {
        add_table(text, &comparison->tables.at[i], showing);
    }
}

static const Passage *latest_of(const Pair *pair) { return pair->new ? pair->new : pair->old; }

static Str pair_id(Arena *arena, const Pair *pair) {
    return str_format(arena, "%s-%u", pair->new ? "new" : "old", latest_of(pair)->index + 1);
}

static Str link_to(Arena *arena, const DiffView *view, const Pair *pair) {
    const Str number = latest_of(pair)->number;
    const Str page = pair->new ? view->new_page : view->old_page;
    return page.len > 0 && number.len > 0 ? str_format(arena, "%.*s#%.*s", FMT(page), FMT(number)) : S("");
}

// The highest heading with a title that it stands under, short of one that heads the whole book.
static Str section_of(Arena *arena, const Pair *pair) {
    const Passage *top = NULL;
    for (const Passage *passage = latest_of(pair); passage; passage = passage->parent) {
        if (passage->blocks[0]->kind == BLOCK_HEADING && (passage->index > 0 || passage->number.len > 0)) {
            top = passage;
        }
    }
    top = top && !pair->new && top->match ? top->match : top;
    if (!top) {
        return (Str){0};
    }
    return str_trim(str_format(arena, "%.*s %.*s", FMT(passage_name(arena, top)), FMT(passage_title(arena, top))));
}

static void add_change(Arena *arena, const DiffView *view, xmlNode *section, Pair *pair) {
    const Comparison *comparison = pair_compare(view->diff, pair);
    xmlNode *change = xml_add(section, "change");
    xml_set(change, "id", pair_id(arena, pair));
    xml_set(change, "kind", str_of(pair_kind_name(pair->kind)));
    xml_set(change, "name", pair_name(arena, pair));
    xml_set(change, "what", pair_description(arena, pair));
    xml_set(change, "href", link_to(arena, view, pair));
    xml_set_flag(change, "figures", pair->old && pair->new && comparison->figures);
    if (view->side_by_side) {
        add_text(change, comparison, SHOW_OLD);
        add_text(change, comparison, SHOW_NEW);
    } else {
        add_text(change, comparison, SHOW_BOTH);
    }
}

static void add_changes(Arena *arena, const DiffView *view, xmlNode *root) {
    const Diff *diff = view->diff;
    xmlNode *section = NULL;
    Str title = {0};
    for (size_t i = 0; i < diff->pairs.len; i++) {
        Pair *pair = diff->pairs.at[i];
        if (pair->kind == PAIR_REFERENCES) {
            xmlNode *node = xml_add(root, "citations");
            xml_set(node, "in", pair_name(arena, pair));
            xml_add_text(node, pair_followed(arena, diff, pair));
        }
        if (!pair_matters(pair)) {
            continue;
        }
        const Str own = section_of(arena, pair);
        if (!section || !str_eq(own, title)) {
            title = own;
            section = xml_add(root, "part");
            xml_set(section, "title", title);
        }
        add_change(arena, view, section, pair);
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
    for (PairKind kind = PAIR_ADDED; kind < PAIR_KINDS; kind++) {
        if (diff->counts[kind] > 0) {
            xmlNode *count = xml_add(root, "count");
            xml_set(count, "kind", str_of(pair_kind_name(kind)));
            xml_set_int(count, "n", (int64_t)diff->counts[kind]);
        }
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
    add_changes(arena, view, root);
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
