// New rules, new numbers, and prose that is attached to a rule.
#include "amend/fresh.h"
#include "amend/index.h"
#include "amend/plan.h"
#include "core/unicode.h"
#include "doc/number.h"
#include "doc/outline.h"

// Whether the sheet itself renumbers or removes the rule that holds a number.
static bool gives_up_number(Job *job, const Block *holder) {
    if (!job->has_vacated) {
        job->has_vacated = true;
        for (size_t i = 0; i < job->sheet->edits.len; i++) {
            const Edit *edit = job->sheet->edits.at[i];
            const Step *step = edit->address.len ? &LAST(&edit->address) : NULL;
            step = edit->address.len > 1 && step->unit == UNIT_TITLE ? step - 1 : step;
            if (step && step->unit == UNIT_RULE && !edit->skipped &&
                (edit->op == OP_RENUMBER || edit->op == OP_REMOVE)) {
                *map_slot(job->doc->arena, &job->vacated, step->name) = (void *)edit;
            }
        }
    }
    if (holder->renumbered.len || (holder->born && holder->born->layer == job->layer)) {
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

static size_t shared_start(Str a, Str b) {
    size_t parts = 0;
    for (size_t i = 0; i < MIN(a.len, b.len) && a.p[i] == b.p[i]; i++) {
        parts += !is_alnum(a.p[i]);
    }
    return parts;
}

static Block *last_before_closing(const Job *job) {
    return job->amender->closing ? job->amender->closing->prev : job->doc->last;
}

// The block that a rule follows, by the book's order.
static Block *place_by_number(const Job *job, Str number, Block *before, Block *after) {
    const bool under = before && number_encloses(before->number, number, job->doc->order);
    const bool opens_group =
        after && (!before || (!under && shared_start(after->number, number) > shared_start(before->number, number)));
    if (opens_group || (under && after && block_is_under(after, before))) {
        return after->prev;
    }
    return !before ? last_before_closing(job) : under ? head_last_own(before) : head_last_within(before);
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
    return after && (!before || before->kind == BLOCK_HEADING || parts_of(after->number) == parts_of(number)) ? after
                                                                                                              : before;
}

// In a book whose rules are nested items, the depth follows the number.
static uint8_t level_for(const Block *model, Str number) {
    const int64_t level = (int64_t)model->level + parts_of(number) - parts_of(block_number(model));
    return (uint8_t)MAX(1, MIN(level, UINT8_MAX));
}

static bool has_same_words(Job *job, Block *rule, const Block *fresh) {
    const Str text = block_text(job->arena, fresh, STAGE_NOW);
    return same_words(job->arena, block_words(job->arena, rule, STAGE_NOW),
                      str_from(text, number_prefix(text, block_number(rule))));
}

void plan_add_rule(Job *job, const Site *site, Plan *plan) {
    const Edit *edit = plan->edit;
    Blocks fresh = fresh_blocks(job, edit);
    Block *holder = rule_now(job->doc, edit->number);
    if (fresh.len == 0) {
        plan_end(job, plan, STATUS_MANUAL, "the new rule has no text");
        return;
    }
    if (holder && (has_same_words(job, holder, fresh.at[0]) || !gives_up_number(job, holder))) {
        const bool same = has_same_words(job, holder, fresh.at[0]);
        plan->at = holder;
        plan_end(job, plan, same ? STATUS_ALREADY : STATUS_FAILED, "the book already has %s rule %.*s",
                 same ? "this" : "another", FMT(edit->number));
        return;
    }
    Block *before;
    Block *after;
    index_neighbours(job, edit->number, &before, &after);
    if (fresh.at[0]->first) {
        PUSH(job->doc->arena, &fresh, NULL);
        memmove(fresh.at + 1, fresh.at, (fresh.len - 1) * sizeof *fresh.at);
        fresh.at[0] = fresh_plain(job, BLOCK_PARAGRAPH, S(""));
    }
    Block *rule = fresh.at[0];
    const Block *model = model_for(edit->number, before, after);
    const bool titles = !ends_sentence(block_text(job->arena, rule, STAGE_NOW)) &&
                        count_words(block_text(job->arena, rule, STAGE_NOW)) <= 10;
    for (const Block *peer = before; titles && peer && !edit->overlay; peer = peer->owner) {
        if (peer->kind == BLOCK_HEADING && parts_of(peer->number) == parts_of(edit->number) &&
            !number_encloses(peer->number, edit->number, job->doc->order)) {
            model = peer;
            rule->kind = BLOCK_HEADING;
            break;
        }
    }
    if (model && (rule->kind == BLOCK_HEADING) == (model->kind == BLOCK_HEADING)) {
        rule->kind = model->kind;
        rule->level = model->level;
    }
    rule->level =
        model && rule->kind == BLOCK_ITEM && model->kind == BLOCK_ITEM ? level_for(model, edit->number) : rule->level;
    fresh_number(job, rule, edit->number, model);
    Block *follows = place_by_number(job, edit->number, before, after);
    const Place *place = site ? site_place(site) : NULL;
    if (place && place->unit > UNIT_COLUMN && (edit->side == SIDE_BEFORE || edit->side == SIDE_AFTER)) {
        const bool inside =
            place->head && number_encloses(place->head->number, edit->number, job->doc->order) && place->head == before;
        follows = edit->side == SIDE_BEFORE ? block_top(place->first)->prev
                                            : head_last_own(inside ? place->head : block_top(place->last));
        while (edit->side == SIDE_AFTER && follows->next && follows->next->born &&
               follows->next->born->layer == job->layer && !(follows->next->flags & BLOCK_IS_CLOSING)) {
            follows = follows->next;
        }
    } else if (!before && !after && place && place->unit != UNIT_NONE) {
        follows = block_top(place->last);
    } else if (!before && !after && !edit->overlay) {
        plan_end(job, plan, STATUS_FAILED, "the book has no numbered rules to put rule %.*s among", FMT(edit->number));
    }
    plan_insert(job, plan, NULL, follows, fresh);
}

void plan_renumber(Job *job, const Site *site, Plan *plan) {
    const Place *place = site_place(site);
    const Str number = plan->edit->number;
    Block *rule = block_arrived(place->first);
    const Flat *flat = job_text(job, rule);
    const Str old = rule->number.len ? block_number(rule) : block_marker(job->arena, rule, STAGE_NOW);
    const size_t at = old.len ? str_find(str_slice(flat->text, 0, flat->title), old) : NOT_FOUND;
    const Block *holder = rule->number.len ? rule_now(job->doc, number) : NULL;
    if (at == NOT_FOUND || place->several || place->partial || number.len == 0) {
        plan_end(job, plan, STATUS_MANUAL, "%s has no one number to change", place_noun(place));
    } else if (rule->died) {
        plan_conflict(job, plan, rule->died);
    } else if (str_eq(old, number)) {
        plan_end(job, plan, STATUS_ALREADY, "the rule already has that number");
    } else if (holder && !gives_up_number(job, holder)) {
        plan_end(job, plan, STATUS_FAILED, "the book already has a rule %.*s", FMT(number));
    } else {
        plan_add(job, plan, (Action){ACTION_SPLICE, rule, {at, at + old.len}, number, .whole = true});
        if (rule->number.len) {
            plan_add(job, plan,
                     (Action){ACTION_RENUMBER, rule, .text = number,
                              .level = rule->kind == BLOCK_ITEM ? level_for(rule, number) : rule->level});
        }
    }
}

// A note is no part of the outline.
static void make_note(Block *block, Role role) {
    block->role = (uint8_t)role;
    for (Span *span = block->spans; span && block->kind == BLOCK_HEADING; span = span->next) {
        span->style |= STYLE_BOLD;
    }
    block->kind = block->kind == BLOCK_HEADING ? BLOCK_PARAGRAPH : block->kind;
}

static Blocks note_blocks(Job *job, const Edit *edit) {
    const bool has_text = edit->new_text.len || edit->line_count;
    Blocks fresh =
        has_text || !edit->entry ? fresh_blocks(job, edit) : fresh_from_text(job, fold(job->arena, edit->entry->text));
    if (edit->overlay && fresh.len) {
        fresh_drop(fresh.at[0], number_prefix(flat_of(job->arena, fresh.at[0], STAGE_NOW).text, edit->number));
        fresh.at[0]->number = S("");
        if (!fresh.at[0]->spans && !fresh.at[0]->first) {
            fresh = (Blocks){fresh.at + 1, fresh.len - 1, fresh.len - 1};
        }
    }
    fresh_unnumber(&fresh);
    for (size_t i = 0; i < fresh.len; i++) {
        make_note(fresh.at[i], job->layer->kind == LAYER_COMMENTARY ? ROLE_COMMENTARY : ROLE_ATTACHED);
    }
    return fresh;
}

// A note follows the whole rule, even if it names a sentence of it, and the notes that are there before it.
static Block *note_anchor(const Site *site) {
    const Place *place = site_place(site);
    Block *last = block_top(place_own(place).last);
    const Block *rule = block_rule(last);
    if (rule && rule->kind != BLOCK_HEADING && (last == rule || last->owner == rule)) {
        last = head_last_own(rule);
    }
    while (last->next &&
           (block_is_note(last->next) || (last->next->kind == BLOCK_ITEM && !block_is_head(last->next)))) {
        last = last->next;
    }
    return last;
}

void plan_attach(Job *job, const Site *site, Plan *plan) {
    const Edit *edit = plan->edit;
    plan->to_closing = !site || site_place(site)->unit == UNIT_NONE;
    Block *after = plan->to_closing ? NULL : note_anchor(site);
    const Block *about = after;
    while (about && block_is_note(about) && about->prev) {
        about = about->prev;
    }
    about = about && !block_is_head(about) && about->owner ? about->owner : about;
    const Blocks fresh = note_blocks(job, edit);
    if (fresh.len == 0) {
        plan->to_closing = false;
        plan_end(job, plan, STATUS_ALREADY, "the entry has no text to add");
        return;
    }
    const Str words = fold(job->arena, edit->new_text.len || !edit->entry ? edit->new_text : edit->entry->text);
    const Str key = str_format(job->arena, "%u %.*s", about ? about->id : 0, FMT(words));
    const Change *earlier = words.len ? map_get(&job->amender->notes, key) : NULL;
    if (earlier && earlier->at && !earlier->at->died) {
        plan->at = earlier->at;
        plan_end(job, plan, STATUS_ALREADY, "the entry at %.*s:%u added the same words", FMT(earlier->where.file),
                 earlier->where.line);
        return;
    }
    plan->status = STATUS_ATTACHED;
    plan->key = key;
    plan_insert(job, plan, NULL, after, fresh);
}
