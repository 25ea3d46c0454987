// What JavaScript calls beside emend.h.
#pragma once

#include "core/request.h"

// A session whose messages go to JavaScript, with this number.
emend_session *emend_web_session(void *number);

// As emend_request_part, but without a copy of what may be a whole PDF. NULL if there is no such part.
const Str *emend_web_part(const emend_request *request, const char *name, size_t index);
