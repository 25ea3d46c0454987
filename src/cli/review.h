// What `emend review` asks about one edit, and the fix that an answer makes.
#pragma once

#include "cli/cli.h"
#include "fixes/write.h"

typedef enum Matter {
    MATTER_UNSETTLED, // it is failed or manual
    MATTER_SUSPECT,   // a word of its new text looks like scanning damage
    MATTER_POSITION,  // it was applied by position alone
} Matter;

typedef struct Question {
    Matter matter;
    const SheetResult *result;
    const Outcome *outcome;
    const Suspect *suspect; // for MATTER_SUSPECT
} Question;

typedef enum Answer { ANSWER_FIX, ANSWER_LATER, ANSWER_QUIT } Answer;

// Shows the question on standard output, and reads standard input until it has an answer. `ctx` must have a log.
Answer review_ask(Ctx *ctx, const Question *question, size_t number, size_t total, Fix *fix);

// Writes to standard output at once, with control characters made visible.
PRINTF_LIKE(2) void review_say(Arena *arena, const char *format, ...);
