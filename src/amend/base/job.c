#include "amend/base/job.h"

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

Range range_trim(Str text, Range range) {
    while (range.from < range.to && is_space(str_at(text, range.from))) {
        range.from++;
    }
    while (range.from < range.to && is_space(str_at(text, range.to - 1))) {
        range.to--;
    }
    return range;
}

Str edit_quotation(const Edit *edit) {
    if (edit->op == OP_INSERT || (edit->to_end && edit->anchor.len)) {
        return edit->anchor;
    }
    const bool quotes =
        edit->op == OP_DELETE || edit->op == OP_SUBSTITUTE || edit->op == OP_REPLACE || edit->op == OP_REMOVE;
    return quotes ? edit->old_text : S("");
}
