#include "core/arena.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__SANITIZE_ADDRESS__)
#define WITH_ASAN 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define WITH_ASAN 1
#endif
#endif

#ifdef WITH_ASAN
#include <sanitizer/asan_interface.h>
#define POISON(p, size) ASAN_POISON_MEMORY_REGION(p, size)
#define UNPOISON(p, size) ASAN_UNPOISON_MEMORY_REGION(p, size)
enum { RED_ZONE = 16 };
#else
#define POISON(p, size) ((void)(p), (void)(size))
#define UNPOISON(p, size) ((void)(p), (void)(size))
enum { RED_ZONE = 0 };
#endif

enum { ALIGNMENT = 8, FIRST_CHUNK = 16 << 10, LARGEST_CHUNK = 1 << 20, LARGE = 64 << 10 };

struct Chunk {
    Chunk *prev, *next;
    size_t size;
    alignas(max_align_t) char bytes[];
};

_Noreturn void out_of_memory(void) {
    fputs("emend: error: out of memory\n", stderr);
    _Exit(2);
}

static size_t padded(size_t size) { return ((size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1)) + RED_ZONE; }

static Chunk *chunk_resize(Chunk *old, size_t size) {
    Chunk *chunk = size < PTRDIFF_MAX / 2 ? realloc(old, sizeof(Chunk) + size) : NULL;
    if (!chunk) {
        out_of_memory();
    }
    chunk->size = size;
    return chunk;
}

static Chunk *chunk_push(Chunk **list, size_t size) {
    Chunk *chunk = chunk_resize(NULL, size);
    chunk->prev = NULL;
    chunk->next = *list;
    if (*list) {
        (*list)->prev = chunk;
    }
    *list = chunk;
    return chunk;
}

static void chunks_free(Chunk *chunk) {
    while (chunk) {
        Chunk *next = chunk->next;
        free(chunk);
        chunk = next;
    }
}

static void start_chunk(Arena *arena) {
    arena->next = arena->chunks->bytes;
    arena->end = arena->next + arena->chunks->size;
    POISON(arena->next, arena->chunks->size);
}

void *arena_alloc(Arena *arena, size_t size) {
    if (size >= LARGE) {
        return chunk_push(&arena->large, size)->bytes;
    }
    const size_t room = padded(size);
    if (!arena->next || (size_t)(arena->end - arena->next) < room) {
        const size_t usual = arena->chunks ? MIN(arena->chunks->size * 2, (size_t)LARGEST_CHUNK) : FIRST_CHUNK;
        chunk_push(&arena->chunks, MAX(usual, room));
        start_chunk(arena);
    }
    char *bytes = arena->next;
    arena->next += room;
    UNPOISON(bytes, size);
    return bytes;
}

void *arena_zeroed(Arena *arena, size_t count, size_t size) {
    size_t total = 0;
    if (__builtin_mul_overflow(count, size, &total)) {
        out_of_memory();
    }
    return memset(arena_alloc(arena, total), 0, total);
}

static void *grow_large(Arena *arena, Chunk *old, size_t size) {
    Chunk *chunk = chunk_resize(old, size);
    *(chunk->prev ? &chunk->prev->next : &arena->large) = chunk;
    if (chunk->next) {
        chunk->next->prev = chunk;
    }
    return chunk->bytes;
}

// Whether `bytes` is one of the arena's newest large allocations. Older ones, and another arena's, are copied.
static Chunk *recent_large(const Arena *arena, const void *bytes) {
    Chunk *chunk = arena->large;
    for (int tries = 0; chunk && tries < 64; tries++, chunk = chunk->next) {
        if (chunk->bytes == bytes) {
            return chunk;
        }
    }
    return NULL;
}

void *arena_grow(Arena *arena, void *old, size_t old_size, size_t new_size) {
    if (!old) {
        return arena_alloc(arena, new_size);
    }
    if (new_size <= old_size) {
        return old;
    }
    Chunk *large = old_size >= LARGE ? recent_large(arena, old) : NULL;
    if (large) {
        return grow_large(arena, large, new_size);
    }
    char *start = old;
    if (new_size < LARGE && start + padded(old_size) == arena->next &&
        (size_t)(arena->end - start) >= padded(new_size)) {
        arena->next = start + padded(new_size);
        UNPOISON(start, new_size);
        return old;
    }
    void *moved = memcpy(arena_alloc(arena, new_size), old, old_size);
    POISON(old, old_size);
    return moved;
}

void arena_reset(Arena *arena) {
    chunks_free(arena->large);
    arena->large = NULL;
    if (arena->chunks) {
        chunks_free(arena->chunks->next);
        arena->chunks->next = NULL;
        start_chunk(arena);
    }
}

void arena_free(Arena *arena) {
    chunks_free(arena->large);
    chunks_free(arena->chunks);
    *arena = (Arena){0};
}
