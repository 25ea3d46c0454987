// One question of `emend review`, at the terminal.
#pragma once

#include "cli/cli.h"

typedef enum Answer { ANSWER_FIX, ANSWER_LATER, ANSWER_QUIT } Answer;

// Shows the entry, the place and the proposals on standard output.
void review_show(Arena *arena, const emend_question *question);

// Reads standard input until it has an answer. For ANSWER_FIX it fills in the first three options for emend_fix: the
// kind of fix, the wrong word and the reason.
Answer review_ask(Arena *arena, const emend_question *question, size_t number, size_t total, emend_option *fix);

// Writes to standard output at once, with control characters made visible.
PRINTF_LIKE(2) void review_say(Arena *arena, const char *format, ...);
