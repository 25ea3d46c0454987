// All of Lua's memory, in one stretch of a fixed size.
//
// That makes the limit exact, and lets the whole interpreter be put back as it was with one copy. The odds replay a
// procedure thousands of times, and nothing that one replay writes, anywhere, can reach the next.
#pragma once

#include "core/arena.h"

enum { HEAP_CLASSES = 64 };

// `Heap heap = {malloc(size), size};` Only the part that is used is ever touched.
typedef struct Heap {
    char *base;
    size_t size, used;
    void *spare[HEAP_CLASSES]; // freed blocks of each size, linked through their first bytes
} Heap;

typedef struct HeapImage {
    Heap heap;
    const char *bytes;
} HeapImage;

// As a lua_Alloc: frees if `new_size` is 0, and returns NULL if there is no room.
void *heap_resize(Heap *heap, void *block, size_t old_size, size_t new_size);

HeapImage heap_save(Arena *arena, const Heap *heap);
void heap_restore(Heap *heap, const HeapImage *image);

typedef struct HeapDigest {
    uint64_t halves[2];
} HeapDigest;

// The same for two heaps whose blocks in use have the same places and bytes. The heap must be restored afterwards.
HeapDigest heap_digest(Heap *heap);
