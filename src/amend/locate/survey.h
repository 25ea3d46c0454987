// What a sheet's quotations tell before any edit is made: how it counts, and whether it is for this book at all.
#pragma once

#include "amend/locate/place.h"

// Sets the job's convention and survey, and the result's `counting`, `foreign` and `notes`.
void survey_sheet(Job *job, SheetResult *result);

// Turns a sheet's paragraph on a page into the book's, by a fix or by the quotations that agree on a shift.
void survey_correct(const Job *job, const Place *page, Step *step);

// Why the count of an edit that quotes nothing cannot be trusted there, or empty.
Str survey_doubt(Job *job, const Address *address, const Site *site);

// The same for an edit that removes or moves a counted unit, where a later printing has another in its place.
Str survey_doubt_removal(const Job *job, const Edit *edit);
