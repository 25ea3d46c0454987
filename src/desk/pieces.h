// What an edit does, as a few words to show: those around it, and those that go and come.
#pragma once

#include "amend/outcome.h"
#include "write/json.h"

// What each change did, in reading order. The array is by the change's id.
const Rewrites *rewrites_by_change(Arena *arena, const Doc *doc);

// A list of objects, each with a kind (same, old or new) and a text.
json_t *json_pieces(Arena *arena, const Rewrites *rewrites);
