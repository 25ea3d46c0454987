// What the files that turn a Word document's tree into lines share.
#pragma once

#include "core/xml.h"
#include "read/word/notes.h"
#include "read/word/pages.h"
#include "read/word/styles.h"

typedef VEC(const xmlNode *) Nodes;

typedef struct WordReader {
    Lines *lines;
    Arena *scratch;
    WordPackage package;
    WordStyles styles;
    ParagraphLook look; // of the paragraph being read
    WordNotes notes;
    Nodes boxes;                // text boxes that follow this paragraph
    Declarations *declarations; // NULL unless the file's own word on its structure is taken
    Declared declared;          // of the coming line
    WordSections sections;
    size_t section;          // the one being read
    CitedNote note;          // being read
    const xmlNode *drop_cap; // the paragraph that holds the first letter of the next
    Buf field;               // the instruction of the one being read, until it shows a result
    uint8_t aside;           // LINE_FOOTNOTE within a note
    bool in_cell;            // everything stays on one line
    bool in_last_column;     // that Word can have, in a file of emend's
    bool tabbed;             // the paragraph is a table's row, with tabs between its cells
    bool lifted;             // the last run with text was
    bool raised;             // and it was taken for a mark or a power
    bool page_owed;          // a page started within this row
    bool laid_out;           // Word recorded where its pages start
    bool has_headings;
} WordReader;

// runs.c
void word_start_line(WordReader *reader, bool first);
bool word_end_line(WordReader *reader); // says whether it had any text
void word_turn_page(WordReader *reader, bool typed);
bool word_is_container(const xmlNode *node);
void word_read_runs(WordReader *reader, const xmlNode *parent);

// blocks.c
void word_gather(WordReader *reader, const xmlNode *parent, const char *name, Nodes *found);
void word_read_blocks(WordReader *reader, const xmlNode *parent);
