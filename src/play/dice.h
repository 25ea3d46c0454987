// Dice as rulebooks write them, and rolling them.
#pragma once

#include "core/buf.h"

enum { DICE_MOST = 100, DICE_MOST_SIDES = 1000 };

// A zeroed one is no dice at all. Exact odds tell dice apart by every field, in play/lua/explore.c.
typedef struct Dice {
    int32_t count, sides;
    int32_t plus; // 2d6+1; a d10 that a table reads from 0 to 9 has -1
    bool digits;  // d66: the dice are read as tens and units, not added
} Dice;

#define D66 ((Dice){2, 6, 0, true})

// All of `text` as "d6", "2D6+1", "d%", "d100" or "d66".
bool dice_parse(Str text, Dice *dice);
Str dice_name(Arena *arena, Dice dice);

int32_t dice_least(Dice dice);
int32_t dice_most(Dice dice);
bool dice_can_give(Dice dice, int64_t value);

// The highest face of a d10 or d100 shows 0. In some tables that is read as nothing.
static inline bool dice_have_zero(Dice dice) { return dice.sides == 10 || dice.sides == 100; }
static inline bool dice_from_zero(Dice dice) { return dice.count == 1 && dice.plus == -1 && dice_have_zero(dice); }

// Whether `dice.count` faces that a user gave can come up. The 0 of a d10 or d100 becomes its highest face.
bool dice_read_faces(Dice dice, int32_t *faces);

// Two ten-sided dice as a d100: the tens, as 0 to 9 or 00 to 90, and the units. False unless they are that.
bool dice_read_percentile(Dice dice, int32_t tens, int32_t units, int32_t *roll);

// The value of `dice.count` faces, each from 1.
int32_t dice_total(Dice dice, const int32_t *faces);

// Rolls that a seed repeats on every machine.
typedef struct Roller {
    uint64_t state;
} Roller;

int32_t roller_face(Roller *roller, int32_t sides);
int32_t roller_roll(Roller *roller, Dice dice);
