// Small things that books and sheets both print: ellipses, and numbers as English words.
#pragma once

#include "doc/sentence.h"

// An ellipsis is "...", ". . ." or "…", with any further dots, and with its brackets in "[...]" and "(…)". This gives
// what stands between them, trimmed: one part if there are none, and an empty one for an ellipsis at an edge.
Strs ellipsis_parts(Arena *arena, Str text);

// Quick tests of the very edge. Two dots are enough at the start, where no stop can be meant.
static inline bool starts_with_ellipsis(Str text) { return str_starts(text, S("..")) || str_starts(text, S("…")); }
static inline bool ends_with_ellipsis(Str text) { return str_ends(text, S("...")) || str_ends(text, S("…")); }

// 1 for "one" to 20 for "twenty", in any letter case; else 0.
int number_word(Str word);

// "st", "nd", "rd" or "th".
const char *ordinal_ending(size_t number);
