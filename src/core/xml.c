// Walking and building trees.
#include "core/xml.h"

#include "core/unicode.h"

#include <stdio.h>

bool xml_is(const xmlNode *node, const char *local_name) {
    return node && node->type == XML_ELEMENT_NODE && strcmp((const char *)node->name, local_name) == 0;
}

xmlNode *xml_child(const xmlNode *parent, const char *local_name) {
    xmlNode *child = parent ? parent->children : NULL;
    while (child && !xml_is(child, local_name)) {
        child = child->next;
    }
    return child;
}

Str xml_attribute(const xmlNode *node, const char *local_name) {
    for (const xmlAttr *at = node && node->type == XML_ELEMENT_NODE ? node->properties : NULL; at; at = at->next) {
        if (strcmp((const char *)at->name, local_name) == 0) {
            return at->children && at->children->content ? str_of((const char *)at->children->content) : S("");
        }
    }
    return (Str){0};
}

static xmlNode *checked(xmlNode *node) {
    if (!node) {
        out_of_memory();
    }
    return node;
}

xmlNode *xml_add(xmlNode *parent, const char *name) {
    return checked(xmlNewChild(parent, NULL, (const xmlChar *)name, NULL));
}

// buf_printable replaces all that XML forbids but two noncharacters.
static Str xml_characters(Arena *scratch, Str text) {
    Buf out = {.arena = scratch};
    buf_printable(&out, text);
    const Str result = buf_str(&out);
    for (size_t at = 0, found = 0; (found = str_find(str_from(result, at), S("\xEF\xBF"))) != NOT_FOUND;) {
        at += found + 2;
        out.p[at] = (char)MIN((unsigned char)out.p[at], 0xBD);
    }
    return result;
}

static bool is_safe(Str text) {
    unsigned char odd = 0;
    for (size_t i = 0; i < text.len; i++) {
        odd |= (unsigned char)(text.p[i] - ' ') >= 0x7F - ' ';
    }
    return !odd;
}

void xml_add_text(xmlNode *parent, Str text) {
    if (text.len == 0) {
        return;
    }
    Arena scratch = {0};
    text = is_safe(text) ? text : xml_characters(&scratch, text);
    xmlAddChild(parent, checked(xmlNewDocTextLen(parent->doc, (const xmlChar *)text.p, (int)text.len)));
    arena_free(&scratch);
}

static void set_terminated(xmlNode *node, const char *name, const char *value) {
    if (!xmlSetNsProp(node, NULL, (const xmlChar *)name, (const xmlChar *)value)) {
        out_of_memory();
    }
}

void xml_set(xmlNode *node, const char *name, Str value) {
    char small[128];
    if (value.len >= sizeof small || !is_safe(value)) {
        Arena scratch = {0};
        set_terminated(node, name, xml_characters(&scratch, value).p);
        arena_free(&scratch);
    } else if (value.len) {
        memcpy(small, value.p, value.len);
        small[value.len] = '\0';
        set_terminated(node, name, small);
    }
}

void xml_set_int(xmlNode *node, const char *name, int64_t value) {
    char digits[24];
    snprintf(digits, sizeof digits, "%lld", (long long)value);
    set_terminated(node, name, digits);
}

Str xml_text(Arena *arena, const xmlNode *node) {
    Buf text = {.arena = arena};
    for (const xmlNode *child = node ? node->children : NULL; child; child = child->next) {
        if (child->type == XML_TEXT_NODE || child->type == XML_CDATA_SECTION_NODE) {
            buf_add(&text, str_of((const char *)child->content));
        }
    }
    return buf_str(&text);
}
