// Fixes files: a person's corrections to a sheet's entries or to misreadings of the base, kept apart from both.
#pragma once

#include "sheet/sheet.h"

// "On page 18, what the sheet calls paragraph 7 is the one that begins ..." or "... is emend's paragraph 8".
typedef struct ParagraphFix {
    Where where;
    Str page;
    int32_t sheet_paragraph;
    int32_t book_paragraph; // 0 if `begins` says which
    Str begins;
} ParagraphFix;

typedef struct EntryFix EntryFix;

struct Fixes {
    VEC(EntryFix *) entries; // used by sheets_parse
    VEC(ParagraphFix) paragraphs;
    Sheet base; // corrections of misread words, as edits to apply before any sheet
};

// Adds one file's fixes to a Fixes that starts zeroed. False after reporting the line and the cause.
bool fixes_parse(Ctx *ctx, Str file, Str text, Fixes *fixes);

// Warns of each fix that found no entry in the sheets read so far.
void fixes_report_unused(Ctx *ctx, const Fixes *fixes);
