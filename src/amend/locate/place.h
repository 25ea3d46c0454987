// A stretch of the book, and what lies in it.
#pragma once

#include "amend/locate/match.h"
#include "doc/outline.h"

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
static inline bool place_is_tabular(const Place *place) {
    return place->unit == UNIT_TABLE || place->unit == UNIT_ROW || place->unit == UNIT_CELL;
}
static inline bool place_is_cell(const Place *place) { return place->unit == UNIT_CELL && place->first == place->last; }
static inline bool place_is_in_row(const Place *place) {
    return place->unit == UNIT_ROW || (place_is_cell(place) && place->first->kind == BLOCK_ROW);
}
static inline bool place_is_area(const Place *place) { return place->unit == UNIT_PAGE || place->unit == UNIT_COLUMN; }

// Whether it is a unit of the text, and no page, column or whole book; and whether it cuts through blocks.
static inline bool place_is_unit(const Place *place) { return place->unit > UNIT_COLUMN; }
static inline bool place_is_text(const Place *place) { return place->partial || place->unit == UNIT_LINE; }

// Whether it is one heading or numbered rule, with what stands under that.
static inline bool place_is_headed(const Place *place) {
    return place_is_section(place) && !place->several && place->head && block_is_head(place->head);
}

// Whether it is a whole book that is too long to read through for some words.
static inline bool place_is_indexed(const Job *job, const Place *place) {
    return place->unit == UNIT_NONE && job->doc->block_count >= 64;
}

// Its first block that is no mere title. It may be NULL, or past the place.
static inline Block *place_past_title(const Place *place) {
    return block_is_title(place->first) ? place->first->next : place->first;
}

static inline Place place_of(Unit unit, Block *first, Block *last) {
    return (Place){unit, first, last, .last_line = NO_LINE};
}
static inline Place place_of_part(Unit unit, Block *block, Range range) {
    return (Place){unit, block, block, .last_line = NO_LINE, .partial = true, .from = range.from, .to = range.to};
}
static inline Place place_of_hit(const Hit *hit) { return place_of_part(UNIT_SENTENCE, hit->block, hit->range); }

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

// Keeps those that live now, in the same memory.
Blocks living(Blocks blocks);

// What lies in the place of one of its blocks' text now, with or without the block's number or marker.
Range place_range(Job *job, const Place *place, const Block *block);
Range place_words(Job *job, const Place *place, const Block *block);

// What lies on the printed lines from `first` to `last`.
Range lines_range(const Flat *flat, uint32_t first, uint32_t last);

// Whether any of a place is printed on those lines.
bool place_touches(const Place *place, uint32_t first_line, uint32_t last_line);

// Its text now, with single spaces between blocks.
Str place_text(Job *job, const Place *place);

// "that line", "that paragraph"
const char *place_noun(const Place *place);

Blocks place_tables(Job *job, const Place *place);

// The table of a place that holds one and no prose to count in, else NULL.
Block *place_sole_table(Job *job, const Place *place);

// A stat block's field without its label, unless the words that are to replace it start with that.
Place field_value(Job *job, const Place *field, Str words);

// The field with the mark that parts it from its neighbour.
Place field_with_mark(Job *job, const Place *field);

// What a count under a head is of: with `own` its own text, unless it has none; never its heading, and from the end
// not the examples and notes that trail it. Its `first` may be NULL.
Place place_counted(const Place *outer, const Step *step, bool own);

// Whether a block was there when the place was printed, or first added.
bool place_had(const Job *job, const Place *place, const Block *block);
