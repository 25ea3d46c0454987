// What a person selected on a screen, and what their typing makes of it.
#pragma once

#include "amend/locate/typed.h"

// As a program has it, whose spaces and footnote marks may not be the book's.
typedef struct Selected {
    const Block *block, *last_block; // the second is NULL if the selection stays in the first
    Str before, old, after;
} Selected;

// From a byte of one block's text at that stage to a byte of another's, or of the same.
typedef struct Selection {
    const Block *first, *last;
    size_t from, to;
    Stage stage;
} Selection;

// In the text now. False if the book does not read so there.
bool selection_find(Arena *arena, const Selected *selected, Selection *selection);

// The same words at an earlier stage. False if they were not all there, or not together.
bool selection_at(Arena *arena, const Selection *now, Stage stage, Selection *then);

// Those of the leaves that the selection touches. It must lie in them.
Leaves leaves_selected(const Leaves *leaves, const Selection *selection);

// Leaves as one text, each on a line and with single spaces. With `columns`, a cell's line starts with its column.
Str leaves_text(Arena *arena, const Leaves *leaves, bool columns);

// The same once the selection, which must lie in them, has been typed over. A blank line starts a paragraph, and spaces
// are put or closed up where the typed words meet the others.
Str leaves_retyped(Arena *arena, const Leaves *leaves, const Selection *selection, Str typed, bool columns);
