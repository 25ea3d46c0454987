// The action for new text: by an anchor, at an edge, or as a new unit.
#pragma once

#include "sheet/builder.h"

// Returns why a person must make the edit, or NULL.
const char *act_insert(const EditBuilder *builder, const Clause *clause, size_t index, Edit *edit);
