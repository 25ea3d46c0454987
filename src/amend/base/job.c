#include "amend/base/job.h"

#include "amend/base/blocks.h"

void job_reset(Job *job) {
    arena_reset(job->arena);
    job->flats = (Map){0};
}

const Flat *job_text(Job *job, const Block *block) {
    void **slot = map_slot(job->arena, &job->flats, block_key(block));
    if (!*slot) {
        Flat *flat = NEW(job->arena, Flat);
        *flat = flat_of(job->arena, block, STAGE_NOW);
        *slot = flat;
    }
    return *slot;
}

Block *job_past_added(const Job *job, Block *block, bool with_heads) {
    while (block->next && job_made(job, block->next->born) &&
           (with_heads ? !(block->next->flags & BLOCK_IS_CLOSING) : block_carries_on(block->next))) {
        block = block->next;
    }
    return block;
}
