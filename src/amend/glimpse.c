#include "amend/glimpse.h"

#include "amend/base/blocks.h"

enum { MARGIN = 36 }; // bytes of an excerpt on either side

static Glimpse excerpt_of(Arena *arena, Str text, Range range, Where where) {
    size_t from = range.from > MARGIN ? range.from - MARGIN : 0;
    size_t to = MIN(text.len, range.to + (size_t)(range.from == range.to ? 2 : 1) * MARGIN);
    while (from > 0 && from < range.from && text.p[from - 1] != ' ') {
        from++;
    }
    while (to < text.len && to > range.to && text.p[to] != ' ') {
        to--;
    }
    Buf out = {.arena = arena};
    buf_add(&out, from ? S("…") : S(""));
    const size_t lead = out.len;
    for (size_t at = from; at < to; at++) {
        buf_char(&out, (char)(is_space(text.p[at]) ? ' ' : text.p[at]));
    }
    buf_add(&out, to < text.len ? S("…") : S(""));
    return (Glimpse){where, buf_str(&out), lead + range.from - from, lead + range.to - from};
}

static Where where_at(const Job *job, const Flat *flat, size_t at) {
    const Line *line = flat_line(job->doc, flat, at);
    return line ? line_where(&job->doc->print, line) : block_where(job->doc, flat->block);
}

Glimpse glimpse_at(Job *job, const Block *block, Range range) {
    const Flat *flat = job_text(job, block);
    const Str text = block->first ? text_now(job, block) : flat->text;
    range = (Range){MIN(range.from, text.len), MIN(MAX(range.from, range.to), text.len)};
    return excerpt_of(job->doc->arena, text, range, where_at(job, flat, range.from));
}

Glimpse glimpse_after(Job *job, const Plan *plan) {
    const Action *action = &plan->actions.at[0];
    Arena *arena = job->doc->arena;
    if (action->kind == ACTION_INSERT) {
        const Str before = action->block ? text_now(job, action->block) : S("");
        const Str text = str_format(job->arena, "%.*s ¶ %.*s", FMT(before), FMT(text_now(job, action->fresh.at[0])));
        return excerpt_of(arena, text, (Range){before.len + strlen(" ¶ "), text.len},
                          action->block ? block_where(job->doc, action->block) : NOWHERE);
    }
    if (action->kind != ACTION_SPLICE) {
        const Str gone = shortened(job->arena, fold(job->arena, text_now(job, action->block)));
        return (Glimpse){block_where(job->doc, action->block), str_format(arena, "(without \"%.*s\")", FMT(gone)), 0,
                         0};
    }
    const Str text = action_result(job, action);
    return excerpt_of(arena, text, range_trim(text, (Range){action->range.from, action->range.from + action->text.len}),
                      where_at(job, job_text(job, action->block), action->range.from));
}

Rewrites glimpse_rewrites(Job *job, const Plan *plan) {
    Arena *arena = job->doc->arena;
    Rewrites rewrites = {0};
    for (const Action *action = plan->actions.at; action < plan->actions.at + plan->actions.len; action++) {
        if (action->kind == ACTION_SPLICE) {
            // A block's splices stand together, from its end backwards.
            if (!rewrites.len || LAST(&rewrites).block != action->block) {
                const Str text = str_copy(arena, job_text(job, action->block)->text);
                PUSH(arena, &rewrites, (Rewrite){action->block, text, text});
            }
            LAST(&rewrites).after = with_splice(arena, LAST(&rewrites).after, action->range, action->text);
        } else if (action->kind == ACTION_KILL) {
            PUSH(arena, &rewrites, (Rewrite){action->block, str_copy(arena, text_now(job, action->block))});
        }
        for (size_t i = 0; i < action->fresh.len; i++) {
            const Block *fresh = action->fresh.at[i];
            PUSH(arena, &rewrites, (Rewrite){fresh, .after = str_copy(arena, text_now(job, fresh))});
        }
    }
    return rewrites;
}
