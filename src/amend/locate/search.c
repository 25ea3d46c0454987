#include "amend/locate/search.h"

#include "amend/base/blocks.h"
#include "amend/base/edits.h"
#include "amend/base/english.h"
#include "amend/base/index.h"
#include "amend/locate/units.h"
#include "core/words.h"

#include <assert.h>

static Rung rung_at(Job *job, const Site *site, size_t i) {
    const Place *place = &site->places[i];
    const bool innermost = i + 1 == site->depth;
    if (place->unit == UNIT_NONE && (site->depth > 1 || site->missing.len || site->unanchored)) {
        return (Rung){*place, innermost ? REACH_STATED : REACH_BEYOND, WORDS_WITHOUT_PAGE};
    }
    if (innermost && !site->missing.len) {
        return (Rung){*place, REACH_STATED, 0};
    }
    const Unit inner = innermost ? site->missing_unit : site->places[i + 1].unit;
    if (unit_is_text(inner) || (innermost && inner == UNIT_EXAMPLE)) {
        const bool is_one_paragraph =
            innermost && place_is_section(place) && units_of(job, place, &(Step){UNIT_PARAGRAPH}).len == 1;
        if (place->unit >= UNIT_PARAGRAPH || is_one_paragraph) {
            return (Rung){*place, REACH_PARAGRAPH, 0};
        }
    }
    return (Rung){*place, REACH_BEYOND, WORDS_BEYOND_PARAGRAPH};
}

// For a section: its own text, then its subsections, and last its title.
static void add_rungs(WordSearch *search, Rung rung) {
    const Edit *edit = search->edit;
    const Place whole = rung.place;
    if (place_is_section(&whole) && whole.head) {
        const Place own = place_own(&whole);
        if (own.last != whole.last && !edit->all && !edit->nth && !edit->times) {
            PUSH(search->job->arena, &search->rungs, (Rung){own, rung.reach, rung.least_words, true});
        }
        PUSH(search->job->arena, &search->rungs, (Rung){whole, rung.reach, rung.least_words, true});
        rung.place = place_of(whole.unit, whole.head, whole.head);
    }
    PUSH(search->job->arena, &search->rungs, rung);
}

static QuoteForms wording_of(Arena *arena, Str words, bool owns_stop) {
    const Quote full = quote_of(arena, words);
    const Quote bare = !owns_stop && without_stop(words).len < words.len ? quote_bare(arena, words) : (Quote){0};
    return (QuoteForms){full, bare.whole.len ? bare : full, bare.whole.len > 0};
}

WordSearch search_of(Job *job, const Site *site, const Edit *edit) {
    const Str old = edit_quotation(edit);
    WordSearch search = {job, site, edit, wording_of(job->arena, old, edit->quoting == QUOTED_BRACKETS),
                         .word_count = count_words(old) + count_words(edit->anchor2)};
    if (!edit->to_end) {
        const bool is_stop_alone =
            without_stop(edit->new_text).len < edit->new_text.len && same_words(job->arena, old, edit->new_text);
        search.new = wording_of(job->arena, edit->new_text, is_stop_alone);
    }
    assert(site->floor < site->depth);
    for (size_t i = site->depth; i-- > site->floor;) {
        add_rungs(&search, rung_at(job, site, i));
    }
    return search;
}

bool search_widen(WordSearch *search) {
    search->rung = search->rung ? search->rung + 1 : search->rungs.at;
    return search->rung <= &LAST(&search->rungs);
}

// The blocks of a place that may hold a quotation.
static Blocks leaves_for(Job *job, const Place *place, Quote quote) {
    if (!place_is_indexed(job, place) || quote.parts.len == 0) {
        return place_leaves(job, place);
    }
    const Blocks holders = index_holding(job, quote.parts.at[0]);
    Blocks leaves = {0};
    for (size_t i = 0; i < holders.len; i++) {
        if (!block_is_remark(block_top(holders.at[i]))) {
            PUSH(job->arena, &leaves, holders.at[i]);
        }
    }
    return leaves;
}

// Where the text starts that is looked in.
static size_t lead_of(const Rung *rung, const Flat *flat) {
    return rung->under_title && flat->block == rung->place.head ? flat->body : flat->title;
}

static Hits rung_hits(Job *job, const Site *site, const Rung *rung, Quote quote) {
    Hits hits = {0};
    const Blocks leaves = quote.whole.len ? leaves_for(job, &rung->place, quote) : (Blocks){0};
    for (size_t i = 0; i < leaves.len; i++) {
        const Block *block = leaves.at[i];
        const bool is_its_title = rung->under_title && block == rung->place.head && block->kind == BLOCK_HEADING;
        if (is_its_title || !block_lives(block, STAGE_NOW)) {
            continue;
        }
        const Flat *flat = job_text(job, block);
        const Range range = place_range(job, &rung->place, block);
        const Range page =
            site && site->last_line != NO_LINE ? lines_range(flat, site->first_line, site->last_line) : range;
        const Hits own = match_all(flat, (Range){MAX(range.from, page.from), MIN(range.to, page.to)}, quote);
        for (size_t h = 0; h < own.len; h++) {
            if (own.at[h].range.to > lead_of(rung, flat)) {
                PUSH(job->arena, &hits, own.at[h]);
            }
        }
    }
    return hits;
}

Hits find_in(Job *job, const Site *site, const Place *place, Quote quote) {
    return rung_hits(job, site, &(Rung){*place}, quote);
}

Hits hits_that(const WordSearch *search, Hits hits, HitTest *test) {
    Hits kept = {0};
    for (size_t i = 0; i < hits.len; i++) {
        if (test(search, &hits.at[i])) {
            PUSH(search->job->arena, &kept, hits.at[i]);
        }
    }
    return kept;
}

Hits hits_preferring(const WordSearch *search, Hits hits, HitTest *test) {
    const Hits kept = hits.len > 1 ? hits_that(search, hits, test) : hits;
    return kept.len ? kept : hits;
}

bool has_its_case(const WordSearch *search, const Hit *hit) {
    const Edit *edit = search->edit;
    // Words that the sheet does not quote have the case of its own sentence.
    if (!hit->recased || (edit->trial && !edit->quoting)) {
        return true;
    }
    const Flat *flat = job_text(search->job, hit->block);
    return (edit->all || edit->times) && opens_sentence(flat, hit->range.from) &&
           rune_is_upper(rune_at(flat->text, hit->range.from));
}

// Whether deleting the words would not leave their "'s".
static bool owns_nothing(const WordSearch *search, const Hit *hit) {
    const Str after = str_from(job_text(search->job, hit->block)->text, hit->range.to);
    return search->edit->op != OP_DELETE || !(str_starts(after, S("'s")) || str_starts(after, S("’s")));
}

static bool stands_free(const WordSearch *search, const Hit *hit) {
    return !hit->compound && owns_nothing(search, hit);
}

static size_t skip_marks(Str text, size_t at) {
    while (is_one_of(str_at(text, at), " \n.,;:!?)\"'")) {
        at++;
    }
    return at;
}

// Whether words follow `at`, with or without the marks between.
static bool is_followed_by(const Flat *flat, size_t at, Str words) {
    for (const size_t last = skip_marks(flat->text, at); at <= last; at++) {
        if (match_here(flat, at, words) != NOT_FOUND) {
            return true;
        }
        if (count_words(words) == 0 && str_at(flat->text, at) != ' ') {
            break;
        }
    }
    return false;
}

bool lacks_insertion(const WordSearch *search, const Hit *hit) {
    const Flat *flat = job_text(search->job, hit->block);
    const Str words = search->new.bare.whole;
    const size_t at = hit->range.from;
    if (search->edit->side != SIDE_BEFORE || search->edit->anchor2.len) {
        return !is_followed_by(flat, hit->range.to, words);
    }
    const Hits before = match_all(flat, (Range){at - MIN(at, 3 * words.len + 8), at}, (Quote){words});
    return before.len == 0 || LAST(&before).range.to > at || skip_marks(flat->text, LAST(&before).range.to) < at;
}

static bool meets_second_anchor(const WordSearch *search, const Hit *hit) {
    const Str second = fold(search->job->arena, without_stop(search->edit->anchor2));
    return is_followed_by(job_text(search->job, hit->block), hit->range.to, second) || !lacks_insertion(search, hit);
}

static Hits hits_of(const WordSearch *search, Quote quote) {
    return rung_hits(search->job, search->site, search->rung, quote);
}

Hits old_hits(const WordSearch *search) {
    Hits hits = hits_of(search, search->old.full);
    if (search->old.stopped && (hits.len == 0 || search->edit->all || search->edit->times)) {
        hits = hits_of(search, search->old.bare);
    }
    if (search->edit->anchor2.len) {
        hits = hits_that(search, hits, meets_second_anchor);
    }
    return hits_that(search, hits, search->rung->reach == REACH_STATED ? owns_nothing : stands_free);
}

Hits new_hits(const WordSearch *search) {
    if (search->edit->op == OP_INSERT || count_words(search->new.bare.whole) == 0) {
        return (Hits){0};
    }
    // A part of "1-3" is no sign that an edit to "3" was made.
    return hits_that(search, hits_of(search, search->new.bare), stands_free);
}

Hits fragment_hits(const WordSearch *search) {
    if (search->edit->op != OP_SUBSTITUTE || search->rung->reach != REACH_STATED) {
        return (Hits){0};
    }
    Quote quote = search->old.full;
    const Str new = search->new.full.whole;
    const Str start = str_slice(quote.whole, 0, run_length(quote.whole, 0, is_alpha));
    const Str end = last_letters(quote.whole);
    const bool is_no_word = !str_eq(end, last_letters(new)) || (end.len <= 2 && !is_common_word(end));
    quote.part_end = end.len && str_ieq(end, last_letters(new)) && is_no_word;
    quote.part_start = str_in(start, "s es ed ing ly") && str_starts(new, start) && !is_alpha(str_at(new, start.len));
    return quote.part_start || quote.part_end ? hits_that(search, hits_of(search, quote), has_its_case) : (Hits){0};
}

static bool lies_outside(const Place *place, const Hit *hit) {
    const bool is_before = hit->block == place->first && hit->range.to < place->from;
    const bool is_after = hit->block == place->last && hit->range.from > place->to;
    return place->partial && (is_before || is_after);
}

Formers former_hits(const WordSearch *search, Stage stage) {
    Job *job = search->job;
    const Place *place = &search->rung->place;
    const Blocks leaves = leaves_for(job, place, search->old.bare);
    Formers found = {0};
    for (size_t i = 0; i < leaves.len; i++) {
        Block *block = leaves.at[i];
        if (!block_lives(block, stage)) {
            continue;
        }
        const Flat then = flat_of(job->arena, block, stage);
        Range starts = lines_range(&then, MAX(place->first_line, search->site->first_line),
                                   MIN(place->last_line, search->site->last_line));
        starts.from = MAX(starts.from, lead_of(search->rung, &then));
        const Hits hits = (search->edit->nth ? hits_that : hits_preferring)(
            search, match_all(&then, starts, search->old.bare), has_its_case);
        for (size_t h = 0; h < hits.len; h++) {
            const Trace trace = trace_forward(block, stage, hits.at[h].range);
            Former former = {{block, trace.range}, block_killer(block) ? block_killer(block) : trace.removed};
            if (!former.by && trace.added_to) {
                former.by = range_born(job_text(job, block), trace.range);
            }
            if (!lies_outside(place, &former.now)) {
                PUSH(job->arena, &found, former);
            }
        }
    }
    return found;
}

Former changed_hit(const WordSearch *search) {
    const Job *job = search->job;
    for (Stage stage = job->layer->stage; job->doc->changes.len && stage-- > job->amender->corrected;) {
        const Formers found = former_hits(search, stage);
        for (size_t i = 0; i < found.len; i++) {
            if (found.at[i].by) {
                return found.at[i];
            }
        }
    }
    return (Former){0};
}

Reach find_reach(Job *job, const Site *site, const Edit *edit) {
    WordSearch search = search_of(job, site, edit);
    while (search_widen(&search) && search.rung->place.unit != UNIT_NONE) {
        const bool telling =
            search.rung->reach == REACH_STATED || count_words(search.new.full.whole) >= WORDS_BEYOND_PARAGRAPH;
        const bool stands = old_hits(&search).len || (telling && new_hits(&search).len);
        if (stands || fragment_hits(&search).len || changed_hit(&search).by) {
            return search.rung->reach;
        }
    }
    return REACH_NONE;
}
