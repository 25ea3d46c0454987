// What a node of an HTML page says of itself: its name, look and numbers, and whether it is part of the text.
#pragma once

#include "read/html/parse.h"
#include "read/sign_fonts.h"

// What one part of a page says about the others.
typedef struct PageFacts {
    Map unfolded; // the ids of what a button shows
    Map shifted;  // the classes that a style sheet raises or lowers, each to its Style
    bool has_main;
} PageFacts;

PageFacts page_facts(Arena *arena, const GumboNode *page);

// Each gives NULL at the end. The last goes through all that `root` holds, in the order of the page.
const GumboNode *node_first(const GumboNode *node);
const GumboNode *node_next(const GumboNode *node);
const GumboNode *node_walk(const GumboNode *node, const GumboNode *root);

// Where it starts in the page. One that the parser made starts with its first child, or else at line and offset 0.
GumboSourcePosition node_start(const GumboNode *root);

// Each is empty for a node of another kind. An attribute that is not there has a NULL `p`.
Str node_name(const GumboNode *node);
Str node_text(const GumboNode *node);
Str node_attribute(const GumboNode *node, const char *name);
int64_t node_number(const GumboNode *node, const char *attribute, int64_t otherwise);

// Here and below, a list is parted by spaces, and any one of it will do.
static inline bool node_is(const GumboNode *node, const char *names) { return str_in(node_name(node), names); }
bool node_has_class(const GumboNode *node, const char *classes);
bool node_holds(const GumboNode *root, const char *names); // or is one

// The first word of a property in its `style`.
Str node_css(const GumboNode *node, const char *property);

// With all that it holds. A section that is only folded away is not hidden.
bool node_is_hidden(const PageFacts *page, const GumboNode *node);

// Whether `visibility` hides its own text, given whether it hides that outside.
bool node_is_invisible(const PageFacts *page, const GumboNode *node, bool outside);

// The number of the first rule within it, or empty. A link, as in a list of contents, is no rule.
Str node_first_rule(const GumboNode *root);

// What holds no text, and what a site or a forum puts round the text.
bool node_is_furniture(const GumboNode *node);

// The Style and the font inside it, given those outside.
uint16_t node_style(const PageFacts *page, const GumboNode *node, uint16_t style);
const SignFont *node_font(const GumboNode *node, const SignFont *font);

// A figure or letter that links to a note, or is set high by a means that also serves for layout.
bool node_may_be_mark(const GumboNode *node);

// All the text within it.
Str node_content(Arena *arena, const GumboNode *root);

// How a list numbers its items, as lines_counter takes it; 0 if it does not.
char node_list_style(const GumboNode *node);

// A table that only lays out a page holds tables, headings or whole texts, or has a single column.
bool node_is_layout(const GumboNode *table);
