// What the parts of amend/ share: the indexes that last for a document, and the state of one sheet being tried.
#pragma once

#include "amend/outcome.h"

typedef struct Amender Amender;
typedef struct Survey Survey;
typedef struct WordCounts WordCounts;

// A picture, and where it stood when it was lifted; see base/figures.h.
typedef struct Figure {
    Block *block;
    Block *above, *below;
    size_t changes; // that the document had then
} Figure;

// Every index is built when it is first needed, and kept true by index_block.
struct Amender {
    Ctx *ctx;
    Doc *doc;
    Stage corrected; // the base, once fixes have corrected its misread words
    bool has_pages;  // with labels
    PageIndex *pages;
    Map paragraphs;   // counted pages, by page, column and convention
    Map names;        // folded titles, markers and labels, to Blocks
    Strs loose_names; // the keys of NAME_LOOSE among those
    Map words;        // words in lower case, to the Blocks that hold them or did
    Blocks rules;     // in the order of their numbers
    bool has_names, has_words, has_rules;
    WordCounts *vocabulary;
    Map made;   // what an edit says, to the Change that made it
    Map claims; // block ids, to the words that substitutions quoted there
    Map notes;  // a place and a text, to the Change that attached it there
    VEC(Figure) figures;
    VEC(Outcome *) waiting; // of typed edits that are for the text after a later layer
    Block *closing;         // the heading of the closing section
};

// The sheet's paragraphs of a page, from `from` on, are the book's `by` further on.
typedef struct PageShift {
    int32_t by, from;
} PageShift;

// What locate/survey.c has found out about a sheet.
struct Survey {
    Map areas;           // by the outer part of an address
    Map shifts;          // by page and column
    Map fixes;           // by page and paragraph
    bool later_printing; // the book was printed with this sheet's changes in it
    bool pages_astray;   // most of what the sheet names is not on the page that it says
};

typedef struct Job {
    Amender *amender;
    Doc *doc;
    Arena *arena; // scratch, emptied before each edit
    const Sheet *sheet;
    const Layer *layer;
    const AmendOptions *options;
    Counting counting;
    const Survey *survey;
    Map flats;   // block ids, to their text now
    Map vacated; // rule numbers, to the edit of this sheet that renumbers or removes the rule
    bool has_vacated;
    bool crowded;  // the step in hand names more places than can be told apart
    Map stretches; // by pointer_key of an exact edit, what it is about; see locate/stretch.h
    Map taken;     // the ids of the blocks that those remove, replace or renumber
    Map entries;   // the ids of the earlier changes that this sheet lists again
} Job;

// Empties the scratch arena.
void job_reset(Job *job);

// A block's text now. Valid until the document changes or the job is reset.
const Flat *job_text(Job *job, const Block *block);

static inline Str text_now(Job *job, const Block *block) { return block_text(job->arena, block, STAGE_NOW); }
static inline Str title_now(Job *job, const Block *block) { return block_title(job->arena, block, STAGE_NOW); }
static inline Str title_printed(Job *job, const Block *block) { return block_title(job->arena, block, STAGE_PRINTED); }

// Whether a change, which may be NULL, is of the sheet in hand.
static inline bool job_made(const Job *job, const Change *change) { return change && change->layer == job->layer; }

// A step's first count, in the printing that the sheet is for.
static inline int32_t job_count(const Job *job, const Step *step) {
    return job->counting.other_printing && step->other ? step->other : step->first;
}

// Passes the blocks that the sheet in hand has put after one, so that several keep the sheet's order. Without
// `with_heads` it stops at a new head or note.
Block *job_past_added(const Job *job, Block *block, bool with_heads);
