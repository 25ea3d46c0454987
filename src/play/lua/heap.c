#include "play/lua/heap.h"

#include <string.h>

enum { GRAIN = 16, FINE_CLASSES = 32 };

// Sizes go up by GRAIN for the first classes, and then double.
static size_t class_of(size_t size) {
    size_t rank = (MIN(size, (size_t)GRAIN * FINE_CLASSES) - 1) / GRAIN;
    for (size_t fits = (size_t)GRAIN * FINE_CLASSES; fits < size; fits *= 2) {
        rank++;
    }
    return rank;
}

static size_t class_size(size_t rank) {
    return rank < FINE_CLASSES ? (rank + 1) * GRAIN : (size_t)GRAIN * FINE_CLASSES << (rank + 1 - FINE_CLASSES);
}

static void *take(Heap *heap, size_t rank) {
    void *block = heap->spare[rank];
    if (block) {
        memcpy(&heap->spare[rank], block, sizeof(void *));
    } else if (class_size(rank) <= heap->size - heap->used) {
        block = heap->base + heap->used;
        heap->used += class_size(rank);
    }
    // What an earlier replay left in a block's padding would make equal states differ.
    return block ? memset(block, 0, class_size(rank)) : NULL;
}

void *heap_resize(Heap *heap, void *block, size_t old_size, size_t new_size) {
    if (new_size > heap->size) {
        return NULL;
    }
    if (block && new_size > 0 && class_of(old_size) == class_of(new_size)) {
        return block;
    }
    void *moved = new_size > 0 ? take(heap, class_of(new_size)) : NULL;
    if (block && moved) {
        memcpy(moved, block, MIN(old_size, new_size));
    }
    if (block && (moved || new_size == 0)) {
        void **spare = &heap->spare[class_of(old_size)];
        memcpy(block, spare, sizeof(void *));
        *spare = block;
    }
    return moved;
}

HeapImage heap_save(Arena *arena, const Heap *heap) {
    return (HeapImage){*heap, memcpy(arena_alloc(arena, heap->used), heap->base, heap->used)};
}

void heap_restore(Heap *heap, const HeapImage *image) {
    *heap = image->heap;
    memcpy(heap->base, image->bytes, heap->used);
}

static uint64_t stir(uint64_t value, uint64_t odd) {
    value = (value ^ (value >> 32)) * odd;
    return (value ^ (value >> 29)) * odd;
}

HeapDigest heap_digest(Heap *heap) {
    for (size_t rank = 0; rank < HEAP_CLASSES; rank++) {
        while (heap->spare[rank]) {
            take(heap, rank);
        }
    }
    HeapDigest digest = {0};
    for (size_t at = 0; at < heap->used; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, heap->base + at, sizeof word);
        if (word != 0) {
            digest.halves[0] = stir(digest.halves[0] ^ word, UINT64_C(0xBF58476D1CE4E5B9)) + at;
            digest.halves[1] = stir(digest.halves[1] + word, UINT64_C(0x94D049BB133111EB)) ^ at;
        }
    }
    return digest;
}
