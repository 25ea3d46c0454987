// What a book is made of, once its book.yaml or its command line has been read. For src/book only.
#pragma once

#include "book/book.h"
#include "core/words.h"
#include "sheet/date.h"

// Another book that this one cites, or brings rules in from.
typedef struct OtherBook {
    Str name, title;
    Where where;
    Strs files; // none if the user has not given their copy
    Doc *doc;   // once it has been read
} OtherBook;

// One rule, or a run of them with all that stands under the last.
typedef struct RuleRange {
    Str first, last;
} RuleRange;

typedef VEC(RuleRange) RuleRanges;

// "These citations are another book's."
typedef struct CitesRule {
    OtherBook *book;
    RuleRanges only, except; // of the numbers cited; an empty `only` is all
    RuleRanges in;           // of the rules in which they stand; empty for anywhere
} CitesRule;

typedef VEC(CitesRule) CitesRules;

// A place in the rulebook as book.yaml gives it: the first of its choices that the book has.
typedef struct PlaceChoices {
    VEC(Address) choices;
    bool legend;   // it is the text under the last table of that rule
    bool optional; // the book may have none of them
} PlaceChoices;

typedef VEC(PlaceChoices) PlaceList;

typedef enum Treatment {
    TREAT_AS_READ,
    TREAT_AS_RULE,
    TREAT_AS_COMMENTARY,
    TREAT_AS_REPRINT, // of a table of the base, so that it stands in every version
} Treatment;

// What book.yaml says of some passages of a sheet, or of rules that it brings in from another book.
typedef struct Placement {
    Where where;
    Str first, last; // a rule number or opening words; with neither, every passage that names no rule
    PlaceList with, supersedes;
    Treatment treatment;
    OtherBook *from; // set for rules that are brought in
    RuleRange rules;
} Placement;

// A sheet, with what book.yaml says of it.
typedef struct Issue {
    const Sheet *sheet;
    Where where;              // in book.yaml, else the sheet's file
    const Counting *counting; // NULL unless stated for this sheet
    Strs replaces;            // the versions whose sheets it stands in for
    Str addresses;            // the version whose printing it counts by
    CitesRules cites;
    VEC(Placement) placements;
} Issue;

typedef VEC(Issue *) Issues;

// A full text, and the sheets that amend it, in the order in which they apply.
typedef struct Printing {
    Str name; // may be empty
    Str date;
    Strs files;
    Str page_map;
    Issues issues;
    bool was_read;
    const Print *print; // kept from the first reading of a PDF, which is slow
} Printing;

typedef struct Module {
    ModuleInfo info;
    Where where;
    Issues issues;
} Module;

typedef struct Commentary {
    Str name, title, file;
    Str version; // whose rule numbers it uses where it names none; empty for the latest
    Where where;
    CitesRules cites;
    const struct Article *article; // once it has been read
} Commentary;

struct Book {
    Str path, title;
    const Yaml *yaml; // NULL for a bare rulebook
    BookOptions options;
    VEC(Printing) printings; // oldest first; never empty
    VEC(Module *) modules;   // in the book's order
    VEC(Commentary) commentaries;
    VEC(OtherBook *) others;
    CitesRules cites;
    Strs version_names, module_names;
    const Counting *counting; // as book.yaml states it for every sheet
    Fixes fixes;
    Strs fix_files;
    Strs own_files;   // its book.yaml, those that it builds on, and its fixes
    Map read;         // path to SourceFile, for each of those and each sheet
    Map encodings;    // path to the Str that book.yaml gives it
    Map consulted;    // the Doc of each version that a commentary means
    Map parsed;       // path to Sheets
    Sheets unclaimed; // parts headed as modules; NULL once book.yaml has taken one
};

// A version: a printing with its first few sheets.
typedef struct Version {
    Printing *printing;
    size_t issues;
} Version;

// The version that a name or a date stands for; the latest for an empty one. False after reporting, at `where`, that
// none does.
bool version_find(Ctx *ctx, const Book *book, Where where, Str name, Version *version);
bool version_named(Arena *arena, const Book *book, Str name, Version *version); // by name only, and silently
Str version_name(Version version);
Strs version_names(Arena *arena, const Book *book);

// Whether the named version is `version` or an earlier one.
bool version_reaches(const Book *book, Str version, Str earlier);

Module *module_named(const Book *book, Str name);

// Checks what the modules require and exclude of each other. False after reporting a mistake.
bool modules_check(Ctx *ctx, Book *book);

// The modules asked for, in the book's order. False after reporting one that is unknown, or cannot be had.
bool modules_choose(Ctx *ctx, const Book *book, const Strs *with, Str version, Strs *chosen);

// The book.yaml at `path` merged with those that it builds on, whose paths are added to `files`.
const Yaml *manifest_read(Ctx *ctx, Str path, const BookOptions *options, Strs *files);

// The book.yaml of a shipped book, or empty.
Str shipped_book(Ctx *ctx, Str name);

// Fills in the book from `book->yaml`.
bool manifest_texts(Ctx *ctx, Book *book);

// Reads the `cites`, `passages` and `imports` of a sheet or a module.
bool manifest_cites(Ctx *ctx, const Book *book, const Yaml *node, CitesRules *cites);
bool manifest_placements(Ctx *ctx, const Book *book, const Yaml *node, Issue *issue);

// How one of the book's files is to be read. The command line's encoding overrules that of book.yaml.
ReadOptions book_read_options(const Book *book, Str path);

// The sheets of a file, which is read once; a module's keeps all its prose. NULL after reporting why.
const Sheets *book_read_sheets(Ctx *ctx, Book *book, Str path, bool module);

// The last of the book's fixes files, and then any that is on trial.
bool book_read_last_fixes(Ctx *ctx, Book *book, const Strs *paths);

// A new Issue for a sheet, which is then no module in its own right.
Issue *book_claim(Ctx *ctx, Book *book, const Sheet *sheet);
