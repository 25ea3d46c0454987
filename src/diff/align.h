// Lining up two sequences of keys: words, rows, paragraphs or whole rules.
#pragma once

#include "core/vec.h"

#define UNALIGNED UINT32_MAX

typedef VEC(uint64_t) Keys;

// For each of `a`, the index of the equal key of `b` that it lines up with, or UNALIGNED. The indices rise.
// Short sequences get a longest common subsequence; long ones are first pinned at the keys that each has once.
uint32_t *align(Arena *arena, const Keys *a, const Keys *b);

// Lines up equal keys in the gaps that an alignment of the same sequences, by other keys, has left.
void align_gaps(const Keys *a, const Keys *b, uint32_t *to);

// Lines up what is left of each gap one for one, from its start.
void align_rest(Arena *scratch, size_t a_count, size_t b_count, uint32_t *to);

// The items [from, to) of each sequence.
typedef struct Hunk {
    size_t old_from, old_to, new_from, new_to;
} Hunk;

typedef VEC(Hunk) Hunks;

// The gaps between aligned items, in order. One side of each may be empty.
Hunks align_hunks(Arena *arena, const uint32_t *to, size_t a_count, size_t b_count);

// Sets all but a longest rising subsequence to UNALIGNED.
void keep_rising(Arena *arena, uint32_t *values, size_t count);

// One step through two aligned sequences: UNALIGNED on the side that has nothing there.
typedef struct IndexPair {
    uint32_t a, b;
} IndexPair;

typedef VEC(IndexPair) IndexPairs;

// Every item of both sequences once, in order, with those only in `a` before those only in `b`.
IndexPairs align_merge(Arena *arena, const uint32_t *to, size_t a_count, size_t b_count);

static inline uint64_t key_mix(uint64_t key, uint64_t more) {
    key = (key ^ (key >> 29)) * 0xBF58476D1CE4E5B9U + more;
    return (key ^ (key >> 32)) * 0x9E3779B97F4A7C15U;
}

// A table that numbers keys from 0, in the order first seen. It holds no more than `most` of them.
typedef struct KeyTable {
    uint64_t *keys;
    uint32_t *slots;
    size_t mask;
    uint32_t count;
} KeyTable;

KeyTable key_table(Arena *arena, size_t most);
uint32_t key_add(KeyTable *table, uint64_t key);
uint32_t key_find(const KeyTable *table, uint64_t key); // UNALIGNED if absent
