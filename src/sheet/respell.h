// Changes whose old or new words emend must spell out itself: figures without their unit, capitals, parts of words.
#pragma once

#include "sheet/builder.h"

// Returns why a person must make the edit, or NULL.
const char *act_respell(const EditBuilder *builder, const Clause *clause, Edit *edit);

// "3 hexes, not 1" changes "1 hex".
void share_unit(Arena *arena, Edit *edit);
