// All of Lua's memory, in a few stretches that never move.
//
// That makes the limit exact, and lets the whole interpreter be put back as it was with one copy. The odds replay a
// procedure thousands of times, and nothing that one replay writes, anywhere, can reach the next.
#pragma once

#include "core/arena.h"

enum { HEAP_CLASSES = 64, HEAP_STRETCHES = 32 };

typedef struct HeapUse {
    size_t total, used[HEAP_STRETCHES];
    void *spare[HEAP_CLASSES]; // freed blocks of each size, linked through their first bytes
} HeapUse;

// `Heap heap = {most};` A stretch is taken when it is needed, and is at least twice as large as the one before.
typedef struct Heap {
    size_t most; // bytes in blocks
    HeapUse use;
    bool starved; // the machine had no more to give
    size_t count;
    struct {
        char *base;
        size_t size;
    } stretches[HEAP_STRETCHES];
} Heap;

typedef struct HeapImage {
    HeapUse use;
    const char *bytes;
} HeapImage;

void heap_free(Heap *heap);

// As a lua_Alloc: frees if `new_size` is 0, and returns NULL if there is no room.
void *heap_resize(Heap *heap, void *block, size_t old_size, size_t new_size);

HeapImage heap_save(Arena *arena, const Heap *heap);
void heap_restore(Heap *heap, const HeapImage *image);

typedef struct HeapDigest {
    uint64_t halves[2];
} HeapDigest;

// The same for two heaps whose blocks in use have the same places and bytes. The heap must be restored afterwards.
HeapDigest heap_digest(Heap *heap);
