// Whether a PDF is there to its end.
#pragma once

#include "core/str.h"

bool pdf_has_end(Str pdf);
