// A publisher's sheet, read into edits. Needs no rulebook.
//
// Every line of the file ends up in an entry or in a remark. What is not understood is an OP_MANUAL edit.
#pragma once

#include "sheet/edit.h"

typedef enum RemarkKind {
    REMARK_TITLE,
    REMARK_PREAMBLE,
    REMARK_HEADING,    // of a section of the sheet
    REMARK_COMMENTARY, // an author's preface, examples and design notes
    REMARK_FURNITURE,  // running heads, dividers, stray marks
} RemarkKind;

// Lines of a sheet that are not entries.
typedef struct Remark {
    RemarkKind kind;
    Where where;
    Str text;
    const Line *lines;
    size_t line_count;
} Remark;

typedef struct Sheet {
    Str file;
    Str title;
    Str version; // never empty: the name that it gives its result, else its date, else the file's stem
    Str base;    // the version that it says it amends
    Str date;    // its latest: "1991", "1991-07" or "1991-07-23"
    Str or_date; // the same with day and month the other way round, if it may be read so
    Str module;  // "module-3" for a part that applies only on request
    Edits edits;
    VEC(Remark) remarks;
} Sheet;

typedef VEC(Sheet *) Sheets;

typedef struct SheetReader SheetReader; // see sheet/reader.h

// Lets a fixes file change sheets while they are read.
typedef struct SheetHooks {
    void *context;
    void (*before_file)(void *context, SheetReader *reader);               // may set its `cuts`
    void (*after_entry)(void *context, SheetReader *reader, Entry *entry); // may change the entry's edits
    void (*after_sheet)(void *context, Sheet *sheet);
} SheetHooks;

// Appends the sheets of one file, in the file's order. `hooks` may be NULL. False after reporting a limit, or that
// the file has no entries.
bool sheets_parse(Ctx *ctx, const Print *print, const SheetHooks *hooks, Sheets *sheets);

// The same for a file that is one module, whose paragraphs of prose are all kept, and whose numbered passages are new
// rules or notes on old ones.
bool sheets_parse_module(Ctx *ctx, const Print *print, const SheetHooks *hooks, Sheets *sheets);

// Sorts by date, keeping undated sheets in the order given. False after reporting a date that may be read two
// ways, if the order depends on it.
bool sheets_order(Ctx *ctx, Sheets *sheets);

// Reads a bare address, as in `emend show` and book.yaml: "p.13", "9.16", "Combat, para 2".
bool address_parse(Arena *arena, Str text, Address *address);
