#include "play/lua/heap.h"

#include <string.h>
#include <sys/mman.h>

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

bool heap_open(Heap *heap, size_t size) {
    void *base = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    *heap = (Heap){.base = base, .size = size};
    return base != MAP_FAILED;
}

static void *take(Heap *heap, size_t rank) {
    void *block = heap->spare[rank];
    if (block) {
        memcpy(&heap->spare[rank], block, sizeof block);
    } else if (class_size(rank) <= heap->size - heap->used) {
        block = heap->base + heap->used;
        heap->used += class_size(rank);
    }
    return block;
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
        memcpy(block, spare, sizeof block);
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
