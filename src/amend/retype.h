// When the edits are made that fixes give letter for letter. plan/typed.h says what each does.
#pragma once

#include "amend/base/job.h"

// Fills in the outcomes of the sheet's typed edits, and makes those of earlier sheets that waited for this one. A
// person typed each on the amended text, so call it after the sheet's other edits. They go in the order of their fixes.
void retype_all(Job *job, SheetResult *result);
