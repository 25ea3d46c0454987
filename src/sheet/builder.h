// What is at hand while the edits of a sheet are made, and how each is started and added.
#pragma once

#include "sheet/address.h"
#include "sheet/clause.h"

// What an entry takes from the sheet around it.
typedef struct Heritage {
    Address section;  // of the heading or title above
    Address previous; // of the edit before
    Str hint;         // a heading above that has only a name
    Scope scope;
    Str part; // the heading that gave the scope
    Str label;
    Gist gist;
    bool withheld; // by a heading that withdraws or limits what stands under it
    bool settles;  // the entry is a fix, and so is meant as an instruction
    bool unlisted; // the number that starts the entry is not one of a series
} Heritage;

// Edits are made in `arena`, and keep nothing of `scratch`.
typedef struct EditBuilder {
    Arena *arena, *scratch;
    const SheetText *text;
    Shapes *shapes;
    Edits *edits;                   // of the sheet so far
    size_t entry_start, last_start; // the first edit of this entry, and of the one before
    Entry *entry;
    Heritage heritage;
    Str misgiving; // why the exact entry in hand is left to a person, whatever it says; else empty
} EditBuilder;

// Each gives what an edit may keep.
static inline Str builder_text(const EditBuilder *builder, Str slice) {
    return text_keep(builder->arena, builder->text, slice);
}
static inline Address builder_address(const EditBuilder *builder, const Address *address) {
    return address_keep(builder->arena, builder->text, address);
}

// An edit of the entry in hand, which starts at `source`.
Edit *edit_new(const EditBuilder *builder, Op op, Str source);

Edit *edit_clone(Arena *arena, const Edit *edit);

// Gives it new text, less what is struck out, with the styles, paragraphs and rows that the sheet has there.
void edit_set_text(const EditBuilder *builder, Edit *edit, Str slice);

// Says which matches of an operand the edit is for, and returns the words to find.
Str edit_seek(const EditBuilder *builder, const Clause *clause, const VerbOperand *operand, Edit *edit);

// The edit that leaves a doubtful reading to a person.
Edit *edit_for_person(Arena *arena, Edit *reading);

// Adds one edit to those of the entry.
void entry_keep(EditBuilder *builder, Edit *edit);
