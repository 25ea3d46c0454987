#include "read/word/restyled.h"

#include "core/pattern.h"
#include "core/xml.h"
#include "read/word/styles.h"

static bool has_mark(const xmlNode *paragraph, const char *change, const char *move) {
    const xmlNode *mark = xml_child(xml_child(paragraph, "pPr"), "rPr");
    return xml_child(mark, change) || xml_child(mark, move);
}

// 0 if it has no heading's bookmark.
static int64_t bookmarked_level(const xmlNode *paragraph) {
    PATTERN(HEADING, OWN_HEADING_BOOKMARK "([1-9])_.*");
    Groups found;
    for (const xmlNode *node = paragraph->children; node; node = node->next) {
        if (xml_is(node, "bookmarkStart") && pattern_is(&HEADING, xml_attribute(node, "name"), &found)) {
            return found.at[1].p[0] - '0';
        }
    }
    return 0;
}

// An editor's own choice of style is tracked, or is that of a new paragraph.
static bool may_be_restyled(const xmlNode *above, const xmlNode *paragraph) {
    const xmlNode *properties = xml_child(paragraph, "pPr");
    const Str style = word_value(properties, "pStyle");
    const bool is_new =
        has_mark(paragraph, "ins", "moveTo") || !(xml_child(paragraph, "r") || xml_child(paragraph, "del"));
    return has_mark(above, "del", "moveFrom") && style.len &&
           str_eq(style, word_value(xml_child(above, "pPr"), "pStyle")) && !xml_child(properties, "pPrChange") &&
           (!is_new || bookmarked_level(paragraph));
}

void restore_headings(xmlNode *body) {
    enum { NO_OUTLINE = 9 };
    const xmlNode *above = NULL;
    for (xmlNode *node = body->children; node; node = node->next) {
        if (above && xml_is(node, "p") && may_be_restyled(above, node)) {
            const int64_t level = bookmarked_level(node);
            xml_set_int(xml_add(xml_child(node, "pPr"), "outlineLvl"), "val", level ? level - 1 : NO_OUTLINE);
        }
        above = xml_is(node, "p") || xml_is(node, "tbl") ? node : above;
    }
}
