// The single checks, each in the file of its name. Each appends its findings and says nothing of them.
#pragma once

#include "book/finding.h"
#include "doc/flat.h"

// numbers.c: citations of no rule, those that a renumbering left behind, and numbers given twice.
bool check_citations(Ctx *ctx, Edition *edition, Findings *findings); // false after reporting an unreadable other book
void check_duplicates(Arena *arena, const Edition *edition, Findings *findings);
Where flat_where(const Doc *doc, const Flat *flat, size_t at); // the file and line of the text at `at`

void check_placeholders(Arena *arena, const Doc *doc, Findings *findings);

// False after reporting a mistake in their section of book.yaml.
bool check_tables(Ctx *ctx, const Edition *edition, Findings *findings);
bool check_examples(Ctx *ctx, Edition *edition, Findings *findings);
