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

typedef enum FixKind {
    FIX_READ,      // `text` is the instruction to follow instead; it inherits what it leaves out of the address
    FIX_PLACE,     // `text` is the address to use instead
    FIX_WORD,      // `wrong` in the entry stands for `text`
    FIX_NOTE,      // attach the entry word for word; `text`, if any, is the address
    FIX_SKIP,      // leave it out
    FIX_CONFIRM,   // a person has seen it, and it is right as it is
    FIX_TYPED,     // words of the book give way to others, letter for letter
    FIX_PARAGRAPH, // which paragraph is which; of no entry
    FIX_BASE,      // `text` is an instruction that corrects the base; of no entry
} FixKind;

// What FIX_TYPED says. Both texts have '\n' between paragraphs, and may have words that stay on either side.
typedef struct Typing {
    Str old, new;
    Address within; // one rule, page or heading; empty for the whole book
    int32_t which;  // of the matches there, from 1; 0 if there is only one
    Str after;      // the later version or module whose text it is for
    bool also;      // it adds to what is made of the edit, and does not stand in its place
    bool misread;   // it corrects the base, and is of no entry
} Typing;

// A fix for an entry, or for a sheet's date.
typedef struct EntryFix {
    Where where;
    size_t order; // among all the fixes given
    struct EntryFix *same_entry;

    // What it is for. Each is empty or 0 if the fix does not say.
    Str entry, holding; // folded
    Str sheet;
    Str at;
    Address at_address;
    int32_t part;

    FixKind kind;
    Str text, wrong;
    Address address; // `text`, for FIX_PLACE and FIX_NOTE
    Typing typing;
    Str date;
    Str reason;
    bool used;
} EntryFix;

typedef VEC(EntryFix *) EntryFixes;

// Those of one file or several.
typedef struct Fixes {
    EntryFixes entries;
    Map by_entry;         // those that quote their entry whole
    EntryFixes searching; // the others
    VEC(ParagraphFix) paragraphs;
    Sheet base; // corrections of misread words, as edits to apply before any sheet
} Fixes;
