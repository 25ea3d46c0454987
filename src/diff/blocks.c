#include "diff/blocks.h"

#include "diff/tokens.h"

enum { END_TOKENS = 4 };

// What tells that two blocks are one, from the surest to the weakest.
typedef enum Clue { CLUE_WHOLE, CLUE_START, CLUE_END, CLUE_SORT, CLUES } Clue;

// One block can become another only if they are of one sort.
static uint64_t sort_of(const Block *block) {
    if (block->number.len > 0) {
        return UINT8_MAX;
    }
    return block->kind == BLOCK_TABLE || block->kind == BLOCK_ITEM ? block->kind : BLOCK_PARAGRAPH;
}

static void list_clues(Arena *arena, const Text *text, const Passage *passage, Keys clues[CLUES]) {
    for (size_t i = 0; i < passage->block_count; i++) {
        const DiffWording wording = wording_of(arena, NULL, text, &passage->blocks[i], 1);
        const size_t count = wording.tokens.len;
        const uint64_t sort = sort_of(passage->blocks[i]);
        uint64_t start = sort;
        uint64_t end = sort;
        for (size_t at = 0; at < MIN(count, END_TOKENS); at++) {
            start = key_mix(start, wording.tokens.at[at].key);
            end = key_mix(end, wording.tokens.at[count - 1 - at].key);
        }
        PUSH(arena, &clues[CLUE_WHOLE], key_mix(sort, wording_key(wording)));
        PUSH(arena, &clues[CLUE_START], start);
        PUSH(arena, &clues[CLUE_END], end);
        PUSH(arena, &clues[CLUE_SORT], sort);
    }
}

// Notes, by position among the old blocks, the position of each one's counterpart among the new.
static void align_pair(Arena *scratch, const Diff *diff, const Passage *old, uint32_t *to, uint32_t new_start) {
    const Passage *new = old->match;
    if (old->block_count == 1 && new->block_count == 1) {
        to[0] = sort_of(old->blocks[0]) == sort_of(new->blocks[0]) ? new_start : UNALIGNED;
        return;
    }
    Keys a[CLUES] = {0};
    Keys b[CLUES] = {0};
    list_clues(scratch, &diff->old, old, a);
    list_clues(scratch, &diff->new, new, b);
    for (Clue clue = CLUE_WHOLE; clue < CLUES; clue++) {
        align_gaps(&a[clue], &b[clue], to);
    }
    for (size_t i = 0; i < old->block_count; i++) {
        to[i] += to[i] == UNALIGNED ? 0 : new_start;
    }
}

static uint32_t *unaligned(Arena *arena, size_t count) {
    return memset(arena_alloc(arena, (count + 1) * sizeof(uint32_t)), 0xFF, (count + 1) * sizeof(uint32_t));
}

static BlockSteps steps_of(Arena *arena, Arena *scratch, const uint32_t *to, Blocks old, Blocks new) {
    const IndexPairs merged = align_merge(scratch, to, old.len, new.len);
    BlockSteps steps = {0};
    for (size_t i = 0; i < merged.len; i++) {
        const IndexPair step = merged.at[i];
        PUSH(arena, &steps,
             (BlockStep){step.a < old.len ? old.at[step.a] : NULL, step.b < new.len ? new.at[step.b] : NULL});
    }
    return steps;
}

BlockSteps diff_blocks_of(Arena *arena, const Diff *diff, const Passage *old) {
    uint32_t *to = unaligned(arena, old->block_count);
    align_pair(arena, diff, old, to, 0);
    return steps_of(arena, arena, to, (Blocks){old->blocks, old->block_count},
                    (Blocks){old->match->blocks, old->match->block_count});
}

BlockSteps diff_blocks(Arena *arena, const Diff *diff) {
    const Blocks old = diff->old.blocks;
    const Blocks new = diff->new.blocks;
    uint32_t *to = unaligned(arena, old.len);
    Arena scratch = {0};
    for (size_t i = 0; i < diff->pairs.len; i++) {
        const Pair *pair = diff->pairs.at[i];
        if (pair->old && pair->new && !pair->moved) {
            arena_reset(&scratch);
            align_pair(&scratch, diff, pair->old, to + (pair->old->blocks - old.at),
                       (uint32_t)(pair->new->blocks - new.at));
        }
    }
    const BlockSteps steps = steps_of(arena, &scratch, to, old, new);
    arena_free(&scratch);
    return steps;
}
