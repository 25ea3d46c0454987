// A view of an edition, as bytes. A writer that returns false has reported why.
#pragma once

#include "book/book.h"

typedef enum View {
    VIEW_CLEAN,   // what is in force: rule text and attached notes
    VIEW_MARKED,  // also change bars, sources, commentary, superseded rules and unapplied edits
    VIEW_REDLINE, // deletions and insertions
    VIEW_SLIPS,   // only the changed paragraphs, by printed page
    VIEW_STAMP,   // drawn on the publisher's PDF
} View;

typedef enum Paper { PAPER_A4, PAPER_LETTER } Paper;

// The pictures that pages leave to files beside them.
typedef struct PictureFiles {
    Map names; // a picture's bytes, to the Str of its file's name
    Strs names_in_order, contents, types;
} PictureFiles;

typedef struct WriteOptions {
    View view;
    Stage since;    // changes up to this stage are shown as plain text
    Str since_name; // as the user gave it
    Str templates;  // a folder whose files override the shipped ones
    Str path;       // of the output; empty or "-" for standard output
    Paper paper;
    bool has_paper;              // the user chose it
    uint8_t columns;             // for PDF; 0 for the default
    PictureFiles *picture_files; // NULL if a page is to hold its own
} WriteOptions;

bool write_text(Ctx *ctx, const Edition *edition, const WriteOptions *options, Buf *out);
bool write_markdown(Ctx *ctx, const Edition *edition, const WriteOptions *options, Buf *out);
bool write_json(Ctx *ctx, const Edition *edition, const WriteOptions *options, Buf *out);
bool write_xml(Ctx *ctx, const Edition *edition, const WriteOptions *options, Buf *out);
bool write_html(Ctx *ctx, const Edition *edition, const WriteOptions *options, Buf *out);
bool write_pdf(Ctx *ctx, const Edition *edition, const WriteOptions *options, Buf *out);
bool write_word(Ctx *ctx, const Edition *edition, const WriteOptions *options, Buf *out);
bool write_stamp(Ctx *ctx, const Edition *edition, const WriteOptions *options, Buf *out);

// Only the changed paragraphs, as text, Markdown, HTML or PDF.
bool write_slips(Ctx *ctx, const Edition *edition, const WriteOptions *options, Format format, Buf *out);

// The JSON of --report, for the sheets after `since`.
void write_report(Ctx *ctx, const Edition *edition, Stage since, Buf *out);
