// Moving the edges of changed phrases to where a reader would put them. For phrases.c alone.
#pragma once

#include "diff/phrases.h"

// Tokens [from, to) on each side.
typedef struct DiffPhrase {
    uint32_t old_from, old_to, new_from, new_to;
    StretchKind kind;
    bool figure;
} DiffPhrase;

typedef VEC(DiffPhrase) DiffPhrases;

typedef struct Phrasing {
    Arena *arena;
    const Diff *diff;
    const DiffWording *old, *new;
    KeptCitations *kept;
} Phrasing;

// Appends a phrase, as a part of the last if they are of one kind.
void add_phrase(Arena *arena, DiffPhrases *phrases, DiffPhrase phrase);

// Also says which of them change a figure. `phrases` is spoilt.
DiffPhrases phrases_tidy(const Phrasing *words, DiffPhrases *phrases);
