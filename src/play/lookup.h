// Finding a cell. A value in a gap, in an overlap or beyond the labels is an error, never a guess.
//
// A value that reads as a number (or as odds, on a scale of ratios) finds the one key whose bands hold it. Any other
// finds the one key with that label, else the one with that first word, else the one that has those words, with or
// without its group's. A modifier is added to the number first, and the sum then stops at the lowest and highest
// bound of the scale. A shift moves from the column found, and stops at the first and last columns that have bands
// (at the table's edge, from a column that has none).
#pragma once

#include "play/chance.h"
#include "play/table.h"

// An empty row or column may stand for the only one.
typedef struct Query {
    Str row, column;
    Str scale;        // words of a header row's name, or its position from 1
    int64_t modifier; // adds to the row's value, or to the column's if the dice run across
    int64_t shift;
} Query;

typedef struct Found {
    size_t row, column;
    const Scale *scale; // of the columns
    const Key *row_key, *column_key;
    const Cell *cell;
} Found;

// These return false with the reason in `*why`.
bool table_lookup(Arena *arena, const Table *table, const Query *query, Found *found, Str *why);

// The dice of either axis; zeroed if it has none.
Dice table_dice(const Table *table);

// The lookup for a roll of the table's dice. The query gives the other axis.
bool table_lookup_roll(Arena *arena, const Table *table, const Query *query, int32_t roll, Found *found, Str *why);

typedef struct CellOdds {
    Str cell;
    Odds odds;
} CellOdds;

typedef VEC(CellOdds) TableOdds;

// Equal cells summed, from the lowest roll up.
bool table_odds(Arena *arena, const Table *table, const Query *query, TableOdds *odds, Str *why);
