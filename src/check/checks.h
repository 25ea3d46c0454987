// The checks of a text's numbers and wording. For src/book only.
#pragma once

#include "book/finding.h"
#include "doc/flat.h"

// Citations of no rule, and those that a renumbering left behind. False after reporting an unreadable other book.
bool check_citations(Ctx *ctx, Edition *edition, Findings *findings);
void check_duplicates(Arena *arena, const Edition *edition, Findings *findings);
void check_placeholders(Arena *arena, const Doc *doc, Findings *findings);

// The file and line of the text at `at`.
Where flat_where(const Doc *doc, const Flat *flat, size_t at);
