// A stretch of the book, and what lies in it.
#pragma once

#include "amend/base/job.h"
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

// The table of a place that holds one and no prose to count in, else NULL.
Block *place_sole_table(Job *job, const Place *place);

// A stat block's field without its label, unless the words that are to replace it start with that.
Place field_value(Job *job, const Place *field, Str words);

// The field with the mark that parts it from its neighbour.
Place field_with_mark(Job *job, const Place *field);
