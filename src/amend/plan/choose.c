#include "amend/plan/choose.h"

#include "amend/base/english.h"
#include "amend/base/prose.h"
#include "amend/locate/near.h"
#include "amend/locate/search.h"
#include "core/unicode.h"

static bool lies_wholly_in(const Search *search, const Rung *rung, const Hit *hit) {
    return hit->range.to <= place_range(search->job, &rung->place, hit->block).to;
}

static bool predates_sheet(const Search *search, const Rung *rung, const Hit *hit) {
    (void)rung;
    const Change *born = range_born(job_text(search->job, hit->block), hit->range);
    return !born || born->layer != search->job->layer || (born->at && born->at->moved_to);
}

static bool lacks_insertion(const Search *search, const Rung *rung, const Hit *hit) {
    (void)rung;
    return !has_insertion(search, hit);
}

// Whether an old match is only a part of the new words, which stand there already.
static bool inside_new(const Search *search, const Hit *hit) {
    const Flat *flat = job_text(search->job, hit->block);
    const Quote *quote = search->new_bare.whole.len ? &search->new_bare : &search->new;
    if (quote->whole.len < search->old.whole.len - (search->old_bare.whole.len > 0)) {
        return false;
    }
    Hits around = {0};
    match_all(search->job->arena, flat,
              (Range){hit->range.from - MIN(hit->range.from, 3 * quote->whole.len), hit->range.from + 1}, quote,
              &around);
    for (size_t i = 0; i < around.len; i++) {
        const bool recases = around.at[i].recased && str_ieq(quote->whole, search->old.whole);
        const bool stop_aside = search->new_bare.whole.len && around.at[i].range.to + 1 == hit->range.to &&
                                is_one_of(str_at(flat->text, hit->range.to - 1), ".,");
        if ((around.at[i].range.to >= hit->range.to || stop_aside) && !recases) {
            return true;
        }
    }
    return false;
}

static bool outside_new(const Search *search, const Rung *rung, const Hit *hit) {
    (void)rung;
    return !inside_new(search, hit);
}

// Ends the plan of an edit whose words an earlier one has changed.
static bool settle_former(Plan *plan, const Search *search, const Former *former) {
    Job *job = search->job;
    const Str left = block_lives(former->block, STAGE_NOW)
                         ? range_text(job_text(job, former->block)->text, former->trace.range)
                         : S("");
    const bool deletes = search->edit->op == OP_DELETE || search->edit->op == OP_REMOVE;
    plan->at = former->block;
    if (deletes ? count_words(left) == 0
                : search->edit->op != OP_INSERT && same_words(job->arena, left, search->edit->new_text)) {
        return plan_already(plan, "the edit at %.*s:%u made this change", FMT(former->by->where.file),
                            former->by->where.line);
    }
    PUSH(job->arena, &plan->hits, (Hit){former->block, former->trace.range});
    plan->near = true;
    return plan_conflict(plan, former->by);
}

static bool already(Plan *plan, const Search *search, const Hit *hit) {
    plan->at = hit->block;
    plan->hits = (Hits){0};
    PUSH(search->job->arena, &plan->hits, *hit);
    return plan_already(plan, READS_SO);
}

static bool take(Plan *plan, const Search *search, const Rung *rung, Hits hits) {
    Job *job = search->job;
    plan->hits = hits;
    if (rung->reach != REACH_STATED) {
        const Unit stated = search->site->missing.len ? search->site->missing_unit : site_place(search->site)->unit;
        plan_note(plan, rung->place.unit == UNIT_NONE ? S("found elsewhere in the book")
                                                      : str_format(job->arena, "found in another %s of %s",
                                                                   unit_name(stated), place_noun(&rung->place)));
    }
    plan_note(plan, search->site->pageless ? S("the book has no page numbers, so the page was ignored") : S(""));
    plan_note(plan, hits.at[0].recased && hits.len == 1 ? S("found with its first letter in the other case") : S(""));
    plan_note(plan, predates_sheet(search, rung, &hits.at[0]) ? S("") : S("found in words that this sheet brought"));
    return true;
}

static bool ambiguous(Plan *plan, const Search *search, const Rung *rung, Hits hits, const char *but) {
    Job *job = search->job;
    plan->hits = hits;
    plan->at = hits.at[0].block;
    const Str times = hits.len == 1   ? S("only once")
                      : hits.len == 2 ? S("twice")
                                      : str_format(job->arena, "%zu times", hits.len);
    return plan_fail(plan, "\"%.*s\" stands %.*s in %s, %s", FMT(utf8_shorten(job->arena, search->words, 60)),
                     FMT(times), place_noun(&rung->place), but);
}

// "The second 'of'" is the second that was printed, whatever has been done to the first.
static bool choose_nth(Plan *plan, const Search *search, const Rung *rung, Hits hits) {
    Job *job = search->job;
    const int32_t nth = search->edit->nth;
    const size_t wanted = (size_t)(nth < 0 ? -(int64_t)nth : nth);
    const Formers printed = former_hits(search, rung, job->counting.stage);
    if (wanted > 0 && printed.len >= wanted) {
        const Former *former = &printed.at[nth < 0 ? printed.len - wanted : wanted - 1];
        if (former->by) {
            return settle_former(plan, search, former);
        }
        for (size_t i = 0; i < hits.len; i++) {
            if (hits.at[i].block == former->block && hits.at[i].range.from == former->trace.range.from) {
                return take(plan, search, rung, (Hits){&hits.at[i], 1, 1});
            }
        }
    }
    if (hits.len < wanted) {
        return ambiguous(plan, search, rung, hits, "fewer times than the entry counts");
    }
    return take(plan, search, rung, (Hits){&hits.at[nth < 0 ? hits.len - wanted : wanted - 1], 1, 1});
}

static Hits without_done(const Search *search, const Rung *rung, Hits hits) {
    Hits left = {0};
    for (size_t i = 0; i < hits.len; i++) {
        PUSH(search->job->arena, &left, hits.at[i]);
    }
    if (search->new.whole.len) {
        filter(search, rung, &left, outside_new, false);
    }
    if (search->edit->op == OP_INSERT) {
        filter(search, rung, &left, lacks_insertion, false);
    }
    return left;
}

static bool choose(Plan *plan, const Search *search, const Rung *rung, Hits hits) {
    const Edit *edit = search->edit;
    const bool stated = rung->reach == REACH_STATED;
    filter(search, rung, &hits, has_its_case, true);
    if (edit->nth && (stated || edit->nth != 1)) {
        if (!stated) {
            return ambiguous(plan, search, rung, hits, "but not in the place where the entry counts it");
        }
        if (!choose_nth(plan, search, rung, hits)) {
            return false;
        }
        return without_done(search, rung, plan->hits).len || already(plan, search, &plan->hits.at[0]);
    }
    if (!edit->all && !edit->times && hits.len > 1) {
        filter(search, rung, &hits, lies_wholly_in, true);
    }
    Hits left = without_done(search, rung, hits);
    if (left.len == 0 && (edit->op != OP_INSERT || edit->all || hits.len == 1 || inside_new(search, &hits.at[0]) ||
                          inside_new(search, &hits.at[1]))) {
        return already(plan, search, &hits.at[0]);
    }
    if (left.len == 0) {
        return ambiguous(plan, search, rung, hits, "and the entry does not say which");
    }
    if (edit->all && stated) {
        filter(search, rung, &left, predates_sheet, true);
        return take(plan, search, rung, left);
    }
    const size_t matches = hits.len;
    filter(search, rung, &hits, predates_sheet, true);
    if (hits.len != MAX(edit->times, 1)) {
        return ambiguous(plan, search, rung, hits,
                         edit->times ? "which is not as often as the entry says"
                         : stated    ? "and the entry does not say which"
                                     : "but not in the stated place");
    }
    left = hits.len == matches ? left : without_done(search, rung, hits);
    return left.len ? take(plan, search, rung, left) : already(plan, search, &hits.at[0]);
}

static bool not_found(Plan *plan, const Search *search, const Rung *refused) {
    Job *job = search->job;
    const Site *site = search->site;
    const Str words = utf8_shorten(job->arena, search->words, 60);
    plan->at = site->depth > 1 ? site_place(site)->first : NULL;
    plan->unfound = true;
    const Str absent = site->missing.len ? site->missing
                       : site->unanchored
                           ? (site->pageless ? S("the book has no page numbers") : S("the book has no such heading"))
                           : str_format(job->arena, "\"%.*s\" is not in %s", FMT(words), place_noun(site_place(site)));
    if (refused) {
        return plan_fail(plan, "%.*s, and the quotation is too short to be taken from elsewhere in %s", FMT(absent),
                         place_noun(&refused->place));
    }
    if (site->missing.len || site->unanchored) {
        return plan_fail(plan, "%.*s, and \"%.*s\" is not in %s", FMT(absent), FMT(words),
                         place_noun(&site->places[site->floor]));
    }
    return plan_fail(plan, "%.*s", FMT(absent));
}

// The matches in the notes that earlier sheets attached in a place.
static Hits note_hits(const Search *search, const Place *place) {
    Job *job = search->job;
    const Quote *quote = search->old_bare.whole.len ? &search->old_bare : &search->old;
    Hits hits = {0};
    bool inside = true;
    for (Block *block = block_top(place->first); block && (inside || block_is_note(block)); block = block->next) {
        inside = inside && block != block_top(place->last);
        if (block->role == ROLE_ATTACHED && !block->died && block->born && block->born->layer != job->layer) {
            const Flat *flat = job_text(job, block);
            match_all(job->arena, flat, (Range){0, flat->text.len}, quote, &hits);
        }
    }
    return hits;
}

// A note may quote its rule, so its words are taken only if the rule has nothing like them.
static bool find_in_notes(Plan *plan, const Search *search) {
    const Site *site = search->site;
    const Rung rung = {site->places[site->floor], REACH_STATED};
    const bool named = site->missing.len && site->missing_unit == UNIT_EXAMPLE;
    const bool fit = place_is_section(&rung.place) && site->floor + 1 == site->depth &&
                     (named || (!site->missing.len && search->word_count >= WORDS_BEYOND_PARAGRAPH));
    const Hits hits = fit && !search->edit->anchor2.len ? note_hits(search, &rung.place) : (Hits){0};
    if (hits.len == 0 || (!named && near_resembles(search->job, &rung.place, &search->old))) {
        return not_found(plan, search, NULL);
    }
    plan_note(plan, S("found in a note that an earlier sheet attached"));
    return choose(plan, search, &rung, hits);
}

bool find_words(Job *job, const Site *site, Plan *plan) {
    const Search search = search_of(job, site, plan->edit);
    Ladder ladder;
    ladder_build(job, site, plan->edit, &ladder);
    for (size_t i = 0; i < ladder.len; i++) {
        const Rung *rung = &ladder.rungs[i];
        const Hits hits = old_hits(&search, rung);
        if (hits.len) {
            return search.word_count < rung->least_words ? not_found(plan, &search, rung)
                                                         : choose(plan, &search, rung, hits);
        }
        // Before looking further, where a twin may stand: the change may have been made here, or another one.
        const Hits done = new_hits(&search, rung);
        Former former;
        const bool changed = search.word_count >= rung->least_words && find_former(&search, rung, &former);
        if (changed && !(done.len && range_born(job_text(job, done.at[0].block), done.at[0].range))) {
            return settle_former(plan, &search, &former);
        }
        const size_t telling = rung->reach == REACH_STATED && rung->place.unit != UNIT_NONE
                                   ? 1
                                   : MAX(rung->least_words, WORDS_BEYOND_PARAGRAPH);
        if (done.len && count_words(search.new.whole) >= telling) {
            // The new words may stand there by chance, and the old ones be mistyped.
            const bool is_common = is_common_word(search.new.whole) && search.word_count > 1;
            const bool slip = !changed && (is_common || near_slip(job, &rung->place, &search.old, &done));
            return slip ? not_found(plan, &search, NULL) : already(plan, &search, &done.at[0]);
        }
        const Hits fragments = fragment_hits(&search, rung);
        if (fragments.len) {
            return choose(plan, &search, rung, fragments);
        }
    }
    return find_in_notes(plan, &search);
}
