#include "amend/plan/value.h"

#include "amend/base/prose.h"
#include "amend/locate/align.h"
#include "amend/locate/narrow.h"
#include "amend/locate/subject.h"
#include "amend/plan/join.h"
#include "amend/plan/quoted.h"
#include "amend/plan/replace.h"
#include "amend/plan/restate.h"
#include "core/unicode.h"
#include "core/words.h"
#include "doc/number.h"

enum { LONGEST_FIGURE = 5 }; // bytes

static const char PAGE_WORDS[] = "p pp pg page pages";

// The numbers in a place that cite a rule, or else a page. With `worded`, each has the word before it.
static Hits citations_in(Job *job, const Place *place, bool of_rule, bool worded) {
    Hits hits = {0};
    const Blocks leaves = place_leaves(job, place);
    for (size_t i = 0; i < leaves.len; i++) {
        const Flat *flat = job_text(job, leaves.at[i]);
        Range range = place_range(job, place, leaves.at[i]);
        range.from = MIN(MAX(range.from, flat->title), range.to);
        Str rest = block_lives(leaves.at[i], STAGE_NOW) ? range_text(flat->text, range) : S("");
        for (Str before = {0}; rest.len;) {
            const Str word = str_trim_set(str_next_word(&rest), "()[],.;:");
            const bool is_citation =
                str_has_digit(word) && (of_rule ? number_is_dotted(word) : str_in(before, PAGE_WORDS));
            if (is_citation) {
                const char *start = worded && !of_rule ? before.p : word.p;
                const Range found = {(size_t)(start - flat->text.p), (size_t)(word.p - flat->text.p) + word.len};
                PUSH(job->arena, &hits, (Hit){leaves.at[i], found});
            }
            before = word;
        }
    }
    return hits;
}

static bool plan_citation(Job *job, const Site *site, Plan *plan) {
    const Edit *edit = plan->edit;
    const Str new = str_trim_set(edit->new_text, "().");
    const Str number = last_word(new);
    if (str_ifind(edit->subject, S("refer")) == NOT_FOUND || !str_has_digit(number) || word_count(new, 2) > 2 ||
        site->depth == 1) {
        return false;
    }
    const bool of_rule = number_is_dotted(number);
    const Hits hits = citations_in(job, site_place(site), of_rule, number.len < new.len);
    // On a whole page the citation that is meant may be one that emend cannot see as such.
    const bool is_plain = word_count(edit->subject, 3) <= 3 && site_place(site)->unit > UNIT_COLUMN;
    if (hits.len == 1 && is_plain) {
        join_words(job, plan, hits.at[0].block, (Seam){hits.at[0].range, of_rule ? number : new, .quoted = true});
        plan->borne_out = true;
        return true;
    }
    for (size_t i = 0; i < hits.len; i++) {
        plan_suggest(plan, place_of_hit(&hits.at[i]));
    }
    plan_manual(plan, "it does not say which reference is wrong");
    return true;
}

static bool plan_after_cue(Job *job, const Place *place, Plan *plan) {
    const Edit *edit = plan->edit;
    const Figure figure = {edit->subject, without_stop(edit->new_text)};
    const bool is_pair =
        word_count(figure.cue, 1) == 1 && word_count(figure.value, 1) == 1 && str_has_digit(figure.value);
    const Hits others = is_pair ? others_after_cue(job, place, figure) : (Hits){0};
    if (others.len == 1) {
        join_words(job, plan, others.at[0].block, (Seam){others.at[0].range, figure.value, .quoted = true});
        plan->borne_out = true;
    }
    return others.len == 1;
}

// "3 hexes" could be of many things in a rule. A code such as "4-e056" could not.
static bool is_plain_figure(Str text) {
    for (Str rest = text; rest.len;) {
        const Str word = str_trim_set(str_next_word(&rest), "(),.;:");
        if (has_figure(word) && word.len <= LONGEST_FIGURE) {
            return true;
        }
    }
    return has_figure(text) && !is_digit(str_last(text));
}

static Site site_of_part(const Site *site, const Part *part, Range range) {
    const Place place = place_of_hit(&(Hit){part->block, range});
    return (Site){.places = {site->places[0], place}, .depth = 2, .floor = 1, .last_line = NO_LINE};
}

static void note_unread(const Subject *subject, Plan *plan) {
    for (size_t i = 0; i < subject->words.len; i++) {
        if (!(subject->anywhere >> i & 1)) {
            plan_unread(plan, subject->words.at[i]);
        }
    }
}

void plan_about(Job *job, const Site *site, Str words, Plan *plan) {
    const Edit *edit = plan->edit;
    plan_quoting(job, site, plan);
    const bool ambiguous = plan->status == STATUS_FAILED && plan->hits.len > 1 && !plan->near && !plan->conflict;
    if ((status_needs_person(plan->status) && !ambiguous) || plan->hits.len == 0) {
        plan_unread(plan, status_needs_person(plan->status) ? words : S(""));
        return;
    }
    const Subject subject = subject_in(job, &site->places[site->floor], &plan->hits, words);
    const Part *part = best_part(&subject, &plan->hits);
    const bool of_figure = is_plain_figure(edit_quotation(edit));
    const bool is_narrowed = count_words(words) < count_words(edit->subject);
    const bool is_bare_guess = of_figure && edit->trial && !edit->quoting && count_words(edit->old_text) == 1 &&
                               subject.words.len && !is_narrowed;
    const size_t term = part ? term_elsewhere(&subject, part, of_figure) : NOT_FOUND;
    if (term != NOT_FOUND && !edit->all) {
        Hit meant = {0};
        if (of_figure && figure_of_subject(&subject, edit->new_text, &meant, &part)) {
            plan_suggest(plan, site_of_part(site, part, meant.range).places[1]);
        }
        plan_fail(plan, "the book has \"%.*s\" beside other words than \"%.*s\"", FMT(subject.words.at[term]),
                  FMT(utf8_shorten(job->arena, edit_quotation(edit), 60)));
    } else if (plan->status == STATUS_APPLIED && is_bare_guess && part && (part->own | part->before) == 0) {
        plan_fail(plan, "nothing beside \"%.*s\" shows that it is the figure meant", FMT(edit->old_text));
    } else if (ambiguous && part && !edit->nth && !edit->times) {
        const Site narrow = site_of_part(site, part, part->range);
        Plan chosen = {job->arena, edit};
        plan_quoting(job, &narrow, &chosen);
        *plan = status_needs_person(chosen.status) ? *plan : chosen;
    }
    note_unread(&subject, plan);
}

static bool is_value(const Place *place) {
    return place->label || (place->unit == UNIT_CELL && place->first == place->last);
}

// Of a row of two cells, the label and the value.
static Site value_site(Site site) {
    Place *place = &site.places[site.depth - 1];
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
    return place->unit == UNIT_NAMED && place->first == place->last && !place->partial && flat->body > flat->title &&
           flat->body < flat->text.len;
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
        join_words(job, plan, first.block, (Seam){first.range, new, .quoted = true});
    } else {
        plan_suggest(plan, place_of_hit(&first));
        plan_suggest(plan, *value);
        plan_manual(plan, "it is not certain whether the rest of that value stays");
    }
}

void plan_value(Job *job, const Site *site, Plan *plan) {
    const Edit *edit = plan->edit;
    if (plan_citation(job, site, plan)) {
        return;
    }
    const Sites named = place_narrow(job, site, edit->subject);
    const Site inner = value_site(named.len == 1 ? named.at[0] : *site);
    const Place *place = site_place(&inner);
    const bool by_address = named.len == 0 && place->unit == UNIT_CELL;
    plan_unread(plan, by_address ? edit->subject : S(""));
    if (is_value(place) && (named.len == 1 || by_address)) {
        const Place value = place->label ? field_value(job, place, S("")) : *place;
        if (inner.unread.len > site->unread.len ||
            (!edit->quoting && has_figure(place_text(job, &value)) != has_figure(edit->new_text))) {
            plan_suggest(plan, value);
            plan_manual(plan, "it is not certain that this is the new value of \"%.*s\"", FMT(edit->subject));
        } else {
            replace_value(job, &inner, &value, plan);
        }
        plan->borne_out = true;
        return;
    }
    if (named.len == 1 && edit->quoting && is_labelled_paragraph(job, place) && inner.unread.len == site->unread.len) {
        plan_replace(job, &inner, plan);
        plan->borne_out = true;
        return;
    }
    if (site->depth > 1 && plan_after_cue(job, site_place(site), plan)) {
        return;
    }
    const Subject subject = subject_in(job, place, &(Hits){0}, edit->subject);
    Hit hit = {0};
    const Part *part = NULL;
    if (figure_of_subject(&subject, edit->new_text, &hit, &part)) {
        const Site figure = site_of_part(site, part, hit.range);
        if ((size_t)support(part) == subject.words.len && site->depth > 1 && !is_value(place)) {
            join_words(job, plan, hit.block, (Seam){hit.range, without_stop(edit->new_text), .quoted = true});
            plan->borne_out = true;
            return;
        }
        plan_suggest(plan, figure.places[1]);
    } else if (edit->restates) {
        plan_restated(job, &inner, plan);
        if (plan->status != STATUS_APPLIED || plan->borne_out ||
            (named.len == 1 && inner.unread.len == site->unread.len)) {
            return;
        }
    } else if (is_sentence(edit->new_text)) {
        const Alignment found = align_sentences(job, place, edit->new_text);
        if (found.score >= ALIKE_FAINTLY) {
            plan_suggest(plan, found.place);
        }
    }
    plan->unfound = true;
    plan_manual(plan, "it does not say which words the new ones replace");
}
