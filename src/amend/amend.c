#include "amend/amend.h"

#include "amend/base/edits.h"
#include "amend/base/figures.h"
#include "amend/base/vocabulary.h"
#include "amend/commit.h"
#include "amend/decide.h"
#include "amend/glimpse.h"
#include "amend/locate/resolve.h"
#include "amend/locate/stretch.h"
#include "amend/locate/survey.h"
#include "amend/propose.h"
#include "amend/retype.h"
#include "core/words.h"

enum { LEAST_PRINTED = 2 }; // changes that the book was printed with, to take it for a later printing
enum { LEAST_ASTRAY = 3 };  // edits of an exact sheet, to the same end

Amender *amender_new(Ctx *ctx, Doc *doc) {
    Amender *amender = NEW(doc->arena, Amender);
    *amender = (Amender){.ctx = ctx, .doc = doc, .has_pages = print_has_pages(&doc->print)};
    figures_find(amender);
    return amender;
}

// All that an edit says, so that a reissued one is known however the text has changed since.
static Str signature(Job *job, const Edit *edit, Str place) {
    Buf out = {.arena = job->arena};
    const Str texts[] = {
        place,         edit->old_text, edit->new_text, edit->anchor, edit->anchor2,
        edit->context, edit->subject,  edit->opening,  edit->number, address_text(job->arena, &edit->target)};
    const int32_t facts[] = {(int32_t)edit->op, edit->op == OP_APPEND ? 0 : (int32_t)edit->side, edit->nth,
                             edit->to_end, (int32_t)job->options->addresses};
    buf_add(&out, (Str){(const char *)facts, sizeof facts});
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        buf_add(&out, texts[i].len ? fold(job->arena, texts[i]) : texts[i]);
        buf_char(&out, '\n');
    }
    for (size_t i = 0; i < edit->repeats.len; i++) {
        const Repeat *repeat = &edit->repeats.at[i];
        buf_add(&out, fold(job->arena, edit_quotation(repeat->edit)));
        buf_add(&out, fold(job->arena, repeat->edit->new_text));
        buf_add(&out, address_text(job->arena, &repeat->within));
    }
    return buf_str(&out);
}

static Str change_key(const Change *change) { return (Str){(const char *)&change->id, sizeof change->id}; }

static bool sheet_repeats(Job *job, const Change *change) {
    if (job->entries.len == 0) {
        for (size_t i = 0; i < job->sheet->edits.len; i++) {
            const Edit *edit = job->sheet->edits.at[i];
            const Change *made =
                map_get(&job->amender->made, signature(job, edit, address_text(job->arena, &edit->address)));
            *map_slot(job->doc->arena, &job->entries, made ? change_key(made) : S("")) = job;
        }
    }
    return change->layer != job->layer && map_get(&job->entries, change_key(change));
}

// An edit is made again only where a later one has put its old words back in place of its new ones, and this sheet is
// not a reissue of them both.
static bool was_undone(Job *job, const Plan *plan, const Change *made) {
    if (plan->status != STATUS_APPLIED || plan->hits.len == 0 || plan->edit->op == OP_INSERT) {
        return false;
    }
    const Change *born = hit_born(job, plan->hits.at);
    const Span *span = born ? plan->hits.at[0].block->spans : NULL;
    while (span && !(span->born == made && span->died == born)) {
        span = span->next;
    }
    return span && !sheet_repeats(job, born);
}

// Whether an edit is a deletion, and the next of its entry brings text in its stead that cannot be placed.
static bool lacks_other_half(Job *job, const Edit *edit, const Edit *next) {
    const bool deletes = edit_removes(edit) && !edit->confirmed;
    const bool brings_text = next && next->entry == edit->entry && !next->skipped && next->new_text.len;
    if (!deletes || !brings_text) {
        return false;
    }
    const bool has_own_words = next->old_text.len && !next->trial;
    return !has_own_words && status_needs_person(plan_edit(job, next).status);
}

static bool is_for_one_text(const Edit *edit) { return edit->exact || edit->literal; }

static Plan decide(Job *job, const Edit *edit, const Edit *next, const SheetResult *result, const Change *made) {
    Plan plan = {job->arena, edit};
    if (edit->skipped) {
        plan_already(&plan, CAUSE_SKIPPED);
        return plan;
    }
    if (result->foreign) {
        plan_end(&plan, edit->op == OP_MANUAL ? STATUS_MANUAL : STATUS_FAILED, CAUSE_FOREIGN_SHEET);
        return plan;
    }
    plan = plan_edit(job, edit);
    if (made && !was_undone(job, &plan, made)) {
        plan = (Plan){job->arena, edit, .at = made->at};
        plan_made_by(&plan, made);
    } else if (plan.status == STATUS_APPLIED && job->survey->later_printing && is_for_one_text(edit)) {
        plan_fail(&plan, CAUSE_NOT_ITS_TEXT);
    } else if (plan.status == STATUS_APPLIED && lacks_other_half(job, plan.edit, next)) {
        plan_manual(&plan, CAUSE_FOLLOWER_UNPLACED);
    }
    return plan;
}

static Outcome try_edit(Job *job, const Edit *edit, const Edit *next, const SheetResult *result) {
    Arena *arena = job->doc->arena;
    job_reset(job);
    const Str place = address_text(arena, &edit->address);
    const bool remembered = edit->op != OP_ATTACH && edit->op != OP_MANUAL;
    const Str key = remembered ? signature(job, edit, place) : S("");
    const Plan plan = decide(job, edit, next, result, remembered ? map_get(&job->amender->made, key) : NULL);
    Outcome outcome = {.edit = plan.edit, .cause = plan.cause, .conflict = plan.conflict};
    outcome.unread = plan.unread.len ? split_words(arena, str_copy(arena, plan.unread)) : (Strs){0};
    outcome.change = plan_record(job, &plan, plan.edit == edit ? place : address_text(arena, &plan.edit->address));
    if (status_needs_person(plan.status) && !result->foreign && !edit->exact) {
        propose(job, &plan, &outcome);
    }
    if (status_needs_person(plan.status) && outcome.change->at) {
        block_add_pending(outcome.change->at, outcome.change);
    }
    // A module, a new rule or a new term brings words of its own, and so does text that is set off.
    const bool new_matter =
        job->layer->kind != LAYER_SHEET || plan.edit->overlay || plan.edit->number.len || plan.edit->exact;
    // A fix that places a failed edit vouches for its words too, so review asks about them first.
    const bool may_apply =
        plan.status == STATUS_APPLIED || (outcome.candidates.len && outcome.candidates.at[0].edit->op < OP_ATTACH);
    if (may_apply && !new_matter && !edit->confirmed) {
        vocabulary_check(job, &outcome);
    }
    if (plan.status == STATUS_APPLIED && plan.by_position) {
        outcome.by_position = true;
        outcome.excerpt = glimpse_after(job, &plan);
    }
    if (plan_stands(&plan)) {
        plan_commit(job, &plan, outcome.change);
    }
    if (plan.status == STATUS_APPLIED && remembered) {
        *map_slot(arena, &job->amender->made, str_copy(arena, key)) = outcome.change;
    }
    return outcome;
}

// The edit that the sheet has after the one at `index`, whatever was typed for either. NULL after the last.
static const Edit *published_after(const Sheet *sheet, size_t index) {
    for (size_t i = index + 1; i < sheet->edits.len; i++) {
        const Edit *edit = sheet->edits.at[i];
        if (!edit->typed || edit->published) {
            return edit->typed ? edit->published : edit;
        }
    }
    return NULL;
}

// How a sample of a sheet's edits fare, each tried alone on the book as it is.
typedef struct Fit {
    size_t printed; // the book was printed with them
    size_t wanting; // they would apply
    size_t astray;  // their words or places are not there
} Fit;

static bool is_astray(Job *job, const Edit *edit, const Plan *plan) {
    if (!edit->exact) {
        return plan->status == STATUS_FAILED;
    }
    const EditStretches found = stretches_of(job, edit);
    return !found.own.first || found.opens_otherwise;
}

static Fit sample_fit(Job *job, bool is_exact) {
    const Sheet *sheet = job->sheet;
    Fit fit = {0};
    for (size_t i = 0; i < sheet->edits.len; i += 1 + sheet->edits.len / SURVEY_SAMPLE) {
        const Edit *edit = sheet->edits.at[i];
        if (edit->skipped || edit->typed || (edit->new_text.len == 0 && !is_exact) || edit->op == OP_ATTACH) {
            continue;
        }
        job_reset(job);
        if (is_exact && map_get(&job->amender->made, signature(job, edit, address_text(job->arena, &edit->address)))) {
            continue;
        }
        const Plan plan = plan_edit(job, edit);
        fit.printed += plan.status == STATUS_ALREADY && plan.at && !block_changed(plan.at, job->amender->corrected);
        fit.wanting += plan.status == STATUS_APPLIED;
        fit.astray += status_needs_person(plan.status) && is_astray(job, edit, &plan);
    }
    return fit;
}

// Whether most of the sheet's changes were printed in the book. It matters only to an edit that removes by count, and
// to a sheet in the exact notation. That was proved on one text, so edits that go astray tell against it too.
static bool is_later_printing(Job *job) {
    bool counts = false;
    bool is_exact = false;
    for (size_t i = 0; i < job->sheet->edits.len; i++) {
        is_exact = is_exact || is_for_one_text(job->sheet->edits.at[i]);
        counts = counts || removes_by_count(job->sheet->edits.at[i]);
    }
    const Fit fit = counts || is_exact ? sample_fit(job, is_exact) : (Fit){0};
    if (is_exact) {
        return (fit.printed > 0 || fit.astray >= LEAST_ASTRAY) && fit.printed + fit.astray >= fit.wanting;
    }
    return fit.printed >= LEAST_PRINTED && fit.printed > 2 * fit.wanting;
}

static Job job_for(Amender *amender, Arena *scratch, const SheetResult *result) {
    return (Job){amender,       amender->doc,     scratch,          result->sheet,
                 result->layer, &result->options, result->counting, result->survey};
}

SheetResult *amend_sheet(Amender *amender, const Sheet *sheet, const Layer *layer, const AmendOptions *options) {
    Arena *arena = amender->doc->arena;
    const size_t count = sheet->edits.len;
    SheetResult *result = NEW(arena, SheetResult);
    *result = (SheetResult){sheet, layer, .outcomes = {NEW_ARRAY(arena, Outcome, count + 1), count, count + 1},
                            .options = *options};
    Arena scratch = {0};
    Job job = job_for(amender, &scratch, result);
    figures_lift(amender);
    Survey *survey = survey_sheet(&job, result);
    stretches_find(&job);
    survey->later_printing = !options->force && !result->foreign && is_later_printing(&job);
    result->survey = survey;
    for (size_t i = 0; i < count; i++) {
        if (!sheet->edits.at[i]->typed) {
            result->outcomes.at[i] = try_edit(&job, sheet->edits.at[i], published_after(sheet, i), result);
        }
    }
    retype_all(&job, result);
    vocabulary_settle(&job, result);
    figures_restore(amender);
    if (layer->kind == LAYER_FIXES && layer->stage == amender->corrected + 1) {
        amender->corrected = layer->stage;
    }
    arena_free(&scratch);
    return result;
}

void amend_propose(Amender *amender, const SheetResult *result, const Layer **layer) {
    Arena scratch = {0};
    Job job = job_for(amender, &scratch, result);
    figures_lift(amender);
    for (size_t i = 0; i < result->outcomes.len; i++) {
        const Outcome *outcome = &result->outcomes.at[i];
        job_reset(&job);
        const Plan plan =
            outcome->candidates.len ? plan_edit(&job, outcome->candidates.at[0].edit) : (Plan){.status = STATUS_FAILED};
        if (plan_stands(&plan)) {
            Change shown = *outcome->change;
            const Layer preview = {
                .kind = LAYER_SHEET, .name = S("UNCONFIRMED"), .title = S("Proposals"), .unconfirmed = true};
            *layer = *layer ? *layer : doc_add_layer(amender->doc, &preview);
            shown.layer = *layer;
            shown.status = plan.status;
            shown.message = S("only a proposal, which nobody has taken");
            shown.at = plan.at;
            shown.next_pending = NULL;
            plan_commit(&job, &plan, doc_add_change(amender->doc, &shown));
        }
    }
    figures_restore(amender);
    arena_free(&scratch);
}

static bool trails_as_figure(const Block *block) {
    return block && block->picture && block->picture->beside == BESIDE_NOTHING;
}

bool amend_locate(Amender *amender, const Address *address, Block **first, Block **last, Str *why) {
    Arena scratch = {0};
    const SheetResult no_sheet = {.counting.stage = amender->corrected};
    Job job = job_for(amender, &scratch, &no_sheet);
    figures_lift(amender);
    const Sites sites = place_resolve(&job, address, why);
    figures_restore(amender);
    const Site *site = sites.len == 1 ? &sites.at[0] : NULL;
    if (sites.len > 1) {
        *why = str_format(&scratch, "it fits %zu places", sites.len);
    } else if (site) {
        const Str lack = site->pageless ? S(NO_PAGES) : S("the book has no such place");
        *why = site->missing.len || site->depth > 1 ? site->missing : lack;
        *first = block_top(site_place(site)->first);
        *last = block_top(site_place(site)->last);
        while (place_is_section(site_place(site)) && trails_as_figure((*last)->next)) {
            *last = (*last)->next;
        }
    }
    *why = str_copy(amender->doc->arena, *why);
    arena_free(&scratch);
    return why->len == 0;
}
