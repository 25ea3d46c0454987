// How a Word file that emend wrote says what its paragraphs are. write/word/ writes by these conventions.
//
// Named styles carry the structure, since they outlast editing and saving by other programs. Stored files hold
// these names, so they can be added to but never changed.
#pragma once

#include "doc/doc.h"

typedef enum OwnStyle {
    OWN_OTHER, // Word's own, or a user's
    OWN_BODY,
    OWN_RULE,
    OWN_ITEM,
    OWN_QUOTE,
    OWN_EXAMPLE,
    OWN_NOTE,
    OWN_TERM,
    OWN_CONTENTS,
    OWN_INDEX,
    OWN_ATTACHED,
    OWN_CLOSING,
    OWN_CAPTION,
    OWN_PAGE_NOTE, // a footnote that stands in the text
    OWN_VERBATIM,
    OWN_FIGURE,
    OWN_CORRECTION, // of the labels of the figure above
    OWN_NO_PICTURE, // the description of one that Word cannot show
    OWN_DIVIDER,
    OWN_CELL,
    OWN_HEADER_CELL,
    OWN_TIGHT_CELL,
    OWN_TABLE_GAP,
    // Those of characters.
    OWN_NUMBER,
    OWN_HEADING_NUMBER, // which is not bold, since in Word two bold styles undo each other
    OWN_MARKER,
    OWN_TITLE,
    OWN_PLAIN, // an opening word that only looks like one of those
    OWN_LABEL, // "[Clarification, 1991-07] "
    OWN_MARK,
    OWN_RAISED, // these two keep their characters, where a reader would make "¹" of a raised "1"
    OWN_LOWERED,
    OWN_CODE,
    OWN_CITATION,
    OWN_STYLES,
} OwnStyle;

const char *own_style_name(OwnStyle style);
OwnStyle own_style_named(Str name);

enum {
    OWN_INDENT = 360,      // in twips, for each level of a list
    OWN_LAST_COLUMN = 62,  // Word has no more, so tabs part the further cells within this one
    OWN_POINT_EMUS = 12700 // a picture's size is in these units
};

// Custom properties. The last is followed by a count from 1.
#define OWN_PROPERTY_TEXT "emend text"
#define OWN_PROPERTY_DECIMAL "emend decimal order" // only if rules sort as 9.17, 9.2
#define OWN_PROPERTY_OUTLINE "emend outline"       // only if the book's own is not the one that its text shows
#define OWN_PROPERTY_AUTHOR "emend author "

// A bookmark at a footnote's reference, and one where the book has that note; the same count follows both.
#define OWN_NOTE_BOOKMARK "_emend_note_"
#define OWN_PLACE_BOOKMARK "_emend_place_"
// A second at a reference whose mark is "1" in a raised style, as from a PDF, and not "¹".
#define OWN_FIGURES_BOOKMARK "_emend_figures_"

// Each heading has a bookmark that starts so, and goes on with its level and "_".
#define OWN_HEADING_BOOKMARK "H"

// The name of a picture whose size is as it was printed starts so.
#define OWN_FIGURE_NAME "Figure "

// What stands for the words that are in force, to tell whether they were changed without tracking.
Str own_fingerprint(Arena *arena, const Doc *doc);

// Whether a paragraph that starts with this line would be taken to have a number, a marker or a run-in title.
bool own_seems_to_lead(const Line *line, bool is_heading);
