#include "amend/plan/rules.h"

#include "amend/base/blocks.h"
#include "amend/base/edits.h"
#include "amend/base/index.h"
#include "amend/locate/stretch.h"
#include "amend/plan/fresh.h"
#include "doc/number.h"

// Whether the sheet in hand has renumbered it.
static bool has_new_number(const Job *job, const Block *rule) {
    const Span *span = rule->renumbered.len ? rule->spans : NULL;
    while (span && !(span->flags & SPAN_NUMBER && job_made(job, span->born))) {
        span = span->next;
    }
    return span != NULL;
}

// Whether the sheet itself renumbers or removes the rule that holds a number.
static bool gives_up_number(Job *job, const Block *holder) {
    if (!job->has_vacated) {
        job->has_vacated = true;
        for (size_t i = 0; i < job->sheet->edits.len; i++) {
            const Edit *edit = job->sheet->edits.at[i];
            const Step *step = edit->address.len ? &LAST(&edit->address) : NULL;
            step = edit->address.len > 1 && step->unit == UNIT_TITLE ? step - 1 : step;
            const bool vacates = !edit->skipped && (edit->op == OP_RENUMBER || edit->op == OP_REMOVE);
            if (vacates && !edit->exact && step && step->unit == UNIT_RULE) {
                *map_slot(job->doc->arena, &job->vacated, step->name) = (void *)edit;
            }
        }
    }
    if (stretches_take(job, holder) && !has_new_number(job, holder)) {
        return true;
    }
    if (holder->renumbered.len || job_made(job, holder->born)) {
        return false;
    }
    for (const Block *rule = holder; rule; rule = rule->owner) {
        const Edit *edit = rule->number.len ? map_get(&job->vacated, rule->number) : NULL;
        if (edit && (rule == holder || (edit->op == OP_REMOVE && LAST(&edit->address).unit == UNIT_RULE))) {
            return true;
        }
    }
    return false;
}

bool number_is_free(Job *job, Str number) {
    const Block *holder = rule_now(job->doc, number);
    return !holder || gives_up_number(job, holder);
}

static size_t shared_start(Str a, Str b) {
    size_t parts = 0;
    for (size_t i = 0; i < MIN(a.len, b.len) && a.p[i] == b.p[i]; i++) {
        parts += !is_alnum(a.p[i]);
    }
    return parts;
}

// The block that a rule follows, by the book's order.
static Block *place_by_number(const Job *job, Str number, Block *before, Block *after) {
    if (!before) {
        const Block *next = after ? after : job->amender->closing;
        return next ? next->prev : job->doc->last;
    }
    if (number_encloses(before->number, number, job->doc->order)) {
        return after && block_is_under(after, before) ? after->prev : head_last_own(before);
    }
    const bool opens_group = after && shared_start(after->number, number) > shared_start(before->number, number);
    return opens_group ? after->prev : head_last_within(before);
}

static uint32_t parts_of(Str number) {
    Number read;
    return number_scan(number, &read) ? read.parts : 0;
}

// The neighbour whose number is printed as the new one should be.
static const Block *model_for(Str number, const Block *before, const Block *after) {
    for (const Block *model = before; model; model = model->owner) {
        if (model->number.len && model->kind != BLOCK_HEADING && parts_of(model->number) == parts_of(number)) {
            return model;
        }
    }
    const bool is_no_model = !before || before->kind == BLOCK_HEADING;
    return after && (is_no_model || parts_of(after->number) == parts_of(number)) ? after : before;
}

uint8_t level_for(const Block *model, Str number) {
    const int64_t level = (int64_t)model->level + parts_of(number) - parts_of(block_number(model));
    return model->kind == BLOCK_ITEM ? (uint8_t)MAX(1, MIN(level, UINT8_MAX)) : model->level;
}

static bool has_same_words(Job *job, Block *rule, const Block *fresh) {
    const Str text = text_now(job, fresh);
    return same_words(job->arena, block_words(job->arena, rule, STAGE_NOW),
                      str_from(text, number_prefix(text, block_number(rule))));
}

// Gives a new rule its number, and the kind and level of its neighbours.
static void shape_rule(Job *job, const Edit *edit, Block *rule, const Block *before, const Block *after) {
    const Block *model = model_for(edit->number, before, after);
    const Str text = text_now(job, rule);
    const bool titles = !edit->overlay && !ends_sentence(text) && count_words(text) <= 10;
    for (const Block *peer = before; titles && peer; peer = peer->owner) {
        if (peer->kind == BLOCK_HEADING && parts_of(peer->number) == parts_of(edit->number) &&
            !number_encloses(peer->number, edit->number, job->doc->order)) {
            model = peer;
            rule->kind = BLOCK_HEADING;
            break;
        }
    }
    if (model && (rule->kind == BLOCK_HEADING) == (model->kind == BLOCK_HEADING)) {
        rule->kind = model->kind;
        rule->level = level_for(model, edit->number);
    }
    fresh_number(job, rule, edit->number, model);
}

void plan_add_rule(Job *job, const Site *site, Plan *plan) {
    const Edit *edit = plan->edit;
    Blocks fresh = fresh_blocks(job, edit);
    if (fresh.len == 0) {
        plan_manual(plan, CAUSE_RULE_HAS_NO_TEXT);
        return;
    }
    Block *holder = rule_now(job->doc, edit->number);
    const bool same = holder && has_same_words(job, holder, fresh.at[0]);
    if (same || (holder && !gives_up_number(job, holder))) {
        plan->at = holder;
        plan_end(plan, same ? STATUS_ALREADY : STATUS_FAILED, CAUSE_RULE_EXISTS, same ? "this" : "another",
                 FMT(edit->number));
        return;
    }
    Block *before;
    Block *after;
    index_neighbours(job, edit->number, &before, &after);
    if (fresh.at[0]->first) {
        PUSH(job->doc->arena, &fresh, NULL);
        memmove(fresh.at + 1, fresh.at, (fresh.len - 1) * sizeof *fresh.at);
        fresh.at[0] = block_new(job->doc, BLOCK_PARAGRAPH);
    }
    shape_rule(job, edit, fresh.at[0], before, after);
    Block *follows = place_by_number(job, edit->number, before, after);
    const Place *place = site ? site_place(site) : &(Place){UNIT_NONE};
    if (place_is_unit(place) && edit->side == SIDE_BEFORE) {
        follows = block_top(place->first)->prev;
    } else if (place_is_unit(place) && edit->side == SIDE_AFTER) {
        const bool inside =
            before && place->head == before && number_encloses(before->number, edit->number, job->doc->order);
        follows = job_past_added(job, head_last_own(inside ? before : block_top(place->last)), true);
    } else if (!before && !after && place->unit != UNIT_NONE) {
        follows = block_top(place->last);
    } else if (!before && !after && !edit->overlay) {
        plan_fail(plan, CAUSE_NO_NUMBERED_RULES, FMT(edit->number));
    }
    plan_insert(plan, NULL, follows, fresh);
}

// Where a rule's number or an item's marker stands in its text; empty if it has neither.
static Range number_range(Job *job, const Block *block) {
    const Flat *flat = job_text(job, block);
    const Str old = block->number.len ? block_number(block) : block_marker(job->arena, block, STAGE_NOW);
    const size_t at = old.len ? str_find(str_slice(flat->text, 0, flat->title), old) : NOT_FOUND;
    if (at == NOT_FOUND) {
        return (Range){0};
    }
    return (Range){at, at + old.len};
}

void plan_new_number(Job *job, Block *rule, Str number, Plan *plan) {
    const Range old = number_range(job, rule);
    if (old.to == 0 || number.len == 0) {
        plan_manual(plan, CAUSE_NO_ONE_NUMBER, "that rule");
    } else if (rule->died) {
        plan_conflict(plan, rule->died);
    } else if (str_eq(range_text(job_text(job, rule)->text, old), number)) {
        plan_already(plan, CAUSE_HAS_NUMBER);
    } else if (rule->number.len && !number_is_free(job, number)) {
        plan_fail(plan, CAUSE_NUMBER_TAKEN, FMT(number));
    } else {
        plan_add(plan, (Action){ACTION_SPLICE, rule, old, number, .whole = true});
        if (rule->number.len) {
            plan_add(plan, (Action){ACTION_RENUMBER, rule, .text = number, .level = level_for(rule, number)});
        }
    }
}

void plan_renumber(Job *job, const Site *site, Plan *plan) {
    const Place *place = site_place(site);
    Block *rule = block_arrived(place->first);
    if (number_range(job, rule).to == 0 || place->several || place->partial || plan->edit->number.len == 0) {
        plan_manual(plan, CAUSE_NO_ONE_NUMBER, place_noun(place));
    } else {
        plan_new_number(job, rule, plan->edit->number, plan);
    }
}

// Whether a number is the next after a rule's, or after one that encloses it, or is the first under it.
static bool comes_next(const Job *job, const Block *before, Str number) {
    size_t stem = number.len - 1;
    while (job->doc->order == ORDER_INTEGER && is_digit(str_last(number)) && is_digit(str_at(number, stem - 1))) {
        stem--;
    }
    const Str parent = str_trim_set(str_slice(number, 0, stem), ".");
    int64_t last = 0;
    const Str previous = str_to_int(str_from(number, stem), &last)
                             ? str_format(job->arena, "%.*s%lld", (int)stem, number.p, (long long)last - 1)
                             : str_format(job->arena, "%.*s%c", (int)stem, number.p, str_last(number) - 1);
    const bool is_first = last == 1 || str_last(number) == 'a';
    return str_starts(before->number, previous) || (is_first && str_eq(before->number, parent));
}

bool plan_as_new_rule(Job *job, const Edit *edit, Plan *plan) {
    const Step *step = address_step(&edit->address, UNIT_RULE);
    const bool adds_prose = edit->op == OP_ATTACH && (edit->gist == GIST_ADDS || edit->gist == GIST_NONE);
    const bool adds_text = (edit->op == OP_APPEND || edit->op == OP_ADD) && !edit->adds && !edit->side;
    if (!step || !(adds_prose || adds_text)) {
        return false;
    }
    const Step *title = step != &LAST(&edit->address) ? &LAST(&edit->address) : NULL;
    const bool is_free = step->name.len && !step->last_name.len && !rule_first(job->doc, step->name);
    if (!is_free || (title && !title->loose)) {
        return false;
    }
    Block *before;
    Block *after;
    index_neighbours(job, step->name, &before, &after);
    // Prose without a label is an addition only as a part of a section that the sheet has just added.
    const bool unsaid = edit->op == OP_ATTACH && edit->gist == GIST_NONE;
    if (!before || !comes_next(job, before, step->name) || (unsaid && !job_made(job, before->born))) {
        return false;
    }
    Edit *rule = edit_copy(job->arena, edit);
    rule->number = step->name;
    if (title) {
        rule->new_text = str_format(job->arena, "%.*s\n%.*s", FMT(title->name), FMT(edit->new_text));
        rule->line_count = 0;
    }
    *plan = (Plan){job->arena, rule};
    plan_add_rule(job, NULL, plan);
    plan_note(plan, S("the book lacked that number, so this is a new rule"));
    plan->edit = edit;
    return true;
}
