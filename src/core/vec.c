#include "core/vec.h"

#include <stdalign.h>
#include <string.h>

void *vec_grow(Arena *arena, void *items, size_t *cap, size_t item_size) {
    const size_t old_cap = *cap;
    if (old_cap > PTRDIFF_MAX / 4 / item_size) {
        out_of_memory();
    }
    *cap = old_cap ? old_cap * 2 : 4;
    return arena_grow(arena, items, old_cap * item_size, *cap * item_size);
}

typedef struct Sorter {
    size_t size;
    int (*compare)(const void *, const void *);
    char *spare; // room for half the items
} Sorter;

static void merge_sort(const Sorter *sorter, char *items, size_t count) {
    if (count < 2) {
        return;
    }
    const size_t size = sorter->size;
    const size_t half = count / 2;
    char *right = items + half * size;
    merge_sort(sorter, items, half);
    merge_sort(sorter, right, count - half);
    const char *left = memcpy(sorter->spare, items, half * size);
    const char *const left_end = left + half * size;
    const char *const right_end = items + count * size;
    for (; left < left_end && right < right_end; items += size) {
        if (sorter->compare(left, right) <= 0) {
            memcpy(items, left, size);
            left += size;
        } else {
            memcpy(items, right, size);
            right += size;
        }
    }
    memcpy(items, left, (size_t)(left_end - left));
}

void sort_items(void *items, size_t count, size_t item_size, int (*compare)(const void *, const void *)) {
    alignas(max_align_t) char few[1024];
    const size_t needed = count / 2 * item_size;
    Arena scratch = {0};
    merge_sort(&(Sorter){item_size, compare, needed <= sizeof few ? few : arena_alloc(&scratch, needed)}, items, count);
    arena_free(&scratch);
}
