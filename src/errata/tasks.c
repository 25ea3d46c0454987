#include "errata/tasks.h"

#include "amend/plan/literal.h"
#include "diff/compare.h"
#include "doc/flat.h"
#include "errata/gaps.h"
#include "errata/orders.h"
#include "errata/rewording.h"
#include "errata/steps.h"
#include "sheet/shift.h"

static void add_pair(const Draft *draft, DraftTask *task, const DraftStep *step) {
    PUSH(draft->arena, &task->old, step->old);
    PUSH(draft->arena, &task->new, step->new);
}

static bool joins_run(const Cutter *cutter, const DraftStep *step) {
    const Draft *draft = cutter->draft;
    const DraftTask *run = cutter->run ? &cutter->tasks.at[cutter->run - 1] : NULL;
    const uint8_t *rungs = draft->rungs[TASK_RENUMBER];
    if (!run || rungs[run->old.at[0]->id] || rungs[step->old->id]) {
        return false;
    }
    const Block *next = LAST(&run->old)->next;
    while (next && (next->died || next->number.len == 0)) {
        next = next->next;
    }
    const Str shifted = number_shifted(draft->arena, block_number(run->old.at[0]), block_number(run->new.at[0]),
                                       block_number(step->old));
    return next == step->old && str_eq(shifted, block_number(step->new));
}

// Whether the last task rewords the same rule, and can say this too. By page, each paragraph has its own entry.
static bool joins_rewording(const Cutter *cutter, const Block *block) {
    const Draft *draft = cutter->draft;
    const DraftTask *last = cutter->tasks.len ? &LAST(&cutter->tasks) : NULL;
    if (!last || last->kind != TASK_REWORD || draft->options->by_page) {
        return false;
    }
    const Block *fellow = last->old.at[0];
    return passage_of(&draft->diff->old, fellow) == passage_of(&draft->diff->old, block) && !fellow->first &&
           !block->first && is_sought_in_rule(draft, fellow);
}

static void keep_block(Cutter *cutter, const DraftStep *step) {
    const Draft *draft = cutter->draft;
    if (!str_eq(block_number(step->old), block_number(step->new))) {
        if (!joins_run(cutter, step)) {
            add_task(cutter, TASK_RENUMBER, (Blocks){0}, (Blocks){0});
            cutter->run = cutter->tasks.len;
        }
        add_pair(draft, &cutter->tasks.at[cutter->run - 1], step);
    }
    if (!reads_same(draft, step->old, step->new)) {
        if (!joins_rewording(cutter, step->old)) {
            add_task(cutter, TASK_REWORD, (Blocks){0}, (Blocks){0});
        }
        add_pair(draft, &LAST(&cutter->tasks), step);
    }
    cutter->after = step->old;
    cutter->has_added = false;
}

// Steps that all stay in order, or all move together.
static void cut_steps(Cutter *cutter, const DraftStep *steps, size_t count) {
    for (size_t from = 0, to = 0; from < count; from = to + 1) {
        for (to = from; to < count && !step_keeps(&steps[to]);) {
            to++;
        }
        cutter->before_gap = cutter->tasks.len;
        cut_gap(cutter, steps + from, to - from);
        if (to < count && cutter->tasks.len > cutter->before_gap) {
            LAST(&cutter->tasks).before = steps[to].old;
        }
        if (to < count) {
            keep_block(cutter, &steps[to]);
        }
    }
}

// What moves is first amended where it stood.
static void cut_move(Cutter *cutter, const DraftStep *steps, size_t count) {
    const Block *after = cutter->after;
    const bool has_added = cutter->has_added;
    cutter->run = 0;
    const size_t first = cutter->tasks.len;
    cut_steps(cutter, steps, count);
    for (size_t i = first; i < cutter->tasks.len; i++) {
        cutter->tasks.at[i].then_moves = true;
    }
    cutter->run = 0;
    cutter->after = after;
    cutter->has_added = has_added;
    add_task(cutter, TASK_MOVE, (Blocks){0}, (Blocks){0});
    DraftTask *move = &LAST(&cutter->tasks);
    for (const DraftStep *step = steps; step < steps + count; step++) {
        if (step->old) {
            PUSH(cutter->draft->arena, &move->old, step->old);
        }
        if (step->new) {
            PUSH(cutter->draft->arena, &move->new, step->new);
        }
    }
}

// By old block id: whether its place is still in the text once the sheet is applied.
static const bool *standing_blocks(const Draft *draft, const DraftTasks *tasks) {
    bool *stands = NEW_ARRAY(draft->arena, bool, (size_t)draft->diff->old.doc->block_count + 1);
    for (size_t i = 0; i < draft->diff->old.blocks.len; i++) {
        stands[draft->diff->old.blocks.at[i]->id] = true;
    }
    for (const DraftTask *task = tasks->at; task < tasks->at + tasks->len; task++) {
        for (size_t i = 0; task->kind == TASK_REMOVE && i < task->old.len; i++) {
            stands[task->old.at[i]->id] = false;
        }
    }
    return stands;
}

// Whether the next task rewords the one rule that this renumbers, and can say both.
static bool is_said_by_next(const Draft *draft, const DraftTask *task, const DraftTask *next) {
    const Text *old = &draft->diff->old;
    const bool are_fellows = task->kind == TASK_RENUMBER && task->old.len == 1 && next->kind == TASK_REWORD &&
                             passage_of(old, task->old.at[0]) == passage_of(old, next->old.at[0]);
    return are_fellows && !draft->options->by_page && task->old.at[0]->kind != BLOCK_HEADING &&
           !next->old.at[0]->first && !next->is_typographic && task_rung(draft, task) == 0 &&
           task_rung(draft, next) == 0;
}

static bool is_typographic(const Draft *draft, const DraftTask *task) {
    Arena *arena = draft->arena;
    bool is_so = (task->kind == TASK_REWORD || task->kind == TASK_REPLACE) && task->old.len == task->new.len;
    for (size_t i = 0; is_so && i < task->old.len; i++) {
        const Str old = block_text(arena, task->old.at[i], STAGE_NOW);
        const Str new = block_text(arena, task->new.at[i], STAGE_NOW);
        // A minus sign or a space between figures is no matter of type.
        const bool has_figures =
            task->old.at[i]->first || block_compare(arena, draft->diff, task->old.at[i], task->new.at[i]).figures;
        is_so = !str_eq(old, new) && is_respelt(arena, old, new) && !has_figures;
    }
    return is_so && !task->then_moves;
}

// With what is only a matter of type last, where it is in nobody's way.
static DraftTasks as_entries(const Draft *draft, const DraftTasks *tasks) {
    DraftTasks entries = {0};
    for (size_t i = 0; i < tasks->len; i++) {
        tasks->at[i].is_typographic = is_typographic(draft, &tasks->at[i]);
    }
    for (size_t i = 0; i < tasks->len; i++) {
        if (i + 1 < tasks->len && is_said_by_next(draft, &tasks->at[i], &tasks->at[i + 1])) {
            tasks->at[i + 1].renumbers = true;
        } else if (!tasks->at[i].is_typographic) {
            PUSH(draft->arena, &entries, tasks->at[i]);
        }
    }
    for (size_t i = 0; i < tasks->len; i++) {
        if (tasks->at[i].is_typographic) {
            PUSH(draft->arena, &entries, tasks->at[i]);
        }
    }
    return entries;
}

DraftTasks draft_tasks(const Draft *draft) {
    const DraftSteps steps = draft_steps(draft);
    Cutter cutter = {draft};
    cutter.partners = NEW_ARRAY(draft->arena, const Block *, (size_t)draft->diff->old.doc->block_count + 1);
    for (size_t from = 0, to = 0; from < steps.len; from = to) {
        while (to < steps.len && steps.at[to].move == steps.at[from].move) {
            to++;
        }
        (steps.at[from].move ? cut_move : cut_steps)(&cutter, steps.at + from, to - from);
    }
    const DraftTasks tasks = as_entries(draft, &cutter.tasks);
    const bool *stands = standing_blocks(draft, &tasks);
    for (DraftTask *task = tasks.at; task < tasks.at + tasks.len; task++) {
        if (task->kind == TASK_REWORD) {
            phrase_rewording(draft, task);
        } else {
            phrase_order(draft, stands, task);
        }
    }
    return tasks;
}
