#include "errata/tasks.h"

#include "amend/plan/literal.h"
#include "diff/compare.h"
#include "doc/flat.h"
#include "doc/outline.h"
#include "errata/orders.h"
#include "errata/rewording.h"
#include "errata/steps.h"
#include "sheet/shift.h"

typedef struct Cutter {
    const Draft *draft;
    DraftTasks tasks;
    const Block **partners; // by old block id: the new block that is given whole in its stead
    const Block *after;     // the last old block whose place is still in the text
    bool has_added;         // after that block
    size_t before_gap;      // how many tasks there were when the last block that stays was passed
    size_t run;             // 1 + the index of the renumbering that the next rule may join, or 0
} Cutter;

static Blocks part_of(Blocks blocks, size_t from, size_t to) {
    return (Blocks){blocks.at + from, to - from, to - from};
}

static void add_task(Cutter *cutter, TaskKind kind, Blocks old, Blocks new) {
    const bool adds = kind == TASK_ADD || kind == TASK_MOVE;
    PUSH(cutter->draft->arena, &cutter->tasks,
         (DraftTask){kind, old, new, .after = cutter->after, .follows_added = adds && cutter->has_added});
    cutter->has_added |= adds;
}

// Blocks that come and go

static bool starts_unit(const Block *block) { return block_is_head(block) || block->role == ROLE_TERM; }

// What comes or goes in one entry from there on: a section or a rule with what it encloses, or paragraphs.
static Blocks unit_at(const Text *text, const DiffItem *const *items, Blocks blocks, size_t from) {
    const Block *first = from < blocks.len ? blocks.at[from] : NULL;
    const DiffItem *section = first ? items[passage_of(text, first)->index] : NULL;
    size_t to = from + (first != NULL);
    for (; first && to < blocks.len; to++) {
        const Block *block = blocks.at[to];
        const DiffItem *other = items[passage_of(text, block)->index];
        const bool carries_on = section ? other == section : !starts_unit(block);
        const bool has_own_entry = other && other->kind == ITEM_REWRITTEN;
        if (!carries_on && (has_own_entry || !block_is_under(block, first))) {
            break;
        }
    }
    return part_of(blocks, from, to);
}

static bool stands_for(const Cutter *cutter, const Block *new, const Block *old) {
    const Draft *draft = cutter->draft;
    const DiffItem *old_section = draft->old_items[passage_of(&draft->diff->old, old)->index];
    const DiffItem *new_section = draft->new_items[passage_of(&draft->diff->new, new)->index];
    if (old_section || new_section) {
        return old_section == new_section;
    }
    return cutter->partners[old->id] == new || (old->number.len && str_eq(block_number(old), block_number(new)));
}

static bool has_successor(const Cutter *cutter, const Block *old, Blocks new) {
    enum { REACH = 2000 };
    for (size_t i = 0; i < MIN(new.len, (size_t)REACH); i++) {
        if (stands_for(cutter, new.at[i], old)) {
            return true;
        }
    }
    return false;
}

// How many of the blocks have nothing between them that the comparison leaves out.
static size_t unbroken(Blocks blocks) {
    size_t count = 1;
    for (; count < blocks.len; count++) {
        const Block *next = blocks.at[count - 1]->next;
        while (next && (next->died || !(next->spans || next->first) || next->kind == BLOCK_PICTURE ||
                        next->role == ROLE_COMMENTARY)) {
            next = next->next;
        }
        if (next != blocks.at[count]) {
            break;
        }
    }
    return count;
}

// How many of the blocks can be set off together: each list from the margin, and no more than a level deeper at a time.
static size_t settable(const Draft *draft, Blocks blocks) {
    int least = blocks.at[0]->kind == BLOCK_ITEM ? blocks.at[0]->level : 1;
    size_t count = 1;
    for (; count < blocks.len; count++) {
        const Block *block = blocks.at[count];
        const Block *above = blocks.at[count - 1];
        if (block->kind != BLOCK_ITEM) {
            least = 1;
        } else if (block->level < least || block->level > (above->kind == BLOCK_ITEM ? above->level : 0) + 1) {
            break;
        }
    }
    // In Word, a heading at the end could be taken for the sheet's own.
    while (draft->options->form == FORMAT_DOCX && count > 1 && blocks.at[count - 1]->kind == BLOCK_HEADING) {
        count--;
    }
    return count;
}

static void remove_blocks(Cutter *cutter, Blocks old) {
    // A rule that goes takes its examples with it, even if those are not compared.
    const bool is_whole = old.len && is_whole_head(cutter->draft, old);
    for (size_t from = 0, to = 0; from < old.len; from = to) {
        to = is_whole ? old.len : from + unbroken(part_of(old, from, old.len));
        add_task(cutter, TASK_REMOVE, part_of(old, from, to), (Blocks){0});
    }
}

// New rules that follow one another are one entry, but each new section has its own.
static bool joins_addition(const Cutter *cutter, Blocks new) {
    const DraftTask *last = cutter->tasks.len > cutter->before_gap ? &LAST(&cutter->tasks) : NULL;
    if (!last || last->kind != TASK_ADD || last->new.at + last->new.len != new.at) {
        return false;
    }
    const Blocks both = {last->new.at, last->new.len + new.len};
    const bool are_alike = (last->new.at[0]->number.len > 0) == (new.at[0]->number.len > 0);
    return are_alike && last->new.at[0]->kind != BLOCK_HEADING &&new.at[0]->kind !=
                            BLOCK_HEADING &&settable(cutter->draft, both) == both.len;
}

static void add_blocks(Cutter *cutter, Blocks new) {
    if (new.len && joins_addition(cutter, new)) {
        LAST(&cutter->tasks).new.len += new.len;
        return;
    }
    for (size_t from = 0, to = 0; from < new.len; from = to) {
        to = from + settable(cutter->draft, part_of(new, from, new.len));
        add_task(cutter, TASK_ADD, (Blocks){0}, part_of(new, from, to));
    }
}

static bool are_same(const Draft *draft, Blocks old, Blocks new) {
    bool same = old.len == new.len;
    for (size_t i = 0; same && i < old.len; i++) {
        const Block *a = old.at[i];
        const Block *b = new.at[i];
        same = a->kind == b->kind && a->level == b->level && !block_is_remark(a) && !block_is_remark(b) &&
               str_eq(block_text(draft->arena, a, STAGE_NOW), block_text(draft->arena, b, STAGE_NOW));
    }
    return same;
}

static void replace_blocks(Cutter *cutter, Blocks old, Blocks new) {
    const size_t old_count = unbroken(old);
    const size_t new_count = settable(cutter->draft, new);
    if (!are_same(cutter->draft, part_of(old, 0, old_count), part_of(new, 0, new_count))) {
        add_task(cutter, TASK_REPLACE, part_of(old, 0, old_count), part_of(new, 0, new_count));
    }
    cutter->after = old.at[old_count - 1];
    cutter->has_added = false;
    add_blocks(cutter, part_of(new, new_count, new.len));
    remove_blocks(cutter, part_of(old, old_count, old.len));
}

// The steps between two blocks that stay.
static void cut_gap(Cutter *cutter, const DraftStep *steps, size_t count) {
    const Draft *draft = cutter->draft;
    Blocks old = {0};
    Blocks new = {0};
    for (const DraftStep *step = steps; step < steps + count; step++) {
        if (step->old) {
            PUSH(draft->arena, &old, step->old);
            cutter->partners[step->old->id] = step->new;
            cutter->run = step->old->number.len ? 0 : cutter->run;
        }
        if (step->new) {
            PUSH(draft->arena, &new, step->new);
        }
    }
    for (size_t i = 0, k = 0; i < old.len || k < new.len;) {
        const Blocks going = unit_at(&draft->diff->old, draft->old_items, old, i);
        const Blocks coming = unit_at(&draft->diff->new, draft->new_items, new, k);
        const bool has_both = going.len && coming.len;
        if (has_both && (stands_for(cutter, coming.at[0], going.at[0]) ||
                         (!starts_unit(going.at[0]) && !starts_unit(coming.at[0])))) {
            replace_blocks(cutter, going, coming);
            i += going.len;
            k += coming.len;
        } else if (going.len && !(has_both && has_successor(cutter, going.at[0], part_of(new, k, new.len)))) {
            remove_blocks(cutter, going);
            i += going.len;
        } else {
            add_blocks(cutter, coming);
            k += coming.len;
        }
    }
}

// Blocks that stay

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

// The entry that rewords the same rule, or NULL.
static DraftTask *rewording_of(Cutter *cutter, const Block *block) {
    const Text *old = &cutter->draft->diff->old;
    DraftTask *last = cutter->tasks.len ? &LAST(&cutter->tasks) : NULL;
    const bool is_fellow = last && last->kind == TASK_REWORD && !block->first && !last->old.at[0]->first &&
                           passage_of(old, last->old.at[0]) == passage_of(old, block);
    return is_fellow ? last : NULL;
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
        if (!rewording_of(cutter, step->old)) {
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
            word_rewording(draft, task);
        } else {
            word_order(draft, stands, task);
        }
    }
    return tasks;
}
