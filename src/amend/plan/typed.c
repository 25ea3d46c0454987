#include "amend/plan/typed.h"

#include "amend/base/blocks.h"
#include "amend/locate/typed.h"
#include "amend/plan/fresh.h"
#include "core/words.h"

// How many bytes two texts have in common at one end, where any spacing is like any other.
typedef struct Shared {
    size_t old, new;
} Shared;

static char from_end(Str text, size_t at, bool backwards) { return str_at(text, backwards ? text.len - 1 - at : at); }

static size_t past_spaces(Str text, size_t at, bool backwards) {
    while (is_space(from_end(text, at, backwards))) {
        at++;
    }
    return at;
}

static Shared shared_end(Str old, Str new, bool backwards) {
    Shared shared = {0};
    while (shared.old < old.len && shared.new < new.len) {
        const Shared past = {past_spaces(old, shared.old, backwards), past_spaces(new, shared.new, backwards)};
        if (past.old > shared.old && past.new > shared.new) {
            shared = past;
        } else if (from_end(old, shared.old, backwards) == from_end(new, shared.new, backwards)) {
            shared = (Shared){shared.old + 1, shared.new + 1};
        } else {
            break;
        }
    }
    return shared;
}

static bool reads_as(const Flat *leaf, Str text) {
    const Str old = str_trim(leaf->text);
    const Shared shared = shared_end(old, text, false);
    return shared.old == old.len && shared.new == text.len;
}

// The new text, with the line breaks of the old among the words that stay.
static Str spaced_as(Arena *arena, Str old, Str new) {
    const Shared head = shared_end(old, new, false);
    const Shared tail = shared_end(str_from(old, head.old), str_from(new, head.new), true);
    return with_splice(arena, old, (Range){head.old, old.len - tail.old}, str_slice(new, head.new, new.len - tail.new));
}

static void rewrite(Job *job, const Flat *leaf, Str text, Plan *plan) {
    Block *block = leaf->block;
    const Range old = range_trim(leaf->text, (Range){0, leaf->text.len});
    text = spaced_as(job->arena, range_text(leaf->text, old), text);
    const bool keeps_lead = str_starts(text, str_slice(leaf->text, 0, leaf->title));
    const Blocks shaped = block->number.len && !keeps_lead ? fresh_from_text(job, text) : (Blocks){0};
    const size_t lead = shaped.len == 1 && shaped.at[0]->number.len ? job_text(job, shaped.at[0])->title : 0;
    if (!lead || leaf->title >= old.to) {
        plan_add(plan, (Action){ACTION_SPLICE, block, old, text, .any_line = true});
        return;
    }
    plan_add(plan, (Action){ACTION_SPLICE, block, {0, leaf->title}, str_slice(text, 0, lead), .whole = true});
    plan_add(plan, (Action){ACTION_SPLICE, block, {leaf->title, old.to}, str_from(text, lead), .any_line = true});
    plan_add(plan, (Action){ACTION_RENUMBER, block, .text = shaped.at[0]->number, .level = block->level});
}

// Whether these are all the words of a row or a table.
static bool holds_only(Job *job, const Block *whole, const Blocks *gone) {
    for (const Block *block = whole; block; block = block_walk_within(whole, block)) {
        bool goes = !block->spans || !block_lives(block, STAGE_NOW) || !text_now(job, block).len;
        for (size_t i = 0; i < gone->len && !goes; i++) {
            goes = gone->at[i] == block;
        }
        if (!goes) {
            return false;
        }
    }
    return true;
}

// A cell stays, empty, unless its whole row goes.
static void remove_all(Job *job, const Blocks *gone, Plan *plan) {
    const Block *removed = NULL;
    for (size_t i = 0; i < gone->len; i++) {
        Block *block = gone->at[i];
        if (removed && block->parent && (block->parent == removed || block->parent->parent == removed)) {
            continue;
        }
        while (block->parent && holds_only(job, block->parent, gone)) {
            block = block->parent;
        }
        if (block->kind == BLOCK_CELL) {
            plan_add(plan, (Action){ACTION_SPLICE, block, {0, job_text(job, block)->text.len}});
        } else {
            plan_kill(plan, block);
            removed = block;
        }
    }
}

static void add_beside(Job *job, Str text, const Block *neighbour, Side side, Plan *plan) {
    Block *top = block_top(neighbour);
    const Blocks fresh = fresh_from_text(job, text);
    for (size_t i = 0; i < fresh.len; i++) {
        fresh.at[i]->flags |= top->flags & BLOCK_IS_QUOTED;
        fresh.at[i]->role = block_is_remark(top) ? top->role : fresh.at[i]->role;
    }
    plan_insert(plan, NULL, side == SIDE_BEFORE ? top->prev : top,
                block_is_remark(top) ? fresh_unnumber(fresh) : fresh);
}

static size_t likeness(const Flat *leaf, Str text, bool backwards) {
    return shared_end(str_trim(leaf->text), text, backwards).new;
}

// The leaves [from, to) are to read as the texts [first, end).
typedef struct Rest {
    size_t from, to, first, end;
} Rest;

// Gives the paragraphs at either end their new texts, and leaves those between them that only go, or only come.
static void pair_ends(Job *job, const Flat *leaves, const Str *texts, Rest *rest, Plan *plan) {
    while (rest->from < rest->to && rest->first < rest->end) {
        const Flat *front = &leaves[rest->from];
        const Flat *back = &leaves[rest->to - 1];
        const bool is_even = rest->to - rest->from == rest->end - rest->first;
        const bool front_stays = reads_as(front, texts[rest->first]);
        const bool back_fits = reads_as(back, texts[rest->end - 1]) ||
                               likeness(back, texts[rest->end - 1], true) > likeness(front, texts[rest->first], false);
        if (is_even || front_stays || !back_fits) {
            rewrite(job, &leaves[rest->from++], texts[rest->first++], plan);
        } else {
            rewrite(job, &leaves[--rest->to], texts[--rest->end], plan);
        }
    }
}

// What the leaves of a match become, whole.
static Strs texts_after(Arena *arena, const Leaves *leaves, Extent extent, Str new) {
    Strs texts = {0};
    Str text = str_slice(leaves->at[extent.first].text, 0, extent.from);
    do {
        const Str paragraph = str_cut(&new, '\n');
        const Str tail = new.len ? S("") : str_from(leaves->at[extent.last].text, extent.to);
        const bool doubles = !paragraph.len && is_space(str_last(text)) && is_space(str_at(tail, 0));
        text = str_trim(str_format(arena, "%.*s%.*s%.*s", FMT(text), FMT(paragraph), FMT(str_from(tail, doubles))));
        if (text.len) {
            PUSH(arena, &texts, text);
        }
        text = S("");
    } while (new.len);
    return texts;
}

static void plan_match(Job *job, const Leaves *leaves, Extent extent, Plan *plan) {
    const Strs texts = texts_after(job->arena, leaves, extent, plan->edit->new_text);
    Rest rest = {extent.first, extent.last + 1, 0, texts.len};
    pair_ends(job, leaves->at, texts.at, &rest, plan);
    Blocks gone = {0};
    for (size_t i = rest.from; i < rest.to; i++) {
        PUSH(job->arena, &gone, leaves->at[i].block);
    }
    remove_all(job, &gone, plan);
    Strs fresh = {0};
    for (size_t i = rest.first; i < rest.end; i++) {
        PUSH(job->arena, &fresh, single_spaced(job->arena, texts.at[i], false));
    }
    const bool leads = rest.from == extent.first;
    add_beside(job, str_join(job->arena, &fresh, S("\n")), leaves->at[rest.from - !leads].block,
               leads ? SIDE_BEFORE : SIDE_AFTER, plan);
}

// The first block that changes, and not one that was only quoted.
static Block *changed_block(const Plan *plan) {
    const Action *action = plan->actions.at;
    return action->kind == ACTION_INSERT ? action->fresh.at[0] : action->block;
}

Plan plan_typed(Job *job, const Edit *edit) {
    Plan plan = {job->arena, edit};
    const Leaves leaves = leaves_in(job->arena, job->doc, &edit->address, STAGE_NOW);
    const TypedMatches matches = typed_matches(job->arena, &leaves, edit->old_text);
    const size_t index = edit->nth ? (size_t)edit->nth - 1 : 0;
    if (index >= matches.len) {
        plan.at = leaves.len && edit->address.len ? leaves.at[0].block : NULL;
        plan_fail(&plan, CAUSE_RETYPING_ABSENT);
    } else if (!edit->nth && matches.len > 1) {
        plan.at = leaves.at[matches.at[0].extent.first].block;
        plan_fail(&plan, CAUSE_RETYPING_TWICE, matches.len);
    } else {
        plan_match(job, &leaves, matches.at[index].extent, &plan);
        plan_check(job, &plan);
        plan.at = plan.actions.len ? changed_block(&plan) : plan.at;
    }
    return plan;
}
