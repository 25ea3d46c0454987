#include "amend/plan/choose.h"

#include "amend/locate/near.h"
#include "amend/plan/join.h"
#include "core/unicode.h"

typedef struct Search {
    Job *job;
    const Site *site;
    const Edit *edit;
    Plan *plan;
    Str words;
    Quote old, old_bare; // the second without a last stop that may be the sheet's
    Quote new, new_bare;
    size_t word_count;
} Search;

Str edit_quotation(const Edit *edit) {
    if (edit->op == OP_INSERT || (edit->to_end && edit->anchor.len)) {
        return edit->anchor;
    }
    const bool quotes =
        edit->op == OP_DELETE || edit->op == OP_SUBSTITUTE || edit->op == OP_REPLACE || edit->op == OP_REMOVE;
    return quotes ? edit->old_text : S("");
}

Hits find_in(Job *job, const Site *site, const Place *place, const Quote *quote) {
    return rung_hits(job, site, &(Rung){.place = *place}, quote);
}

typedef bool HitTest(const Search *search, const Rung *rung, const Hit *hit);

// Keeps the hits that pass. With `or_all`, keeps them all if none does.
static void filter(const Search *search, const Rung *rung, Hits *hits, HitTest *test, bool or_all) {
    size_t kept = 0;
    for (size_t i = 0; i < hits->len; i++) {
        if (test(search, rung, &hits->at[i])) {
            hits->at[kept++] = hits->at[i];
        }
    }
    hits->len = kept == 0 && or_all ? hits->len : kept;
}

static bool has_its_case(const Search *search, const Rung *rung, const Hit *hit) {
    (void)rung;
    const Flat *flat = job_text(search->job, hit->block);
    // Words that the sheet does not quote have the case of its own sentence.
    const bool is_unquoted = search->edit->trial && !search->edit->quoting;
    return !hit->recased || is_unquoted ||
           ((search->edit->all || search->edit->times) && opens_sentence(flat, hit->range.from) &&
            rune_is_upper(rune_at(flat->text, hit->range.from)));
}

static bool lies_wholly_in(const Search *search, const Rung *rung, const Hit *hit) {
    return hit->range.to <= place_range(search->job, &rung->place, hit->block).to;
}

static bool predates_sheet(const Search *search, const Rung *rung, const Hit *hit) {
    (void)rung;
    const Change *born = range_born(job_text(search->job, hit->block), hit->range);
    return !born || born->layer != search->job->layer || (born->at && born->at->moved_to);
}

static bool stands_free(const Search *search, const Rung *rung, const Hit *hit) {
    const Str after = str_from(job_text(search->job, hit->block)->text, hit->range.to);
    const bool owner = search->edit->op == OP_DELETE && (str_starts(after, S("'s")) || str_starts(after, S("’s")));
    return !owner && (!hit->compound || rung->reach == REACH_STATED);
}

static size_t skip_marks(Str text, size_t at) {
    while (is_one_of(str_at(text, at), " \n.,;:!?)\"'")) {
        at++;
    }
    return at;
}

// Where words end that follow `at`, with or without the marks between, or NOT_FOUND.
static size_t followed_by(const Flat *flat, size_t at, Str words) {
    for (const size_t last = skip_marks(flat->text, at); at <= last; at++) {
        const size_t end = match_here(flat, at, words);
        if (end != NOT_FOUND || count_words(words) == 0) {
            if (end != NOT_FOUND || str_at(flat->text, at) != ' ') {
                return end;
            }
        }
    }
    return NOT_FOUND;
}

// Whether the new words of an insertion stand by this anchor.
static bool has_insertion(const Search *search, const Hit *hit) {
    const Flat *flat = job_text(search->job, hit->block);
    const Str words = search->new_bare.whole.len ? search->new_bare.whole : search->new.whole;
    if (search->edit->side != SIDE_BEFORE || search->edit->anchor2.len) {
        return followed_by(flat, hit->range.to, words) != NOT_FOUND;
    }
    Hits before = {0};
    const Quote quote = {.whole = words};
    match_all(search->job->arena, flat,
              (Range){hit->range.from - MIN(hit->range.from, 3 * words.len + 8), hit->range.from}, &quote, &before);
    return before.len && LAST(&before).range.to <= hit->range.from &&
           skip_marks(flat->text, LAST(&before).range.to) >= hit->range.from;
}

static bool lacks_insertion(const Search *search, const Rung *rung, const Hit *hit) {
    (void)rung;
    return !has_insertion(search, hit);
}

static bool meets_second_anchor(const Search *search, const Rung *rung, const Hit *hit) {
    (void)rung;
    const Str second = fold(search->job->arena, without_stop(search->edit->anchor2));
    return followed_by(job_text(search->job, hit->block), hit->range.to, second) != NOT_FOUND ||
           has_insertion(search, hit);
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

static Hits old_hits(const Search *search, const Rung *rung) {
    Job *job = search->job;
    Hits hits = rung_hits(job, search->site, rung, &search->old);
    if (search->old_bare.whole.len && (hits.len == 0 || search->edit->all || search->edit->times)) {
        hits = rung_hits(job, search->site, rung, &search->old_bare);
    }
    if (search->edit->anchor2.len) {
        filter(search, rung, &hits, meets_second_anchor, false);
    }
    filter(search, rung, &hits, stands_free, false);
    return hits;
}

static Hits new_hits(const Search *search, const Rung *rung) {
    const bool substitutes = search->edit->op != OP_INSERT && !search->edit->to_end;
    const Quote *quote = search->new_bare.whole.len ? &search->new_bare : &search->new;
    Hits hits =
        substitutes && count_words(quote->whole) ? rung_hits(search->job, search->site, rung, quote) : (Hits){0};
    // A part of "1-3" is no sign that an edit to "3" was made.
    filter(search, &(Rung){.reach = REACH_BEYOND}, &hits, stands_free, false);
    return hits;
}

// "[B]" to "[Other b]": the new text gives back the letters that the old takes from a word.
static Hits fragment_hits(const Search *search, const Rung *rung) {
    Quote quote = search->old;
    const Str old = quote.whole;
    const Str new = search->new.whole;
    size_t tail = 0;
    size_t head = 0;
    while (is_alpha(str_at(old, old.len - 1 - tail))) {
        tail++;
    }
    while (is_alpha(str_at(old, head))) {
        head++;
    }
    const Str old_end = str_from(old, old.len - tail);
    const Str new_end = str_from(new, new.len - MIN(tail, new.len));
    const Str start = str_slice(old, 0, head);
    quote.part_end = tail && str_ieq(old_end, new_end) && !is_alpha(str_at(new, new.len - tail - 1)) &&
                     (!str_eq(old_end, new_end) || (tail <= 2 && !is_common_word(old_end)));
    quote.part_start =
        head && head <= 3 && str_starts(new, start) && !is_alpha(str_at(new, head)) && str_in(start, "s es ed ing ly");
    Hits hits = {0};
    if (search->edit->op == OP_SUBSTITUTE && rung->reach == REACH_STATED && (quote.part_start || quote.part_end)) {
        hits = rung_hits(search->job, search->site, rung, &quote);
        filter(search, rung, &hits, has_its_case, false);
    }
    return hits;
}

// A match in an earlier text, and what has become of it.
typedef struct Former {
    Block *block;
    Trace trace;
    const Change *by; // that changed it; NULL if it still stands
} Former;

typedef VEC(Former) Formers;

static Formers former_hits(const Search *search, const Rung *rung, Stage stage) {
    Job *job = search->job;
    Formers found = {0};
    const Quote *quote = search->old_bare.whole.len ? &search->old_bare : &search->old;
    const Blocks leaves = rung_leaves(job, &rung->place, quote);
    for (size_t i = 0; i < leaves.len; i++) {
        Block *block = leaves.at[i];
        if (!block_lives(block, stage)) {
            continue;
        }
        const Flat then = flat_of(job->arena, block, stage);
        Range starts = lines_range(&then, MAX(rung->place.first_line, search->site->first_line),
                                   MIN(rung->place.last_line, search->site->last_line));
        starts.from = MAX(starts.from, rung->under_title && block == rung->place.head ? then.body : then.title);
        Hits hits = {0};
        match_all(job->arena, &then, starts, quote, &hits);
        filter(search, rung, &hits, has_its_case, !search->edit->nth);
        for (size_t h = 0; h < hits.len; h++) {
            Former former = {block, trace_forward(block, stage, hits.at[h].range), NULL};
            const Range now = former.trace.range;
            if (rung->place.partial && ((block == rung->place.first && now.to < rung->place.from) ||
                                        (block == rung->place.last && now.from > rung->place.to))) {
                continue;
            }
            for (const Block *part = block; part && !former.by; part = part->parent) {
                former.by = part->died;
            }
            former.by = former.by ? former.by : former.trace.removed;
            former.by = former.by || !former.trace.added_to ? former.by : range_born(job_text(job, block), now);
            PUSH(job->arena, &found, former);
        }
    }
    return found;
}

// Ends the plan of an edit whose words an earlier one has changed.
static bool settle_former(const Search *search, const Former *former) {
    Job *job = search->job;
    const Str left = block_lives(former->block, STAGE_NOW)
                         ? range_text(job_text(job, former->block)->text, former->trace.range)
                         : S("");
    const bool deletes = search->edit->op == OP_DELETE || search->edit->op == OP_REMOVE;
    search->plan->at = former->block;
    if (deletes ? count_words(left) == 0
                : search->edit->op != OP_INSERT && same_words(job->arena, left, search->edit->new_text)) {
        return plan_end(job, search->plan, STATUS_ALREADY, "the edit at %.*s:%u made this change",
                        FMT(former->by->where.file), former->by->where.line);
    }
    PUSH(job->arena, &search->plan->hits, (Hit){former->block, former->trace.range});
    search->plan->near = true;
    return plan_conflict(job, search->plan, former->by);
}

static bool find_former(const Search *search, const Rung *rung, Former *former) {
    const Job *job = search->job;
    for (Stage stage = job->layer->stage; job->doc->changes.len && stage-- > job->amender->corrected;) {
        const Formers found = former_hits(search, rung, stage);
        for (size_t i = 0; i < found.len; i++) {
            if (found.at[i].by) {
                *former = found.at[i];
                return true;
            }
        }
    }
    return false;
}

static bool already(const Search *search, const Hit *hit) {
    search->plan->at = hit->block;
    search->plan->hits = (Hits){0};
    PUSH(search->job->arena, &search->plan->hits, *hit);
    return plan_end(search->job, search->plan, STATUS_ALREADY, "the text already reads that way");
}

static bool take(const Search *search, const Rung *rung, Hits hits) {
    Job *job = search->job;
    Plan *plan = search->plan;
    plan->hits = hits;
    if (rung->reach != REACH_STATED) {
        const Unit stated = search->site->missing.len ? search->site->missing_unit : site_place(search->site)->unit;
        plan_note(job, plan,
                  rung->place.unit == UNIT_NONE ? S("found elsewhere in the book")
                                                : str_format(job->arena, "found in another %s of %s", unit_name(stated),
                                                             place_noun(&rung->place)));
    }
    plan_note(job, plan, search->site->pageless ? S("the book has no page numbers, so the page was ignored") : S(""));
    plan_note(job, plan,
              hits.at[0].recased && hits.len == 1 ? S("found with its first letter in the other case") : S(""));
    plan_note(job, plan,
              predates_sheet(search, rung, &hits.at[0]) ? S("") : S("found in words that this sheet brought"));
    return true;
}

static bool ambiguous(const Search *search, const Rung *rung, Hits hits, const char *but) {
    Job *job = search->job;
    search->plan->hits = hits;
    search->plan->at = hits.at[0].block;
    const Str times = hits.len == 1   ? S("only once")
                      : hits.len == 2 ? S("twice")
                                      : str_format(job->arena, "%zu times", hits.len);
    return plan_end(job, search->plan, STATUS_FAILED, "\"%.*s\" stands %.*s in %s, %s",
                    FMT(utf8_shorten(job->arena, search->words, 60)), FMT(times), place_noun(&rung->place), but);
}

// "The second 'of'" is the second that was printed, whatever has been done to the first.
static bool choose_nth(const Search *search, const Rung *rung, Hits hits) {
    Job *job = search->job;
    const int32_t nth = search->edit->nth;
    const size_t wanted = (size_t)(nth < 0 ? -(int64_t)nth : nth);
    const Formers printed = former_hits(search, rung, job->counting.stage);
    if (wanted > 0 && printed.len >= wanted) {
        const Former *former = &printed.at[nth < 0 ? printed.len - wanted : wanted - 1];
        if (former->by) {
            return settle_former(search, former);
        }
        for (size_t i = 0; i < hits.len; i++) {
            if (hits.at[i].block == former->block && hits.at[i].range.from == former->trace.range.from) {
                return take(search, rung, (Hits){&hits.at[i], 1, 1});
            }
        }
    }
    if (hits.len < wanted) {
        return ambiguous(search, rung, hits, "fewer times than the entry counts");
    }
    return take(search, rung, (Hits){&hits.at[nth < 0 ? hits.len - wanted : wanted - 1], 1, 1});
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

static bool choose(const Search *search, const Rung *rung, Hits hits) {
    const Edit *edit = search->edit;
    const bool stated = rung->reach == REACH_STATED;
    filter(search, rung, &hits, has_its_case, true);
    if (edit->nth && (stated || edit->nth != 1)) {
        if (!stated) {
            return ambiguous(search, rung, hits, "but not in the place where the entry counts it");
        }
        if (!choose_nth(search, rung, hits)) {
            return false;
        }
        return without_done(search, rung, search->plan->hits).len || already(search, &search->plan->hits.at[0]);
    }
    if (!edit->all && !edit->times && hits.len > 1) {
        filter(search, rung, &hits, lies_wholly_in, true);
    }
    Hits left = without_done(search, rung, hits);
    if (left.len == 0 && (edit->op != OP_INSERT || edit->all || hits.len == 1 || inside_new(search, &hits.at[0]) ||
                          inside_new(search, &hits.at[1]))) {
        return already(search, &hits.at[0]);
    }
    if (left.len == 0) {
        return ambiguous(search, rung, hits, "and the entry does not say which");
    }
    if (edit->all && stated) {
        filter(search, rung, &left, predates_sheet, true);
        return take(search, rung, left);
    }
    const size_t matches = hits.len;
    filter(search, rung, &hits, predates_sheet, true);
    if (hits.len != MAX(edit->times, 1)) {
        return ambiguous(search, rung, hits,
                         edit->times ? "which is not as often as the entry says"
                         : stated    ? "and the entry does not say which"
                                     : "but not in the stated place");
    }
    left = hits.len == matches ? left : without_done(search, rung, hits);
    return left.len ? take(search, rung, left) : already(search, &hits.at[0]);
}

static Quote bare_quote(Job *job, Str words) {
    const Str bare = without_stop(words);
    return bare.len < words.len ? quote_of(job->arena, bare) : (Quote){0};
}

static Search search_of(Job *job, const Site *site, const Edit *edit, Plan *plan) {
    const Str words = edit_quotation(edit);
    Search search = {job, site, edit, plan, words, quote_of(job->arena, words)};
    search.word_count = count_words(words) + count_words(edit->anchor2);
    if (edit->quoting != QUOTED_BRACKETS) {
        search.old_bare = bare_quote(job, words);
    }
    if (!edit->to_end) {
        search.new = quote_of(job->arena, edit->new_text);
        search.new_bare = bare_quote(job, edit->new_text);
    }
    if (search.new_bare.whole.len && same_words(job->arena, words, edit->new_text)) {
        search.new_bare = (Quote){0};
    }
    return search;
}

static bool not_found(const Search *search, const Rung *refused) {
    Job *job = search->job;
    const Site *site = search->site;
    const Str words = utf8_shorten(job->arena, search->words, 60);
    search->plan->at = site->depth > 1 ? site_place(site)->first : NULL;
    search->plan->unfound = true;
    const Str absent = site->missing.len ? site->missing
                       : site->unanchored
                           ? (site->pageless ? S("the book has no page numbers") : S("the book has no such heading"))
                           : str_format(job->arena, "\"%.*s\" is not in %s", FMT(words), place_noun(site_place(site)));
    if (refused) {
        return plan_end(job, search->plan, STATUS_FAILED,
                        "%.*s, and the quotation is too short to be taken from elsewhere in %s", FMT(absent),
                        place_noun(&refused->place));
    }
    if (site->missing.len || site->unanchored) {
        return plan_end(job, search->plan, STATUS_FAILED, "%.*s, and \"%.*s\" is not in %s", FMT(absent), FMT(words),
                        place_noun(&site->places[site->floor]));
    }
    return plan_end(job, search->plan, STATUS_FAILED, "%.*s", FMT(absent));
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
static bool find_in_notes(const Search *search) {
    const Site *site = search->site;
    const Rung rung = {site->places[site->floor], REACH_STATED};
    const bool named = site->missing.len && site->missing_unit == UNIT_EXAMPLE;
    const bool fit = place_is_section(&rung.place) && site->floor + 1 == site->depth &&
                     (named || (!site->missing.len && search->word_count >= WORDS_BEYOND_PARAGRAPH));
    const Hits hits = fit && !search->edit->anchor2.len ? note_hits(search, &rung.place) : (Hits){0};
    if (hits.len == 0 || (!named && near_resembles(search->job, &rung.place, &search->old))) {
        return not_found(search, NULL);
    }
    plan_note(search->job, search->plan, S("found in a note that an earlier sheet attached"));
    return choose(search, &rung, hits);
}

bool find_words(Job *job, const Site *site, Plan *plan) {
    const Search search = search_of(job, site, plan->edit, plan);
    Ladder ladder;
    ladder_build(job, site, plan->edit, &ladder);
    for (size_t i = 0; i < ladder.len; i++) {
        const Rung *rung = &ladder.rungs[i];
        const Hits hits = old_hits(&search, rung);
        if (hits.len) {
            return search.word_count < rung->least_words ? not_found(&search, rung) : choose(&search, rung, hits);
        }
        // Before looking further, where a twin may stand: the change may have been made here, or another one.
        const Hits done = new_hits(&search, rung);
        Former former;
        const bool changed = search.word_count >= rung->least_words && find_former(&search, rung, &former);
        if (changed && !(done.len && range_born(job_text(job, done.at[0].block), done.at[0].range))) {
            return settle_former(&search, &former);
        }
        const size_t telling = rung->reach == REACH_STATED && rung->place.unit != UNIT_NONE
                                   ? 1
                                   : MAX(rung->least_words, WORDS_BEYOND_PARAGRAPH);
        if (done.len && count_words(search.new.whole) >= telling) {
            // The new words may stand there by chance, and the old ones be mistyped.
            const bool is_common = is_common_word(search.new.whole) && search.word_count > 1;
            const bool slip = !changed && (is_common || near_slip(job, &rung->place, &search.old, &done));
            return slip ? not_found(&search, NULL) : already(&search, &done.at[0]);
        }
        const Hits fragments = fragment_hits(&search, rung);
        if (fragments.len) {
            return choose(&search, rung, fragments);
        }
    }
    return find_in_notes(&search);
}

Reach find_reach(Job *job, const Site *site, const Edit *edit) {
    const Search search = search_of(job, site, edit, NULL);
    Ladder ladder;
    ladder_build(job, site, edit, &ladder);
    for (size_t i = 0; i < ladder.len; i++) {
        const Rung *rung = &ladder.rungs[i];
        if (rung->place.unit == UNIT_NONE) {
            break;
        }
        const bool telling = rung->reach == REACH_STATED || count_words(search.new.whole) >= WORDS_BEYOND_PARAGRAPH;
        Former former;
        if (old_hits(&search, rung).len || (telling && new_hits(&search, rung).len) ||
            fragment_hits(&search, rung).len || find_former(&search, rung, &former)) {
            return rung->reach;
        }
    }
    return REACH_NONE;
}
