// The parts of the browser's host that are in C, and what they ask of JavaScript.
#pragma once

#include "core/request.h"

// imports.js
bool script_serve(emend_request *request);
void script_listen(void *number, const emend_message *message);
void script_guard(unsigned seconds, const char *job);
