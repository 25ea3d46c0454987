#include "play/lua/heap.h"

#include <stdlib.h>
#include <string.h>

enum { GRAIN = 16, FINE_CLASSES = 32, FIRST_STRETCH = 1 << 20 };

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

static bool add_stretch(Heap *heap, size_t least) {
    const size_t usual = heap->count ? heap->stretches[heap->count - 1].size * 2 : FIRST_STRETCH;
    const size_t size = MIN(MAX(usual, least), heap->most);
    char *base = heap->count < HEAP_STRETCHES ? malloc(size) : NULL;
    if (base) {
        heap->stretches[heap->count].base = base;
        heap->stretches[heap->count++].size = size;
    }
    return base != NULL;
}

// From the first stretch that has room, so that a replay is given the same places as the run that it repeats.
static void *take_new(Heap *heap, size_t size) {
    if (size > heap->most - heap->use.total) {
        return NULL;
    }
    size_t i = 0;
    while (i < heap->count && size > heap->stretches[i].size - heap->use.used[i]) {
        i++;
    }
    if (i == heap->count && !add_stretch(heap, size)) {
        heap->starved = true;
        return NULL;
    }
    char *block = heap->stretches[i].base + heap->use.used[i];
    heap->use.used[i] += size;
    heap->use.total += size;
    return block;
}

static void *take(Heap *heap, size_t rank) {
    void *block = heap->use.spare[rank];
    if (block) {
        memcpy(&heap->use.spare[rank], block, sizeof(void *));
    } else {
        block = take_new(heap, class_size(rank));
    }
    // What an earlier replay left in a block's padding would make equal states differ.
    return block ? memset(block, 0, class_size(rank)) : NULL;
}

void *heap_resize(Heap *heap, void *block, size_t old_size, size_t new_size) {
    if (new_size > heap->most) {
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
        void **spare = &heap->use.spare[class_of(old_size)];
        memcpy(block, spare, sizeof(void *));
        *spare = block;
    }
    return moved;
}

void heap_free(Heap *heap) {
    for (size_t i = 0; i < heap->count; i++) {
        free(heap->stretches[i].base);
    }
    *heap = (Heap){heap->most};
}

HeapImage heap_save(Arena *arena, const Heap *heap) {
    char *bytes = arena_alloc(arena, heap->use.total);
    for (size_t i = 0, at = 0; i < heap->count; at += heap->use.used[i++]) {
        memcpy(bytes + at, heap->stretches[i].base, heap->use.used[i]);
    }
    return (HeapImage){heap->use, bytes};
}

void heap_restore(Heap *heap, const HeapImage *image) {
    heap->use = image->use;
    for (size_t i = 0, at = 0; i < heap->count; at += heap->use.used[i++]) {
        memcpy(heap->stretches[i].base, image->bytes + at, heap->use.used[i]);
    }
}

static uint64_t stir(uint64_t value, uint64_t odd) {
    value = (value ^ (value >> 32)) * odd;
    return (value ^ (value >> 29)) * odd;
}

// `place` tells the stretch from the others.
static void digest_stretch(HeapDigest *digest, const char *bytes, size_t size, uint64_t place) {
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, bytes + at, sizeof word);
        if (word != 0) {
            digest->halves[0] = stir(digest->halves[0] ^ word, UINT64_C(0xBF58476D1CE4E5B9)) + (place + at);
            digest->halves[1] = stir(digest->halves[1] + word, UINT64_C(0x94D049BB133111EB)) ^ (place + at);
        }
    }
}

HeapDigest heap_digest(Heap *heap) {
    for (size_t rank = 0; rank < HEAP_CLASSES; rank++) {
        while (heap->use.spare[rank]) {
            take(heap, rank);
        }
    }
    HeapDigest digest = {0};
    for (size_t i = 0; i < heap->count; i++) {
        digest_stretch(&digest, heap->stretches[i].base, heap->use.used[i], (uint64_t)i << 32);
    }
    return digest;
}
