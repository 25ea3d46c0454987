// Growable arrays in an arena. A zeroed one is empty. Pushing may move the items.
//
//     typedef VEC(Block *) Blocks;
//     Blocks found = {0};
//     PUSH(arena, &found, block);
#pragma once

#include "core/arena.h"

#define VEC(type)                                                                                                      \
    struct {                                                                                                           \
        type *at;                                                                                                      \
        size_t len, cap;                                                                                               \
    }

// The value may be a compound literal. It must not refer to the vector, which may have moved.
#define PUSH(arena, vec, ...)                                                                                          \
    ((vec)->at = (vec)->len < (vec)->cap && (vec)->at ? (vec)->at                                                      \
                                                      : vec_grow((arena), (vec)->at, &(vec)->cap, sizeof *(vec)->at),  \
     (void)((vec)->at[(vec)->len] = (__VA_ARGS__)), (void)(vec)->len++)

#define LAST(vec) ((vec)->at[(vec)->len - 1])

__attribute__((returns_nonnull)) void *vec_grow(Arena *arena, void *items, size_t *cap, size_t item_size);

// As qsort, but equal items keep their order on every machine, and the array may be empty.
void sort_items(void *items, size_t count, size_t item_size, int (*compare)(const void *, const void *));
