// The copy of a document that is written as Word: with all that the file shows as text made into blocks and spans.
#pragma once

#include "write/write.h"

enum {
    SPAN_IS_LABEL = 1 << 15,     // beside SpanFlag: "[Clarification, 1991-07] "
    BLOCK_IS_CORRECTION = 1 << 7 // beside BlockFlag: it tells how the labels of the figure above should read
};

// Its blocks keep the ids that they had, so a link or a move still leads to the right id.
typedef struct WordCopy {
    Doc *doc;
    const Doc *source; // whose text is the copy's with every change accepted
    Map former; // by pointer_key: a block as it was, if it was of another kind, level or role; `died` is what changed
                // it
} WordCopy;

// It shares its spans with `doc`.
WordCopy word_copy(Arena *arena, const Doc *doc, Stage since);

// Whether each block stands under the heading or rule that a reader of the clean text would take. One that a removed
// rule has left behind does not, since addresses never shift.
bool outline_is_as_shown(const Doc *doc);
