// What `emend check` finds. The checks of tables, examples and summaries add theirs through the functions below.
#pragma once

#include "book/book.h"

typedef struct Finding {
    const char *kind; // as in the JSON: "dangling", "gap", "example"; docs/check.md lists them
    Where where;
    Str in;      // the number of the rule that it is in, else its heading; see block_place_name
    Str message; // a whole statement, which needs none of the other fields to be understood
    Str cites;   // the rule cited, quoted or summarised, if any
    Where other; // the second source of a duplicate or a conflict, if any
    Strs with;   // the modules that it takes to show it, if they were not asked for
} Finding;

typedef VEC(Finding) Findings;

// Every finding of the chosen edition and, if it has no modules, of each module. False after reporting that a check
// could not run.
bool book_check(Ctx *ctx, Book *book, const Choice *choice, Findings *findings);

// Each appends its findings and says nothing of them. False after reporting a mistake in its section of book.yaml.
bool check_tables(Ctx *ctx, Edition *edition, Findings *findings);
bool check_examples(Ctx *ctx, Edition *edition, Findings *findings);
bool check_summaries(Ctx *ctx, Edition *edition, Findings *findings);
