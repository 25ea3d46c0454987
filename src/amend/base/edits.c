#include "amend/base/edits.h"

#include <assert.h>

Str edit_quotation(const Edit *edit) {
    if (edit->op == OP_INSERT || (edit->to_end && edit->anchor.len)) {
        return edit->anchor;
    }
    return edit_removes(edit) || edit->op == OP_SUBSTITUTE || edit->op == OP_REPLACE ? edit->old_text : S("");
}

Edit *edit_copy(Arena *arena, const Edit *edit) { return memcpy(NEW(arena, Edit), edit, sizeof *edit); }

void steps_add(Arena *arena, Address *address, const Address *more, size_t from, size_t to) {
    assert(address != more);
    for (size_t i = from; i < MIN(to, more->len); i++) {
        PUSH(arena, address, more->at[i]);
    }
}

void steps_add_units(Arena *arena, Address *address, const Address *more, uint32_t units) {
    for (size_t i = 0; i < more->len; i++) {
        steps_add(arena, address, more, i, i + (units >> more->at[i].unit & 1));
    }
}
