#include "core/map.h"

struct MapSlot {
    const char *key;
    uint32_t key_len;
    uint32_t hash; // 0 marks a free slot
    void *value;
};

static uint32_t key_hash(Str key) { return (uint32_t)str_hash(key) | 1U << 31; }

static MapSlot *probe(const Map *map, Str key, uint32_t hash) {
    for (size_t i = hash;; i++) {
        MapSlot *slot = &map->slots[i & (map->cap - 1)];
        if (slot->hash == 0 || (slot->hash == hash && str_eq((Str){slot->key, slot->key_len}, key))) {
            return slot;
        }
    }
}

void *map_get(const Map *map, Str key) { return map->cap ? probe(map, key, key_hash(key))->value : NULL; }

static void grow(Arena *arena, Map *map) {
    const Map old = *map;
    map->cap = old.cap ? old.cap * (old.cap < 1 << 16 ? 4 : 2) : 16;
    map->slots = NEW_ARRAY(arena, MapSlot, map->cap);
    for (size_t i = 0; i < old.cap; i++) {
        const MapSlot *slot = &old.slots[i];
        if (slot->hash) {
            *probe(map, (Str){slot->key, slot->key_len}, slot->hash) = *slot;
        }
    }
}

void **map_slot(Arena *arena, Map *map, Str key) {
    const uint32_t hash = key_hash(key);
    MapSlot *slot = map->cap ? probe(map, key, hash) : NULL;
    if (slot && slot->hash) {
        return &slot->value;
    }
    if (!slot || map->len * 4 >= map->cap * 3) {
        grow(arena, map);
        slot = probe(map, key, hash);
    }
    *slot = (MapSlot){.key = key.p, .key_len = (uint32_t)key.len, .hash = hash};
    map->len++;
    return &slot->value;
}

Str pointer_key(Arena *arena, const void *pointer) {
    return str_copy(arena, (Str){(const char *)&pointer, sizeof pointer});
}

void *map_get_pointer(const Map *map, const void *pointer) {
    return map_get(map, (Str){(const char *)&pointer, sizeof pointer});
}
