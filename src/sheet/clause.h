// One parse of an entry, as the things that it says: a head, and clauses with their verbs, operands and places.
#pragma once

#include "sheet/chart.h"

typedef VEC(Step) Steps;

// One step of an address as an entry gives it.
typedef struct Mention {
    Steps steps;   // several for a list: "the first and third sentences"
    bool object;   // of the verb
    bool leads;    // stands before the verb, so that later clauses inherit it
    bool anew;     // starts another address: "Line 1 and Para 10. Line 2"
    bool relative; // its count is from the entry before: "next paragraph"
} Mention;

typedef VEC(Mention) Mentions;

static inline Unit mention_unit(const Mention *mention) { return mention->steps.at[0].unit; }

// Whether any of them is of that unit.
bool mentions_have(const Mentions *mentions, Unit unit);

// Of one step.
Mention mention_of(Arena *arena, Step step, bool leads);

typedef struct Operand {
    Str text; // a slice of the entry, without its marks
    Quoting quoting;
    uint32_t traits; // of its first token
    bool is_mark;    // it was named: "the comma"
    bool is_block;   // whole sentences or lines, without marks
    bool goes_on;    // a word in lower case is after it
    char follows;    // the sign after it
    Side side;       // of an anchor, on which the new words go
    Str subject;
    int32_t nth;
    uint32_t times;
    bool all;
} Operand;

typedef VEC(Operand) Operands;

typedef struct Clause {
    Str source;
    Verb verb;
    Manner manner;
    Side side;
    Unit adds;
    Mentions mentions, target;
    Operands olds, news, anchors;
    Str context, upto, cue, subject, number, stray;
    Str gloss; // a remark that may be a subject
    Strs references;

    bool all, rest, trial;
    bool plural; // its new text is for several units
    Doubt doubt;
    Str doubted; // the words that brought the doubt
    Str reason;
} Clause;

typedef struct Reading {
    Clause head; // only its mentions, context, `all` and doubt
    VEC(Clause) clauses;
    Str label, marker, part;
    Gist gist;
    Scope scope;
    bool prefaced;
    uint32_t cost;
} Reading;

Reading reading_of(Arena *arena, const Tokens *tokens, const Parse *parse);
