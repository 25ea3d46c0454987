// The spans of merged cells, as attributes.
#include "write/merges.h"

#include "write/xml/view.h"

static xmlNode *next_element(xmlNode *node, const char *name) {
    while (node && !xml_is(node, name)) {
        node = node->next;
    }
    return node;
}

static ShownRows rows_of(Arena *arena, const XmlView *view, const xmlNode *node, const Block *table) {
    ShownRows rows = {0};
    xmlNode *row_node = next_element(node->children, "row");
    for (const Block *row = table->first; row && row_node; row = row->next) {
        if (!view_shows(view, row)) {
            continue;
        }
        PUSH(arena, &rows, (ShownRow){row, xml_attribute(row_node, "header").len > 0});
        for (const Block *cell = row->first; cell; cell = cell->next) {
            if (view_shows(view, cell)) {
                PUSH(arena, &LAST(&rows).cells, (ShownCell){cell});
            }
        }
        row_node = next_element(row_node->next, "row");
    }
    return rows;
}

static void set_spans(xmlNode *row_node, const ShownRow *row) {
    xmlNode *node = next_element(row_node->children, "cell");
    for (size_t i = 0; i < row->cells.len && node; i++, node = next_element(node->next, "cell")) {
        const ShownCell *cell = &row->cells.at[i];
        xml_set_flag(node, "merged", !cell->down);
        xml_set_count(node, "colspan", cell->down && cell->across > 1 ? (int64_t)cell->across : 0);
        xml_set_count(node, "rowspan", cell->down > 1 ? (int64_t)cell->down : 0);
    }
}

void xml_merge_cells(const XmlView *view, xmlNode *node, const Block *table) {
    Arena scratch = {0};
    const ShownRows rows = rows_of(&scratch, view, node, table);
    xml_set_flag(node, "has-merges", merge_cells(view->doc, table, &rows));
    xmlNode *row_node = next_element(node->children, "row");
    for (size_t i = 0; i < rows.len; i++, row_node = next_element(row_node->next, "row")) {
        set_spans(row_node, &rows.at[i]);
    }
    arena_free(&scratch);
}
