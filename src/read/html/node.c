#include "read/html/node.h"

#include "read/decode.h"
#include "read/html/html.h"

Str node_name(const xmlNode *node) {
    return node->type == XML_ELEMENT_NODE ? str_of((const char *)node->name) : (Str){0};
}

// The node after this one within `root`, in the order of the file.
static const xmlNode *walk(const xmlNode *node, const xmlNode *root) {
    if (node->children && (node->type == XML_ELEMENT_NODE || node == root)) {
        return node->children;
    }
    while (node != root && !node->next) {
        node = node->parent;
    }
    return node == root ? NULL : node->next;
}

bool node_has_class(const xmlNode *node, const char *classes) {
    Str rest = xml_attribute(node, "class");
    for (Str word; (word = str_next_word(&rest)).len;) {
        if (str_in(word, classes)) {
            return true;
        }
    }
    return false;
}

bool node_has_css(const xmlNode *node, Str property, const char *values) {
    for (Str rest = xml_attribute(node, "style"); rest.len;) {
        Str value = str_cut(&rest, ';');
        if (str_ieq(str_trim(str_cut(&value, ':')), property) && str_in(str_next_word(&value), values)) {
            return true;
        }
    }
    return false;
}

bool node_is_furniture(const xmlNode *node, Str name) {
    if (str_in(
            name,
            "script style title nav noscript template svg iframe object select button textarea canvas audio video")) {
        return true;
    }
    return node->properties &&
           (xmlHasProp(node, BAD_CAST "hidden") || node_has_css(node, S("display"), "none") ||
            str_in(xml_attribute(node, "role"), "navigation search menu menubar dialog alertdialog contentinfo") ||
            str_in(xml_attribute(node, "id"), "mw-navigation mw-panel siteSub catlinks") ||
            node_has_class(node,
                           "signature message-signature postprofile message-user post-buttons message-actionBar "
                           "breadcrumb breadcrumbs pagination navbar sr-only headerlink noprint visually-hidden "
                           "screen-reader-text skip-link mw-editsection mw-jump-link mw-cite-backlink printfooter"));
}

bool node_holds(const xmlNode *root, const char *name) {
    const xmlNode *node = root;
    while (node && !xml_is(node, name)) {
        node = walk(node, root);
    }
    return node != NULL;
}

uint16_t node_style(const xmlNode *node, Str name, uint16_t style) {
    style |= html_style(name);
    if (xml_attribute(node, "style").len) {
        style |= node_has_css(node, S("font-weight"), "bold bolder 600 700 800 900") ? STYLE_BOLD : 0;
        style &= (uint16_t) ~(node_has_css(node, S("font-weight"), "normal 400") ? STYLE_BOLD : 0);
        style |= node_has_css(node, S("font-style"), "italic") ? STYLE_ITALIC : 0;
        style |= node_has_css(node, S("text-decoration"), "line-through") ? STYLE_STRUCK : 0;
        style |= node_has_css(node, S("text-decoration"), "underline") ? STYLE_UNDERLINE : 0;
    }
    return style;
}

Str node_content(Arena *arena, const xmlNode *root) {
    Buf text = {.arena = arena};
    for (const xmlNode *node = root; node; node = walk(node, root)) {
        buf_add(&text, node->type == XML_TEXT_NODE ? str_of((const char *)node->content) : S(""));
    }
    return decode_clean(arena, buf_str(&text));
}

int64_t node_number(const xmlNode *node, const char *attribute, int64_t otherwise) {
    int64_t value = 0;
    return str_to_int(str_trim(xml_attribute(node, attribute)), &value) ? value : otherwise;
}

char node_list_style(const xmlNode *node) {
    static const struct {
        const char *values;
        char style;
    } styles[] = {
        {"lower-alpha lower-latin", 'a'}, {"upper-alpha upper-latin", 'A'}, {"lower-roman", 'i'}, {"upper-roman", 'I'}};
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        if (node_has_css(node, S("list-style-type"), styles[i].values) ||
            node_has_css(node, S("list-style"), styles[i].values)) {
            return styles[i].style;
        }
    }
    const char type = str_at(xml_attribute(node, "type"), 0);
    return (char)(is_one_of(type, "aAiI") ? type : '1');
}

bool node_is_layout(const xmlNode *table) {
    enum { LONGEST_CELL = 1500, MOST_BREAKS = 4 };
    size_t cells = 0;
    size_t rows = 0;
    size_t length = 0;
    size_t breaks = 0;
    for (const xmlNode *node = walk(table, table); node; node = walk(node, table)) {
        const Str name = node_name(node);
        if (str_in(name, "td th")) {
            cells++;
            length = breaks = 0;
        }
        rows += str_eq(name, S("tr"));
        breaks += str_in(name, "p br li");
        length += node->type == XML_TEXT_NODE ? str_trim(str_of((const char *)node->content)).len : 0;
        if (str_in(name, "table h1 h2 h3 pre") || length > LONGEST_CELL ||
            (breaks > MOST_BREAKS && length > LONGEST_CELL / 5) ||
            (node->properties && node_has_class(node, "postbody post_body post"))) {
            return true;
        }
    }
    return cells <= rows || rows < 2;
}
