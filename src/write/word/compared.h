// Two texts as one with a history, from which either comes back exactly, to the last quotation mark.
#pragma once

#include "diff/align.h"
#include "diff/diff.h"
#include "write/word/copy.h"

// The new text, in which that layer has brought and removed all that differs. What is only typography is a second's,
// so that Word can hide or accept it at once. Neither document is changed.
WordCopy word_compared(Arena *arena, const Diff *diff, const Layer *layer);

// differences.c: the ranges of bytes in which two texts differ, as whole words and phrases.
Hunks text_differences(Arena *arena, Str old, Str new);

// Whether one of them is only in the style of a quote, a dash or a ligature, or in the spaces beside a sign.
bool is_typographic(Arena *arena, Str old, Str new, Hunk hunk);
