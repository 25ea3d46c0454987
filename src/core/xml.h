// libxml2, used safely: no entity is expanded, nothing is fetched, and errors become messages.
#pragma once

#include "core/ctx.h"

#include <libxml/tree.h>

// NULL after reporting the line and cause. The caller frees the result with xmlFreeDoc.
xmlDoc *xml_parse(Ctx *ctx, Str file, Str bytes);

bool xml_is(const xmlNode *node, const char *local_name);          // an element of that name, in any namespace
xmlNode *xml_child(const xmlNode *parent, const char *local_name); // the first such; `parent` may be NULL

// An attribute's value, in any namespace, or an empty Str with a NULL pointer. It lives as long as the node.
Str xml_attribute(const xmlNode *node, const char *local_name);

// The text directly inside an element, which may be NULL.
Str xml_text(Arena *arena, const xmlNode *node);

// Building a tree. Text is always escaped, and characters that XML cannot hold are made visible.
xmlNode *xml_add(xmlNode *parent, const char *name);
void xml_add_text(xmlNode *parent, Str text);
void xml_set(xmlNode *node, const char *name, Str value); // nothing if the value is empty
void xml_set_int(xmlNode *node, const char *name, int64_t value);
