// The units that a step counts among, in order. A step with a name gets only the units that have it.
#pragma once

#include "amend/locate/place.h"

Places units_of(Job *job, const Place *outer, const Step *step);
