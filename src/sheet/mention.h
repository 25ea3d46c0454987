// The steps of an address as an entry gives them: counts, names, ranges and lists.
#pragma once

#include "sheet/chart.h"

typedef VEC(Step) Steps;

// One step of an address as an entry gives it.
typedef struct StepMention {
    Steps steps;   // several for a list: "the first and third sentences"
    bool object;   // of the verb
    bool leads;    // stands before the verb, so that later clauses inherit it
    bool anew;     // starts another address: "Line 1 and Para 10. Line 2"
    bool relative; // its count is from the entry before: "next paragraph"
} StepMention;

typedef VEC(StepMention) StepMentions;

static inline Unit mention_unit(const StepMention *mention) { return mention->steps.at[0].unit; }

// Whether any of them is of that unit.
bool mentions_have(const StepMentions *mentions, Unit unit);

// Of one step.
StepMention mention_of(Arena *arena, Step step, bool leads);

// Reads the facts of one step, or of one count, from `*at` on, and moves past them.
StepMention mention_read(Arena *arena, const Tokens *tokens, const Fact **at, const Fact *end);
