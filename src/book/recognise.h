// What a file's lines show it to be: a sheet, or the sheet that a shipped recipe is for.
#pragma once

#include "book/book.h"

// How much of the opening is entries that change a book's words, in hundredths. Reports nothing.
size_t instruction_share(const Ctx *ctx, const Print *print);

// So much is enough for a sheet.
enum { SHEETS_SHARE = 34 };

typedef struct Recipe {
    Str name, title;
    Strs fixes;        // the paths of those that it suggests
    bool takes_module; // its sheet is the file of a module
    VEC(Strs) marks;   // its sheet has all of any one of these
} Recipe;

typedef VEC(Recipe) Recipes;

// Those that can be read. Reports nothing.
Recipes shipped_recipes(const Ctx *ctx);

// The first whose marks the lines have, in any layout; else NULL.
const Recipe *recipe_for(Arena *arena, const Recipes *recipes, const Print *print);

// Whether a recipe leaves it to a book to name this module's file.
bool module_lacks_file(const Yaml *module);
