// The requests that the native host serves, each in the file of what it uses. docs/library.md gives their parts.
//
// Each returns false after reporting why.
#pragma once

#include "core/request.h"

// files.c and data.c
bool serve_read(Request *request);
bool serve_look(Request *request);
bool serve_resolve(Request *request);
bool serve_list(Request *request);
bool serve_data(Request *request);

// random.c
bool serve_random(Request *request);

// sandbox.c
bool serve_sandbox(Request *request);
bool serve_clock(Request *request);

// poppler.c, pdftoppm.c and jpeg.c
bool serve_pdf_read(Request *request);
bool serve_pdf_draw(Request *request);
bool serve_jpeg(Request *request);

// qpdf.c
bool serve_pdf_overlay(Request *request);
bool serve_pdf_join(Request *request);

// weasyprint.c
bool serve_typeset(Request *request);

// identify.c and decode.c
bool serve_identify(Request *request);
bool serve_decode(Request *request);
