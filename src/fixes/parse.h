// A fix for an entry or a sheet, as fixes.c reads it and mend.c uses it.
#pragma once

#include "fixes/fixes.h"

struct EntryFix {
    Where where;
    size_t order; // among all the fixes given
    EntryFix *same_entry;

    // What it is for. Each is empty or 0 if the fix does not say.
    Str entry, holding; // folded
    Str sheet;
    Str at;
    Address at_address;
    uint32_t part;

    FixKind kind;
    Str text, wrong;
    Address address; // `text`, for FIX_PLACE and FIX_NOTE
    Str date;        // for a fix of the sheet itself
    Str reason;
    bool used;
};
