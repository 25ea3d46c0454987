// The requests that the native host serves, each in the file of what it uses. docs/library.md gives their parts.
//
// Each returns false after reporting why.
#pragma once

#include "core/request.h"

// files.c
bool serve_read(Request *request);
bool serve_look(Request *request);
bool serve_list(Request *request);
bool serve_data(Request *request);
