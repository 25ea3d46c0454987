// What a header or a sentence says of dice. Private to play/.
#pragma once

#include "play/dice.h"

typedef enum Plural { SAYS_NOTHING, SAYS_ROLL, SAYS_DIE, SAYS_DICE } Plural;

typedef struct Hint {
    Dice dice;
    Plural plural;
    bool sides_unsaid; // "two dice" are 2d6 only if the labels do not show otherwise
    bool across;       // it is the second half of a corner such as "Strength \ Die"
} Hint;

typedef VEC(Hint) Hints;

static inline bool says_something(Hint hint) { return hint.dice.count > 0 || hint.plural != SAYS_NOTHING; }

// Of a header, which names one throw or none: "d12 + d8" is neither, and "Die modifier" is no die.
Hint header_hint(Str folded);
bool text_names_dice(Str folded);

// Each throw that prose speaks of, in order.
Hints prose_hints(Arena *arena, Str folded);

// Whether prose speaks of rolling, or of dice.
bool speaks_of_rolling(Str text);

// The usual dice whose lowest and highest rolls are just these, and which the hint allows; else none.
Dice usual_dice(int64_t low, int64_t high, Hint hint);

enum { SIDES_VARIOUS = -1 };

// The sides of all the dice that a text names, after those `known` from others: 0 for none, or SIDES_VARIOUS.
int32_t sides_named(Str text, int32_t known);
