// Steps that pick among units: by their count, by their mark, or by their words.
#pragma once

#include "amend/locate/site.h"

void walk_counted(Walk *walk, const Site *site, const Step *given);

// The keys of the survey's shifts and fixes.
Str page_key(Arena *arena, const Place *page);
Str fix_key(Arena *arena, size_t page, int32_t paragraph);

// The fix that says which paragraph of a page the sheet means by a count, or NULL.
const ParagraphFix *fix_for(const Job *job, const Place *page, int32_t paragraph);
