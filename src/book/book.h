// A book, whether a book.yaml or a bare rulebook with sheets, and the editions that can be made of it.
//
// Each function returns NULL after reporting why.
#pragma once

#include "amend/amend.h"
#include "book/yaml.h"
#include "link/link.h"
#include "read/read.h"

// What the command line adds to a book.
typedef struct BookOptions {
    Strs sheets;
    Strs fixes;
    ReadOptions read;
    const Counting *counting; // NULL if none is stated
    bool force;
} BookOptions;

// Which text is wanted. A zeroed Choice is the latest version without modules.
typedef struct Choice {
    Str as_of; // a version or a date
    Strs with; // modules
} Choice;

typedef struct Book Book;

// The text of one version with some modules, and how it came about.
typedef struct Edition {
    Book *book;
    Doc *doc;
    Str title;
    Str version;
    Strs modules;            // in the book's order
    VEC(SourceFile) sources; // every file that went into it
    SheetResults results;    // in the order applied
    Links *links;            // NULL until edition_link
} Edition;

Book *book_open(Ctx *ctx, Str path, const BookOptions *options);

// The names of its versions, oldest first, and of its modules, in the book's order.
Strs book_versions(const Book *book);
Strs book_modules(const Book *book);

// A section of book.yaml that another stage reads ("tables", "procedures", "examples", "qrs", "templates"), merged with
// that of the book it builds on. NULL if there is none.
const Yaml *book_section(const Book *book, const char *key);

// The file that was opened.
Str book_path(const Book *book);

// Whether the edition has this module on, or is this version or a later one.
bool edition_has(const Edition *edition, Str module_or_version);

// Replays the sheets over a fresh document. Says nothing of edits that did not apply: see edition_report.
Edition *book_edition(Ctx *ctx, Book *book, const Choice *choice);

// Finds and marks the cross-references, once.
const Links *edition_link(Ctx *ctx, Edition *edition);

// The stage at which the edition's text is that version, for --since. False after reporting an unknown one.
bool edition_stage(Ctx *ctx, const Edition *edition, Str version, Stage *stage);

// Gives every sheet's messages, then the one-line count.
void edition_report(Ctx *ctx, const Edition *edition);

// How many edits, and conflicts between modules, need a person.
size_t edition_unsettled(const Edition *edition);
