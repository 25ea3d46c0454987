// What a clause asks for, as an edit. The grammar's verb chooses among a few actions.
#pragma once

#include "sheet/builder.h"

static inline bool clause_quotes_words(const Clause *clause) { return clause->olds.len || clause->anchors.len; }

// How many edits a clause holds for each of its addresses; 0 if its operands do not pair off.
size_t clause_edit_count(const Clause *clause);

// One of those. `so_far` has the edits of the clauses before.
Edit *clause_edit(const EditBuilder *builder, const EntryReading *reading, const Clause *clause, const Address *address,
                  size_t index, const Edits *so_far);
