#include "amend/plan/literal.h"

#include "amend/locate/resolve.h"
#include "core/unicode.h"

static Str without_hyphens(Arena *arena, Str text) {
    const Str folded = fold(arena, text);
    Buf out = {.arena = arena};
    for (size_t i = 0; i < folded.len; i++) {
        buf_repeat(&out, folded.p[i], folded.p[i] != '-' && folded.p[i] != ' ');
    }
    return buf_str(&out);
}

bool is_respelt(Arena *arena, Str old, Str new) {
    return str_eq(without_hyphens(arena, old), without_hyphens(arena, new));
}

static void add_literal_hits(Job *job, const Place *place, Str words, Hits *hits) {
    const Blocks leaves = living(place_leaves(job, place));
    for (size_t i = 0; i < leaves.len; i++) {
        const Str text = job_text(job, leaves.at[i])->text;
        const Range range = place_range(job, place, leaves.at[i]);
        for (size_t at = range.from, found; (found = str_find(str_from(text, at), words)) != NOT_FOUND; at++) {
            at += found;
            if (at < range.to && !between_letters(text, at) && !between_letters(text, at + words.len)) {
                PUSH(job->arena, hits, (Hit){leaves.at[i], {at, at + words.len}});
            }
        }
    }
}

void plan_respelling(Job *job, Plan *plan) {
    const Edit *edit = plan->edit;
    const bool is_plain = edit->old_text.len && !edit->nth && !edit->all && !edit->times && !edit->stray.len;
    if (!is_plain || !is_respelt(job->arena, edit->old_text, edit->new_text)) {
        return;
    }
    const Sites sites = place_resolve(job, &edit->address, NULL);
    Hits hits = {0};
    for (const Site *site = sites.at; site < sites.at + sites.len; site++) {
        if (!site->missing.len && !site->unread.len && !site->astray.len && !site->unanchored) {
            add_literal_hits(job, site_place(site), edit->old_text, &hits);
        }
    }
    if (hits.len == 1) {
        *plan = (Plan){job->arena, edit, .hits = hits};
        plan_add(plan, (Action){ACTION_SPLICE, hits.at->block, hits.at->range, edit->new_text});
        plan_check(job, plan);
    }
}
