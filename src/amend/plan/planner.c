#include "amend/plan/planner.h"

#include "amend/base/edits.h"
#include "amend/base/index.h"
#include "amend/locate/align.h"
#include "amend/locate/narrow.h"
#include "amend/locate/resolve.h"
#include "amend/locate/search.h"
#include "amend/locate/survey.h"
#include "amend/locate/units.h"
#include "amend/plan/add.h"
#include "amend/plan/doubts.h"
#include "amend/plan/edge.h"
#include "amend/plan/elide.h"
#include "amend/plan/quoted.h"
#include "amend/plan/restate.h"
#include "amend/plan/rules.h"
#include "amend/plan/value.h"
#include "core/words.h"
#include "doc/marks.h"

enum { LONGEST_SUBJECT = 8 }; // words

// Ends the plan if there are none.
static Sites sites_of(Job *job, const Address *address, Plan *plan) {
    Str why;
    const Sites sites = place_resolve(job, address, &why);
    if (sites.len == 0) {
        plan->unfound = true;
        plan_fail(plan, CAUSE_PLACE_ABSENT, FMT(why));
    }
    return sites;
}

// Why an edit that quotes nothing may not trust its only site, or empty.
static Str doubt_of(Job *job, const Edit *edit, const Address *address, const Site *site) {
    const Str own = site->astray.len ? site->astray : site_doubt(job, site, edit->restates);
    if (own.len) {
        return own;
    }
    if (site->caution.len && !edit->confirmed) {
        return site->caution;
    }
    const Str of_count = survey_doubt(job, address, site);
    return of_count.len ? of_count : survey_doubt_page(job, edit, address);
}

// The one site of an address, for an edit that has only the count to trust. NULL after ending the plan.
static const Site *sole_site(Job *job, const Address *address, Plan *plan) {
    const Sites sites = likest_sites(job, sites_of(job, address, plan), plan->edit);
    if (sites.len != 1) {
        if (sites.len) {
            plan_refuse_sites(plan, &sites);
        }
        return NULL;
    }
    const Site *site = sites.at;
    const bool is_lost = site->unanchored && site->depth == 1 && !plan->edit->restates;
    plan->at = site_block(site);
    if (site->missing.len || is_lost) {
        plan_fail(plan, CAUSE_SITE_LACKS, FMT(site->missing.len ? site->missing : site_lack(site)));
        return NULL;
    }
    plan_unread(plan, site->unread);
    plan->passed = count_words(site->unread);
    plan_note(plan, site->liberty);
    const Str doubt = doubt_of(job, plan->edit, address, site);
    const Place head = place_of(UNIT_NAMED, site_floor(site)->first, site_floor(site)->first);
    if (doubt.len) {
        plan_fail(plan, CAUSE_SITE_DOUBTFUL, FMT(doubt));
    } else if (!site_has_page_of(site, site_place(site)) && !site_has_page_of(site, &head)) {
        plan_fail(plan, CAUSE_NOT_ON_PAGE, place_noun(site_place(site)));
    }
    return plan_stands(plan) ? site : NULL;
}

// Bare words that are a field's label are more likely what the entry is about than what it changes.
static bool hits_label(Job *job, const Plan *plan) {
    const Hit *hit = plan->hits.at;
    const Str new = plan->edit->new_text;
    const bool is_value = is_digit(str_at(new, 0)) || plan->edit->quoting || is_sentence(new);
    if (!plan->edit->trial || !is_value || plan->hits.len == 0) {
        return false;
    }
    return (hit->block->kind == BLOCK_HEADING && ends_sentence(new)) ||
           hit->range.to <= job_text(job, hit->block)->body;
}

// Unquoted words that are unlike the new ones may be no old words at all, whatever the book has of the new.
static bool may_be_prose(Job *job, const Edit *edit) {
    const Str old = edit_quotation(edit);
    const bool is_alike =
        count_words(old) == count_words(edit->new_text) || likeness(job->arena, old, edit->new_text) >= ALIKE;
    const bool is_long_prose = count_words(edit->subject) > LONGEST_SUBJECT && !str_has_digit(old);
    return edit->trial && edit->op == OP_SUBSTITUTE && (!is_alike || is_long_prose);
}

static void plan_at(Job *job, const Site *site, Plan *plan) {
    if (site->unread.len) {
        plan_about(job, site, site->unread, plan);
    } else {
        plan_quoting(job, site, plan);
    }
    if (plan->status == STATUS_ALREADY && may_be_prose(job, plan->edit)) {
        plan->unfound = true;
        plan_fail(plan, CAUSE_WORDS_NOT_THERE, FMT(edit_quotation(plan->edit)));
    }
    if (plan->status == STATUS_APPLIED && (site->astray.len || hits_label(job, plan))) {
        plan->hits.len = 0;
        plan->unfound = site->astray.len == 0;
        plan_fail(plan, CAUSE_WORDS_ASTRAY,
                  FMT(site->astray.len ? site->astray : S("its old words are only a label there")));
    }
}

// The sites inside these that an entry's own words name. What is left of the words is for plan_about.
static Sites sites_about(Job *job, Sites sites, Str words) {
    Sites inner = {0};
    for (size_t i = 0; i < sites.len && words.len; i++) {
        const Sites named = sites.at[i].missing.len == 0 ? place_narrow(job, &sites.at[i], words) : (Sites){0};
        for (size_t k = 0; k < named.len; k++) {
            PUSH(job->arena, &inner, named.at[k]);
        }
        sites.at[i].unread = with_words(job->arena, sites.at[i].unread, words);
    }
    return inner.len ? inner : sites;
}

// How well a plan fits its site, the best last.
typedef enum SiteFit { FIT_NOWHERE, FIT_PLACED, FIT_MATCHED, FIT_ALREADY, FIT_APPLIED } SiteFit;

static SiteFit fit_of(const Plan *plan) {
    if (!status_needs_person(plan->status)) {
        return plan->status == STATUS_APPLIED ? FIT_APPLIED : FIT_ALREADY;
    }
    if (plan->conflict || (plan->hits.len && !plan->near)) {
        return FIT_MATCHED;
    }
    return plan->at ? FIT_PLACED : FIT_NOWHERE;
}

// The plan at the one site that has the edit's words.
static Plan plan_quoted(Job *job, const Edit *edit) {
    Plan best = {job->arena, edit};
    const Sites stated = sites_of(job, &edit->address, &best);
    const size_t passed = stated.len ? count_words(stated.at[0].unread) : 0;
    const Sites sites = sites_about(job, stated, with_words(job->arena, edit->subject, edit->stray));
    Hits rivals = {0};
    size_t matched = 0;
    for (size_t i = 0; i < sites.len; i++) {
        Plan plan = {job->arena, edit, .passed = passed};
        plan_at(job, &sites.at[i], &plan);
        const bool applies = plan.status == STATUS_APPLIED;
        if (applies && i > 0 && best.status == STATUS_APPLIED && plans_agree(job, &plan, &best)) {
            continue;
        }
        if (applies) {
            const Action *first = plan.actions.at;
            const Hit place = {first->kind == ACTION_INSERT ? first->block : plan.at};
            if (plan.hits.len || place.block) {
                PUSH(job->arena, &rivals, plan.hits.len ? plan.hits.at[0] : place);
            }
        }
        matched += fit_of(&plan) >= FIT_MATCHED;
        best = i == 0 || fit_of(&plan) > fit_of(&best) ? plan : best;
    }
    if (best.status == STATUS_APPLIED && matched > 1) {
        best = (Plan){job->arena, edit, .hits = rivals, .at = rivals.len ? rivals.at[0].block : NULL};
        plan_fail(&best, CAUSE_SEVERAL_PLACES);
    }
    return best;
}

static Plan plan_new_rule(Job *job, const Edit *edit) {
    Plan plan = {job->arena, edit};
    const Step *step = address_step(&edit->address, UNIT_RULE);
    const bool is_free = !side_is_outside(edit->side);
    const bool by_number = edit->address.len == 0 || (is_free && step && str_eq(step->name, edit->number));
    const Site *site = by_number ? NULL : sole_site(job, &edit->address, &plan);
    if (site) {
        plan_add_rule(job, site, &plan);
    } else if (by_number || (is_free && !step)) {
        plan = (Plan){job->arena, edit};
        plan_add_rule(job, NULL, &plan);
    }
    return plan;
}

// "Change the last sentence to exclude cavalry" does not give the sentence. A field or a cell takes any words.
static bool may_describe(const Edit *edit, const Place *place) {
    const Str new = edit->new_text;
    const bool lacks_start = edit->op == OP_REPLACE && is_continuation(new) && place_is_section(place);
    const bool is_bare = !edit->quoting && !edit->confirmed && new.len;
    const bool is_value =
        place->label || place_is_tabular(place) || place->unit == UNIT_TITLE || place->unit == UNIT_WORD;
    const bool is_long = !is_continuation(new) && count_words(new) > WORDS_BEYOND_PARAGRAPH;
    const bool is_text = is_sentence(new) || is_long || str_at(new, 0) == '(';
    return (edit->trial || lacks_start) && is_bare && !is_value && !is_text;
}

static void plan_new_text(Job *job, const Site *site, Plan *plan) {
    const Edit *edit = plan->edit;
    const bool is_elided = ellipsis_parts(job->arena, edit->new_text).len > 1 && site->depth > 1;
    // An ellipsis that the old text has too is the book's own.
    if (is_elided && ellipsis_parts(job->arena, place_text(job, site_place(site))).len == 1) {
        plan->by_position = false;
        plan_elided(job, site, plan);
        if (plan->status == STATUS_MANUAL) {
            plan_excerpt(job, site, plan);
        }
    } else if (edit->subject.len) {
        plan_value(job, site, plan);
    } else if (edit->restates || must_be_aligned(job, site, edit)) {
        plan_restated(job, site, plan);
    } else {
        plan_checked(job, site, plan);
    }
}

static void plan_operation(Job *job, const Site *site, Plan *plan) {
    const Edit *edit = plan->edit;
    if (edit->op == OP_REPLACE || edit->op == OP_SUBSTITUTE) {
        plan_new_text(job, site, plan);
    } else if (edit->subject.len) {
        plan->unfound = true;
        plan_manual(plan, CAUSE_SUBJECT_UNFOUND, FMT(edit->subject));
    } else if (edit_removes(edit)) {
        plan_checked(job, site, plan);
    } else if (edit->op == OP_APPEND || edit->op == OP_PREPEND) {
        plan_append(job, site, plan);
    } else if (edit->op == OP_ADD) {
        plan_add_unit(job, site, plan);
    } else if (edit->op == OP_RENUMBER) {
        plan_renumber(job, site, plan);
    } else if (edit->op != OP_MOVE) {
        plan_manual(plan, CAUSE_NO_EDGE);
    } else {
        const Site *target = sole_site(job, &edit->target, plan);
        if (target) {
            plan_move(job, site, target, plan);
        }
    }
    plan_check(job, plan);
}

static Plan plan_counted(Job *job, const Edit *edit) {
    Plan plan = {job->arena, edit, .by_position = true};
    const Site *site = sole_site(job, &edit->address, &plan);
    if (!site) {
        return plan;
    }
    if (edit->listed.len && !edit->confirmed &&
        units_of(job, site_floor(site), &(Step){UNIT_ITEM, .name = edit->listed}).len) {
        plan_manual(&plan, CAUSE_MARK_DOUBTFUL, FMT(edit->listed));
    } else if (edit->stray.len) {
        plan_unread(&plan, edit->stray);
        plan_manual(&plan, CAUSE_STRAY_WORDS, FMT(edit->stray));
    } else {
        plan_operation(job, site, &plan);
    }
    plan.by_position = plan.by_position && !plan.borne_out;
    if (plan.status != STATUS_APPLIED) {
        return plan;
    }
    const Str weak = plan.borne_out ? S("") : site_doubt(job, site, false);
    const Str doubt = weak.len ? weak : survey_doubt_removal(job, edit);
    if (plan.by_position && may_describe(edit, site_place(site))) {
        plan_manual(&plan, CAUSE_ONLY_DESCRIBED);
    } else if (doubt.len) {
        plan.at = site_place(site)->first;
        plan_fail(&plan, CAUSE_SITE_DOUBTFUL, FMT(doubt));
    }
    return plan;
}

static Plan plan_placed(Job *job, const Edit *edit) {
    return edit_quotation(edit).len ? plan_quoted(job, edit) : plan_counted(job, edit);
}

// The names in "Iron Grip, Dodge and Quick Step".
static Strs split_names(Arena *arena, Str list) {
    Strs names = {0};
    const size_t last = str_find(list, S(" and "));
    for (Str rest = last == NOT_FOUND ? S("") : str_slice(list, 0, last); rest.len;) {
        const Str name = str_trim(str_cut(&rest, ','));
        if (name.len) {
            PUSH(arena, &names, name);
        }
    }
    if (names.len) {
        PUSH(arena, &names, str_from(list, last + strlen(" and ")));
    }
    return names;
}

// A heading that the book lacks may be several that it has. The edit is then made under each, or under none.
static void plan_under_each(Job *job, const Edit *edit, Plan *plan) {
    size_t at = edit->address.len;
    while (at > 0 && edit->address.at[at - 1].unit != UNIT_NAMED) {
        at--;
    }
    const Strs names = at ? split_names(job->arena, edit->address.at[at - 1].name) : (Strs){0};
    if (names.len == 0 || edit->op == OP_MOVE || edit->op == OP_RENUMBER ||
        index_named(job, NAME_LOOSE, edit->address.at[at - 1].name).len) {
        return;
    }
    Plan all = {job->arena, edit};
    for (size_t i = 0; i < names.len; i++) {
        Edit *one = edit_copy(job->arena, edit);
        one->address = (Address){0};
        one->times = edit->times == names.len ? 0 : edit->times;
        steps_add(job->arena, &one->address, &edit->address, 0, SIZE_MAX);
        one->address.at[at - 1] = (Step){UNIT_NAMED, .name = names.at[i]};
        const Plan part = plan_placed(job, one);
        if (status_needs_person(part.status) && part.at) {
            plan->at = part.at;
            plan_end(plan, part.status, CAUSE_UNDER_NAME, FMT(names.at[i]), FMT(part.message));
        }
        if (status_needs_person(part.status)) {
            return;
        }
        plan_add_all(&all, &part);
        all.by_position = part.by_position;
    }
    plan_check(job, &all);
    *plan = all;
}

Plan plan_instruction(Job *job, const Edit *edit) {
    if (edit->op == OP_ADD && edit->adds == UNIT_RULE && edit->number.len) {
        return plan_new_rule(job, edit);
    }
    Plan plan = plan_placed(job, edit);
    if (plan.unfound && plan_as_new_rule(job, edit, &plan)) {
        return plan;
    }
    if (status_needs_person(plan.status) || plan.unread.len) {
        plan_under_each(job, edit, &plan);
    }
    check_result(job, &plan);
    return plan;
}
