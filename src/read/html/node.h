// What a node of an HTML page says of itself: its name, look and numbers, and whether it is part of the text.
#pragma once

#include "core/xml.h"

// Empty unless it is an element.
Str node_name(const xmlNode *node);

// `classes` and `values` are parted by spaces, and any one will do.
bool node_has_class(const xmlNode *node, const char *classes);
bool node_has_css(const xmlNode *node, Str property, const char *values);

// What a browser does not show, and what a site or a forum puts round the text.
bool node_is_furniture(const xmlNode *node, Str name);

// Whether it is such an element, or has one within it.
bool node_holds(const xmlNode *root, const char *name);

// The Style inside it, given that outside.
uint16_t node_style(const xmlNode *node, Str name, uint16_t style);

// All the text within it.
Str node_content(Arena *arena, const xmlNode *root);

int64_t node_number(const xmlNode *node, const char *attribute, int64_t otherwise);

// How an <ol> numbers its items, as lines_counter takes it.
char node_list_style(const xmlNode *node);

// A table that only lays out a page holds tables, headings or whole texts, or has a single column.
bool node_is_layout(const xmlNode *table);
