// Documents as XML trees, for templates and for emend's own XML. docs/xml.md describes the elements.
//
// A page is made in three steps: build a tree under xml_new_root, run a stylesheet over it (write/html/template.h), and
// for paper hand the HTML to write/html/typeset.h. What xml_add_block appends is whole in itself: templates/blocks.xsl
// renders it wherever it stands, and needs nothing else in the tree.
#pragma once

#include "core/xml.h"
#include "write/write.h"

// The root of a bare tree. The second function appends the tree's bytes, and frees it.
xmlNode *xml_new_tree(const char *name);
void xml_dump_tree(xmlNode *root, bool indented, Buf *out);

// The root of a new tree, with the format's version, the generator, and the view, --since, paper and columns of
// `options`. template_run frees it.
xmlNode *xml_new_root(const char *name, const WriteOptions *options);

// Each adds nothing for false, 0 or no text.
void xml_set_flag(xmlNode *node, const char *attribute, bool set);
void xml_set_count(xmlNode *node, const char *attribute, int64_t count);
void xml_add_field(xmlNode *parent, const char *name, Str text);

// Gives `root` an edition's title and version, a <module> for each module, and a <source> with each file's hash.
void xml_add_edition(Ctx *ctx, xmlNode *root, const Edition *edition);

// One document, seen through the view and --since of some options.
typedef struct XmlView XmlView;

// For excerpts: blocks get no ids, page marks or citers. Citations become links into `page` ("7.4.html", a page
// that write_html made of the same edition), or stay plain text if that is empty.
XmlView *xml_view_new(Arena *arena, const Doc *doc, const WriteOptions *options, Str page);

// Appends a block, or a table with its rows, then the unapplied edits that stand at it. Items that follow each other
// share a <list>, and the blocks of one attached passage share a <note>.
// Returns the block's own element, or NULL if the view hides the block.
xmlNode *xml_add_block(XmlView *view, xmlNode *parent, const Block *block);

// Appends only the words of a block or cell, with their styles and their <ins> and <del>.
void xml_add_words(XmlView *view, xmlNode *parent, const Block *block);

// The id that a heading or rule has in a page that write_html makes; for other blocks, that of the nearest head.
// A rule's id is its bare number. Empty if there is none.
Str xml_anchor(const XmlView *view, const Block *block);

// The whole <rulebook>, with contents, amendments and concordance, as the templates get it. NULL after reporting why.
xmlNode *xml_rulebook(Ctx *ctx, const Edition *edition, const WriteOptions *options);

// The redline for a program that settles edits: every block but a row has an id, and every picture is left to `files`.
XmlView *xml_view_worksheet(Arena *arena, const Edition *edition, PictureFiles *files);

// Its <rulebook>, with only the contents and the text.
xmlNode *xml_worksheet(XmlView *view, const Edition *edition);

// The block's own id if it has one, else its table's, else that of the nearest head.
Str view_nearest_anchor(const XmlView *view, const Block *block);

// The block that has this id, or NULL.
const Block *view_block_named(const XmlView *view, Str id);
