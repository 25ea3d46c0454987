// A set of names (headings, glossary terms) to be recognised in running text, whatever their letter case.
#pragma once

#include "doc/doc.h"

typedef struct KnownName {
    Block *target;  // NULL if these words only start a longer name
    Str spelling;   // as the book has it
    bool ambiguous; // several blocks have this name
} KnownName;

// A zeroed one is empty.
typedef struct KnownNames {
    Map by_words;
} KnownNames;

void phrases_add(Arena *arena, KnownNames *phrases, Str name, Block *target);

// The longest name, or its plural, that starts with the word at `at`; `*end` is where it ends. NULL if none does.
const KnownName *phrases_match(const KnownNames *phrases, Str text, size_t at, size_t *end);

// Where the run of letters and digits at `at` ends, and where the next one starts (the text's length if none does).
size_t word_end(Str text, size_t at);
size_t word_next(Str text, size_t at);
