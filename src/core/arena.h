// Memory that is given back all at once.
//
// A zeroed Arena is empty and ready. Allocation never fails: lack of memory ends the program with status 2.
// Under AddressSanitizer the space between allocations is poisoned, so that overruns still show.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Chunk Chunk;

typedef struct Arena {
    Chunk *chunks; // shared by small allocations, newest first
    Chunk *large;  // one allocation each
    char *next, *end;
} Arena;

#define NEW(arena, type) ((type *)arena_zeroed((arena), 1, sizeof(type)))
#define NEW_ARRAY(arena, type, count) ((type *)arena_zeroed((arena), (count), sizeof(type)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

__attribute__((returns_nonnull)) void *arena_alloc(Arena *arena, size_t size);
__attribute__((returns_nonnull)) void *arena_zeroed(Arena *arena, size_t count, size_t size);

// Like realloc: `old` (of `old_size` bytes, or NULL) must not be used afterwards.
__attribute__((returns_nonnull)) void *arena_grow(Arena *arena, void *old, size_t old_size, size_t new_size);

// Forgets every allocation but keeps one chunk, for a scratch arena in a loop.
void arena_reset(Arena *arena);
void arena_free(Arena *arena);

_Noreturn void out_of_memory(void);
