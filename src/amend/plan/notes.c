#include "amend/plan/notes.h"

#include "amend/base/blocks.h"
#include "amend/base/edits.h"
#include "amend/locate/resolve.h"
#include "amend/plan/doubts.h"
#include "amend/plan/fresh.h"
#include "amend/plan/rules.h"

static Blocks note_blocks(Job *job, const Edit *edit) {
    Blocks fresh = fresh_blocks(job, edit);
    if (edit->overlay && fresh.len) {
        Block *first = fresh.at[0];
        fresh_drop(first, number_prefix(flat_of(job->arena, first, STAGE_NOW).text, edit->number));
        first->number = S("");
        fresh = blocks_from(fresh, !first->spans && !first->first);
    }
    // A note is no part of the outline.
    for (size_t i = 0; i < fresh.len; i++) {
        Block *block = fresh.at[i];
        block->role = job->layer->kind == LAYER_COMMENTARY ? ROLE_COMMENTARY : ROLE_ATTACHED;
        for (Span *span = block->spans; span && block->kind == BLOCK_HEADING; span = span->next) {
            span->style |= STYLE_BOLD;
        }
        block->kind = block->kind == BLOCK_HEADING ? BLOCK_PARAGRAPH : block->kind;
    }
    return fresh_unnumber(fresh);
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
           (block_is_remark(last->next) || (last->next->kind == BLOCK_ITEM && !block_is_head(last->next)))) {
        last = last->next;
    }
    return last;
}

void plan_attach(Job *job, const Site *site, Plan *plan) {
    const Edit *edit = plan->edit;
    plan->to_closing = !site || site_place(site)->unit == UNIT_NONE;
    Block *after = plan->to_closing ? NULL : note_anchor(site);
    const Block *about = after;
    while (about && block_is_remark(about) && about->prev) {
        about = about->prev;
    }
    about = about && !block_is_head(about) && about->owner ? about->owner : about;
    const Blocks fresh = note_blocks(job, edit);
    if (fresh.len == 0) {
        plan->to_closing = false;
        plan_already(plan, CAUSE_NOTHING_TO_ADD);
        return;
    }
    const Str words = fold(job->arena, edit->new_text);
    const Str key = str_format(job->arena, "%u %.*s", about ? about->id : 0, FMT(words));
    const Change *earlier = words.len ? map_get(&job->amender->notes, key) : NULL;
    if (earlier && earlier->at && !earlier->at->died) {
        plan->at = earlier->at;
        plan_already(plan, CAUSE_ADDED_BEFORE, FMT(earlier->where.file), earlier->where.line);
        return;
    }
    plan->status = STATUS_ATTACHED;
    plan->key = key;
    plan_insert(plan, NULL, after, fresh);
}

// Where the book lacks some of a note's address, the note keeps that too.
static Plan plan_whole_entry(Job *job, const Site *site, const Edit *edit) {
    Edit *whole = edit_copy(job->arena, edit);
    if (edit->entry && edit->entry->words.len && edit->address.len) {
        whole->new_text = edit->entry->words;
        whole->lines = edit->entry->lines;
        whole->line_count = whole->lines ? edit->entry->line_count : 0;
    }
    Plan plan = {job->arena, whole};
    plan_attach(job, site, &plan);
    plan.edit = edit;
    return plan;
}

Plan plan_closing_note(Job *job, const Edit *edit) { return plan_whole_entry(job, NULL, edit); }

// A note changes no words, so it can do with less of its address than an edit. `why` says what was lacking.
static Sites note_sites(Job *job, const Edit *edit, Str *why) {
    Sites sites = place_resolve(job, &edit->address, why);
    const bool by_rule = address_step(&edit->address, UNIT_RULE) != NULL;
    const bool astray = sites.len == 1 && sites.at[0].astray.len && !by_rule;
    if (sites.len) {
        *why = astray ? sites.at[0].astray : S("");
    }
    const Unit spared[] = {by_rule ? UNIT_NAMED : UNIT_NONE, UNIT_PAGE, UNIT_NAMED};
    for (size_t i = 0; i < COUNT_OF(spared) && (sites.len == 0 || (astray && i < 2)); i++) {
        Address rest = {0};
        steps_add_units(job->arena, &rest, &edit->address, ~(1U << spared[i]));
        const Sites others = rest.len < edit->address.len ? place_resolve(job, &rest, NULL) : (Sites){0};
        sites = sites.len && (others.len != 1 || others.at[0].depth == 1) ? sites : others;
    }
    return sites;
}

Plan plan_note_edit(Job *job, const Edit *edit) {
    Plan plan = {job->arena, edit};
    Str why;
    const Sites sites = note_sites(job, edit, &why);
    const Site *site = sites.len == 1 || (sites.len && edit->overlay) ? sites.at : NULL;
    const bool by_rule = address_step(&edit->address, UNIT_RULE) != NULL;
    if (edit->overlay && (!site || site_place(site)->first->died)) {
        plan_add_rule(job, NULL, &plan);
    } else if (sites.len == 0 && by_rule) {
        if (!plan_as_new_rule(job, edit, &plan)) {
            plan_fail(&plan, CAUSE_NOTE_UNPLACED, FMT(why));
        }
    } else if (sites.len > 1 && !site) {
        plan_refuse_sites(&plan, &sites);
    } else if (!site || site->depth == 1 || site->unread.len) {
        plan = plan_whole_entry(job, site, edit);
    } else {
        plan_attach(job, site, &plan);
    }
    if (site) {
        check_note(job, site, &plan);
    }
    if (plan.status == STATUS_ATTACHED) {
        plan_note(&plan, site && site->missing.len ? site->missing : why);
    }
    return plan;
}
