#include "write/html/serialize.h"

#include <libxml/parserInternals.h>

static void add_escaped(Buf *out, const xmlChar *content, const char *special) {
    static const char *const entities[] = {['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;"};
    for (const char *text = content ? (const char *)content : ""; *text;) {
        size_t plain = strcspn(text, special);
        buf_add(out, (Str){text, plain});
        text += plain;
        if (*text) {
            buf_add(out, str_of(entities[(int)*text++]));
        }
    }
}

static void add_name(Buf *out, const xmlNs *space, const xmlChar *name) {
    if (space && space->prefix) {
        buf_format(out, "%s:", space->prefix);
    }
    buf_add(out, str_of((const char *)name));
}

static void open_node(Buf *out, const xmlNode *node) {
    if (node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE) {
        // disable-output-escaping gives a text node that name.
        bool raw = node->name == xmlStringTextNoenc || xml_is(node->parent, "style") || xml_is(node->parent, "script");
        add_escaped(out, node->content, raw ? "" : "&<>");
    } else if (node->type == XML_ELEMENT_NODE) {
        buf_char(out, '<');
        add_name(out, node->ns, node->name);
        for (const xmlAttr *attribute = node->properties; attribute; attribute = attribute->next) {
            buf_char(out, ' ');
            add_name(out, attribute->ns, attribute->name);
            buf_add(out, S("=\""));
            for (const xmlNode *value = attribute->children; value; value = value->next) {
                add_escaped(out, value->content, "&<>\"");
            }
            buf_char(out, '"');
        }
        buf_char(out, '>');
    }
}

static void close_node(Buf *out, const xmlNode *node) {
    static const char VOID[] = "area base br col embed hr img input link meta source track wbr";
    if (node->type != XML_ELEMENT_NODE || (!node->children && str_in(str_of((const char *)node->name), VOID))) {
        return;
    }
    buf_add(out, S("</"));
    add_name(out, node->ns, node->name);
    buf_char(out, '>');
    // A line for each block keeps the file fit for grep and diff.
    if (xml_is(node, "p") || xml_is(node, "tr") || xml_is(node, "html")) {
        buf_char(out, '\n');
    }
}

// A user's stylesheet may nest elements to any depth, so this does not recurse.
void html_serialize(const xmlNode *root, Buf *out) {
    for (const xmlNode *node = root;;) {
        open_node(out, node);
        if (node->type == XML_ELEMENT_NODE && node->children) {
            node = node->children;
            continue;
        }
        for (close_node(out, node); node != root && !node->next; close_node(out, node)) {
            node = node->parent;
        }
        if (node == root) {
            return;
        }
        node = node->next;
    }
}
