// Tells the rulebooks among some files from the sheets, and from what is neither.
#pragma once

#include "book/book.h"

// As in the JSON.
typedef enum FileRole {
    FILE_IS_RULEBOOK,
    FILE_IS_SHEET,
    FILE_IS_FIXES,
    FILE_IS_MANIFEST,
    FILE_IS_PICTURE,
    FILE_IS_OTHER, // only a book would name it
    FILE_IS_UNREADABLE,
} FileRole;

typedef struct SortedFile {
    Str path;
    FileRole role;
    Str title;
    Str why;     // it has that role
    Print print; // of a rulebook or a sheet
    int weight;  // of the signs that it is a sheet; below 0, that it is a rulebook
} SortedFile;

typedef struct Sorting {
    VEC(SortedFile) files; // as given, but editions stand oldest first
    bool editions;         // there are several rulebooks, which are versions of one
} Sorting;

// Says nothing but progress. A PDF is read as a book will want it, so that it need not be read again.
Sorting sort_files(const Ctx *ctx, const Strs *paths);
