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
    Str trial_fixes; // the text of a fixes file that comes after all others
} BookOptions;

// Which text is wanted. A zeroed Choice is the latest version without modules.
typedef struct Choice {
    Str as_of; // a version or a date
    Strs with; // modules
} Choice;

typedef struct Book Book;

typedef struct VersionInfo {
    Str name, title, date; // the title is that of its sheet; it and the date may be empty
} VersionInfo;

typedef struct ModuleInfo {
    Str name, title;
    Strs requires, excludes; // names of modules; `requires` has those required at second hand too
    Str since, until;        // the first and last versions that it suits; empty for no bound
} ModuleInfo;

// Two modules that change the same words, although neither requires the other.
typedef struct Conflict {
    const Change *first, *second;
} Conflict;

// The text of one version with some modules, and how it came about.
typedef struct Edition {
    Book *book;
    Doc *doc;
    Str title;
    Str version;
    Strs modules;            // in the book's order
    VEC(SourceFile) sources; // every file that went into it
    SheetResults results;    // in the order applied
    VEC(Conflict) conflicts;
    struct Replay *replay; // what src/book keeps of its making
    Links *links;          // NULL until edition_citations or edition_link
    bool marked;           // its spans have their links
} Edition;

// `path` is a rulebook, a book.yaml, a folder that holds one, or the name of a shipped book.
Book *book_open(Ctx *ctx, Str path, const BookOptions *options);

// The same book, opened afresh with one more fixes file, whose text this is.
Book *book_reopen(Ctx *ctx, const Book *book, Str fixes);

// The names of the shipped recipes.
Strs recipe_names(Ctx *ctx);

// A shipped recipe, merged with the book that it builds on.
const Yaml *book_recipe(Ctx *ctx, Str name);

// The names of its versions, oldest first, and of its modules, in the book's order.
Strs book_versions(const Book *book);
Strs book_modules(const Book *book);

// These take a name from those lists.
VersionInfo book_version_info(Arena *arena, const Book *book, Str version);
const ModuleInfo *book_module_info(const Book *book, Str module);

// Adds a module, and those that it requires, to a choice whose `as_of` is empty or a name from book_versions. False,
// with the choice left alone, if they do not go with it.
bool book_choice_with(Arena *arena, const Book *book, Choice *choice, Str module);

// As much of a choice as the book allows: the latest version if it lacks that one, and each module that goes with it
// and with those before, together with what it requires.
Choice book_choice_nearest(Arena *arena, const Book *book, const Choice *wanted);

// Adds each module in turn that goes with the choice.
void book_choice_fill(Arena *arena, const Book *book, Choice *choice);

// A section of book.yaml that another stage reads ("tables", "procedures", "examples", "qrs", "templates"), merged with
// that of the book it builds on. NULL if there is none.
const Yaml *book_section(const Book *book, const char *key);

// The file that was opened.
Str book_path(const Book *book);
bool book_has_manifest(const Book *book); // that file is a book.yaml, and no bare rulebook

// Its fixes files, from the command line and from book.yaml.
Strs book_fixes(const Book *book);

// All that those say.
const Fixes *book_all_fixes(const Book *book);

// Whether the edition has this module on, or is this version or a later one.
bool edition_has(const Edition *edition, Str module_or_version);

// Replays the sheets over a fresh document. Says nothing of edits that did not apply: see edition_report.
Edition *book_edition(Ctx *ctx, Book *book, const Choice *choice);

// Records a file that went into it, unless it is there already.
void edition_add_source(Edition *edition, const SourceFile *file);

// Finds the cross-references, once.
const Links *edition_citations(Ctx *ctx, Edition *edition);

// The same, and marks them and the glossary terms in the text, for the writers.
const Links *edition_link(Ctx *ctx, Edition *edition);

// Makes the edition's history reach back to that version, for --since, and gives the stage at which the text is that.
// Call it once, before edition_link. False after reporting an unknown version.
bool edition_trace_back(Ctx *ctx, Edition *edition, Str version, Stage *stage);

// Gives every sheet's messages, then the one-line count.
void edition_report(Ctx *ctx, const Edition *edition);

// Makes the first proposal of each edit that needs a person, as a preview.
void edition_propose(Edition *edition);

Str conflict_message(Arena *arena, const Conflict *conflict);

// How many edits, and conflicts between modules, need a person.
size_t edition_unsettled(const Edition *edition);
