// Reading a fixes file. docs/fixes.md describes the format.
#pragma once

#include "fixes/fixes.h"

#define FIXES_HEADER "emend fixes "
enum { FIXES_VERSION = 1 };

// Adds one file's fixes to a Fixes that starts zeroed. False after reporting the line and the cause.
bool fixes_parse(Ctx *ctx, Str file, Str text, Fixes *fixes);
