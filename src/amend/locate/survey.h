// What a sheet's quotations tell before any edit is made: how it counts, and whether it is for this book at all.
#pragma once

#include "amend/locate/site.h"

enum { SURVEY_SAMPLE = 120 }; // edits of a long sheet that are tried

// Sets the job's convention and survey, which it returns, and the result's `counting`, `foreign` and `notes`.
Survey *survey_sheet(Job *job, SheetResult *result);

// Whether an edit takes a unit away that only its count names.
bool removes_by_count(const Edit *edit);

// Why the count of an edit that quotes nothing cannot be trusted there, or empty.
Str survey_doubt(Job *job, const Address *address, const Site *site);

// The same for its page, which may be that of another printing.
Str survey_doubt_page(const Job *job, const Edit *edit, const Address *address);

// The same for an edit that removes or moves a counted unit, where a later printing has another in its place.
Str survey_doubt_removal(const Job *job, const Edit *edit);
