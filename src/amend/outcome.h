// What amending is given, and what it gives back for each sheet and edit.
#pragma once

#include "doc/count.h"
#include "fixes/fixes.h"

typedef struct AmendOptions {
    const Counting *counting; // as stated; NULL to find it from the sheet
    const Fixes *fixes;       // for its paragraph fixes; may be NULL
    bool force;               // apply a sheet that seems to be for another book
    Stage addresses;          // the text that the sheet's counts refer to, if it addresses a later printing
    Strs builds_on;           // for a module: the modules that it requires, whose words it may change again
} AmendOptions;

// A block's whole text without and with a change. One of them is empty for a block that comes or goes.
typedef struct Rewrite {
    const Block *block;
    Str before, after;
} Rewrite;

typedef VEC(Rewrite) Rewrites;

// What an edit that failed may have meant. It was tried, and applies.
typedef struct Candidate {
    Str instruction;   // for a fixes file
    const Edit *edit;  // as that is read
    Where where;       // in the book
    Str before, after; // the words around it, without and with the edit
    const Block *at;   // that it would change or follow; NULL for the closing section
    Rewrites rewrites;
} Candidate;

// A word of new text that the book lacks, though it has one that differs by a letter.
typedef struct Suspect {
    Str word;
    Strs likely; // the commonest first
} Suspect;

// One line of the book's text, with the bytes [from, to) to point at.
typedef struct Glimpse {
    Where where;
    Str text;
    size_t from, to;
} Glimpse;

// What became of one edit.
typedef struct Outcome {
    const Edit *edit; // the reading that was taken
    Change *change;
    const char *cause;      // why it did not apply, by its name in the catalogue; else NULL
    Str nearest;            // the nearest text, if the edit's words were not found
    const Change *conflict; // the edit that it fights with
    Strs unread;            // words of its entry that name nothing in the book
    Strs suspects;          // words of its new text that look like scanning damage
    bool by_position;       // it quoted nothing, so only the count placed it
    Glimpse excerpt;        // the nearest text or the place; for one applied by position, the result
    VEC(Suspect) doubts;    // the suspects, each with what it may stand for
    VEC(Candidate) candidates;
} Outcome;

typedef struct SheetResult {
    const Sheet *sheet;
    const Layer *layer;
    Counting counting;
    bool foreign;          // it is for another book or printing, and nothing was applied
    Strs notes;            // what was found out about its counting, or why it is foreign
    VEC(Outcome) outcomes; // one for each edit, in the sheet's order
    AmendOptions options;  // these two are for amend_propose
    const struct Survey *survey;
} SheetResult;

typedef VEC(SheetResult *) SheetResults;
