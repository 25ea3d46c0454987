// From the reading of an entry to its edits, with what it inherits from the entries before.
#pragma once

#include "sheet/reading.h"
#include "sheet/text.h"

typedef VEC(Edit *) Edits;

// What an entry may leave out.
typedef struct Heritage {
    Address section;  // given by the heading above it
    Address previous; // of the entry before
    Str label;        // of the section
    LabelKind label_kind;
    bool other_booklet; // under a heading such as "Playbook", whose pages are not the rulebook's
} Heritage;

typedef struct Builder {
    Arena *arena;
    const SheetText *text;
    Heritage heritage;
    Edits edits;        // of the sheet so far
    size_t entry_start; // the first of them that belongs to the entry being built
    size_t last_start;  // and to the entry before
    const Entry *entry;
} Builder;

// Appends one edit or more for the entry being built.
void build_entry(Builder *builder, const Reading *reading);

// A new edit of the entry being built, which starts at `source`. Not yet among the builder's.
Edit *edit_new(Builder *builder, Op op, Str source);
void edit_keep(Builder *builder, Edit *edit);

// A copy of the address that lasts, with its names on one line.
Address address_keep(const Builder *builder, const Address *address);

// Makes `edit`, which has its address, do what the clause says with this old text or anchor (either may be NULL).
// Returns why it cannot, or NULL. In meaning.c.
const char *give_meaning(Builder *builder, const Clause *clause, const Operand *old, const Operand *anchor, Edit *edit);

// The same for a repeat, of edits before the one at `upto`. In repeat.c.
const char *mean_repeat(Builder *builder, const Clause *clause, size_t upto, Arena *scratch, Edit *edit);
