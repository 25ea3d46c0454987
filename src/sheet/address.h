// From the places that an entry mentions to its addresses.
#pragma once

#include "sheet/mention.h"

typedef VEC(Address) Addresses;

// One address for each place of a list, outermost step first. With `whole_units`, neighbours in a list are one range.
// `before` is what relative steps count from. False if the mentions contradict each other.
bool addresses_of(Arena *arena, const StepMentions *mentions, const Address *before, bool whole_units, Addresses *out);

// `own`, inside as much of `outer` as it leaves out.
Address address_inherit(Arena *arena, const Address *outer, const Address *own);

// Whether it says by itself where in the book it is.
static inline bool address_is_absolute(const Address *address) {
    return address_step(address, UNIT_PAGE) || address_step(address, UNIT_RULE);
}

// Whether a step has nothing to find its unit by: "the sentence".
bool step_is_bare(const Step *step);

// How far in a kind of unit lies.
int unit_rank(Unit unit);

// Whether it is a page, a column, a rule or something with a name: one that others are counted in.
static inline bool unit_is_outer(Unit unit) { return unit_rank(unit) <= unit_rank(UNIT_NAMED); }

// A copy that needs no other arena than this and the text's, with line ends taken out of its names.
Address address_keep(Arena *arena, const SheetText *text, const Address *address);
