// The sentences or words that a step counts among. They are counted as printed, and traced to the text now.
#pragma once

#include "amend/locate/place.h"

Places units_of_text(Job *job, const Place *outer, const Step *step);
