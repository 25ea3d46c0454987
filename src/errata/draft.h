// A sheet in the making.
//
// The difference between the texts is cut into tasks, one for each entry. Each has a ladder of wordings, from the one
// that reads best to the one that is hardest to mistake, and climbs it until the sheet, applied, gives the new text.
#pragma once

#include "diff/blocks.h"
#include "diff/items.h"
#include "errata/errata.h"

// As a BlockStep.
typedef struct DraftStep {
    Block *old, *new;
    const Block *move; // the first old block of what it moves with; NULL if it stays in order
    bool whole;        // the new block is given whole, so the old one goes
} DraftStep;

typedef VEC(DraftStep) DraftSteps;

static inline bool step_keeps(const DraftStep *step) { return step->old && step->new && !step->whole; }

typedef enum TaskKind {
    TASK_REWORD,
    TASK_RENUMBER,
    TASK_REPLACE,
    TASK_REMOVE,
    TASK_ADD,
    TASK_MOVE,
    TASK_KINDS
} TaskKind;

// The rung at which each ladder ends. What was to be reworded or renumbered is then given whole, and what was to move
// is deleted and added again.
enum { REWORD_RUNGS = 3, RENUMBER_RUNGS = 2, PLACING_RUNGS = 4 };

typedef enum Fault { FAULT_NONE, FAULT_SUSPECTED, FAULT_CERTAIN } Fault;

typedef struct DraftTask {
    TaskKind kind;
    Blocks old, new;     // in reading order; they go in pairs if they are reworded or renumbered
    const Block *after;  // the old block that an addition or a move is to follow; NULL at the start of the book
    const Block *before; // the one that it is to precede, if that is certain
    bool renumbers;      // a rewording also gives its rule the new number
    bool is_typographic; // it changes only spaces, hyphens and the style of quotes and dashes
    bool then_moves;     // a later entry moves what it amends
    bool follows_added;  // the entry above adds text at the same place
    Str address, order;  // its entry as now worded. The address may be empty; it ends with its colon or stop.
    Fault fault;
} DraftTask;

typedef VEC(DraftTask) DraftTasks;

typedef struct Draft {
    Arena *arena;
    const Diff *diff;
    const ErrataOptions *options;
    PageIndex *pages; // of the old text, if it has any
    Map headings;     // the old text's, by folded title: the one block, or `diff` if there are several
    BlockSteps steps;
    const DiffItem **old_items, **new_items; // by passage: the section that it comes, goes or is rewritten with
    uint8_t *rungs[TASK_KINDS];              // by block id: of the new text for additions, else of the old
    bool *given_whole;                       // by old block id: no lesser entry has done its job
    bool one_type;  // they mostly have the same quotes, dashes and line breaks, so the others are changes
    bool one_style; // both texts put the same brackets and stops round most numbers, so the others are changes
} Draft;

Draft draft_new(Arena *arena, const Diff *diff, const ErrataOptions *options);

// The highest that any of its blocks has reached.
size_t task_rung(const Draft *draft, const DraftTask *task);

// Moves a task a rung up. False if it is at the top.
bool task_climb(const Draft *draft, const DraftTask *task);

// With a space for each line end or tab.
Str on_one_line(Arena *arena, Str text);

// Text as it is compared: folded, or with `one_type` only single-spaced.
Str as_compared(const Draft *draft, Str text);

// Whether two blocks have the same words and marks, whatever their numbers.
bool reads_same(const Draft *draft, const Block *a, const Block *b);

// Whether they differ, but only in the style of quotes and dashes or in their line breaks.
bool differ_in_type(Arena *arena, const Block *a, const Block *b);

// Whether a rule's number has other brackets or stops in the new text.
bool is_restyled(Arena *arena, const Block *old, const Block *new);

// "[Clarification, 7.4] " for a note that a sheet attached, as the book prints it; else empty.
Str note_label(Arena *arena, const Block *block);

static inline bool is_bullet(const Block *block) { return block->kind == BLOCK_ITEM && block->number.len == 0; }

uint64_t table_key(const Draft *draft, const Block *table);
