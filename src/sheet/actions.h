// What the clauses of a reading ask for, as edits. The grammar's tags choose among these few actions.
#pragma once

#include "sheet/address.h"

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
typedef struct Builder {
    Arena *arena, *scratch;
    const SheetText *text;
    Shapes *shapes;
    Edits *edits;                   // of the sheet so far
    size_t entry_start, last_start; // the first edit of this entry, and of the one before
    Entry *entry;
    Heritage heritage;
} Builder;

// An edit of the entry in hand, which starts at `source`.
Edit *edit_new(const Builder *builder, Op op, Str source);

// Gives it new text, with the styles, paragraphs and rows that the sheet has there.
void edit_set_text(const Builder *builder, Edit *edit, Str slice);

// The edits of a reading. False if its parts make no sense together. `next` is the heritage of the entry after.
bool reading_edits(const Builder *builder, const Reading *reading, Edits *edits, Heritage *next);

// Each whole address that the head of a reading gives.
bool reading_addresses(const Builder *builder, const Reading *reading, Addresses *addresses, Heritage *next);

// The following are for actions.c. Each returns why a person must make the edit, or NULL.
const char *act_insert(const Builder *builder, const Clause *clause, size_t index, Edit *edit);
const char *act_respell(const Builder *builder, const Clause *clause, Edit *edit);
const char *act_repeat(const Builder *builder, const Clause *clause, const Edits *so_far, Edit *edit);

// "3 hexes, not 1" changes "1 hex".
void share_unit(Arena *arena, Edit *edit);

// Gives the edit the words to find, and which of their matches.
void edit_set_sought(const Builder *builder, const Clause *clause, const Operand *operand, Str *words, Edit *edit);

// The following are for placing.c.

static inline bool clause_quotes_words(const Clause *clause) { return clause->olds.len || clause->anchors.len; }

// How many edits a clause holds for each of its addresses; 0 if its operands do not pair off.
size_t clause_edit_count(const Clause *clause);

// One of those. `so_far` has the edits of the clauses before.
Edit *clause_edit(const Builder *builder, const Reading *reading, const Clause *clause, const Address *address,
                  size_t index, const Edits *so_far);
