// Writing a person's answer, or a proposal, as a fix.
#pragma once

#include "fixes/fixes.h"

typedef struct Fix {
    FixKind kind;
    const Sheet *sheet;
    const Edit *edit; // one of the sheet's, or another reading of one
    Str text, wrong;
    ParagraphFix paragraph;
    Typing typing;
    Str reason;
} Fix;

// The fix as it stands in a file. Of two fixes that settle one edit, the later wins; FIX_WORD adds to the others.
Str fix_text(Arena *arena, const Fix *fix);

// The text of a fixes file, which may be empty, with one more fix at its end. False after reporting a mistake in it.
bool fixes_add(Ctx *ctx, Str file, Str before, const Fix *fix, Str *after);

// The text of a fixes file without the fixes that bear on an edit. Its comments stay. False after reporting a mistake.
bool fixes_drop(Ctx *ctx, Str file, Str before, const Sheet *sheet, const Edit *edit, Str *after);

// The edit that an instruction gives once it is saved as the fix of another, or NULL. Its address must be whole.
Edit *fix_read_back(Arena *arena, const Edit *published, Str instruction);
