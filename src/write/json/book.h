// The report of an edition, for a writer that embeds it.
#pragma once

#include "write/json.h"
#include "write/write.h"

json_t *json_report(Arena *arena, const Edition *edition, Stage since);
