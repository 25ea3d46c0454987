// Footnotes and endnotes: which are cited, and where each is to stand.
#pragma once

#include "read/word/package.h"

typedef struct CitedNote {
    const xmlNode *node;
    size_t number;      // 0 if its mark is typed
    bool keeps_figures; // emend wrote it from a mark that was only styled as raised
} CitedNote;

typedef VEC(CitedNote) CitedNotes;

typedef struct WordNotes {
    Arena *arena;
    Map uncited; // "f3" or "e1" to a footnote or endnote
    Map ahead;   // the count in each of emend's bookmarks that is still to come, to the CitedNote that waits for it
    CitedNotes due;
    size_t count; // of those that Word has numbered so far
} WordNotes;

// `root` is that of a part with notes, or NULL.
void notes_index(WordNotes *notes, const xmlNode *root);

// emend leaves a bookmark where the book had each footnote.
void notes_find_places(WordNotes *notes, const xmlNode *body);

// A zeroed one if there is no such note. It is due at once, unless it has a place ahead.
CitedNote notes_cite(WordNotes *notes, const xmlNode *reference);

// Makes due the notes whose places are in the paragraph: with `opening`, only those before its first words.
void notes_reach(WordNotes *notes, const xmlNode *paragraph, bool opening);
