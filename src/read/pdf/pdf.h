// A PDF's lines in reading order, with the box of each word.
#pragma once

#include "read/pdf/box.h"
#include "read/read.h"

// Adds the pages and lines of `print->files.at[0]` to an otherwise empty Print.
bool read_pdf(Ctx *ctx, const ReadOptions *options, Print *print);

// Only its words, as plain text in the host's order. That is quick, and spares a later read_pdf some work.
bool read_pdf_roughly(Ctx *ctx, const SourceFile *file, Str *text);

// The box on a page of that size, once the page is turned anticlockwise by so many quarters.
PdfBox pdf_turn_back(PdfBox box, int quarters, float width, float height);

// A page's boxes in the file's own space, where `top` is the greater, and its clockwise turn in degrees.
typedef struct PdfFrame {
    PdfBox media, crop, trim;
    int turn;
} PdfFrame;

typedef VEC(PdfFrame) PdfFrames;

// One for each page. False after reporting why there are none.
bool read_pdf_frames(Ctx *ctx, const SourceFile *file, PdfFrames *frames);

enum { PDF_FACE_ZOOM = 3 }; // fonts come in whole units, which are thirds of a point

// What the host says of a file. All but `words` may be empty.
typedef struct PdfReports {
    Str words; // as from pdftotext -bbox-layout -cropbox
    Str faces; // pdftohtml -xml
    PdfFrames frames;
} PdfReports;

// The second half of read_pdf, which asks the host only to draw pages and pack figures.
bool read_pdf_reports(Ctx *ctx, const PdfReports *reports, const ReadOptions *options, Print *print);
