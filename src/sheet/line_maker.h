// Builds one line out of pieces of others, with their styles.
#pragma once

#include "core/buf.h"
#include "sheet/text.h"

// `LineMaker maker = {.text.arena = arena};`
typedef struct LineMaker {
    Line line; // all but its text and runs
    Buf text;
    VEC(Run) runs;
} LineMaker;

// Adds the bytes [from, to) of a line after `joint`, with those of their styles that are among `styles`.
void maker_add(LineMaker *maker, Str joint, const Line *line, size_t from, size_t to, uint16_t styles);

// Appends the line if it has any text, and starts afresh.
void maker_end(LineMaker *maker, SheetLines *lines);
