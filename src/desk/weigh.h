// The signs by which a text is known for a sheet or a rulebook, and two rulebooks for editions of one.
#pragma once

#include "doc/print.h"

// From PLAINLY on, a weight leaves no doubt either way.
enum { PLAINLY = 4 };

typedef struct Weight {
    int signs;    // of a sheet; below 0, of a rulebook
    Str why;      // the strongest sign of a sheet
    size_t bytes; // of its text
} Weight;

// The name of the file counts too.
Weight weigh(const Ctx *ctx, Str path, const Print *print);

// Whether two texts have so much of their wording in common that they are editions of one.
bool are_editions(Arena *arena, const Print *a, const Print *b);

// What a rulebook and its file's name say of its age. Each part may be empty.
typedef struct Age {
    Str date, version;
    int edition;
    Str name;
} Age;

Age age_of(Arena *arena, Str path, const Print *print);

// Below 0 if the first is the older, and 0 if they do not tell.
int age_compare(const Age *a, const Age *b);
