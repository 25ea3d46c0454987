// What kind of file some bytes are, and what to tell the user about the kinds that emend does not read.
#pragma once

#include "doc/print.h"

// FORMAT_PDF, FORMAT_DOCX for any ZIP archive, or FORMAT_TEXT for all that is to be decoded. False after refusing.
bool sniff_bytes(Ctx *ctx, Str path, Str bytes, Format *format);

// FORMAT_TEXT, FORMAT_MARKDOWN, FORMAT_HTML or FORMAT_XML, for decoded text. False after refusing.
bool sniff_text(Ctx *ctx, Str path, Str text, Format *format);
