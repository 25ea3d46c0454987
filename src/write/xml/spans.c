// A block's spans as nested elements: lead, insertion, deletion, link, then styles.
#include "write/xml/view.h"

enum { MOST_WRAPPERS = 12 };

typedef struct Wrapper {
    const char *name;
    const Change *change; // of an <ins> or a <del>
    const Link *link;
} Wrapper;

typedef struct Wrappers {
    Wrapper at[MOST_WRAPPERS];
    size_t len;
} Wrappers;

typedef struct SpanWriter {
    XmlView *view;
    Wrappers open;
    xmlNode *nodes[MOST_WRAPPERS + 1]; // the block's own, then one for each open wrapper
    uint32_t line, offset;             // where a reader would take the next text to be
} SpanWriter;

static bool is_safe_url(Str url) {
    return str_istarts(url, S("https://")) || str_istarts(url, S("http://")) || str_istarts(url, S("mailto:"));
}

// The id that a link leads to, or empty if it leads nowhere in this book.
static Str link_anchor(const XmlView *view, const Link *link) {
    if (!view->whole && !view->page.len) {
        return (Str){0};
    }
    if (link->kind != LINK_URL) {
        return view_nearest_anchor(view, link->target);
    }
    Str fragment = str_from(link->url, 1);
    bool inward = !view->stored && str_at(link->url, 0) == '#' && map_get(&view->taken, fragment);
    return inward ? fragment : (Str){0};
}

static const char *link_name(const XmlView *view, const Link *link) {
    if (link_anchor(view, link).len) {
        return link->kind == LINK_TERM ? "term" : "ref";
    }
    return link->kind == LINK_URL && link->url.len && (view->stored || is_safe_url(link->url)) ? "link" : NULL;
}

static void wrap(Wrappers *wrappers, Wrapper wrapper) {
    if (wrapper.name && wrappers->len < MOST_WRAPPERS) {
        wrappers->at[wrappers->len++] = wrapper;
    }
}

static void wrap_flags(Wrappers *wrappers, XmlVocabulary vocabulary, unsigned flags) {
    for (size_t bit = 0; flags >> bit; bit++) {
        wrap(wrappers, (Wrapper){(flags >> bit) & 1U ? xml_name(vocabulary, bit) : NULL});
    }
}

static void find_wrappers(const XmlView *view, const Span *span, Wrappers *wrappers) {
    wrappers->len = 0;
    wrap_flags(wrappers, NAMES_LEAD, span->flags & SPAN_LEAD);
    wrap(wrappers, (Wrapper){view_marks(view, span->born) ? "ins" : NULL, span->born});
    wrap(wrappers, (Wrapper){span->died ? "del" : NULL, span->died});
    // A rule's number is a link to the rule itself, and links cannot nest.
    if (span->link && (view->stored || !(span->flags & SPAN_NUMBER))) {
        wrap(wrappers, (Wrapper){link_name(view, span->link), .link = span->link});
    }
    wrap_flags(wrappers, NAMES_STYLE, span->style);
}

// The innermost open element, once it has been given the text gathered so far.
static xmlNode *flush(SpanWriter *words) {
    Buf *text = &words->view->text;
    xmlNode *node = words->nodes[words->open.len];
    xml_add_text(node, (Str){text->p, text->len});
    text->len = 0;
    return node;
}

static void describe_link(const XmlView *view, xmlNode *node, const Link *link) {
    Str anchor = link_anchor(view, link);
    if (anchor.len) {
        xml_set(node, "to", anchor);
        xml_set(node, "in", view->page);
    } else {
        xml_set(node, "url", link->url);
        xml_set_flag(node, "unsafe", !is_safe_url(link->url));
    }
}

static bool is_same_wrapper(Wrapper a, Wrapper b) {
    return a.name == b.name && a.change == b.change && a.link == b.link;
}

static void open_wrappers(SpanWriter *words, const Wrappers *wanted) {
    Wrappers *open = &words->open;
    size_t same = 0;
    while (same < open->len && same < wanted->len && is_same_wrapper(open->at[same], wanted->at[same])) {
        same++;
    }
    if (same == open->len && same == wanted->len) {
        return;
    }
    flush(words);
    for (open->len = same; open->len < wanted->len; open->len++) {
        Wrapper wrapper = wanted->at[open->len];
        xmlNode *node = xml_add(words->nodes[open->len], wrapper.name);
        if (wrapper.change) {
            xml_set_change(words->view, node, wrapper.change);
            xml_set(node, "about", change_about(words->view->arena, wrapper.change));
        } else if (wrapper.link) {
            describe_link(words->view, node, wrapper.link);
        }
        open->at[open->len] = wrapper;
        words->nodes[open->len + 1] = node;
    }
}

static void add_position(SpanWriter *words, const Span *span) {
    uint32_t offset = span->line == NO_LINE ? 0 : span->offset;
    if (span->line != words->line || offset != words->offset) {
        xmlNode *at = xml_add(flush(words), "at");
        xml_set_count(at, "line", span->line == NO_LINE ? 0 : (int64_t)span->line + 1);
        xml_set_count(at, "offset", offset);
    }
    words->line = span->line;
    words->offset = offset + (span->born || span->line == NO_LINE ? 0 : (uint32_t)span->text.len);
}

static void add_text(SpanWriter *words, Str text) {
    for (size_t end = str_find_char(text, '\n'); end != NOT_FOUND; end = str_find_char(text, '\n')) {
        buf_add(&words->view->text, str_slice(text, 0, end));
        xml_add(flush(words), "br");
        text = str_from(text, end + 1);
    }
    buf_add(&words->view->text, text);
}

static bool span_shows(const XmlView *view, const Span *span) {
    if (!span->died || view->stored) {
        return true;
    }
    return view_marks(view, span->died) && !(span->born && span->born->layer == span->died->layer);
}

// The marked view keeps a sign where words went, unless new ones stand in their place.
static void add_gap(SpanWriter *words, const Span *before, const Span **span) {
    const Change *died = (*span)->died;
    while ((*span)->next && (*span)->next->died == died) {
        *span = (*span)->next;
    }
    const Span *after = (*span)->next;
    if (!(before && before->born == died) && !(after && after->born == died)) {
        open_wrappers(words, &(Wrappers){{{"del", died}}, 1});
    }
}

static bool page_is_due(const XmlView *view, uint32_t line) {
    const Print *print = &view->doc->print;
    return view->whole && line < print->lines.len && print->lines.at[line].page >= view->pages_marked &&
           line_page_label(view->doc, line).len;
}

void xml_add_words(XmlView *view, xmlNode *parent, const Block *block) {
    SpanWriter words = {.view = view, .nodes = {parent}, .line = NO_LINE};
    Wrappers wanted = {0};
    for (const Span *span = block->spans, *before = NULL; span; before = span, span = span->next) {
        if (!span_shows(view, span)) {
            continue;
        }
        if (span->died && view->view != VIEW_REDLINE && !span->died->supersedes) {
            add_gap(&words, before, &span);
            continue;
        }
        if (!block->parent && !block->born && !span->born && page_is_due(view, span->line)) {
            wanted.len = 0;
            open_wrappers(&words, &wanted);
            xml_add_page_mark(view, flush(&words), span->line);
        }
        find_wrappers(view, span, &wanted);
        open_wrappers(&words, &wanted);
        if (view->stored) {
            add_position(&words, span);
        }
        add_text(&words, span->text);
        if (view->stored && (span->flags & SPAN_BROKEN)) {
            xml_add(flush(&words), "hyphen");
        }
    }
    flush(&words);
}

void xml_add_page_mark(XmlView *view, xmlNode *parent, uint32_t line) {
    if (!page_is_due(view, line)) {
        return;
    }
    size_t page = view->doc->print.lines.at[line].page;
    Str label = line_page_label(view->doc, line);
    Str anchor = str_format(view->arena, "page_%.*s", FMT(label));
    xmlNode *node = xml_add(parent, "page");
    xml_set(node, "label", label);
    if (!map_get(&view->taken, anchor)) {
        *map_slot(view->arena, &view->taken, anchor) = view;
        xml_set(node, "id", anchor);
    }
    view->pages_marked = page + 1;
}

void xml_add_picture_notices(XmlView *view, xmlNode *parent, size_t page) {
    const Print *print = &view->doc->print;
    for (; view->pages_noticed < MIN(page, print->pages.len); view->pages_noticed++) {
        const Page *noticed = &print->pages.at[view->pages_noticed];
        if (noticed->has_pictures) {
            xmlNode *node = xml_add(parent, "pictures");
            xml_set(node, "page", noticed->label);
            xml_set_int(node, "pdf-page", noticed->pdf_page);
        }
    }
}
