// A sheet in the making, for src/book/errata only.
//
// The difference between the texts is cut into tasks, and each task has a ladder of wordings, from the one that reads
// best to the one that is hardest to mistake. A task climbs it until the sheet, applied, gives the new text.
#pragma once

#include "diff/blocks.h"
#include "doc/sentence.h"
#include "errata/errata.h"

// What the draft is called while it is proved.
#define DRAFT_FILE "(errata).txt"

typedef enum TaskKind { TASK_REWORD, TASK_RENUMBER, TASK_REMOVE, TASK_ADD, TASK_MOVE, TASK_KINDS } TaskKind;

// In the order printed.
typedef enum Section {
    SECTION_OPENING, // text under no heading, whose entries would take one of the sheet's for their address
    SECTION_FIGURES,
    SECTION_REWRITTEN,
    SECTION_WORDS,
    SECTION_CITATIONS,
    SECTION_REMOVED,
    SECTION_NUMBERS,
    SECTION_MOVED,
    SECTION_ADDED,
    SECTION_MOVED_LAST, // for a rule that must land after new ones
    SECTIONS,
} Section;

typedef struct Task {
    TaskKind kind;
    const BlockStep *steps; // the blocks that it is about
    size_t count;
    const Block *before, *after; // the nearest old blocks that stay; NULL at either end of the book
    const Block *gone;           // the last that is removed between those, if any
    bool goes_before;            // an addition that is placed by the block after it
    bool follows_before;         // the addition just above it is so placed
    uint8_t *rung;
    Section section;
    Str entries;                    // as now worded; empty if the ladder has no more
    uint32_t first_line, last_line; // of the sheet
    bool failed;
} Task;

typedef VEC(Task) Tasks;

typedef struct Draft {
    Arena *arena;
    const Diff *diff;
    const ErrataOptions *options;
    PageIndex *pages;           // of the old text, for WRG's notation
    Map headings;               // the old text's, by folded title: the one block, or `diff` if there are several
    BlockSteps steps;           //
    uint8_t *rungs[TASK_KINDS]; // by the id of a task's first block
    bool blunt;     // a second try, which deletes and adds again what the first moved or left without its rule
    bool one_style; // both texts put the same brackets and stops round most numbers, so the others are changes
} Draft;

// The steps, but what stood under a rule that goes now goes with it, and comes again.
BlockSteps steps_without_orphans(Arena *arena, const BlockSteps *steps);

// Cuts the steps into tasks, and words each at its rung.
Tasks draft_tasks(Draft *draft);

// Words the task at its rung or the next that fits it. False if none is left.
bool task_word(Draft *draft, Task *task);

// Whether an entry could move the pair's rule, block for block, with nothing under it left behind.
bool can_move(const Draft *draft, const Pair *pair);

// The rung from which the blocks of a longer removal or addition are tasks one by one.
enum { RUNG_SINGLY = 8 };

// Words that change in a block, with enough around them to be found.
typedef struct Swap {
    Str old, new; // as the texts have them; the old points into the block's
    Str added;    // if not empty, all that the swap does is to put these words after the old ones
    Str ahead;    // the same, for whole sentences put before them
    Str dropped;  // the same, for whole sentences that only go
} Swap;

typedef VEC(Swap) Swaps;

// Each swap's old words stand once in `scope`, if that can be had, and take in `extra` words on either side.
Swaps swaps_between(Arena *arena, Str old, Str new, Str scope, size_t extra);

// How a place is named.
typedef enum Naming {
    NAMING_PAGE,    // by page, paragraph and line
    NAMING_COUNT,   // by rule or heading, and paragraph number
    NAMING_OPENING, // by rule or heading, and the words that the paragraph begins with
    NAMINGS,
} Naming;

void addresses_index(Draft *draft);

// The rule or heading that an old block is or stands under: "9.16", `Under "Combat"`; empty if there is none.
Str head_address(const Draft *draft, const Block *block);

// The block within that: "paragraph 2", "the heading", "the second table". Empty if it cannot be named so.
Str block_address(const Draft *draft, const Block *block, Naming naming);

// "P.13. Para 2. Line 6." for the byte at `at` of a block's text; without the line if that is NOT_FOUND.
Str page_address(const Draft *draft, const Block *block, size_t at);

// In quotation marks that the text itself does not use, or in WRG's brackets.
Str errata_quote(const Draft *draft, Str text);

// Whether two blocks have the same words and marks, whatever their numbers and the style of quotes and dashes.
bool reads_same(Arena *arena, const Block *a, const Block *b);
// Whether a rule's number has other brackets or stops in the new text, where that counts.
bool restyled(const Draft *draft, const BlockStep *step);

uint64_t table_key(Arena *arena, const Block *table);

// Where the text that a sheet gave falls short of the new one.
typedef struct Proof {
    Blocks missing; // of the new text
    Blocks extra;   // of the amended one
    const Doc *amended;
    size_t unapplied;
} Proof;

static inline size_t proof_faults(const Proof *proof) {
    return proof->missing.len + proof->extra.len + proof->unapplied;
}

// Applies the sheet to a fresh copy of the old text, and marks the tasks that failed. False after reporting why not.
bool draft_prove(Ctx *ctx, const Draft *draft, Str sheet, Tasks *tasks, Proof *proof);
