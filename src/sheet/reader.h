// What is kept while one file is read into sheets.
#pragma once

#include "fixes/fixes.h"
#include "sheet/entry.h"

typedef struct Reader {
    Ctx *ctx;
    SheetText text;
    Fixes *fixes; // may be NULL
    Sheets sheets;
    Sheet *sheet; // being read
    Builder builder;
    Heritage inherited; // by the entry being read
    Arena scratch;      // for the entry or the passage being read
    Shapes shapes;
    struct FixedCut *cuts; // for each line; NULL without fixes
    size_t edit_count;
    bool is_module; // the whole file is
    bool failed;    // a limit was reported
} Reader;

// Ends the sheet being read, if any, and starts another.
Sheet *reader_start_sheet(Reader *reader);

// Each takes the lines [from, to).
void reader_add_remark(Reader *reader, RemarkKind kind, size_t from, size_t to);
Entry *reader_start_entry(Reader *reader, size_t from, size_t to);

// Starts an entry, reads it and ends it.
void reader_add_entry(Reader *reader, size_t from, size_t to);

// Counts the edits that the builder was given since reader_start_entry, and applies any fixes to them.
void reader_end_entry(Reader *reader, Entry *entry);

// The three shapes that a sheet comes in, each in a file of its own. They read the lines [from, to).
void read_list(Reader *reader, size_t from, size_t to);
void read_overlay(Reader *reader, size_t from, size_t to);
void read_module_prose(Reader *reader, size_t from, size_t to);
bool is_overlay(Reader *reader, size_t from, size_t to);

// Reads a table of entries that starts at `from`, and returns the line after it; `from` if none starts there.
size_t read_entry_table(Reader *reader, size_t from, size_t to);

bool starts_entry_table(Reader *reader, size_t at);

// An entry that a fix quotes is cut as it is quoted, so that the fix outlives a change of the reader. In cuts.c.
void reader_find_cuts(Reader *reader);
bool reader_must_cut(const Reader *reader, size_t line);
size_t reader_fixed_end(const Reader *reader, size_t line); // the line after the entry that starts there, or 0

// Changes the edits of the entry just built as the fixes say, and gives the sheet any date that they state. In mend.c.
void mend_entry(Reader *reader, Entry *entry);
void mend_sheet(Reader *reader, Sheet *sheet);
