#include "read/html/node.h"

#include "core/pattern.h"
#include "doc/number.h"
#include "read/decode.h"
#include "read/html/html.h"
#include "read/html/tags.h"

Str html_tag_name(Str tag) {
    PATTERN(NAME, "[A-Za-z\\d-]*");
    tag = str_from(tag, str_at(tag, 0) == '/');
    return str_slice(tag, 0, pattern_length(&NAME, tag));
}

uint16_t html_style(Str name) {
    static const struct {
        const char *names;
        Style style;
    } styles[] = {
        {"b strong", STYLE_BOLD},
        {"i em cite dfn var", STYLE_ITALIC},
        {"code kbd tt samp", STYLE_CODE},
        {"sup", STYLE_SUPER},
        {"sub", STYLE_SUB},
        {"u", STYLE_UNDERLINE},
        {"s del strike", STYLE_STRUCK},
    };
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        if (str_in(name, styles[i].names)) {
            return (uint16_t)styles[i].style;
        }
    }
    return 0;
}

static bool is_element(const GumboNode *node) {
    return node && (node->type == GUMBO_NODE_ELEMENT || node->type == GUMBO_NODE_TEMPLATE);
}

static const GumboNode *child_at(const GumboNode *node, size_t index) {
    if (!node || (!is_element(node) && node->type != GUMBO_NODE_DOCUMENT)) {
        return NULL;
    }
    const GumboVector *children = is_element(node) ? &node->v.element.children : &node->v.document.children;
    return index < children->length ? children->data[index] : NULL;
}

const GumboNode *node_first(const GumboNode *node) { return child_at(node, 0); }
const GumboNode *node_next(const GumboNode *node) { return child_at(node->parent, node->index_within_parent + 1); }

// The next in the order of the page, past all that the node holds.
static const GumboNode *walk_past(const GumboNode *node, const GumboNode *root) {
    const GumboNode *next = NULL;
    for (; !next && node != root; node = node->parent) {
        next = node_next(node);
    }
    return next;
}

const GumboNode *node_walk(const GumboNode *node, const GumboNode *root) {
    return node_first(node) ? node_first(node) : walk_past(node, root);
}

GumboSourcePosition node_start(const GumboNode *root) {
    const GumboNode *node = root;
    while (node && node->parse_flags & GUMBO_INSERTION_BY_PARSER) {
        node = node_first(node);
    }
    if (!node) {
        return kGumboEmptySourcePosition;
    }
    return is_element(node) ? node->v.element.start_pos : node->v.text.start_pos;
}

Str node_name(const GumboNode *node) {
    if (!is_element(node) || node->v.element.tag != GUMBO_TAG_UNKNOWN) {
        return is_element(node) ? str_of(gumbo_normalized_tagname(node->v.element.tag)) : S("");
    }
    const GumboStringPiece tag = node->v.element.original_tag;
    return html_tag_name(str_from((Str){tag.data, tag.length}, 1));
}

Str node_text(const GumboNode *node) {
    const bool is_text =
        node->type == GUMBO_NODE_TEXT || node->type == GUMBO_NODE_WHITESPACE || node->type == GUMBO_NODE_CDATA;
    return is_text ? str_of(node->v.text.text) : S("");
}

Str node_attribute(const GumboNode *node, const char *name) {
    const GumboAttribute *attribute = is_element(node) ? gumbo_get_attribute(&node->v.element.attributes, name) : NULL;
    return str_of(attribute ? attribute->value : NULL);
}

int64_t node_number(const GumboNode *node, const char *attribute, int64_t otherwise) {
    int64_t value = 0;
    return str_to_int(str_trim(node_attribute(node, attribute)), &value) ? value : otherwise;
}

bool node_has_class(const GumboNode *node, const char *classes) {
    Str rest = node_attribute(node, "class");
    for (Str word; (word = str_next_word(&rest)).len;) {
        if (str_in(word, classes)) {
            return true;
        }
    }
    return false;
}

bool node_holds(const GumboNode *root, const char *names) {
    const GumboNode *node = root;
    while (node && !node_is(node, names)) {
        node = node_walk(node, root);
    }
    return node != NULL;
}

// The last that is given counts.
static Str css_value(const GumboNode *node, const char *property) {
    Str found = {0};
    for (Str rest = node_attribute(node, "style"); rest.len;) {
        Str value = str_cut(&rest, ';');
        found = str_in(str_trim(str_cut(&value, ':')), property) ? str_cut(&value, '!') : found;
    }
    return found;
}

Str node_css(const GumboNode *node, const char *property) {
    Str value = css_value(node, property);
    return str_next_word(&value);
}

PageFacts page_facts(Arena *arena, const GumboNode *page) {
    PATTERN(SHIFT, "(?<![\\w-])(?:span)?\\.([\\w-]++)\\s*+\\{[^{}]*?vertical-align:\\s*(?:(super)|sub)");
    static const char *const controls[] = {"aria-controls", "data-target", "data-bs-target"};
    PageFacts facts = {0};
    for (const GumboNode *node = page; node; node = node_walk(node, page)) {
        facts.has_main |= node_is(node, "main");
        for (size_t i = 0; i < COUNT_OF(controls); i++) {
            for (Str rest = node_attribute(node, controls[i]), id; (id = str_next_word(&rest)).len;) {
                *map_slot(arena, &facts.unfolded, str_trim_set(id, "#")) = arena;
            }
        }
        const Str sheet = node_is(node->parent, "style") ? node_text(node) : S("");
        for (Groups rule = {0}; sheet.len && pattern_find(&SHIFT, sheet, rule.to, &rule);) {
            Style *style = *map_slot(arena, &facts.shifted, rule.at[1]) = NEW(arena, Style);
            *style = rule.at[2].p ? STYLE_SUPER : STYLE_SUB;
        }
    }
    return facts;
}

// The element just after or before, with no words between.
static const GumboNode *element_beside(const GumboNode *node, int step) {
    const GumboNode *near = node;
    do {
        near = child_at(node->parent, near->index_within_parent + step);
    } while (near && !is_element(near) && !str_trim(node_text(near)).len);
    return is_element(near) ? near : NULL;
}

static bool class_matches(const GumboNode *node, Pattern *pattern) {
    return pattern_find(pattern, node_attribute(node, "class"), 0, NULL);
}

static bool is_of_accordion(const GumboNode *node) {
    PATTERN(FOLDING, "(?i)accordion|(?<!border-)collaps|spoiler|\\bfold|\\btab-?(?:pane|content)");
    return class_matches(node, &FOLDING);
}

// Only a section folds. A few hidden words, a row or an item are a tooltip or a draft, whatever stands before them.
static bool is_folded(const PageFacts *page, const GumboNode *node) {
    PATTERN(OVERLAY, "(?i)modal|dialog|popup|popover|cookie|menu|navbar|dropdown|tooltip");
    if (str_in(node_attribute(node, "hidden"), "until-found") ||
        str_in(node_attribute(node, "role"), "tabpanel region")) {
        return true;
    }
    const bool is_block = tag_is_block(node_name(node)) || node_is(node, "tbody") || node_holds(node, "p div");
    if (!is_block || class_matches(node, &OVERLAY) || str_in(node_attribute(node, "role"), "tooltip")) {
        return false;
    }
    const GumboNode *before = node_is(node, "tr td th li") ? NULL : element_beside(node, -1);
    const bool follows_toggle = node_attribute(before, "onclick").p || node_attribute(before, "aria-expanded").p ||
                                (is_of_accordion(before) && node_holds(before, "button h2 h3 h4"));
    return follows_toggle || is_of_accordion(node) || map_get(&page->unfolded, node_attribute(node, "id"));
}

static bool is_undisplayed(const GumboNode *node) {
    return node_attribute(node, "hidden").p || str_in(node_css(node, "display"), "none");
}

// Wikis hide a formula and show a picture of it. The formula is the one that can be read.
static bool is_pictured_formula(const GumboNode *node) {
    return node_is(node_first(node), "mathml") && is_undisplayed(node) && node_is(element_beside(node, 1), "img");
}

// A script shows a whole page once it has run.
static bool is_shown_anyway(const PageFacts *page, const GumboNode *node) {
    return node_is(node, "html body") || is_pictured_formula(node) || is_folded(page, node);
}

bool node_is_invisible(const PageFacts *page, const GumboNode *node, bool outside) {
    const Str visibility = node_css(node, "visibility");
    if (str_in(visibility, "hidden collapse")) {
        return !node_holds(node, "h1 main") && !is_shown_anyway(page, node);
    }
    return outside && !str_in(visibility, "visible");
}

static bool holds_visible(const GumboNode *root) {
    const GumboNode *node = root;
    while (node && !str_in(node_css(node, "visibility"), "visible")) {
        node = node_walk(node, root);
    }
    return node != NULL;
}

bool node_is_hidden(const PageFacts *page, const GumboNode *node) {
    return (is_undisplayed(node) && !is_shown_anyway(page, node)) ||
           (node_is_invisible(page, node, false) && !holds_visible(node));
}

Str node_first_rule(const GumboNode *root) {
    Str alone = {0}; // a number whose words may be in the next node
    for (const GumboNode *node = root; node;) {
        for (Str rest = node_text(node); rest.len;) {
            const Str line = str_trim(str_cut(&rest, '\n'));
            Number number;
            if (alone.len && is_upper(str_at(line, 0))) {
                return alone;
            }
            if (!number_scan(line, &number) || number.parts < 2) {
                alone = line.len ? S("") : alone;
            } else if (is_upper(str_at(str_trim(str_from(line, number.length)), 0))) {
                return number.bare;
            } else {
                alone = number.length == line.len ? number.bare : S("");
            }
        }
        const bool is_no_text = node_is(node, "script style title option") || node_attribute(node, "href").p;
        alone = is_no_text ? S("") : alone;
        node = is_no_text ? walk_past(node, root) : node_walk(node, root);
    }
    return S("");
}

bool node_is_furniture(const GumboNode *node) {
    if (node_is(node, "button")) { // one that unfolds a section holds its title
        const Str id = node_attribute(element_beside(node, 1), "id");
        const bool is_heading = node_is(node->parent, "h1 h2 h3 h4 h5 h6 dt") || node_holds(node, "h1 h2 h3 h4 h5 h6");
        return !is_heading && !is_of_accordion(node) && !(id.len && str_eq(id, node_attribute(node, "aria-controls")));
    }
    if (node_is(node, "img") && is_pictured_formula(element_beside(node, -1))) {
        return true;
    }
    if (node_is(node,
                "script style template title nav noscript noframes noembed iframe object select datalist textarea "
                "canvas audio video annotation annotation-xml mphantom")) {
        return true;
    }
    const bool floats = node_attribute(node, "popover").p || str_in(node_attribute(node, "aria-modal"), "true");
    return floats ||
           str_in(node_attribute(node, "role"), "navigation search menu menubar dialog alertdialog contentinfo") ||
           str_in(node_attribute(node, "id"), "mw-navigation mw-panel siteSub catlinks") ||
           node_has_class(node, "signature message-signature postprofile message-user post-buttons message-actionBar "
                                "breadcrumb breadcrumbs pagination navbar sr-only headerlink noprint visually-hidden "
                                "screen-reader-text skip-link mw-editsection mw-jump-link mw-cite-backlink printfooter "
                                "modal katex-html");
}

uint16_t node_style(const PageFacts *page, const GumboNode *node, uint16_t style) {
    static const struct {
        const char *property, *values;
        Style style;
    } looks[] = {
        {"font-weight", "bold bolder 600 700 800 900", STYLE_BOLD},
        {"font-style", "italic", STYLE_ITALIC},
        {"text-decoration", "line-through", STYLE_STRUCK},
        {"text-decoration", "underline", STYLE_UNDERLINE},
        {"vertical-align", "super", STYLE_SUPER},
        {"vertical-align", "sub", STYLE_SUB},
    };
    unsigned inner = style | html_style(node_name(node));
    for (size_t i = 0; i < COUNT_OF(looks); i++) {
        inner |= str_in(node_css(node, looks[i].property), looks[i].values) ? looks[i].style : 0;
    }
    for (Str rest = node_attribute(node, "class"), word; page->shifted.len && (word = str_next_word(&rest)).len;) {
        const Style *shift = map_get(&page->shifted, word);
        inner |= shift ? *shift : 0;
    }
    if (str_in(node_attribute(node, "role"), "doc-noteref") || node_has_class(node, "footnote-ref fnref noteref")) {
        inner |= STYLE_SUPER | STYLE_MARK;
    }
    if (node_has_class(node->parent, "frac sfrac fraction tion")) { // as wikis set them
        inner |= node_has_class(node, "num numerator") ? STYLE_SUPER : 0;
        inner |= node_has_class(node, "den denominator") ? STYLE_SUB : 0;
    }
    return (uint16_t)(str_in(node_css(node, "font-weight"), "normal 400") ? inner & ~(unsigned)STYLE_BOLD : inner);
}

bool node_may_be_mark(const GumboNode *node) {
    PATTERN(MARK, "\\d{1,3}|[a-z]");
    PATTERN(NOTE, "(?i)note|\\bfn|ftn");
    PATTERN(LIFT, "(?:[2-9]|[1-9]\\d|[\\d.]+r?e[mx]).*"); // less only mends a baseline
    const GumboNode *text = node;
    while (is_element(text) && node_first(text) && !node_next(node_first(text))) {
        text = node_first(text);
    }
    if (!pattern_is(&MARK, node_text(text), NULL) || tag_is_block(node_name(node))) {
        return false;
    }
    const Str url = node_attribute(node, "href");
    const Str top = node_css(node, "top");
    const Str lift = str_starts(top, S("-")) ? str_from(top, 1) : node_css(node, "bottom");
    const bool cites_note = url.p && (class_matches(node, &NOTE) || pattern_find(&NOTE, url, 0, NULL));
    const bool is_lifted = str_in(node_css(node, "position"), "relative") && pattern_is(&LIFT, lift, NULL);
    const Str align = node_css(node, "vertical-align");
    return cites_note || is_lifted || str_in(align, "top text-top") || pattern_is(&LIFT, align, NULL);
}

const SignFont *node_font(const GumboNode *node, const SignFont *font) {
    Str family = css_value(node, "font-family font");
    family = family.len ? family : node_attribute(node, "face");
    return family.len ? sign_font(str_trim_set(str_cut(&family, ','), " \n\"'")) : font;
}

Str node_content(Arena *arena, const GumboNode *root) {
    Buf text = {.arena = arena};
    for (const GumboNode *node = root; node; node = node_walk(node, root)) {
        buf_add(&text, node_text(node));
    }
    return decode_clean(arena, buf_str(&text));
}

char node_list_style(const GumboNode *node) {
    static const struct {
        const char *values;
        char style;
    } styles[] = {{"none", 0},
                  {"lower-alpha lower-latin", 'a'},
                  {"upper-alpha upper-latin", 'A'},
                  {"lower-roman", 'i'},
                  {"upper-roman", 'I'}};
    if (!node_is(node, "ol")) {
        return 0;
    }
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        if (str_in(node_css(node, "list-style-type list-style"), styles[i].values)) {
            return styles[i].style;
        }
    }
    const char type = str_at(node_attribute(node, "type"), 0);
    return (char)(is_one_of(type, "aAiI") ? type : '1');
}

bool node_is_layout(const GumboNode *table) {
    enum { LONGEST_CELL = 1500, MOST_BREAKS = 4 };
    size_t cells = 0;
    size_t rows = 0;
    size_t length = 0;
    size_t breaks = 0;
    for (const GumboNode *node = node_walk(table, table); node; node = node_walk(node, table)) {
        if (node_is(node, "td th")) {
            cells++;
            length = breaks = 0;
        }
        rows += node_is(node, "tr");
        breaks += node_is(node, "p br li");
        length += str_trim(node_text(node)).len;
        const bool is_whole_text = length > LONGEST_CELL || (breaks > MOST_BREAKS && length > LONGEST_CELL / 5);
        if (is_whole_text || node_is(node, "table h1 h2 h3 pre") || node_has_class(node, "postbody post_body post")) {
            return true;
        }
    }
    return cells <= rows || rows < 2;
}
