// What a book is made of, once its book.yaml or its command line has been read. For src/book only.
#pragma once

#include "book/book.h"

// A sheet of the book, with what book.yaml says of it.
typedef struct Issue {
    const Sheet *sheet;
    const Counting *counting; // NULL unless stated for this sheet
    Where where;              // in book.yaml
    Strs replaces;            // the versions whose sheets it stands in for
    Str addresses;            // the version whose printing it counts by
} Issue;

// A full text, and the sheets that amend it, in the order in which they apply.
typedef struct Printing {
    Str name; // may be empty
    Str date;
    Strs files;
    VEC(Issue) issues;
} Printing;

typedef struct Module {
    Str name, title;
    Where where;
    Sheets sheets;
} Module;

struct Book {
    Str path, title;
    const Yaml *yaml; // NULL for a bare rulebook
    BookOptions options;
    VEC(Printing) printings; // oldest first; never empty
    VEC(Module *) modules;   // in the book's order
    Strs version_names, module_names;
    Fixes fixes;
    Strs fix_files;
    VEC(SourceFile) read; // every sheet and fixes file
};

// A version: a printing with its first few sheets.
typedef struct Version {
    Printing *printing;
    size_t issues;
} Version;

// The version that a name or a date stands for; the latest for an empty one. False after reporting that none does.
bool version_find(Ctx *ctx, const Book *book, Str name, Version *version);
Str version_name(Version version);
Strs version_names(Arena *arena, const Book *book);

Module *module_named(const Book *book, Str name);
