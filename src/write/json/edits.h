// Sheets and edits as JSON, in the shape that `explain` and `apply --report` share.
#pragma once

#include "sheet/sheet.h"
#include "write/json.h"

// All but its "edits".
json_t *json_sheet(Arena *arena, const Sheet *sheet);

// All but its "status".
json_t *json_edit(Arena *arena, const Edit *edit);
