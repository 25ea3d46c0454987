#include "amend/retype.h"

#include "amend/commit.h"
#include "amend/plan/typed.h"

// A fix holds for each entry that fits it, and its words can be changed only once.
static void make_typed(Job *job, Outcome *outcome) {
    Arena *arena = job->doc->arena;
    const Edit *edit = outcome->edit;
    Change *change = outcome->change;
    job_reset(job);
    const Str key = str_format(arena, "%s %u", edit->entry->parts ? "typed" : "misread", edit->typed);
    const Change *made = map_get(&job->amender->made, key);
    Plan plan = made ? (Plan){job->arena, edit, .at = made->at} : plan_typed(job, edit);
    if (made) {
        plan_made_by(&plan, made);
    }
    outcome->cause = plan.cause;
    change->status = plan.status;
    change->message = str_copy(arena, plan.message);
    change->at = plan.at;
    if (plan_stands(&plan)) {
        change->layer = job->layer;
        plan_commit(job, &plan, change);
        *map_slot(arena, &job->amender->made, key) = change;
    }
}

static int by_typing(const void *left, const void *right) {
    const Outcome *a = *(Outcome *const *)left;
    const Outcome *b = *(Outcome *const *)right;
    return a->edit->typed == b->edit->typed ? (a > b) - (a < b) : (a->edit->typed > b->edit->typed ? 1 : -1);
}

void retype_all(Job *job, SheetResult *result) {
    Amender *amender = job->amender;
    Arena *arena = job->doc->arena;
    VEC(Outcome *) due = {0};
    for (size_t i = 0; i < amender->waiting.len; i++) {
        Outcome *outcome = amender->waiting.at[i];
        if (outcome->change->status == STATUS_FAILED && str_eq(outcome->edit->waits_for, job->layer->name)) {
            PUSH(arena, &due, outcome);
        }
    }
    for (size_t i = 0; i < job->sheet->edits.len; i++) {
        if (job->sheet->edits.at[i]->typed) {
            result->outcomes.at[i].edit = job->sheet->edits.at[i];
            PUSH(arena, &due, &result->outcomes.at[i]);
        }
    }
    sort_items(due.at, due.len, sizeof(Outcome *), by_typing);
    for (size_t i = 0; i < due.len; i++) {
        Outcome *outcome = due.at[i];
        const Edit *edit = outcome->edit;
        const bool is_own = !outcome->change;
        if (is_own) {
            Plan plan = {job->arena, edit};
            plan_fail(&plan, CAUSE_RETYPING_WAITS, FMT(edit->waits_for));
            outcome->cause = plan.cause;
            outcome->change = plan_record(job, &plan, address_text(arena, &edit->address));
        }
        if (edit->waits_for.len && !str_eq(edit->waits_for, job->layer->name)) {
            PUSH(arena, &amender->waiting, outcome);
            continue;
        }
        make_typed(job, outcome);
        if (is_own && status_needs_person(outcome->change->status) && outcome->change->at) {
            block_add_pending(outcome->change->at, outcome->change);
        }
    }
}
