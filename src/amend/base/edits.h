// Small questions about an edit and its address, and copies of them to try.
#pragma once

#include "sheet/edit.h"

static inline bool edit_removes(const Edit *edit) { return edit->op == OP_DELETE || edit->op == OP_REMOVE; }
static inline bool side_is_first(Side side) { return side == SIDE_BEFORE || side == SIDE_START; }
static inline bool side_is_outside(Side side) { return side == SIDE_BEFORE || side == SIDE_AFTER; }
static inline bool unit_is_text(Unit unit) { return unit == UNIT_SENTENCE || unit == UNIT_LINE || unit == UNIT_WORD; }

// The words that a step's unit starts with or holds, and whether only they tell it.
static inline Str step_words(const Step *step) { return step->begins.len ? step->begins : step->contains; }
static inline bool step_is_by_words(const Step *step) { return step->first == 0 && step_words(step).len; }

// The index among so many units that a count from either end means. It may be out of range.
static inline int64_t index_of_count(int32_t count, size_t units) {
    return count < 0 ? (int64_t)units + count : count - 1;
}

// The words by which an edit is found: its anchor, or its old text. Empty if it quotes none.
Str edit_quotation(const Edit *edit);

Edit *edit_copy(Arena *arena, const Edit *edit);

// Appends the steps [from, to) of `more`, as far as it has them.
void steps_add(Arena *arena, Address *address, const Address *more, size_t from, size_t to);

// Appends those whose units are in a set of bits.
void steps_add_units(Arena *arena, Address *address, const Address *more, uint32_t units);
