// Tells the rulebooks among some files from the sheets, and from what is neither.
#pragma once

#include "book/recognise.h"
#include "desk/weigh.h"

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
    Str why; // it has that role

    // Of a rulebook or a sheet.
    Print print; // of a PDF, only roughly
    Weight weight;
    const Recipe *recipe; // that is for this sheet; may be NULL
} SortedFile;

typedef struct Sorting {
    VEC(SortedFile) files; // as given, but editions stand oldest first
    bool editions;         // there are several rulebooks, which are versions of one
} Sorting;

// `ctx` must keep its messages in a log. A PDF is read as a book will want it, so that it need not be read again.
Sorting sort_files(Ctx *ctx, const Strs *paths);
