// What the parts of amend/ share: the indexes that last for a document, and the state of one sheet being tried.
#pragma once

#include "amend/outcome.h"
#include "doc/sentence.h"

typedef struct Amender Amender;
typedef struct Survey Survey;
typedef struct Vocabulary Vocabulary;

// Every index is built when it is first needed, and kept true by index_block.
struct Amender {
    Ctx *ctx;
    Doc *doc;
    Stage corrected; // the base, once fixes have corrected its misread words
    PageIndex *pages;
    Map paragraphs;   // counted pages, by page, column and convention
    Map names;        // folded titles, markers and labels, to Blocks
    Strs loose_names; // the keys of NAME_LOOSE among those
    Map words;        // words in lower case, to the Blocks that hold them or did
    Blocks rules;     // in the order of their numbers
    bool has_names, has_words, has_rules;
    int8_t has_pages; // -1 until it is known
    Vocabulary *vocabulary;
    Map made;       // what an edit says, to the Change that made it
    Map claims;     // block ids, to the words that substitutions quoted there
    Map notes;      // a place and a text, to the Change that attached it there
    Block *closing; // the heading of the closing section
};

// The sheet's paragraphs of a page, from `from` on, are the book's `by` further on.
typedef struct Shift {
    int32_t by, from;
} Shift;

// What locate/survey.c has found out about a sheet.
struct Survey {
    Map areas;           // by the outer part of an address
    Map shifts;          // by page and column
    Map fixes;           // by page and paragraph
    bool later_printing; // the book was printed with this sheet's changes in it
};

typedef struct Job {
    Amender *amender;
    Doc *doc;
    Arena *arena; // scratch, emptied before each edit
    Map flats;    // block ids, to their text now
    const Sheet *sheet;
    const Layer *layer;
    const AmendOptions *options;
    Counting counting;
    const Survey *survey;
    Map vacated; // rule numbers, to the edit of this sheet that renumbers or removes the rule
    bool has_vacated;
    bool crowded; // the step in hand names more places than can be told apart
    Map entries;  // the ids of the earlier changes that this sheet lists again
} Job;

static inline Str block_key(const Block *block) { return (Str){(const char *)&block->id, sizeof block->id}; }
static inline bool block_is_note(const Block *block) {
    return block->role == ROLE_ATTACHED || block->role == ROLE_COMMENTARY;
}
static inline bool block_trails(const Block *block) { return block->role == ROLE_EXAMPLE || block->role == ROLE_NOTE; }
// The block itself, or the copy that moves have made of it.
static inline Block *block_arrived(Block *block) {
    while (block->died && block->moved_to) {
        block = (Block *)block->moved_to;
    }
    return block;
}
static inline Str range_text(Str text, Range range) { return str_slice(text, range.from, range.to); }

// Empties the scratch arena.
void job_reset(Job *job);

// A block's text now. Valid until the document changes or the job is reset.
const Flat *job_text(Job *job, const Block *block);

Range range_trim(Str text, Range range);

// The words by which an edit is found: its anchor, or its old text. Empty if it quotes none.
Str edit_quotation(const Edit *edit);
