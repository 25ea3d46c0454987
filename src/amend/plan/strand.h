// The marks that a deletion would leave stranded.
#pragma once

#include "amend/base/job.h"

// Widens the cut over them.
Range strand_widen(const Flat *flat, Range cut);
