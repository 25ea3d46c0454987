// A sheet's messages, as a compiler would give them: the entry, then the book.
#pragma once

#include "amend/outcome.h"

// Gives the messages for a sheet: its convention, each edit that needs a person, and suspect words.
void amend_report(Ctx *ctx, const SheetResult *result);

// The same for one edit that needs a person, with or without the other places that it may mean.
void amend_report_outcome(Ctx *ctx, const Outcome *outcome, bool others);
void amend_report_suspect(Ctx *ctx, const Outcome *outcome, const Suspect *suspect, bool quoted);

// Shows an edit that was applied by position, and its result.
void amend_report_position(Ctx *ctx, const Outcome *outcome);
