// One edition as the history of the next, so that the ordinary writers can show what changed between them.
#pragma once

#include "diff/diff.h"

// Writes the old text into the history of the new one, whose document this must be: a layer of this name and file
// comes before its others, and brings and removes all that differs. The comparison must not be used afterwards.
void diff_mark(const Diff *diff, Doc *doc, const Layer *layer);
