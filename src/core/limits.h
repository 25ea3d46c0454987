// What emend refuses, set well above any real book. docs/limits.md lists these; ctx_limit reports them.
#pragma once

enum {
    LIMIT_FILE_BYTES = 512 << 20,    // any input, a PDF with its artwork included
    LIMIT_TEXT_BYTES = 64 << 20,     // the text of one input
    LIMIT_ARCHIVE_BYTES = 256 << 20, // all that is unpacked from one archive
    LIMIT_HELPER_BYTES = 1024 << 20, // what a helper program may send back
    LIMIT_NESTING = 64,              // lists, quotations and books within books
    LIMIT_PAGES = 20000,
    LIMIT_MODULES = 256,
    LIMIT_YAML_VALUES = 100000, // in one file, with aliases counted in full
    LIMIT_TABLE_COLUMNS = 256,
    LIMIT_TABLE_CELLS = 250000,
    LIMIT_EDITS = 100000,          // in one file of sheets
    LIMIT_ENTRY_BYTES = 1 << 20,   // one entry of a sheet
    LIMIT_HELPER_SECONDS = 30 * 60 // one run of a helper program
};
