#include "amend/plan/restate.h"

#include "amend/base/blocks.h"
#include "amend/base/edits.h"
#include "amend/locate/align.h"
#include "amend/locate/search.h"
#include "amend/plan/fresh.h"
#include "amend/plan/join.h"
#include "amend/plan/replace.h"
#include "doc/marks.h"

enum { LEAST_TELLING_WORDS = 4, LEAST_FRAGMENT_WORDS = 3, LONGEST_PRINTED_LINE = 130 };

// Whole paragraphs are replaced as such, so that new bullets and rows keep their shape.
static Place as_blocks(Job *job, Place place, Str text) {
    const bool whole =
        place.from <= job_text(job, place.first)->body && place.to == job_text(job, place.last)->text.len;
    const bool shaped = place.first != place.last || has_break(text);
    return whole && shaped && !place.first->parent ? place_of(UNIT_PARAGRAPH, place.first, place.last) : place;
}

static bool is_clear(const Resemblance *found) {
    return found->score >= ALIKE && found->score >= found->rival + ALIKE_MARGIN;
}

static void leave_to_person(Plan *plan, const Resemblance *found, const char *why) {
    if (found->score >= ALIKE_FAINTLY) {
        plan_suggest(plan, found->place);
    }
    plan->unfound = found->score < ALIKE_FAINTLY;
    plan_manual(plan, CAUSE_RESTATEMENT_DOUBTFUL, why);
}

static void restate_words(Job *job, const Site *site, Plan *plan) {
    const Str text = plan->edit->new_text;
    const Resemblance found = align_words(job, site_place(site), text);
    const Place *place = &found.place;
    const bool long_enough = count_words(text) >= (site->depth > 1 ? LEAST_FRAGMENT_WORDS : WORDS_WITHOUT_PAGE);
    if (!found.anchored || !is_clear(&found) || !long_enough) {
        leave_to_person(plan, &found, "it does not say which words the new ones replace");
        return;
    }
    // What the new text has outside its first and last word, the book may have there too.
    const Str old = job_text(job, place->first)->text;
    const Str words = without_stop(text);
    Range cut = {place->from, place->to};
    for (size_t at = 0; !rune_is_word(rune_at(words, at)) && at < words.len; at++) {
        if (at < place->from && str_starts(words, str_slice(old, place->from - at - 1, place->from))) {
            cut.from = place->from - at - 1;
        }
    }
    for (size_t at = words.len; at > 0 && !rune_is_word(rune_before(words, at)); at--) {
        cut.to =
            str_starts(str_from(old, place->to), str_from(words, at - 1)) ? place->to + words.len - at + 1 : cut.to;
    }
    const bool recased = rune_is_upper(rune_at(old, cut.from)) != rune_is_upper(rune_at(words, 0));
    join_meant(job, plan, (Hit){place->first, cut, recased}, words);
}

void plan_excerpt(Job *job, const Site *site, Plan *plan) {
    const Edit *edit = plan->edit;
    Edit *bare = edit_copy(job->arena, edit);
    bare->new_text = without_edges(job->arena, edit->new_text);
    if (ellipsis_parts(job->arena, bare->new_text).len == 1) {
        *plan = (Plan){job->arena, bare, .at = plan->at, .unread = plan->unread, .passed = plan->passed};
        restate_words(job, site, plan);
        plan->edit = edit;
    }
}

// Whether new text is a few words, and the place a good many.
static bool is_fragment_of(Job *job, const Place *place, Str text) {
    const bool is_brief = count_words(text) < LEAST_TELLING_WORDS && !ends_sentence(text) && !place->label;
    return is_brief && count_words(place_text(job, place)) >= count_words(text) + LEAST_FRAGMENT_WORDS;
}

// Whether the address names so little that new text can only be for all of it.
static bool is_one_value(Job *job, const Place *place, Str text) {
    const Flat *flat = job_text(job, place->first);
    const bool brief = place->first == place->last && !ends_sentence(flat->text);
    if (place->unit == UNIT_LINE) {
        // "The second line" may be said of a sentence.
        const Str line = place_text(job, place);
        const bool is_longer = is_sentence(text) && !ends_sentence(line) && text.len > line.len + line.len / 2;
        return place->several || (line.len <= LONGEST_PRINTED_LINE && !is_longer && !is_fragment_of(job, place, text));
    }
    return place->label || place->unit >= UNIT_TABLE || (place_is_unit(place) && brief);
}

// Whether new text is whole sentences, though it may lack its last stop.
static bool is_prose(Job *job, Str text, const Resemblance *found) {
    if (is_sentence(text) || has_break(text) || str_last(text) == ':') {
        return true;
    }
    if (is_continuation(text) || count_words(text) < LEAST_TELLING_WORDS || found->score == 0) {
        return false;
    }
    const Resemblance words = align_words(job, &found->place, text);
    return found->score >= ALIKE && (!words.anchored || found->score >= words.score);
}

// How many sentences a unit has, without the examples and notes that trail it.
static size_t own_sentences(Job *job, const Place *place) {
    const Blocks leaves = place_leaves(job, place);
    size_t count = 0;
    for (size_t i = 0; i < leaves.len; i++) {
        const Flat *flat = job_text(job, leaves.at[i]);
        const bool counts = i == 0 || (block_lives(leaves.at[i], STAGE_NOW) && !block_trails(leaves.at[i]));
        count += counts && !block_is_title(leaves.at[i]) ? flat_sentences(flat).len : 0;
    }
    return count;
}

// New text for a named unit. True if that is settled; false if it is for the part that it resembles.
static bool restate_unit(Job *job, const Site *site, const Resemblance *found, Plan *plan) {
    const Place own = place_own(site_place(site));
    const Str text = plan->edit->new_text;
    const int whole = likeness(job->arena, place_text(job, &own), text);
    const size_t sentences = own.partial ? found->sentences : own_sentences(job, &own);
    const size_t given = sentences_of(job->arena, text, 0).len;
    const bool is_part =
        found->covered < sentences && found->score >= ALIKE && found->score >= whole + ALIKE_MARGIN / 2;
    const bool is_most = 2 * MAX(found->covered, given) >= sentences;
    const bool counted = own.unit >= UNIT_PARAGRAPH;
    const bool numbered = number_prefix(text, own.first->number) > 0;
    const bool is_for_all = counted || numbered || whole >= ALIKE_FAINTLY || 2 * given + 1 >= sentences;
    const bool says_all = counted || numbered || plan->edit->confirmed;
    if (is_part && is_most && !says_all) {
        leave_to_person(plan, found, "it does not say whether the rest of the text stays");
    } else if (is_most || (!is_part && is_for_all)) {
        plan_checked(job, site, plan);
        plan->borne_out = MAX(whole, is_part ? 0 : found->score) >= ALIKE;
    } else {
        return false;
    }
    return true;
}

// New text for the sentences of a place that it clearly resembles.
static void restate_part(Job *job, const Site *site, Plan *plan) {
    const Str text = plan->edit->new_text;
    const Resemblance found = align_sentences(job, site_place(site), text);
    if (!is_prose(job, text, &found)) {
        restate_words(job, site, plan);
    } else if (!is_clear(&found) || (site->depth == 1 && count_words(text) < WORDS_WITHOUT_PAGE)) {
        leave_to_person(plan, &found, "it does not say how much of the text the new words replace");
    } else {
        const Site narrow = site_of(site, as_blocks(job, found.place, text));
        plan_replace(job, &narrow, plan);
        plan_note(plan, S("the new text replaced only what it resembles"));
        plan->borne_out = true;
    }
}

void plan_restated(Job *job, const Site *site, Plan *plan) {
    const Place *place = site_place(site);
    const Str text = plan->edit->new_text;
    if (site->depth > 1 && is_one_value(job, place, text)) {
        plan_checked(job, site, plan);
        return;
    }
    // A line that is a whole paragraph is not the printed one that the sheet counts.
    if (place->unit == UNIT_LINE && place_text(job, place).len > LONGEST_PRINTED_LINE) {
        Site around = *site;
        around.depth =
            site->depth - 1 - (site->floor + 2 < site->depth && !address_step(&plan->edit->address, UNIT_PARAGRAPH));
        restate_part(job, &around, plan);
        return;
    }
    const Resemblance found = align_sentences(job, place, text);
    if (!is_prose(job, text, &found)) {
        restate_words(job, site, plan);
        return;
    }
    const Resemblance words =
        found.covered == 1 && !found.anchored ? align_words(job, &found.place, text) : (Resemblance){0};
    if (words.anchored && words.score > found.score + ALIKE_MARGIN / 2 && is_continuation(text)) {
        restate_words(job, site, plan);
    } else if (!place_is_unit(place) || place->unit == UNIT_LINE || !restate_unit(job, site, &found, plan)) {
        restate_part(job, site, plan);
    }
}

bool must_be_aligned(Job *job, const Site *site, const Edit *edit) {
    const Place *place = site_place(site);
    const Str old = place_text(job, place);
    if (edit->confirmed || edit->to_end) {
        return false;
    }
    if (place->unit == UNIT_LINE) {
        return !is_one_value(job, place, edit->new_text);
    }
    return place_is_section(place) && ends_sentence(old) && is_fragment_of(job, place, edit->new_text);
}

Sites likest_sites(Job *job, Sites sites, const Edit *edit) {
    int best = 0;
    int rival = 0;
    size_t likest = 0;
    for (size_t i = 0; sites.len > 1 && edit->op == OP_REPLACE && i < sites.len; i++) {
        const Site *site = &sites.at[i];
        const int score =
            site->missing.len ? 0 : likeness(job->arena, place_text(job, site_place(site)), edit->new_text);
        rival = MAX(rival, MIN(score, best));
        likest = score > best ? i : likest;
        best = MAX(best, score);
    }
    return best >= ALIKE && best >= rival + ALIKE_MARGIN ? (Sites){sites.at + likest, 1, 1} : sites;
}

static bool overlaps(Job *job, const Place *counted, const Place *other) {
    for (const Block *block = other->first; block != other->last->next; block = block->next) {
        if (blocks_hold(block_top(counted->first), block_top(counted->last), block_top(block)) &&
            ranges_overlap(place_range(job, counted, block), place_range(job, other, block))) {
            return true;
        }
    }
    return false;
}

void plan_checked(Job *job, const Site *site, Plan *plan) {
    plan_replace(job, site, plan);
    const Place *counted = site_place(site);
    const Str text = plan->edit->new_text;
    const bool by_count = counted->unit == UNIT_SENTENCE || counted->unit == UNIT_PARAGRAPH ||
                          counted->unit == UNIT_ITEM || (counted->unit == UNIT_LINE && is_sentence(text));
    const bool is_checked = by_count && !plan->edit->confirmed && !plan->edit->to_end;
    if (plan->status != STATUS_APPLIED || !is_checked || count_words(text) < LEAST_TELLING_WORDS) {
        return;
    }
    const Place *around = &site->places[MIN(site->floor, site->depth - 2)];
    const Resemblance found = align_sentences(job, around, text);
    const int own = likeness(job->arena, place_text(job, counted), text);
    const bool same = found.score == ALIKE_WHOLLY && same_words(job->arena, place_text(job, &found.place), text);
    if (same && counted->several && own < ALIKE_WHOLLY) {
        plan_fail(plan, CAUSE_PRINTING_HAS_IT);
        return;
    }
    const int margin = found.score >= ALIKE + ALIKE_MARGIN ? ALIKE_MARGIN / 2 : ALIKE_MARGIN;
    if (found.score < ALIKE || found.score < own + margin || overlaps(job, counted, &found.place)) {
        return;
    }
    plan->at = found.place.first;
    if (same) {
        plan_already(plan, CAUSE_HAS_WORDS, place_noun(around));
        return;
    }
    // A paragraph gives way whole.
    Place meant = found.place;
    if (!unit_is_text(counted->unit)) {
        meant.from = job_text(job, meant.first)->body;
        meant.to = job_text(job, meant.last)->text.len;
    }
    plan_suggest(plan, meant);
    plan_fail(plan, CAUSE_MISCOUNTED, unit_name(counted->unit));
}
