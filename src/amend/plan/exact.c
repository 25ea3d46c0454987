#include "amend/plan/exact.h"

#include "amend/base/blocks.h"
#include "amend/locate/stretch.h"
#include "amend/plan/fresh.h"
#include "amend/plan/rules.h"
#include "sheet/shift.h"

static Blocks living_in(Job *job, BlockStretch stretch) {
    Blocks blocks = {0};
    for (Block *block = stretch.first; block != stretch.last->next; block = block->next) {
        if (!block->died) {
            PUSH(job->arena, &blocks, block);
        }
    }
    return blocks;
}

// An edit of this sheet that has changed the stretch in more than its numbers, or NULL.
static const Change *rival_in(Job *job, BlockStretch stretch) {
    for (const Block *top = stretch.first; top != stretch.last->next; top = top->next) {
        for (const Block *block = top; block; block = block_walk_within(top, block)) {
            if (job_made(job, block->born) || job_made(job, block->died)) {
                return job_made(job, block->born) ? block->born : block->died;
            }
            for (const Span *span = block->spans; span; span = span->next) {
                if (!(span->flags & SPAN_NUMBER) && (job_made(job, span->born) || job_made(job, span->died))) {
                    return job_made(job, span->born) ? span->born : span->died;
                }
            }
        }
    }
    return NULL;
}

// The book's numbered item that is nearest above a block, or is that block.
static const Block *rule_item_at(const Block *block) {
    while (block && !block->number.len && block->kind != BLOCK_HEADING) {
        block = block->prev;
    }
    return block_is(block, BLOCK_ITEM) ? block : NULL;
}

// A sheet sets each list from its margin, so the one that new text starts with is as deep as the entry says, or else as
// its number does.
static void deepen_list(const Edit *edit, Blocks fresh, const Block *neighbour) {
    const Block *model = fresh.at[0]->number.len ? rule_item_at(neighbour) : NULL;
    int level = edit->level;
    if (!level) {
        level = model ? level_for(model, fresh.at[0]->number) : 1;
    }
    for (size_t i = 0; i < fresh.len && fresh.at[i]->kind == BLOCK_ITEM; i++) {
        fresh.at[i]->level = (uint8_t)MIN(fresh.at[i]->level + level - 1, UINT8_MAX);
    }
}

// Among the entries of a contents list, a line that ends in a page is another, and no rule.
static void list_contents(Blocks fresh, const Block *neighbour) {
    for (size_t i = 0; i < fresh.len && neighbour->role == ROLE_CONTENTS; i++) {
        Block *block = fresh.at[i];
        const Span *last = block->spans;
        while (last && last->next) {
            last = last->next;
        }
        if (block->kind != BLOCK_HEADING && last && is_digit(str_last(last->text))) {
            const bool is_marked = block->spans->flags & SPAN_MARKER && block->level <= 1;
            block->kind = is_marked ? BLOCK_PARAGRAPH : block->kind;
            block->role = ROLE_CONTENTS;
            block->flags |= neighbour->flags & BLOCK_IS_LISTING;
            block->number = S("");
        }
    }
}

// In a glossary, what is set as the nearest term is starts another entry.
static void list_terms(Job *job, Blocks fresh, const Block *neighbour) {
    enum { REACH = 20, MOST_TERM_WORDS = 8 };
    const Block *model = neighbour;
    for (size_t i = 0; model && model->role != ROLE_TERM; i++) {
        model = i < REACH && !block_is_head(model) ? model->prev : NULL;
    }
    for (size_t i = 0; model && i < fresh.len && !block_is_head(fresh.at[i]); i++) {
        Block *block = fresh.at[i];
        const Flat flat = flat_of(job->arena, block, STAGE_NOW);
        const bool stands_alone =
            i + 1 < fresh.len && !ends_sentence(flat.text) && count_words(flat.text) <= MOST_TERM_WORDS;
        const bool is_alike = flat_has_title(job_text(job, model)) ? flat_has_title(&flat) : stands_alone;
        if (is_alike && block->kind == model->kind && block->role == ROLE_RULE) {
            block->role = ROLE_TERM;
        }
    }
}

static Blocks new_blocks(Job *job, Plan *plan, const Block *neighbour) {
    const Blocks fresh = fresh_as_set(job, plan->edit);
    if (fresh.len == 0) {
        plan_manual(plan, CAUSE_NO_NEW_TEXT);
        return fresh;
    }
    deepen_list(plan->edit, fresh, neighbour);
    list_contents(fresh, neighbour);
    list_terms(job, fresh, neighbour);
    return fresh;
}

static bool read_alike(Job *job, const Block *a, const Block *b) {
    return a->kind == b->kind && a->level == b->level && str_eq(text_now(job, a), text_now(job, b));
}

// Whether the book has these blocks from that one on, and the sheet has had no hand in it.
static bool stand_from(Job *job, const Block *block, Blocks fresh) {
    for (size_t i = 0; i < fresh.len; i++, block = block->next) {
        while (block && block->died && !job_made(job, block->died)) {
            block = block->next;
        }
        const bool is_untouched = block && !block->died && !job_made(job, block->born) && !stretches_take(job, block);
        if (!is_untouched || !read_alike(job, block, fresh.at[i])) {
            return false;
        }
    }
    return true;
}

// The block that new ones follow. Those that the sheet has put in the same gap keep its order.
static Block *block_beside(const Job *job, BlockStretch anchor, Side side) {
    if (side == SIDE_BEFORE) {
        return anchor.first->prev;
    }
    Block *after = anchor.last;
    for (Block *next = after->next; next && (next->died || job_made(job, next->born)); next = next->next) {
        after = job_made(job, next->born) && !next->died ? next : after;
    }
    return after;
}

static const Block *back_by(const Block *block, size_t count) {
    while (block && count > 0) {
        block = block->prev;
        count -= block && !block->died;
    }
    return block;
}

static void plan_misnumbered(Job *job, Plan *plan, Str number, const Block *fresh) {
    const Str given =
        fresh->number.len ? str_format(job->arena, "the number %.*s", FMT(fresh->number)) : S("no number");
    const Str why = str_format(job->arena, "it is about rule %.*s, but its new text has %.*s", FMT(number), FMT(given));
    plan_fail(plan, CAUSE_SITE_DOUBTFUL, FMT(why));
}

static void plan_addition(Job *job, BlockStretch anchor, Plan *plan) {
    const Edit *edit = plan->edit;
    const bool before = edit->side == SIDE_BEFORE;
    const Blocks fresh = new_blocks(job, plan, before ? anchor.first : anchor.last);
    if (fresh.len == 0) {
        return;
    }
    // A book may give a number twice, but then the entry must say in words where the second goes.
    const Str number = LAST(&edit->address).is_stretch ? edit->number : fresh.at[0]->number;
    if (stand_from(job, before ? back_by(anchor.first, fresh.len) : anchor.last->next, fresh)) {
        plan_already(plan, CAUSE_READS_SO);
    } else if (edit->number.len && !str_eq(edit->number, fresh.at[0]->number)) {
        plan_misnumbered(job, plan, edit->number, fresh.at[0]);
    } else if (number.len && !number_is_free(job, number)) {
        plan_fail(plan, CAUSE_RULE_EXISTS, "another", FMT(number));
    } else {
        plan_insert(plan, NULL, block_beside(job, anchor, edit->side), fresh);
    }
}

// Whether a block can take another's words, and so keep its place on the page and its history.
static bool can_become(Job *job, const Block *old, const Block *new) {
    const bool is_text = !old->first && old->kind != BLOCK_DIVIDER && !block_is_remark(old);
    const bool leads_alike = (old->number.len > 0) == (new->number.len > 0) &&
                             (job_text(job, old)->title > 0) == (flat_of(job->arena, new, STAGE_NOW).title > 0);
    return is_text && leads_alike && old->kind == new->kind &&
           old->level == new->level &&block_trails(old) == block_trails(new);
}

static void rewrite(Job *job, Block *old, const Block *new, Plan *plan) {
    const Flat *was = job_text(job, old);
    const Flat is = flat_of(job->arena, new, STAGE_NOW);
    plan_add(plan, (Action){ACTION_SPLICE, old, {0, was->title}, str_slice(is.text, 0, is.title), .whole = true});
    plan_add(plan, (Action){ACTION_SPLICE,
                            old,
                            {was->title, was->text.len},
                            str_from(is.text, is.title),
                            .styled = new,
                            .any_line = true});
    if (!str_eq(block_number(old), new->number)) {
        plan_add(plan, (Action){ACTION_RENUMBER, old, .text = new->number, .level = old->level});
    }
}

// A rule that is replaced by its number keeps one, and takes no other rule's.
static void check_new_number(Job *job, const Block *old, const Block *fresh, Plan *plan) {
    if (old->number.len == 0 || LAST(&plan->edit->address).is_stretch || str_eq(block_number(old), fresh->number)) {
        return;
    }
    if (fresh->number.len == 0) {
        plan_misnumbered(job, plan, block_number(old), fresh);
    } else if (!number_is_free(job, fresh->number)) {
        plan_fail(plan, CAUSE_NUMBER_TAKEN, FMT(fresh->number));
    }
}

static void plan_replacement(Job *job, BlockStretch stretch, Blocks old, Plan *plan) {
    const Blocks fresh = new_blocks(job, plan, old.at[0]);
    bool same = old.len == fresh.len;
    for (size_t i = 0; same && i < old.len; i++) {
        same = read_alike(job, old.at[i], fresh.at[i]);
    }
    if (same) {
        plan_already(plan, CAUSE_READS_SO);
    } else if (fresh.len > 0) {
        check_new_number(job, old.at[0], fresh.at[0], plan);
    }
    if (!plan_stands(plan)) {
        return;
    }
    const size_t kept = can_become(job, old.at[0], fresh.at[0]);
    if (kept) {
        rewrite(job, old.at[0], fresh.at[0], plan);
    }
    for (size_t i = kept; i < old.len; i++) {
        plan_kill(plan, old.at[i]);
    }
    plan_insert(plan, NULL, stretch.last, blocks_from(fresh, kept));
}

static void plan_cutting(Job *job, BlockStretch stretch, Plan *plan) {
    const Blocks old = living_in(job, stretch);
    const Change *rival = rival_in(job, stretch);
    if (rival || (old.len == 0 && plan->edit->op == OP_REPLACE)) {
        plan_conflict(plan, rival ? rival : stretch.first->died);
    } else if (old.len == 0) {
        plan_already(plan, CAUSE_REMOVED_BEFORE, "it");
    } else if (plan->edit->op == OP_REPLACE) {
        plan_replacement(job, stretch, old, plan);
    } else {
        for (size_t i = 0; i < old.len; i++) {
            plan_kill(plan, old.at[i]);
        }
    }
}

// Whether a block came in the stead of the one at the end of a stretch, or of a part of that.
static bool succeeds(const Block *block, BlockStretch stretch) {
    const Span *span = stretch.last->spans;
    while (block->born && span && span->born != block->born && span->died != block->born) {
        span = span->next;
    }
    return block->born && (span || stretch.last->died == block->born);
}

static void plan_moving(Job *job, EditStretches found, Plan *plan) {
    BlockStretch stretch = found.own;
    while (stretch.last->next && job_made(job, stretch.last->next->born) && succeeds(stretch.last->next, found.own)) {
        stretch.last = stretch.last->next;
    }
    Block *after = block_beside(job, found.target, plan->edit->side);
    const Blocks old = living_in(job, stretch);
    if (old.len == 0) {
        plan_conflict(plan, stretch.first->died);
    } else if (after && after != stretch.last && blocks_hold(stretch.first, stretch.last, after)) {
        plan_fail(plan, CAUSE_MOVES_INTO_ITSELF, "that text");
    }
    Blocks copies = {0};
    for (size_t i = 0; i < old.len && plan_stands(plan); i++) {
        PUSH(job->arena, &copies, block_copy(job->doc, old.at[i]));
        plan_add(plan, (Action){ACTION_KILL, old.at[i], .moved_to = LAST(&copies)});
    }
    plan_insert(plan, NULL, after, copies);
}

static void plan_renumbering(Job *job, BlockStretch rules, Plan *plan) {
    const Edit *edit = plan->edit;
    const Str from = block_number(rules.first);
    for (Block *rule = rules.first; rule != rules.last->next && plan_stands(plan); rule = rule->next) {
        const bool is_end = rule == rules.first || rule == rules.last;
        if (is_end && rule->died) {
            plan_conflict(plan, rule->died);
        } else if (rule->number.len && !rule->died && !job_made(job, rule->born)) {
            plan_new_number(job, rule, number_shifted(job->arena, from, edit->number, block_number(rule)), plan);
        }
    }
}

Plan plan_exact(Job *job, const Edit *edit) {
    Plan plan = {job->arena, edit};
    const EditStretches found = stretches_of(job, edit);
    plan.at = found.own.first;
    if (!found.own.first || (edit->op == OP_MOVE && !found.target.first)) {
        plan_fail(&plan, CAUSE_PLACE_ABSENT, FMT(found.own.first ? found.target.why : found.own.why));
    } else if (edit->op == OP_ADD) {
        plan_addition(job, found.own, &plan);
    } else if (edit->op == OP_MOVE) {
        plan_moving(job, found, &plan);
    } else if (edit->op == OP_RENUMBER) {
        plan_renumbering(job, found.own, &plan);
    } else {
        plan_cutting(job, found.own, &plan);
    }
    if (plan.status == STATUS_APPLIED && found.opens_otherwise) {
        const Str why = str_format(job->arena, "in this book it does not begin \"%.*s\"", FMT(edit->opening));
        plan_fail(&plan, CAUSE_SITE_DOUBTFUL, FMT(why));
    }
    plan_check(job, &plan);
    return plan;
}
