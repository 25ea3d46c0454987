// One place in an edition, with the paragraph and line numbers by which a sheet would address it.
#pragma once

#include "book/book.h"

typedef struct CountedLine {
    const Line *line;
    uint32_t paragraph, number; // from 1; 0 for a line that is not counted, such as a heading's
} CountedLine;

typedef struct Shown {
    const Block *block;
    VEC(CountedLine) lines; // as printed; none for a block that a sheet brought
} Shown;

typedef struct Excerpt {
    Str name;          // "page 13", "9.16", a heading
    const Block *head; // the rule or heading that it is, or is part of; NULL for a page
    Counting counting;
    VEC(Shown) blocks;
    Blocks citers;
    Strs other_modules; // modules that are off, and would touch it
} Excerpt;

// False after reporting that the address names no place, with the one that was probably meant.
bool edition_excerpt(Ctx *ctx, Edition *edition, Str address, Excerpt *excerpt);
