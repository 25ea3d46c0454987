// Which earlier edits an entry asks to have made again.
#pragma once

#include "sheet/builder.h"

// Returns why a person must make the edit, or NULL. `so_far` has the edits of the entry's clauses before.
const char *act_repeat(const EditBuilder *builder, const Clause *clause, const Edits *so_far, Edit *edit);
