// Offsets in a block's text at one stage, carried to another, and the changes that lie between.
#pragma once

#include "doc/flat.h"
#include "doc/sentence.h"

// A range of an earlier text, as it is now.
typedef struct Trace {
    Range range;           // what is left of it, with what replaced any of it
    const Change *removed; // the last change that took any of it away
    bool added_to;         // text has been put inside it
    bool merged;           // a replacement reaches over one of its ends, so it is no longer a thing of its own
} Trace;

Trace trace_forward(const Block *block, Stage stage, Range range);

// Whether a change put words in a block, or new blocks after it.
bool change_brought_text(const Block *block, const Change *change);

// The offset in the printed text of an offset in the text now.
size_t trace_back(const Block *block, size_t offset);

// The latest change that brought any of these bytes, or NULL if they were all printed.
const Change *range_born(const Flat *flat, Range range);
