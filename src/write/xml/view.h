// What the files behind write/xml/tree.h share.
#pragma once

#include "play/table.h"
#include "read/xml/names.h"
#include "write/changes.h"
#include "write/xml/tree.h"

enum { HEADING_LEVELS = 256 };

struct XmlView {
    Arena *arena;
    const Doc *doc;
    View view;
    Stage since;
    bool whole;           // the tree holds the whole book, so blocks get ids, page marks and citers
    bool stored;          // it is emend's own XML, so nothing is hidden and printed positions are kept
    bool is_worksheet;    // every block but a row has an id, and every picture a file
    Str page;             // that an excerpt's citations lead into
    const Links *links;   // may be NULL
    const Tables *tables; // may be NULL
    PictureFiles *picture_files;
    bool has_own_templates;
    bool lists_contents; // so the printed list is left out

    Str *anchors;                  // by block id; empty for a block that is hidden, or that nothing leads to
    Map taken;                     // anchor to block
    const Block *title_block;      // the heading that opens the book, if it is the only one of its level
    bool repeats_title;            // it reads as the edition's title does
    uint8_t ranks[HEADING_LEVELS]; // a heading's level, with the title's and unused levels left out

    // Where the writing has got to.
    Buf text;
    Str *cell_places;          // by block id: "row,column" in the understood table; NULL before the first
    bool *noted;               // by change id: it is among the origins of the block at hand
    const Change *last_origin; // of the block before, if that came or went whole
    const xmlNode *open_note;
    const Change *open_note_change;
    size_t pages_marked, pages_noticed;
};

// For the whole book.
XmlView *xml_view_whole(Arena *arena, const Edition *edition, const WriteOptions *options, bool stored);

// Whether the view marks what this change did. `change` may be NULL.
static inline bool view_marks(const XmlView *view, const Change *change) {
    return change && view->view != VIEW_CLEAN && change->layer->stage > view->since;
}

static inline uint8_t heading_rank(const XmlView *view, const Block *heading) {
    return heading->flags & BLOCK_IS_CLOSING ? 1 : view->ranks[heading->level];
}

bool view_shows(const XmlView *view, const Block *block);

// What a link to the block is called: its rule's number or its heading's words.
Str view_place_name(const XmlView *view, const Block *block);

Str change_anchor(Arena *arena, const Change *change);

// "7.4, page 13, para 2: Insert [All] before [water]."
Str change_about(Arena *arena, const Change *change);

// The entry on one line, shortened if it is long.
Str change_brief(Arena *arena, const Change *change);

void xml_set_name(xmlNode *node, const char *attribute, XmlVocabulary vocabulary, size_t value);
void xml_set_flags(xmlNode *node, XmlVocabulary vocabulary, unsigned flags);

// Names a change and its layer in the node's attributes.
void xml_set_change(const XmlView *view, xmlNode *node, const Change *change);

// Marks the start of the page that `line` is on, unless that has been done.

void xml_add_page_mark(XmlView *view, xmlNode *parent, uint32_t line);

// Appends a notice for each page before `page` that has pictures and no notice yet.
void xml_add_picture_notices(XmlView *view, xmlNode *parent, size_t page);

// Whether the book has headings or titled rules enough for a list of contents.
bool view_has_contents(const XmlView *view);

void xml_add_contents(const XmlView *view, xmlNode *root);
void xml_add_layers(const XmlView *view, xmlNode *root);
void xml_add_concordance(const XmlView *view, xmlNode *root);

// The sum of the columns' widths, each that of its widest cell. `is_skipped` may be NULL.
size_t table_width(Arena *arena, const Block *table, size_t (*cell_width)(Str text),
                   bool (*is_skipped)(const Block *row));

// picture.c: gives a <picture> its size, labels and bytes.
void xml_set_picture(const XmlView *view, xmlNode *node, const Block *block);

// merges.c: gives the cells of a finished <table> their spans, and flags those that another covers.
void xml_merge_cells(const XmlView *view, xmlNode *node, const Block *table);

// Flags the rows of a finished <table> that are headers although the source does not say so.
void xml_flag_headers(const XmlView *view, xmlNode *node, const Block *block);

// Gives a <table>, or the last block of a list of rolls, what the page's script needs to look it up and roll on it.
void xml_set_lookup(XmlView *view, xmlNode *node, const Block *block);
