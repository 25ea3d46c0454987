// From an address to the stretch of the book that it names. Counts are of the printed text, so they never shift.
#pragma once

#include "amend/locate/match.h"

// Blocks side by side (or rows, or cells), perhaps narrowed to some printed lines or to a part of their text.
typedef struct Place {
    Unit unit; // UNIT_NONE for the whole book
    Block *first, *last;
    Block *head;                    // the heading, rule or run-in title that it was named by
    uint32_t first_line, last_line; // 0 and NO_LINE for all
    size_t page;                    // index in Print.pages, for a page or column
    uint8_t column;                 // of that page
    int32_t cell;                   // only this cell of each row, from 1
    bool partial;                   // only from `from` in the first block to `to` in the last, in the text now
    size_t from, to;
    size_t label;          // of a stat block's field, how many bytes at `from` are its label
    bool carried;          // a paragraph that began on an earlier page or column
    bool wordless;         // a sentence that is known to lack the words by which the step names it
    bool several;          // a range of units
    const Change *rewrote; // an earlier edit that ran this sentence or word together with its neighbour
} Place;

typedef VEC(Place) Places;

enum { SITE_DEPTH = 12 };

// One reading of an address: the places that its steps name, outermost first.
typedef struct Site {
    Place places[SITE_DEPTH];
    size_t depth;
    size_t floor;                   // no search starts outside this place
    uint32_t first_line, last_line; // nor off the stated page
    Str missing;                    // why an inner step names nothing; the places stop before it
    Unit missing_unit;
    bool unanchored; // its page or heading had to be ignored, and it names nothing else
    bool pageless;   // its page had to be ignored
    Str liberty;     // taken in finding it
    Str doubt;       // why only an edit that quotes words may trust it
    Str caution;     // the same, unless a person has seen the edit
    Str astray;      // why none may: a name in it is that of another place
    Str unread;      // its words that name nothing in the book
    bool nameless;   // they are a whole name, and nothing else there has told its section
} Site;

typedef VEC(Site) Sites;

// Every place that the address may mean. If there is none, `why` says why.
Sites place_resolve(Job *job, const Address *address, Str *why);

// The same inside a site, for a name just as it is given.
Sites place_named(Job *job, const Site *site, const Step *step);

// The places inside a site that the most of some words name, each with the other words as unread. In narrow.c.
Sites place_narrow(Job *job, const Site *site, Str words);
void site_add_unread(Job *job, Site *site, Str words);

// Why an edit that quotes nothing may not trust a site, or empty. One that is `checked` is set against the text there.
Str site_doubt(Job *job, const Site *site, bool checked);

static inline const Place *site_place(const Site *site) { return &site->places[site->depth - 1]; }
static inline bool place_is_section(const Place *place) {
    return place->unit == UNIT_RULE || place->unit == UNIT_NAMED;
}
static inline bool unit_is_text(Unit unit) { return unit == UNIT_SENTENCE || unit == UNIT_LINE || unit == UNIT_WORD; }
static inline bool place_is_tabular(const Place *place) {
    return place->unit == UNIT_TABLE || place->unit == UNIT_ROW || place->unit == UNIT_CELL;
}
static inline bool place_is_in_row(const Place *place) {
    return place->unit == UNIT_ROW ||
           (place->unit == UNIT_CELL && place->first && place->first == place->last && place->first->kind == BLOCK_ROW);
}

Place place_of(Unit unit, Block *first, Block *last);

// Just those words.
Place place_of_hit(const Hit *hit);

// A heading, a rule, or a paragraph with a run-in title, with all that belongs to it.
Place place_of_head(Job *job, Block *head);

// A column of a table that has one row under its head, as that cell; any other place as it is.
Place place_only_cell(const Place *place);

// Whether a block of a section is in a side box, or is a table with a caption, and so only printed there.
bool block_is_boxed_in(const Place *section, const Block *block);

// A section without its subsections.
Place place_own(const Place *place);

// The blocks of a place that hold text, living or not, with cells for tables. Attached notes are left out.
Blocks place_leaves(Job *job, const Place *place);

// Its blocks side by side, the same.
Blocks place_blocks(Job *job, const Place *place);

// What lies in the place of one of its blocks' text now.
Range place_range(Job *job, const Place *place, const Block *block);

// The same for the printed lines from `first` to `last`.
Range lines_range(const Flat *flat, uint32_t first, uint32_t last);

// Whether any of a place is printed on those lines.
bool place_touches(const Place *place, uint32_t first_line, uint32_t last_line);

// Its text now, with single spaces between blocks.
Str place_text(Job *job, const Place *place);

// "that line", "that paragraph"
const char *place_noun(const Place *place);

// The following are for place.c and pick.c. Each appends the places that a step names inside `outer`.
void step_rule(Job *job, const Site *site, const Step *step, Places *found);
void step_named(Job *job, const Site *site, const Step *step, Places *found);
void step_table(Job *job, const Site *site, const Step *step, Places *found);

// Each gives the units that a step counts among, in order.
Places units_rows(Job *job, const Place *outer, const Step *step);
Places units_cells(Job *job, const Place *outer, const Step *step);
Places units_paragraphs(Job *job, const Place *outer, const Step *step);
Places units_items(Job *job, const Place *outer, const Step *step);
Places units_aside(Job *job, const Place *outer, const Step *step);   // examples, notes and footnotes
Places units_of_text(Job *job, const Place *outer, const Step *step); // sentences or words
Places units_lines(Job *job, const Place *outer, const Step *step);

// The table of a place that holds one and no prose to count in, else NULL.
Block *place_sole_table(Job *job, const Place *place);
