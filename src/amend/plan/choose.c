#include "amend/plan/choose.h"

#include "amend/base/blocks.h"
#include "amend/base/edits.h"
#include "amend/base/english.h"
#include "amend/locate/near.h"
#include "amend/locate/search.h"

static const char UNSAID[] = "and the entry does not say which";

static bool lies_wholly_in(const WordSearch *search, const Hit *hit) {
    return hit->range.to <= place_range(search->job, &search->rung->place, hit->block).to;
}

static bool predates_sheet(const WordSearch *search, const Hit *hit) {
    const Change *born = hit_born(search->job, hit);
    return !job_made(search->job, born) || (born->at && born->at->moved_to);
}

// Whether an old match is more than a part of the new words, which stand there already.
static bool outside_new(const WordSearch *search, const Hit *hit) {
    const Flat *flat = job_text(search->job, hit->block);
    const Quote new = search->new.bare;
    const Str old = search->old.full.whole;
    if (new.whole.len == 0 || new.whole.len < old.len - search->old.stopped) {
        return true;
    }
    const size_t at = hit->range.from;
    const bool is_stopped = search->new.stopped &&is_one_of(str_at(flat->text, hit->range.to - 1), ".,");
    const Hits around = match_all(flat, (Range){at - MIN(at, 3 * new.whole.len), at + 1}, new);
    for (size_t i = 0; i < around.len; i++) {
        const bool recases = around.at[i].recased && str_ieq(new.whole, old);
        if (around.at[i].range.to + is_stopped >= hit->range.to && !recases) {
            return false;
        }
    }
    return true;
}

static bool is_undone(const WordSearch *search, const Hit *hit) {
    return outside_new(search, hit) && (search->edit->op != OP_INSERT || lacks_insertion(search, hit));
}

// Ends the plan of an edit whose words an earlier one has changed.
static bool settle_former(const WordSearch *search, const Former *former, Plan *plan) {
    const Edit *edit = search->edit;
    const Str left = block_lives(former->now.block, STAGE_NOW) ? hit_text(search->job, &former->now) : S("");
    plan->at = former->now.block;
    if (edit_removes(edit) ? count_words(left) == 0
                           : edit->op != OP_INSERT && same_words(plan->arena, left, edit->new_text)) {
        return plan_made_by(plan, former->by);
    }
    PUSH(plan->arena, &plan->hits, former->now);
    plan->near = true;
    return plan_conflict(plan, former->by);
}

static bool already(Hit *hit, Plan *plan) {
    plan->at = hit->block;
    plan->hits = (Hits){hit, 1, 1};
    return plan_already(plan, CAUSE_READS_SO);
}

static bool take(const WordSearch *search, Hits hits, Plan *plan) {
    const Site *site = search->site;
    const Rung *rung = search->rung;
    plan->hits = hits;
    if (rung->reach != REACH_STATED && rung->place.unit == UNIT_NONE) {
        plan_note(plan, S("found elsewhere in the book"));
    } else if (rung->reach != REACH_STATED) {
        const Unit stated = site->missing.len ? site->missing_unit : site_place(site)->unit;
        plan_note(plan,
                  str_format(plan->arena, "found in another %s of %s", unit_name(stated), place_noun(&rung->place)));
    }
    plan_note(plan, site->pageless ? S(NO_PAGES ", so the page was ignored") : S(""));
    plan_note(plan, hits.at->recased && hits.len == 1 ? S("found with its first letter in the other case") : S(""));
    plan_note(plan, predates_sheet(search, hits.at) ? S("") : S("found in words that this sheet brought"));
    return true;
}

static bool ambiguous(const WordSearch *search, Hits hits, const char *but, Plan *plan) {
    plan->hits = hits;
    plan->at = hits.at->block;
    const Str few = hits.len == 1 ? S("only once") : S("twice");
    const Str times = hits.len > 2 ? str_format(plan->arena, "%zu times", hits.len) : few;
    const Str words = shortened(plan->arena, edit_quotation(search->edit));
    return plan_fail(plan, CAUSE_SEVERAL_MATCHES, FMT(words), FMT(times), place_noun(&search->rung->place), but);
}

// "The second 'of'" is the second that was printed, whatever has been done to the first.
static bool choose_nth(const WordSearch *search, Hits hits, Plan *plan) {
    const Formers printed = former_hits(search, search->job->counting.stage);
    const size_t was = (size_t)index_of_count(search->edit->nth, printed.len);
    size_t is = (size_t)index_of_count(search->edit->nth, hits.len);
    if (was < printed.len && printed.at[was].by) {
        return settle_former(search, &printed.at[was], plan);
    }
    for (size_t i = hits.len; was < printed.len && i-- > 0;) {
        is = hits_coincide(&hits.at[i], &printed.at[was].now) ? i : is;
    }
    if (is >= hits.len) {
        return ambiguous(search, hits, "fewer times than the entry counts", plan);
    }
    take(search, (Hits){&hits.at[is], 1, 1}, plan);
    return is_undone(search, &hits.at[is]) || already(&hits.at[is], plan);
}

static bool choose(const WordSearch *search, Hits hits, Plan *plan) {
    const Edit *edit = search->edit;
    const bool stated = search->rung->reach == REACH_STATED;
    hits = hits_preferring(search, hits, has_its_case);
    if (edit->nth && stated) {
        return choose_nth(search, hits, plan);
    }
    if (edit->nth && edit->nth != 1) {
        return ambiguous(search, hits, "but not in the place where the entry counts it", plan);
    }
    if (!edit->all && !edit->times) {
        hits = hits_preferring(search, hits, lies_wholly_in);
    }
    Hits left = hits_that(search, hits, is_undone);
    if (left.len == 0) {
        const bool has_rivals = edit->op == OP_INSERT && !edit->all && hits.len > 1;
        const bool is_open = has_rivals && outside_new(search, &hits.at[0]) && outside_new(search, &hits.at[1]);
        return is_open ? ambiguous(search, hits, UNSAID, plan) : already(hits.at, plan);
    }
    if (edit->all && stated) {
        return take(search, hits_preferring(search, left, predates_sheet), plan);
    }
    const Hits older = hits_preferring(search, hits, predates_sheet);
    if (older.len != MAX(edit->times, 1)) {
        const char *but = stated ? UNSAID : "but not in the stated place";
        return ambiguous(search, older, edit->times ? "which is not as often as the entry says" : but, plan);
    }
    left = older.len == hits.len ? left : hits_that(search, older, is_undone);
    return left.len ? take(search, left, plan) : already(older.at, plan);
}

// With `refused`, they are on the rung in hand, but too few to be taken there.
static bool not_found(const WordSearch *search, bool refused, Plan *plan) {
    const Site *site = search->site;
    const Str words = shortened(plan->arena, edit_quotation(search->edit));
    const Str lack = site->missing.len || !site->unanchored ? site->missing : site_lack(site);
    const Place *searched = lack.len ? site_floor(site) : site_place(site);
    const Str absent = str_format(plan->arena, "\"%.*s\" is not in %s", FMT(words), place_noun(searched));
    plan->at = site_block(site);
    plan->unfound = true;
    if (refused) {
        return plan_fail(plan, CAUSE_QUOTATION_SHORT, FMT(lack.len ? lack : absent), place_noun(&search->rung->place));
    }
    return plan_fail(plan, CAUSE_WORDS_ABSENT, FMT(lack), lack.len ? ", and " : "", FMT(absent));
}

// The matches in the notes that earlier sheets attached in a place.
static Hits note_hits(Job *job, const Place *place, Quote quote) {
    Hits hits = {0};
    bool inside = true;
    for (Block *block = block_top(place->first); block && (inside || block_is_remark(block)); block = block->next) {
        inside = inside && block != block_top(place->last);
        const bool is_earlier_note = block->role == ROLE_ATTACHED && block->born && !job_made(job, block->born);
        const Hits own = is_earlier_note && !block->died ? match_anywhere(job_text(job, block), quote) : (Hits){0};
        for (size_t i = 0; i < own.len; i++) {
            PUSH(job->arena, &hits, own.at[i]);
        }
    }
    return hits;
}

// A note may quote its rule, so its words are taken only if the rule has nothing like them.
static bool find_in_notes(WordSearch search, Plan *plan) {
    const Site *site = search.site;
    const Place *section = site_floor(site);
    const bool named = site->missing.len && site->missing_unit == UNIT_EXAMPLE;
    const bool tells = named || (!site->missing.len && search.word_count >= WORDS_BEYOND_PARAGRAPH);
    const bool fit = tells && place_is_section(section) && section == site_place(site) && !search.edit->anchor2.len;
    const Hits hits = fit ? note_hits(search.job, section, search.old.bare) : (Hits){0};
    if (hits.len == 0 || (!named && near_resembles(search.job, section, search.old.full))) {
        return not_found(&search, false, plan);
    }
    plan_note(plan, S("found in a note that an earlier sheet attached"));
    search.rung = &(Rung){*section, REACH_STATED};
    return choose(&search, hits, plan);
}

bool find_words(Job *job, const Site *site, const Edit *edit, Plan *plan) {
    WordSearch search = search_of(job, site, edit);
    const Str new = search.new.full.whole;
    while (search_widen(&search)) {
        const Rung *rung = search.rung;
        const bool long_enough = search.word_count >= rung->least_words;
        const Hits hits = old_hits(&search);
        if (hits.len) {
            return long_enough ? choose(&search, hits, plan) : not_found(&search, true, plan);
        }
        // Before looking further, where a twin may stand: the change may have been made here, or another one.
        const Hits done = new_hits(&search);
        const Former former = long_enough ? changed_hit(&search) : (Former){0};
        if (former.by && !(done.len && hit_born(job, done.at))) {
            return settle_former(&search, &former, plan);
        }
        const bool is_stated = rung->reach == REACH_STATED && rung->place.unit != UNIT_NONE;
        if (done.len && (is_stated || count_words(new) >= MAX(rung->least_words, WORDS_BEYOND_PARAGRAPH))) {
            // The new words may stand there by chance, and the old ones be mistyped.
            const bool is_common = is_common_word(new) && search.word_count > 1;
            const bool slip = !former.by && (is_common || near_slip(job, &rung->place, search.old.full, &done));
            return slip ? not_found(&search, false, plan) : already(done.at, plan);
        }
        const Hits fragments = fragment_hits(&search);
        if (fragments.len) {
            return choose(&search, fragments, plan);
        }
    }
    return find_in_notes(search, plan);
}
