// A set of names (headings, glossary terms) to be recognised in running text, whatever their letter case.
#pragma once

#include "doc/doc.h"

typedef struct Phrase {
    Block *target;  // NULL if these words only start a longer name
    Str spelling;   // as the book has it
    bool ambiguous; // several blocks have this name
} Phrase;

// A zeroed one is empty.
typedef struct Phrases {
    Map by_words;
} Phrases;

void phrases_add(Arena *arena, Phrases *phrases, Str name, Block *target);

// The longest name, or its plural, that starts with the word at `at`; `*end` is where it ends. NULL if none does.
const Phrase *phrases_match(const Phrases *phrases, Str text, size_t at, size_t *end);

// Where the run of letters and digits at `at` ends, and where the next one starts (the text's length if none does).
size_t word_end(Str text, size_t at);
size_t word_next(Str text, size_t at);
