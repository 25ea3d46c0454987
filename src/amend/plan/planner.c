#include "amend/plan/planner.h"

#include "amend/base/index.h"
#include "amend/base/prose.h"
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
#include "amend/plan/replace.h"
#include "amend/plan/restate.h"
#include "amend/plan/rules.h"
#include "amend/plan/value.h"
#include "core/words.h"
#include "doc/marks.h"

enum { LONGEST_SUBJECT = 8 }; // words

// Of several plans, the one that fits the book.
typedef struct Choice {
    Plan best;
    size_t tried, standing;
    Hits rivals;
} Choice;

static int rank(const Plan *plan) {
    switch (plan->status) {
    case STATUS_APPLIED:
        return 5;
    case STATUS_ALREADY:
        return 4;
    case STATUS_ATTACHED:
        return 3;
    default:
        return plan->conflict || (plan->hits.len && !plan->near) ? 2 : plan->at != NULL;
    }
}

static void consider(Job *job, Choice *choice, const Plan *plan) {
    const bool repeats = choice->standing && plan->status == STATUS_APPLIED && plans_agree(job, plan, &choice->best);
    if (plan->status == STATUS_APPLIED && !repeats) {
        choice->standing++;
        const Hit place = {plan->at && plan->actions.at[0].kind == ACTION_INSERT ? plan->actions.at[0].block
                                                                                 : plan->at};
        if (plan->hits.len || place.block) {
            PUSH(job->arena, &choice->rivals, plan->hits.len ? plan->hits.at[0] : place);
        }
    }
    if (choice->tried++ == 0 || rank(plan) > rank(&choice->best)) {
        choice->best = *plan;
    }
}

static Plan refuse_choice(Job *job, const Choice *choice, const char *why) {
    Plan plan = {job->arena, choice->best.edit, .hits = choice->rivals,
                 .at = choice->rivals.len ? choice->rivals.at[0].block : NULL};
    plan_fail(&plan, "%s", why);
    return plan;
}

static bool plan_only_site(Job *job, const Sites *sites, const Address *address, Plan *plan) {
    const Site *site = &sites->at[0];
    plan->at = site->depth > 1 ? site_place(site)->first : NULL;
    if (sites->len > 1) {
        return plan_refuse_sites(plan, sites);
    }
    if (site->missing.len) {
        return plan_fail(plan, "%.*s", FMT(site->missing));
    }
    if (site->unanchored && site->depth == 1 && !plan->edit->restates) {
        return plan_fail(plan, site->pageless ? "the book has no page numbers" : "the book has no such heading");
    }
    const Str own = site->astray.len ? site->astray : site_doubt(job, site, plan->edit->restates);
    const Str caution = plan->edit->confirmed ? S("") : site->caution;
    const Str doubt = own.len ? own : caution.len ? caution : survey_doubt(job, address, site);
    plan_unread(plan, site->unread);
    plan->passed = count_words(site->unread);
    plan_note(plan, site->liberty);
    return doubt.len == 0 || plan_fail(plan, "%.*s", FMT(doubt));
}

// Ends the plan if there are none.
static Sites sites_of(Job *job, const Address *address, Plan *plan) {
    Str why;
    const Sites sites = place_resolve(job, address, &why);
    if (sites.len == 0) {
        plan->unfound = true;
        plan_fail(plan, "%.*s", FMT(why));
    }
    return sites;
}

static bool plan_sole_site(Job *job, const Address *address, Plan *plan, Site *site) {
    const Sites sites = likest_sites(job, sites_of(job, address, plan), plan->edit);
    if (sites.len == 0 || !plan_only_site(job, &sites, address, plan)) {
        return false;
    }
    *site = sites.at[0];
    const Place *place = site_place(site);
    if (site->last_line != NO_LINE && !place_touches(place, site->first_line, site->last_line)) {
        const Place *section = &site->places[site->floor];
        const Place head = place_of(UNIT_NAMED, section->first, section->first);
        if (!place_touches(&head, site->first_line, site->last_line)) {
            return plan_fail(plan, "%s is not on that page", place_noun(place));
        }
    }
    return true;
}

static Str all_of(Arena *arena, Str a, Str b) {
    return a.len && b.len ? str_format(arena, "%.*s %.*s", FMT(a), FMT(b)) : a.len ? a : b;
}

// Bare words that are a field's label are more likely what the entry is about than what it changes.
static bool hits_label(Job *job, const Plan *plan) {
    const Hit *hit = plan->hits.at;
    const bool is_value =
        is_digit(str_at(plan->edit->new_text, 0)) || plan->edit->quoting || is_sentence(plan->edit->new_text);
    if (!plan->edit->trial || !is_value || plan->hits.len == 0) {
        return false;
    }
    const bool is_text = hit->block->kind == BLOCK_HEADING && ends_sentence(plan->edit->new_text);
    return is_text || hit->range.to <= job_text(job, hit->block)->body;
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
        plan_fail(plan, "\"%.*s\" is not there", FMT(edit_quotation(plan->edit)));
    }
    if (plan->status == STATUS_APPLIED && (site->astray.len || hits_label(job, plan))) {
        plan->hits.len = 0;
        plan->unfound = site->astray.len == 0;
        plan_fail(plan, "%.*s", FMT(site->astray.len ? site->astray : S("its old words are only a label there")));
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
        site_add_unread(job, &sites.at[i], words);
    }
    return inner.len ? inner : sites;
}

static Plan plan_quoted(Job *job, const Edit *edit) {
    Plan plan = {job->arena, edit};
    const Sites stated = sites_of(job, &edit->address, &plan);
    const size_t passed = stated.len ? count_words(stated.at[0].unread) : 0;
    const Sites sites = sites_about(job, stated, all_of(job->arena, edit->subject, edit->stray));
    plan.passed = passed;
    if (sites.len == 1) {
        plan_at(job, &sites.at[0], &plan);
    }
    if (sites.len < 2) {
        return plan;
    }
    Choice choice = {0};
    size_t matched = 0;
    for (size_t i = 0; i < sites.len; i++) {
        plan = (Plan){job->arena, edit, .passed = passed};
        plan_at(job, &sites.at[i], &plan);
        consider(job, &choice, &plan);
        matched += plan.status != STATUS_APPLIED && rank(&plan) >= 2;
    }
    return choice.standing && choice.standing + matched > 1
               ? refuse_choice(job, &choice, "the address fits several places that have these words")
               : choice.best;
}

static Plan plan_new_rule(Job *job, const Edit *edit) {
    Plan plan = {job->arena, edit};
    const Step *step = address_step(&edit->address, UNIT_RULE);
    Site site;
    if (edit->address.len == 0 ||
        (step && str_eq(step->name, edit->number) && edit->side != SIDE_BEFORE && edit->side != SIDE_AFTER)) {
        plan_add_rule(job, NULL, &plan);
    } else if (plan_sole_site(job, &edit->address, &plan, &site)) {
        plan_add_rule(job, &site, &plan);
    } else if (edit->side != SIDE_BEFORE && edit->side != SIDE_AFTER && !step) {
        plan = (Plan){job->arena, edit};
        plan_add_rule(job, NULL, &plan);
    }
    return plan;
}

static bool has_ellipsis(Job *job, const Edit *edit) { return ellipsis_parts(job->arena, edit->new_text).len > 1; }

// "Change the last sentence to exclude cavalry" does not give the sentence. A field or a cell takes any words.
static bool may_describe(const Edit *edit, const Place *place) {
    const bool lacks_start = edit->op == OP_REPLACE && is_continuation(edit->new_text) && place_is_section(place);
    const bool is_bare = (edit->trial || lacks_start) && !edit->quoting && !edit->confirmed && edit->new_text.len;
    const bool is_value =
        place->label || place_is_tabular(place) || place->unit == UNIT_TITLE || place->unit == UNIT_WORD;
    const bool is_text = (is_sentence(edit->new_text) && !lacks_start) || str_at(edit->new_text, 0) == '(' ||
                         (!is_continuation(edit->new_text) && count_words(edit->new_text) > WORDS_BEYOND_PARAGRAPH);
    return is_bare && !is_value && !is_text;
}

static Plan plan_counted(Job *job, const Edit *edit) {
    Plan plan = {job->arena, edit, .by_position = true};
    Site site;
    if (!plan_sole_site(job, &edit->address, &plan, &site)) {
        return plan;
    }
    if (edit->listed.len && !edit->confirmed &&
        units_of(job, &site.places[site.floor], &(Step){UNIT_ITEM, .name = edit->listed}).len) {
        plan_manual(&plan, "\"%.*s\" may be the sheet's own mark, or the book's item", FMT(edit->listed));
        return plan;
    }
    if (edit->stray.len) {
        plan_unread(&plan, edit->stray);
        plan_manual(&plan, "it quotes nothing, and \"%.*s\" was not understood", FMT(edit->stray));
        return plan;
    }
    const bool replaces = edit->op == OP_REPLACE || edit->op == OP_SUBSTITUTE;
    // An ellipsis that the old text has too is the book's own.
    if (replaces && has_ellipsis(job, edit) && site.depth > 1 &&
        ellipsis_parts(job->arena, place_text(job, site_place(&site))).len == 1) {
        plan.by_position = false;
        plan_elided(job, &site, &plan);
        if (plan.status == STATUS_MANUAL) {
            plan_excerpt(job, &site, &plan);
        }
    } else if (replaces && edit->subject.len) {
        plan_value(job, &site, &plan);
    } else if (edit->subject.len) {
        plan.unfound = true;
        plan_manual(&plan, "it does not say which words are \"%.*s\"", FMT(edit->subject));
    } else if (replaces && (edit->restates || must_be_aligned(job, &site, edit))) {
        plan_restated(job, &site, &plan);
    } else if (replaces || edit->op == OP_REMOVE || edit->op == OP_DELETE) {
        plan_replace(job, &site, &plan);
        check_count(job, &site, &plan);
    } else if (edit->op == OP_APPEND || edit->op == OP_PREPEND) {
        plan_append(job, &site, &plan);
    } else if (edit->op == OP_ADD) {
        plan_add_unit(job, &site, &plan);
    } else if (edit->op == OP_MOVE) {
        Site target;
        if (plan_sole_site(job, &edit->target, &plan, &target)) {
            plan_move(job, &site, &target, &plan);
        }
    } else if (edit->op == OP_RENUMBER) {
        plan_renumber(job, &site, &plan);
    } else {
        plan_manual(&plan, "the entry does not say where the new text goes");
    }
    plan_check(job, &plan);
    plan.by_position = plan.by_position && !plan.borne_out;
    if (plan.status == STATUS_APPLIED && plan.by_position && may_describe(edit, site_place(&site))) {
        plan_manual(&plan, "its new words are not quoted, and may only describe the change");
    }
    const Str weak = plan.borne_out ? S("") : site_doubt(job, &site, false);
    const Str doubt = plan.status != STATUS_APPLIED ? S("") : weak.len ? weak : survey_doubt_removal(job, edit);
    if (doubt.len) {
        plan.at = site_place(&site)->first;
        plan_fail(&plan, "%.*s", FMT(doubt));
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
        index_named(job, name_key(job->arena, NAME_LOOSE, edit->address.at[at - 1].name)).len) {
        return;
    }
    Plan all = {job->arena, edit};
    for (size_t i = 0; i < names.len; i++) {
        Edit *one = NEW(job->arena, Edit);
        *one = *edit;
        one->address = (Address){0};
        one->times = edit->times == names.len ? 0 : edit->times;
        for (size_t s = 0; s < edit->address.len; s++) {
            PUSH(job->arena, &one->address,
                 s + 1 == at ? (Step){UNIT_NAMED, .name = names.at[i]} : edit->address.at[s]);
        }
        const Plan part = plan_placed(job, one);
        if (status_needs_person(part.status) && part.at) {
            plan->at = part.at;
            plan_end(plan, part.status, "under \"%.*s\": %.*s", FMT(names.at[i]), FMT(part.message));
        }
        if (status_needs_person(part.status)) {
            return;
        }
        for (size_t a = 0; a < part.actions.len; a++) {
            plan_add(&all, part.actions.at[a]);
        }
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
