// What is kept while one file is read into sheets, and how its lines become their entries and remarks.
#pragma once

#include "sheet/entry.h"
#include "sheet/look.h"
#include "sheet/sheet.h"

// Where an entry must start or end at a line, whatever the layout suggests.
typedef struct LineCut {
    size_t end;  // the line after an entry that starts here, or 0
    bool before; // an entry starts or ends just before the line
} LineCut;

struct SheetReader {
    Ctx *ctx;
    const SheetHooks *hooks; // may be NULL
    const LineCut *cuts;     // by line; may be NULL
    SheetText text;
    Sheets sheets;
    Sheet *sheet; // being read
    EditBuilder builder;
    Heritage inherited; // by the entry being read
    Arena scratch;      // for the entry or the passage being read
    Shapes shapes;
    size_t edit_count;
    bool is_module; // the whole file is
    bool failed;    // a limit was reported
};

// Each makes a sheet the one being read, with nothing inherited.
Sheet *reader_start_sheet(SheetReader *reader);
void reader_resume_sheet(SheetReader *reader, Sheet *sheet);

// Each takes the lines [from, to).
Look reader_look(SheetReader *reader, size_t from, size_t to);
Opening reader_opening(SheetReader *reader, size_t from, size_t to);
void reader_add_remark(SheetReader *reader, RemarkKind kind, size_t from, size_t to);
void reader_add_entry(SheetReader *reader, size_t from, size_t to);

// For an entry whose edits the caller gives to the builder, between these two.
Entry *reader_start_entry(SheetReader *reader, size_t from, size_t to);
void reader_end_entry(SheetReader *reader);

static inline Chart reader_chart(SheetReader *reader, Str text) {
    return chart_of(&reader->scratch, text, (LexOptions){0});
}

static inline LineCut reader_cut(const SheetReader *reader, size_t line) {
    return reader->cuts ? reader->cuts[line] : (LineCut){0};
}
