// A hash table from text to pointers, in an arena. A zeroed one is empty.
//
// Keys are not copied. There is no iteration, so no output can depend on the table's order.
#pragma once

#include "core/str.h"

typedef struct MapSlot MapSlot;

typedef struct Map {
    MapSlot *slots;
    size_t len, cap;
} Map;

void *map_get(const Map *map, Str key); // NULL if absent

// Where the key's value is kept, NULL at first. Valid until the next new key.
__attribute__((returns_nonnull)) void **map_slot(Arena *arena, Map *map, Str key);

// A key for a Map that stands for the pointer itself.
Str pointer_key(Arena *arena, const void *pointer);
void *map_get_pointer(const Map *map, const void *pointer);
