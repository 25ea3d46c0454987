// A PDF's lines in reading order, with the box of each word.
#pragma once

#include "read/read.h"

// Adds the pages and lines of `print->files.at[0]` to an otherwise empty Print.
bool read_pdf(Ctx *ctx, const ReadOptions *options, Print *print);
