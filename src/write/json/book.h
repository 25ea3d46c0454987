// Parts of an edition's JSON that other writers embed.
#pragma once

#include "write/json.h"
#include "write/write.h"

void json_put_edition(json_t *object, const Edition *edition); // its title, version and modules
void json_put_sources(Arena *arena, json_t *object, const Edition *edition);
json_t *json_report(Arena *arena, const Edition *edition, Stage since);
