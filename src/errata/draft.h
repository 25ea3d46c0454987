// A sheet in the making.
//
// The difference between the texts is cut into tasks, and each task has a ladder of wordings, from the one that reads
// best to the one that is hardest to mistake. A task climbs it until the sheet, applied, gives the new text.
#pragma once

#include "diff/blocks.h"
#include "errata/errata.h"

// What the draft is called while it is proved.
#define DRAFT_FILE "(errata).txt"

typedef enum TaskKind { TASK_REWORD, TASK_RENUMBER, TASK_REMOVE, TASK_ADD, TASK_MOVE, TASK_KINDS } TaskKind;

// In the order printed.
typedef enum DraftSection {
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
} DraftSection;

typedef struct DraftTask {
    TaskKind kind;
    const BlockStep *steps; // the blocks that it is about
    size_t count;
    const Block *before, *after; // the nearest old blocks that stay; NULL at either end of the book
    const Block *gone;           // the last that is removed between those, if any
    bool goes_before;            // an addition that is placed by the block after it
    bool follows_before;         // the addition just above it is so placed
    uint8_t *rung;
    DraftSection section;
    Str entries;                    // as now worded; empty if the ladder has no more
    uint32_t first_line, last_line; // of the sheet
    bool failed;
} DraftTask;

typedef VEC(DraftTask) DraftTasks;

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

Draft draft_new(Arena *arena, const Diff *diff, const ErrataOptions *options, bool blunt);

// With a space for each line end or tab.
Str on_one_line(Arena *arena, Str text);

// The steps, but what stood under a rule that goes now goes with it, and comes again.
BlockSteps steps_without_orphans(Arena *arena, const BlockSteps *steps);

// The rung from which the blocks of a longer removal or addition are tasks one by one.
enum { RUNG_SINGLY = 8 };

// Whether two blocks have the same words and marks, whatever their numbers and the style of quotes and dashes.
bool reads_same(Arena *arena, const Block *a, const Block *b);
// Whether a rule's number has other brackets or stops in the new text, where that counts.
bool restyled(const Draft *draft, const BlockStep *step);

uint64_t table_key(Arena *arena, const Block *table);
