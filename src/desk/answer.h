// What a person does at a place in the book, as a fix. Each is tried, and is given only if it does just that.
//
// Each function returns false after reporting why there is no such fix.
#pragma once

#include "desk/selection.h"
#include "desk/trial.h"

// `fix` comes with its sheet, its edit and its reason, and with `also` and `misread` as the person has them.
bool answer_with_words(Ctx *ctx, const Question *question, const Selected *selected, Str typed, Fix *fix);

// Keeps the entry as a note at the block's rule, or else its heading, or else at the block itself.
bool answer_with_note(Ctx *ctx, const Question *question, const Block *block, Fix *fix);
