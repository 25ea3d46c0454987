// Files to printed lines or documents, whatever their format and encoding.
//
// The format is told from the content, and from the name only where the content allows several. Each function
// returns NULL or false after reporting the file and the cause.
#pragma once

#include "doc/doc.h"

// What becomes of the tracked changes in a Word rulebook. Unless nothing is said, Word's pages are left out.
typedef enum Tracked {
    TRACKED_UNSAID, // they are accepted
    TRACKED_ACCEPT,
    TRACKED_REJECT,
    TRACKED_UNEDITED, // those that emend wrote are accepted, and the rest rejected; there must be some of those
} Tracked;

typedef struct ReadOptions {
    Str page_map;       // for a PDF whose folios cannot be found: "3=1" says that its third page is page 1
    Str encoding;       // of a text file that is not plainly Unicode, by its iconv name; empty to have it detected
    bool allow_outside; // pictures may come from outside the file's folder
    bool words_only;    // the output shows no pictures, so a PDF's need not be looked for
    bool is_sheet;      // so it may be a spreadsheet
    bool uncounted;     // the rulebook is a copy, whose paragraphs may not be the printed book's
    Tracked tracked;
    Strs authors; // if there are any, other editors' changes are rejected
} ReadOptions;

// A sheet's or a commentary's lines.
bool read_print(Ctx *ctx, Str path, const ReadOptions *options, Print *print);

// The same, quickly, to see what kind of text it is. A PDF's pages are not looked at, so its lines are only its words.
bool read_print_roughly(Ctx *ctx, Str path, Print *print);

// The same for bytes in memory; `path` names them in messages.
bool read_print_bytes(Ctx *ctx, Str path, Str bytes, const ReadOptions *options, Print *print);

// A rulebook of one file or several, as one document.
Doc *read_doc(Ctx *ctx, const Strs *paths, const ReadOptions *options);
Doc *read_doc_bytes(Ctx *ctx, Str path, Str bytes, const ReadOptions *options);
