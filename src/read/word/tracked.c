#include "read/word/tracked.h"

#include "core/words.h"
#include "core/xml.h"
#include "read/word/styles.h"

#define ARRIVALS "ins moveTo cellIns"
#define REMOVALS "del moveFrom cellDel"

static bool is_accepted(Tracking *tracking, const xmlNode *change) {
    const ReadOptions *options = tracking->options;
    const Str author = xml_attribute(change, "author");
    if (strs_have(&tracking->own, author)) {
        return options->tracked != TRACKED_REJECT;
    }
    if (!strs_have(&tracking->editors, author)) {
        PUSH(tracking->arena, &tracking->editors, str_copy(tracking->arena, author));
    }
    const bool is_chosen = !options->authors.len || strs_have(&options->authors, author);
    return is_chosen && options->tracked <= TRACKED_ACCEPT;
}

static bool is_change(const xmlNode *node) { return str_in(word_name(node), ARRIVALS " " REMOVALS); }

static bool takes_away(Tracking *tracking, const xmlNode *change) {
    return is_accepted(tracking, change) == str_in(word_name(change), REMOVALS);
}

// Whether the row, cell or paragraph's mark with these properties goes.
static bool is_taken_away(Tracking *tracking, const xmlNode *properties) {
    bool goes = false;
    for (const xmlNode *node = properties ? properties->children : NULL; node; node = node->next) {
        goes |= is_change(node) && takes_away(tracking, node);
    }
    return goes;
}

static void discard(xmlNode *node) {
    if (node) {
        xmlUnlinkNode(node);
        xmlFreeNode(node);
    }
}

// Elements only, since libxml2 would merge and free text as it moves.
static void move_children(xmlNode *from, xmlNode *to) {
    for (xmlNode *node; (node = xmlFirstElementChild(from));) {
        xmlUnlinkNode(node);
        xmlAddChild(to, node);
    }
}

static void unwrap(xmlNode *wrapper) {
    for (xmlNode *node; (node = xmlFirstElementChild(wrapper));) {
        xmlAddPrevSibling(wrapper, node);
    }
    discard(wrapper);
}

// The record of a change of look holds the former look, but for what is tracked by itself.
static void settle_look(Tracking *tracking, xmlNode *properties, const char *record_name) {
    xmlNode *record = xml_child(properties, record_name);
    if (!record || is_accepted(tracking, record)) {
        discard(record);
        return;
    }
    for (xmlNode *node = properties->children, *next; node; node = next) {
        next = node->next;
        if (node != record && !is_change(node) && !str_in(word_name(node), "rPr sectPr")) {
            discard(node);
        }
    }
    move_children(xmlFirstElementChild(record), properties);
    discard(record);
}

static bool holds(const xmlNode *parent, const char *names) {
    const xmlNode *node = parent->children;
    while (node && !str_in(word_name(node), names) && !holds(node, names)) {
        node = node->next;
    }
    return node != NULL;
}

static bool shows_anything(const xmlNode *node) {
    return holds(node, "t delText sym drawing pict object footnoteReference endnoteReference");
}

static xmlNode *next_block(xmlNode *node) {
    do {
        node = xmlNextElementSibling(node);
    } while (node && !str_in(word_name(node), "p tbl sdt customXml altChunk"));
    return node;
}

// Two paragraphs become one, which looks like the first that has any words. It ends as the second did.
static void absorb(xmlNode *paragraph, xmlNode *next, bool has_words) {
    xmlNode *own = xml_child(paragraph, "pPr");
    xmlNode *others = xml_child(next, "pPr");
    discard(xml_child(own, "sectPr"));
    if (!has_words) {
        discard(own);
    } else if (xml_child(others, "sectPr")) {
        xmlNode *section = xml_child(others, "sectPr");
        xmlUnlinkNode(section);
        xmlAddChild(own ? own : xml_add(paragraph, "pPr"), section);
    }
    discard(has_words ? others : NULL);
    move_children(next, paragraph);
    discard(next);
}

static bool loses_mark(Tracking *tracking, const xmlNode *paragraph) {
    return is_taken_away(tracking, xml_child(xml_child(paragraph, "pPr"), "rPr"));
}

static void join_paragraphs(Tracking *tracking, xmlNode *parent) {
    for (xmlNode *node = xml_child(parent, "p"), *next; node; node = next) {
        next = next_block(node);
        bool runs_on = xml_is(node, "p") && loses_mark(tracking, node);
        bool has_words = runs_on && shows_anything(node);
        for (; runs_on && xml_is(next, "p"); next = next_block(node)) {
            const bool brings_words = shows_anything(next);
            runs_on = loses_mark(tracking, next);
            absorb(node, next, has_words);
            has_words |= brings_words;
        }
        if (runs_on && !has_words) {
            discard(node);
        }
    }
}

static bool holds_only_rejected(Tracking *tracking, const xmlNode *paragraph) {
    bool any = false;
    for (const xmlNode *node = paragraph->children; node; node = node->next) {
        if (shows_anything(node)) {
            if (!str_in(word_name(node), ARRIVALS) || !takes_away(tracking, node)) {
                return false;
            }
            any = true;
        }
    }
    return any;
}

static void settle_children(Tracking *tracking, xmlNode *parent);

// Some programs do not track the mark of a new paragraph, which must not stay behind to take a list's number.
static void settle_paragraph(Tracking *tracking, xmlNode *paragraph) {
    xmlNode *properties = xml_child(paragraph, "pPr");
    settle_look(tracking, properties, "pPrChange");
    settle_look(tracking, xml_child(properties, "rPr"), "rPrChange");
    if (properties && !xml_child(properties, "sectPr") && holds_only_rejected(tracking, paragraph)) {
        discard(xml_child(properties, "numPr"));
        discard(xml_child(properties, "pStyle"));
    }
    settle_children(tracking, paragraph);
}

// LibreOffice leaves the mark on a cell whose words it has settled, so a cell that keeps any stays.
static bool is_left_empty(Tracking *tracking, const xmlNode *node) {
    if (xml_is(node, "tc")) {
        return is_taken_away(tracking, xml_child(node, "tcPr")) && !shows_anything(node);
    }
    return xml_is(node, "tbl") && !holds(node, "tr");
}

static void settle(Tracking *tracking, xmlNode *node) {
    const Str name = word_name(node);
    if (str_in(name, "t pPr trPr tcPr")) {
        return;
    }
    if (str_in(name, "delText delInstrText")) {
        xmlNodeSetName(node, BAD_CAST(xml_is(node, "delText") ? "t" : "instrText"));
    } else if (xml_is(node, "rPr")) {
        settle_look(tracking, node, "rPrChange");
    } else if (xml_is(node, "p")) {
        settle_paragraph(tracking, node);
    } else if (is_change(node) ? takes_away(tracking, node) : is_taken_away(tracking, xml_child(node, "trPr"))) {
        discard(node);
    } else {
        settle_children(tracking, node);
        if (is_change(node)) {
            unwrap(node);
        } else if (is_left_empty(tracking, node)) {
            discard(node);
        }
    }
}

static void settle_children(Tracking *tracking, xmlNode *parent) {
    for (xmlNode *node = xmlFirstElementChild(parent), *next; node; node = next) {
        next = xmlNextElementSibling(node);
        settle(tracking, node);
    }
    join_paragraphs(tracking, parent);
}

void tracking_settle(Tracking *tracking, xmlNode *root) {
    if (root) {
        settle_children(tracking, root);
    }
}

bool tracking_check(Ctx *ctx, const Tracking *tracking, Where where) {
    const ReadOptions *options = tracking->options;
    const bool needs_changes = options->tracked == TRACKED_UNEDITED || options->authors.len;
    if (needs_changes && !tracking->editors.len) {
        return fail(ctx, where, MSG_TRACKED_NONE, tracking->own.len ? " but those that emend wrote" : "");
    }
    const Str editors = str_join(ctx->arena, &tracking->editors, S(", "));
    for (size_t i = 0; i < options->authors.len; i++) {
        if (!strs_have(&tracking->editors, options->authors.at[i])) {
            return fail(ctx, where, MSG_TRACKED_AUTHOR_UNKNOWN, FMT(options->authors.at[i]), FMT(editors));
        }
    }
    if (options->tracked == TRACKED_UNEDITED && !options->authors.len && tracking->editors.len > 1) {
        report(ctx, where, MSG_TRACKED_AUTHORS, FMT(editors));
    }
    return true;
}
