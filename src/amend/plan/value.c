#include "amend/plan/value.h"

#include "amend/base/blocks.h"
#include "amend/base/edits.h"
#include "amend/locate/align.h"
#include "amend/locate/narrow.h"
#include "amend/locate/subject.h"
#include "amend/plan/join.h"
#include "amend/plan/quoted.h"
#include "amend/plan/replace.h"
#include "amend/plan/restate.h"
#include "core/words.h"
#include "doc/number.h"

enum { LONGEST_FIGURE = 5 }; // bytes

// The numbers in a place that cite a rule, or else a page. With `worded`, each has the word before it.
static Hits citations_in(Job *job, const Place *place, bool of_rule, bool worded) {
    Hits hits = {0};
    const Blocks leaves = living(place_leaves(job, place));
    for (size_t i = 0; i < leaves.len; i++) {
        const Str text = job_text(job, leaves.at[i])->text;
        Str rest = range_text(text, place_words(job, place, leaves.at[i]));
        for (Str before = {0}; rest.len;) {
            const Str word = str_trim_set(str_next_word(&rest), "()[],.;:");
            if (str_has_digit(word) && (of_rule ? number_is_dotted(word) : str_in(before, "p pp pg page pages"))) {
                const Range found = {range_of(text, worded && !of_rule ? before : word).from, range_of(text, word).to};
                PUSH(job->arena, &hits, (Hit){leaves.at[i], found});
            }
            before = word;
        }
    }
    return hits;
}

// "The page reference should be 32": a new citation, where the entry does not quote the old one. False for any other
// subject.
static bool plan_citation(Job *job, const Site *site, Plan *plan) {
    const Edit *edit = plan->edit;
    const Str new = str_trim_set(edit->new_text, "().");
    const Str number = last_word(new);
    const bool is_citation = str_has_digit(number) && word_count(new, 2) <= 2;
    if (!is_citation || str_ifind(edit->subject, S("refer")) == NOT_FOUND || site->depth == 1) {
        return false;
    }
    const bool of_rule = number_is_dotted(number);
    const Hits hits = citations_in(job, site_place(site), of_rule, number.len < new.len);
    // On a whole page the citation that is meant may be one that emend cannot see as such.
    if (hits.len == 1 && word_count(edit->subject, 3) <= 3 && place_is_unit(site_place(site))) {
        join_meant(job, plan, hits.at[0], of_rule ? number : new);
    } else {
        plan_suggest_hits(plan, hits);
        plan_manual(plan, CAUSE_WHICH_REFERENCE);
    }
    return true;
}

// "3 hexes" could be of many things in a rule. A code such as "4-e056" could not.
static bool is_plain_figure(Str text) {
    for (Str rest = text; rest.len;) {
        const Str word = next_bare_word(&rest);
        if (has_figure(word) && word.len <= LONGEST_FIGURE) {
            return true;
        }
    }
    return has_figure(text) && !is_digit(str_last(text));
}

void plan_about(Job *job, const Site *site, Str words, Plan *plan) {
    const Edit *edit = plan->edit;
    plan_quoting(job, site, plan);
    const bool ambiguous = plan_is_ambiguous(plan) && !plan->conflict;
    if ((status_needs_person(plan->status) && !ambiguous) || plan->hits.len == 0) {
        plan_unread(plan, status_needs_person(plan->status) ? words : S(""));
        return;
    }
    const Subject subject = subject_in(job, site_floor(site), &plan->hits, words);
    const SubjectPart *part = best_part(&subject, &plan->hits);
    const bool of_figure = is_plain_figure(edit_quotation(edit));
    const bool is_bare_figure = of_figure && edit->trial && !edit->quoting && count_words(edit->old_text) == 1;
    const bool is_narrowed = count_words(words) < count_words(edit->subject);
    const bool is_unsupported = part && (part->own | part->before) == 0 && subject.words.len && !is_narrowed;
    const size_t term = part ? term_elsewhere(&subject, part, of_figure) : NOT_FOUND;
    if (term != NOT_FOUND && !edit->all) {
        Hit meant = {0};
        if (of_figure && figure_of_subject(&subject, edit->new_text, &meant)) {
            plan_suggest(plan, place_of_hit(&meant));
        }
        plan_fail(plan, CAUSE_SUBJECT_ELSEWHERE, FMT(subject.words.at[term]),
                  FMT(shortened(job->arena, edit_quotation(edit))));
    } else if (plan->status == STATUS_APPLIED && is_bare_figure && is_unsupported) {
        plan_fail(plan, CAUSE_FIGURE_UNCONFIRMED, FMT(edit->old_text));
    } else if (ambiguous && part && !edit->nth && !edit->times) {
        const Site narrow = site_of(site, place_of_part(UNIT_SENTENCE, part->block, part->range));
        Plan chosen = {job->arena, edit};
        plan_quoting(job, &narrow, &chosen);
        *plan = status_needs_person(chosen.status) ? *plan : chosen;
    }
    for (size_t i = 0; i < subject.words.len; i++) {
        plan_unread(plan, subject.anywhere >> i & 1 ? S("") : subject.words.at[i]);
    }
}

// Of a row of two cells, the label and the value.
static Site value_site(Site site) {
    Place *place = site_place(&site);
    const Block *second = place->unit == UNIT_ROW && place->first->first ? place->first->first->next : NULL;
    if (second && !second->next) {
        place->unit = UNIT_CELL;
        place->cell = 2;
    }
    *place = place_only_cell(place);
    return site;
}

static bool is_labelled_paragraph(Job *job, const Place *place) {
    const Flat *flat = job_text(job, place->first);
    const bool is_paragraph = place->unit == UNIT_NAMED && place->first == place->last && !place->partial;
    return is_paragraph && flat_has_title(flat) && flat->body < flat->text.len;
}

// A new figure alone is for the first figure of a value, and not for its unit or the values after it.
static void replace_value(Job *job, const Site *site, const Place *value, Plan *plan) {
    const Str new = without_stop(plan->edit->new_text);
    const Blocks leaves = place_leaves(job, value);
    const Str text = leaves.len == 1 ? job_text(job, leaves.at[0])->text : S("");
    const Range range = leaves.len == 1 ? range_trim(text, place_range(job, value, leaves.at[0])) : (Range){0, 0};
    Str rest = range_text(text, range);
    const Str figure = str_trim_set(str_next_word(&rest), ",;");
    if (word_count(new, 1) > 1 || !str_has_digit(new) || !str_has_digit(figure) || str_trim(rest).len == 0) {
        plan_replace(job, site, plan);
        return;
    }
    const Hit first = {leaves.at[0], {range.from, range.from + figure.len}};
    if (is_one_of(str_at(text, first.range.to), ",;") || !str_has_digit(rest)) {
        join_meant(job, plan, first, new);
    } else {
        plan_suggest(plan, place_of_hit(&first));
        plan_suggest(plan, *value);
        plan_manual(plan, CAUSE_VALUE_REST);
    }
}

// A new figure for the only one that follows the edit's subject: "Will +3". False if there is none.
static bool plan_after_cue(Job *job, const Place *place, Plan *plan) {
    const CuedFigure figure = {plan->edit->subject, without_stop(plan->edit->new_text)};
    const bool is_pair =
        word_count(figure.cue, 1) == 1 && word_count(figure.value, 1) == 1 && str_has_digit(figure.value);
    const Hits others = is_pair ? others_after_cue(job, place, figure) : (Hits){0};
    if (others.len == 1) {
        join_meant(job, plan, others.at[0], figure.value);
    }
    return others.len == 1;
}

void plan_value(Job *job, const Site *site, Plan *plan) {
    const Edit *edit = plan->edit;
    if (plan_citation(job, site, plan)) {
        return;
    }
    const Sites named = place_narrow(job, site, edit->subject);
    const Site inner = value_site(named.len == 1 ? named.at[0] : *site);
    const Place *place = site_place(&inner);
    const bool is_value = place->label || place_is_cell(place);
    const bool is_all_read = inner.unread.len == site->unread.len;
    const bool by_address = named.len == 0 && place->unit == UNIT_CELL;
    plan_unread(plan, by_address ? edit->subject : S(""));
    if (is_value && (named.len == 1 || by_address)) {
        const Place value = place->label ? field_value(job, place, S("")) : *place;
        if (is_all_read && (edit->quoting || has_figure(place_text(job, &value)) == has_figure(edit->new_text))) {
            replace_value(job, &inner, &value, plan);
        } else {
            plan_suggest(plan, value);
            plan_manual(plan, CAUSE_VALUE_DOUBTFUL, FMT(edit->subject));
        }
        plan->borne_out = true;
        return;
    }
    const bool is_named = named.len == 1 && is_all_read;
    if (is_named && edit->quoting && is_labelled_paragraph(job, place)) {
        plan_replace(job, &inner, plan);
        plan->borne_out = true;
        return;
    }
    if (site->depth > 1 && plan_after_cue(job, site_place(site), plan)) {
        return;
    }
    const Subject subject = subject_in(job, place, &(Hits){0}, edit->subject);
    Hit hit = {0};
    const SubjectPart *part = figure_of_subject(&subject, edit->new_text, &hit);
    if (part && (size_t)support(part) == subject.words.len && site->depth > 1 && !is_value) {
        join_meant(job, plan, hit, without_stop(edit->new_text));
        return;
    }
    if (part) {
        plan_suggest(plan, place_of_hit(&hit));
    } else if (edit->restates) {
        plan_restated(job, &inner, plan);
        if (plan->status != STATUS_APPLIED || plan->borne_out || is_named) {
            return;
        }
    } else if (is_sentence(edit->new_text)) {
        const Resemblance found = align_sentences(job, place, edit->new_text);
        if (found.score >= ALIKE_FAINTLY) {
            plan_suggest(plan, found.place);
        }
    }
    plan->unfound = true;
    plan_manual(plan, CAUSE_NO_OLD_WORDS);
}
