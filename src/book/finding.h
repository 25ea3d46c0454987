// Something wrong with a book, as `emend check` lists it.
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
