// What is wrong with a book.
#pragma once

#include "book/finding.h"

// Every finding of the chosen edition and, if it has no modules, of each module. False after reporting that a check
// could not run.
bool book_check(Ctx *ctx, Book *book, const Choice *choice, Findings *findings);
