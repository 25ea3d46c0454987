#include "core/vec.h"

#include <stdlib.h>

void *vec_grow(Arena *arena, void *items, size_t *cap, size_t item_size) {
    const size_t old_cap = *cap;
    if (old_cap > PTRDIFF_MAX / 4 / item_size) {
        out_of_memory();
    }
    *cap = old_cap ? old_cap * 2 : 4;
    return arena_grow(arena, items, old_cap * item_size, *cap * item_size);
}

void sort_items(void *items, size_t count, size_t item_size, int (*compare)(const void *, const void *)) {
    if (count > 1) {
        qsort(items, count, item_size, compare);
    }
}
