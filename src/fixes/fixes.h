// Fixes files: a person's corrections to a sheet's entries or to misreadings of the base, kept apart from both.
#pragma once

#include "core/map.h"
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
    VEC(EntryFix *) entries;   // these three are used by sheets_parse
    Map by_entry;              // those that quote their entry whole
    VEC(EntryFix *) searching; // the others
    VEC(ParagraphFix) paragraphs;
    Sheet base; // corrections of misread words, as edits to apply before any sheet
};

// Adds one file's fixes to a Fixes that starts zeroed. False after reporting the line and the cause.
bool fixes_parse(Ctx *ctx, Str file, Str text, Fixes *fixes);

// Warns of each fix that found no entry in the sheets read so far.
void fixes_report_unused(Ctx *ctx, const Fixes *fixes);

typedef enum FixKind {
    FIX_READ,      // `text` is the instruction to follow instead; it inherits what it leaves out of the address
    FIX_PLACE,     // `text` is the address to use instead
    FIX_WORD,      // `wrong` in the entry stands for `text`
    FIX_NOTE,      // attach the entry word for word; `text`, if any, is the address
    FIX_SKIP,      // leave it out
    FIX_CONFIRM,   // a person has seen it, and it is right as it is
    FIX_PARAGRAPH, // `paragraph` says which is which; needs no edit
    FIX_BASE,      // `text` is an instruction that corrects the base; needs no edit
} FixKind;

// One answer to save.
typedef struct Fix {
    FixKind kind;
    const Sheet *sheet;
    const Edit *edit; // one of the sheet's, or another reading of one
    Str text, wrong;
    ParagraphFix paragraph;
    Str reason;
} Fix;

// The fix as it stands in a file. Of two fixes that settle one edit, the later wins; FIX_WORD adds to the others.
Str fix_text(Arena *arena, const Fix *fix);

// The text of a fixes file, which may be empty, with one more fix at its end. False after reporting a mistake in it.
bool fixes_add(Ctx *ctx, Str file, Str before, const Fix *fix, Str *after);

// The edit that an instruction gives once it is saved as the fix of another, or NULL. Its address must be whole.
Edit *fix_read_back(Arena *arena, const Edit *published, Str instruction);
