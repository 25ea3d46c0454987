// Trying a fix on the book, by amending it again.
#pragma once

#include "book/book.h"
#include "fixes/write.h"

// The edit that a person answers, and the edition in which they saw it.
typedef struct Question {
    const Edition *edition;
    const Choice *choice;
    const SheetResult *result;
    const Outcome *outcome;
} Question;

// What is the same for an edit however it is answered, and for all that one answer makes of it.
Str outcome_key(Arena *arena, const SheetResult *result, const Outcome *outcome);

// Whether the edit is a fix's own correction of the base.
bool question_is_of_base(const Question *question);

// Whether anything that was made of the edit is in the text.
bool question_stands(const Question *question);

typedef struct Trial {
    const Edition *edition; // NULL if the book cannot be made with the fix
    const Change *made;     // the last that was made of the edit, or that the fix made of the base; may be NULL
    const Change *harmed;   // an edit that fares worse; else NULL
    bool helps;             // another edit fares better
} Trial;

// All of it is made in `arena`, and nothing is reported.
Trial try_fix(const Ctx *ctx, Arena *arena, const Question *question, const Fix *fix);
