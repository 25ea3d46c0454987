// What to do with a pen to a paper book: the edits of all sheets in the book's order, with an edit to words that an
// earlier sheet brought combined with that one.
#pragma once

#include "doc/doc.h"
#include "sheet/sheet.h"

typedef struct PenTask {
    Edit edit;             // a copy, with any later edits worked into it
    Strs sources;          // the versions that ask for it
    size_t order;          // in which the sheets give it
    NumberOrder numbering; // the same for all tasks; a sort has no other way to pass it
} PenTask;

typedef VEC(PenTask) PenTasks;

// The sheets are in the order in which they apply. Skipped edits are left out, and so are edits that undo each other.
PenTasks checklist_tasks(Arena *arena, const Sheets *sheets);
