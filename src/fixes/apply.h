// Applying fixes to the edits of their entries, while a sheet is read. The entry itself stays as published.
#pragma once

#include "fixes/fixes.h"

// For sheets_parse. NULL if none of the fixes is for a sheet.
const SheetHooks *fixes_hooks(Arena *arena, Fixes *fixes);

// Warns of each fix that found no entry in the sheets read so far.
void fixes_report_unused(Ctx *ctx, const Fixes *fixes);

typedef VEC(Where) FixPlaces;

// A line of each fix that bears on an edit of that sheet. An edit that corrects the base is its own fix.
FixPlaces fixes_answering(Arena *arena, const Fixes *fixes, const Sheet *sheet, const Edit *edit);
