#include "amend/decide.h"

#include "amend/base/blocks.h"
#include "amend/base/edits.h"
#include "amend/locate/resolve.h"
#include "amend/plan/exact.h"
#include "amend/plan/labels.h"
#include "amend/plan/literal.h"
#include "amend/plan/notes.h"
#include "amend/plan/planner.h"
#include "sheet/address.h"

// A reading that costs this much more than the likeliest is not its equal, however well it fits the book.
enum { RIVAL_COST = 1, QUOTING_COST = 5 };

// Whether the book has shown a reading to be right, and not only allowed it.
static bool has_evidence(const Plan *plan) {
    return !status_needs_person(plan->status) && (edit_quotation(plan->edit).len || plan->borne_out);
}

static bool is_borne_out(const Plan *plan) { return plan->status == STATUS_APPLIED && has_evidence(plan); }

static Plan manual(Job *job, const Edit *edit, Str why) {
    Plan plan = {job->arena, edit};
    plan_manual(&plan, CAUSE_UNREAD, FMT(why));
    return plan;
}

static Plan plan_again(Job *job, const Edit *edit, const Repeat *repeat, bool within) {
    Edit *again = edit_copy(job->arena, repeat->edit);
    again->address = (Address){0};
    again->nth = 0;
    steps_add(job->arena, &again->address, &edit->address, 0, SIZE_MAX);
    steps_add(job->arena, &again->address, &repeat->within, 0, within ? SIZE_MAX : 0);
    if (edit_quotation(again).len == 0 || again->to_end) {
        return manual(job, again, S("it quotes no words by which to find its place there"));
    }
    return plan_edit(job, again);
}

// The same edits on the quick-reference section: all of them or none. A book without one gets the entry as a note.
static Plan plan_repeat(Job *job, const Edit *edit) {
    Plan plan = {job->arena, edit};
    Str why;
    const Sites sites = place_resolve(job, &edit->address, &why);
    if (sites.len == 0 || sites.at[0].depth == 1) {
        if (address_is_absolute(&edit->address)) {
            plan_fail(&plan, CAUSE_REPEAT_UNPLACED, FMT(sites.len ? S(NO_PAGES) : why));
        } else {
            plan_attach(job, NULL, &plan);
            plan_note(&plan, S("the book has no such section"));
        }
        return plan;
    }
    for (size_t i = 0; i < edit->repeats.len && plan_stands(&plan); i++) {
        const Repeat *repeat = &edit->repeats.at[i];
        Plan part = plan_again(job, edit, repeat, true);
        if (part.unfound && repeat->within.len) {
            const Plan anywhere = plan_again(job, edit, repeat, false);
            part =
                anywhere.status == STATUS_APPLIED && count_words(edit_quotation(repeat->edit)) >= 3 ? anywhere : part;
        }
        if (status_needs_person(part.status)) {
            plan.at = part.at ? part.at : site_place(&sites.at[0])->first;
            plan_end(&plan, part.status, CAUSE_REPEAT_FAILED, FMT(address_text(job->arena, &repeat->edit->address)),
                     FMT(part.message));
        }
        plan_add_all(&plan, &part);
    }
    if (edit->repeats.len == 0) {
        plan_manual(&plan, CAUSE_REPEAT_DOUBTFUL);
    }
    plan_check(job, &plan);
    return plan;
}

Plan plan_reading(Job *job, const Edit *edit) {
    switch (edit->op) {
    case OP_MANUAL:
        return manual(job, edit, edit->problem.len ? edit->problem : S("a person must make this change"));
    case OP_ATTACH:
        return plan_note_edit(job, edit);
    case OP_REPEAT:
        return plan_repeat(job, edit);
    default: {
        if (edit->exact) {
            return plan_exact(job, edit);
        }
        Plan in_text = plan_instruction(job, edit);
        if (edit->literal && edit->op == OP_SUBSTITUTE && in_text.status != STATUS_APPLIED) {
            plan_respelling(job, &in_text);
        }
        return plan_with_labels(job, &in_text);
    }
    }
}

// The same edit in the part of the book that the sheet's heading names, if the book has one or is that.
static const Edit *in_its_part(Job *job, const Edit *edit) {
    const Block *first = job->doc->first;
    if (block_is(first, BLOCK_HEADING) &&
        str_ifind(block_text(job->arena, first, STAGE_PRINTED), edit->scope_name) != NOT_FOUND) {
        return edit;
    }
    Edit *inside = edit_copy(job->arena, edit);
    inside->address = (Address){0};
    PUSH(job->arena, &inside->address, (Step){UNIT_NAMED, .name = edit->scope_name, .marked = true});
    if (place_resolve(job, &inside->address, NULL).len == 0) {
        return NULL;
    }
    steps_add_units(job->arena, &inside->address, &edit->address, ~(1U << UNIT_PAGE | 1U << UNIT_COLUMN));
    return inside;
}

static Plan plan_in_scope(Job *job, const Edit *edit) {
    const bool elsewhere = edit->scope >= SCOPE_CARDS && !edit->confirmed;
    const Edit *inside = elsewhere ? in_its_part(job, edit) : edit;
    if (inside) {
        Plan plan = plan_reading(job, inside);
        plan.edit = edit;
        return plan;
    }
    if (edit->op == OP_ATTACH) {
        // The book may have the card after all, in other words.
        const Plan placed = plan_reading(job, edit);
        return placed.status == STATUS_MANUAL ? placed : plan_closing_note(job, edit);
    }
    Plan plan = manual(
        job, edit,
        str_format(job->arena, "it stands under \"%.*s\", and the book has no such part", FMT(edit->scope_name)));
    plan.for_elsewhere = true;
    return plan;
}

// A note is no note if it can be read as an instruction that fits the book.
static Plan decide_note(Job *job, const Edit *note) {
    for (const Edit *reading = note->or_else; reading; reading = reading->or_else) {
        const Plan plan = plan_in_scope(job, reading);
        if (plan_is_ambiguous(&plan) || is_borne_out(&plan)) {
            return manual(job, note, reading->doubt);
        }
    }
    return plan_in_scope(job, note);
}

// Whether a reading can tell apart matches that another cannot.
static bool says_more(const Edit *reading, const Edit *other) {
    const bool quotes_more = reading->cost == other->cost && edit_quotation(reading).len > edit_quotation(other).len;
    return quotes_more || (reading->address.len > other->address.len && str_eq(reading->old_text, other->old_text));
}

static bool may_stand_in(const Plan *first, const Plan *other) {
    const size_t unread = count_words(other->unread);
    if (!has_evidence(other) || unread > count_words(first->unread) || other->passed > first->passed) {
        return false;
    }
    if (status_needs_person(first->status)) {
        const bool reads_more = first->unread.len && !unread;
        const bool chooses = first->hits.len > 1 && says_more(other->edit, first->edit);
        const bool may_be_mended = first->status == STATUS_FAILED && !first->conflict;
        return first->unfound || (may_be_mended && (reads_more || chooses));
    }
    // A reading that quotes nothing fits any book.
    return !has_evidence(first) && other->edit->cost <= first->edit->cost + QUOTING_COST && !other->edit->trial;
}

// Of two readings that fail for the same words, the one whose place exists tells why: "column 1943" may be no count.
static bool fails_further_on(const Plan *first, const Plan *other) {
    const bool lack_words = first->unfound && other->unfound && other->status == first->status;
    const bool quote_alike = edit_quotation(first->edit).len && !other->edit->trial &&
                             str_eq(edit_quotation(first->edit), edit_quotation(other->edit));
    const bool reads_all = !other->unread.len && !other->passed && other->edit->address.len == first->edit->address.len;
    return lack_words && quote_alike && reads_all && !first->at && other->at && other->at->parent;
}

Plan plan_edit(Job *job, const Edit *edit) {
    if (edit->op == OP_MANUAL) {
        return plan_reading(job, edit);
    }
    if (edit->op == OP_ATTACH) {
        return decide_note(job, edit);
    }
    Plan best = plan_in_scope(job, edit);
    for (const Edit *reading = edit->or_else; reading; reading = reading->or_else) {
        const bool is_rival = reading->cost <= best.edit->cost + RIVAL_COST;
        if (reading->doubt.len || (has_evidence(&best) && !is_rival)) {
            continue;
        }
        const Plan plan = plan_in_scope(job, reading);
        const bool reads_as_much = plan.unread.len <= best.unread.len && plan.passed <= best.passed;
        if (is_borne_out(&best) && is_borne_out(&plan) && reads_as_much && !plans_agree(job, &best, &plan)) {
            Plan refused = {job->arena, edit, .at = best.at};
            plan_fail(&refused, CAUSE_SEVERAL_READINGS);
            return refused;
        }
        best = may_stand_in(&best, &plan) || fails_further_on(&best, &plan) ? plan : best;
    }
    best.status = best.status == STATUS_FAILED && best.unfound && best.edit->trial ? STATUS_MANUAL : best.status;
    return best;
}
