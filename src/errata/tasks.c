#include "errata/tasks.h"

#include "diff/compare.h"
#include "doc/outline.h"
#include "errata/wordings.h"

static DraftSection section_of_rewording(const Draft *draft, const BlockStep *step) {
    const Comparison found = block_compare(draft->arena, draft->diff, step->old, step->new);
    if (step->old->role == ROLE_CONTENTS || (found.followed && !found.changed)) {
        return SECTION_CITATIONS;
    }
    return found.figures ? SECTION_FIGURES : SECTION_WORDS;
}

static DraftTask task_new(Draft *draft, TaskKind kind, const BlockStep *step, DraftSection section) {
    const Block *block = kind == TASK_ADD ? step->new : step->old;
    return (DraftTask){
        .kind = kind, .steps = step, .count = 1, .rung = &draft->rungs[kind][block->id], .section = section};
}

// False if no wording is left that amends the block.
static bool amend_block(Draft *draft, DraftTasks *tasks, const BlockStep *step) {
    DraftTask own[2];
    size_t count = 0;
    if (!reads_same(draft->arena, step->old, step->new)) {
        own[count++] = task_new(draft, TASK_REWORD, step, section_of_rewording(draft, step));
    }
    if (!str_eq(block_number(step->old), block_number(step->new)) || restyled(draft, step)) {
        own[count++] = task_new(draft, TASK_RENUMBER, step, SECTION_NUMBERS);
    }
    for (size_t i = 0; i < count; i++) {
        if (!task_word(draft, &own[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < count; i++) {
        PUSH(draft->arena, tasks, own[i]);
    }
    return true;
}

// Whether a block goes or comes in one entry with the block that starts its run.
static bool goes_with(const Draft *draft, const BlockStep *first, const BlockStep *step) {
    if (first->new) {
        return !step->old && passage_of(&draft->diff->new, step->new) == passage_of(&draft->diff->new, first->new);
    }
    const Text *old = &draft->diff->old;
    return !step->new &&
           (passage_of(old, step->old) == passage_of(old, first->old) || block_is_under(step->old, first->old));
}

// The task of a run of blocks that only one text has, or of the first of them. Returns how many it took.
static size_t add_or_remove(Draft *draft, DraftTasks *tasks, DraftTask task, const BlockStep *end) {
    while (*task.rung < RUNG_SINGLY && task.steps + task.count < end &&
           goes_with(draft, task.steps, task.steps + task.count)) {
        task.count++;
    }
    if (!task_word(draft, &task) && task.count > 1) {
        task.count = 1;
        task_word(draft, &task);
    }
    PUSH(draft->arena, tasks, task);
    return task.count;
}

// Whether an entry could move the pair's rule, block for block, with nothing under it left behind.
static bool can_move(const Draft *draft, const Pair *pair) {
    const bool is_rule = pair->moved && pair->old->kind == PASSAGE_RULE && pair->new->kind == PASSAGE_RULE;
    if (!is_rule || pair->parts.len > 0 || pair->old->block_count != pair->new->block_count) {
        return false;
    }
    for (size_t i = 0; i < pair->old->block_count; i++) {
        if (pair->old->blocks[i]->kind != pair->new->blocks[i]->kind) {
            return false;
        }
    }
    const Passages *all = &draft->diff->old.passages;
    return pair->old->index + 1 == all->len || all->at[pair->old->index + 1]->parent != pair->old;
}

// Adds the tasks that amend a rule where it was and then move it. False, with none added, if no wording is left.
static bool move_rule(Draft *draft, DraftTasks *tasks, const Pair *pair) {
    const size_t count = pair->old->block_count;
    BlockStep *steps = NEW_ARRAY(draft->arena, BlockStep, count);
    for (size_t i = 0; i < count; i++) {
        steps[i] = (BlockStep){pair->old->blocks[i], pair->new->blocks[i]};
    }
    DraftTask move = task_new(draft, TASK_MOVE, steps, SECTION_MOVED);
    const size_t before = tasks->len;
    bool worded = task_word(draft, &move);
    if (worded) {
        PUSH(draft->arena, tasks, move);
    }
    for (size_t i = 0; worded && i < count; i++) {
        worded = amend_block(draft, tasks, &steps[i]);
    }
    tasks->len = worded ? tasks->len : before;
    return worded;
}

// By the index of an old passage: whether it has a task that moves it.
static const bool *move_rules(Draft *draft, DraftTasks *tasks) {
    const Diff *diff = draft->diff;
    bool *moves = NEW_ARRAY(draft->arena, bool, diff->old.passages.len + 1);
    for (size_t i = 0; i < diff->pairs.len; i++) {
        const Pair *pair = diff->pairs.at[i];
        if (!draft->blunt && can_move(draft, pair)) {
            moves[pair->old->index] = move_rule(draft, tasks, pair);
        }
    }
    return moves;
}

// The steps, less those of rules that are moved, with a removal and an arrival for each block that no wording amends.
static BlockSteps amend_blocks(Draft *draft, DraftTasks *tasks) {
    const bool *moves = move_rules(draft, tasks);
    BlockSteps steps = {0};
    for (size_t i = 0; i < draft->steps.len; i++) {
        const BlockStep *step = &draft->steps.at[i];
        const Passage *old =
            step->old ? passage_of(&draft->diff->old, step->old) : passage_of(&draft->diff->new, step->new)->match;
        if (old && moves[old->index]) {
            continue;
        }
        if (step->old && step->new && !amend_block(draft, tasks, step)) {
            PUSH(draft->arena, &steps, (BlockStep){.old = step->old});
            PUSH(draft->arena, &steps, (BlockStep){.new = step->new});
        } else {
            PUSH(draft->arena, &steps, *step);
        }
    }
    return draft->blunt ? steps_without_orphans(draft->arena, &steps) : steps;
}

DraftTasks draft_tasks(Draft *draft) {
    DraftTasks tasks = {0};
    const BlockSteps steps = amend_blocks(draft, &tasks);
    const Block *before = NULL;
    const Block *gone = NULL;
    size_t next_kept = 0;
    for (size_t i = 0; i < steps.len;) {
        const BlockStep *step = &steps.at[i];
        if (step->old && step->new) {
            before = steps.at[i++].old;
            gone = NULL;
            continue;
        }
        while (next_kept < steps.len && (next_kept < i || !steps.at[next_kept].old || !steps.at[next_kept].new)) {
            next_kept++;
        }
        DraftTask task = step->old ? task_new(draft, TASK_REMOVE, step, SECTION_REMOVED)
                                   : task_new(draft, TASK_ADD, step, SECTION_ADDED);
        task.follows_before = tasks.len > 0 && i > 0 && !step[-1].old && LAST(&tasks).goes_before;
        task.before = before;
        task.after = next_kept < steps.len ? steps.at[next_kept].old : NULL;
        task.gone = gone;
        gone = step->old ? step->old : gone;
        i += add_or_remove(draft, &tasks, task, steps.at + steps.len);
    }
    return tasks;
}
