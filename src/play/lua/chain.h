// Exact odds in a graph of chances that may have loops, such as a reroll that leads back to where it was made.
#pragma once

#include "play/chance.h"

// One value of a throw, which leads from one node to another.
typedef struct Branch {
    uint32_t from, to;
    uint32_t choice; // the index of the value
    const Spread *spread;
} Branch;

typedef VEC(Branch) Branches;

// For each node that no branch leaves, the odds of ending there from node 0. Loops too tangled to solve are cut, so
// the odds may be short, but are never too high. The caller clears them.
mpq_t *chain_solve(Arena *arena, size_t nodes, const Branches *branches);
