// What kind of file some bytes are, and what to tell the user about the kinds that emend does not read.
#pragma once

#include "doc/print.h"

// Sets the file's format, to FORMAT_DOCX for any ZIP archive, and decodes it if it is text. False after refusing.
bool sniff_file(Ctx *ctx, SourceFile *file, Str encoding, Str *text);

// Sets the picture's type and bytes, if they are of a kind that browsers show. False if the host failed.
bool sniff_picture(Ctx *ctx, Where where, Str bytes, Picture *picture);
