#include "amend/locate/search.h"

#include "amend/base/english.h"
#include "amend/base/index.h"
#include "amend/base/prose.h"
#include "amend/locate/units.h"
#include "core/unicode.h"

static void add_rung(Ladder *ladder, Rung rung) {
    if (ladder->len < COUNT_OF(ladder->rungs)) {
        ladder->rungs[ladder->len++] = rung;
    }
}

static bool is_one_paragraph(Job *job, const Place *place) {
    const Step any = {.unit = UNIT_PARAGRAPH};
    return place_is_section(place) && units_of(job, place, &any).len == 1;
}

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
    if ((unit_is_text(inner) || (innermost && inner == UNIT_EXAMPLE)) &&
        (place->unit >= UNIT_PARAGRAPH || (innermost && is_one_paragraph(job, place)))) {
        return (Rung){*place, REACH_PARAGRAPH, 0};
    }
    return (Rung){*place, REACH_BEYOND, WORDS_BEYOND_PARAGRAPH};
}

void ladder_build(Job *job, const Site *site, const Edit *edit, Ladder *ladder) {
    ladder->len = 0;
    for (size_t i = site->depth; i-- > site->floor;) {
        Rung rung = rung_at(job, site, i);
        if (!place_is_section(&rung.place) || !rung.place.head) {
            add_rung(ladder, rung);
            continue;
        }
        // A section's own text, then its subsections, and last its title.
        const Place whole = rung.place;
        rung.under_title = true;
        rung.place = place_own(&whole);
        if (rung.place.last != whole.last && !edit->all && !edit->nth && !edit->times) {
            add_rung(ladder, rung);
        }
        rung.place = whole;
        add_rung(ladder, rung);
        rung.under_title = false;
        rung.place = place_of(whole.unit, whole.head, whole.head);
        add_rung(ladder, rung);
    }
}

Blocks rung_leaves(Job *job, const Place *place, const Quote *quote) {
    if (place->unit != UNIT_NONE || job->doc->block_count < 64 || quote->parts.len == 0) {
        return place_leaves(job, place);
    }
    Blocks leaves = index_holding(job, quote->parts.at[0]);
    size_t kept = 0;
    for (size_t i = 0; i < leaves.len; i++) {
        if (!block_is_note(block_top(leaves.at[i]))) {
            leaves.at[kept++] = leaves.at[i];
        }
    }
    leaves.len = kept;
    return leaves;
}

static Range intersect(Range a, Range b) {
    return (Range){MAX(a.from, b.from), MAX(MAX(a.from, b.from), MIN(a.to, b.to))};
}

Hits rung_hits(Job *job, const Site *site, const Rung *rung, const Quote *quote) {
    Hits hits = {0};
    const Blocks leaves = quote->whole.len ? rung_leaves(job, &rung->place, quote) : (Blocks){0};
    for (size_t i = 0; i < leaves.len; i++) {
        const Block *block = leaves.at[i];
        if (!block_lives(block, STAGE_NOW) ||
            (rung->under_title && block == rung->place.head && block->kind == BLOCK_HEADING)) {
            continue;
        }
        const Flat *flat = job_text(job, block);
        Range starts = place_range(job, &rung->place, block);
        starts = site->last_line == NO_LINE ? starts
                                            : intersect(starts, lines_range(flat, site->first_line, site->last_line));
        const size_t lead = rung->under_title && block == rung->place.head ? flat->body : flat->title;
        size_t kept = hits.len;
        size_t next = hits.len;
        match_all(job->arena, flat, starts, quote, &hits);
        for (; next < hits.len; next++) {
            if (hits.at[next].range.to > lead) {
                hits.at[kept++] = hits.at[next];
            }
        }
        hits.len = kept;
    }
    return hits;
}

Hits find_in(Job *job, const Site *site, const Place *place, const Quote *quote) {
    return rung_hits(job, site, &(Rung){.place = *place}, quote);
}

// Keeps the hits that pass. With `or_all`, keeps them all if none does.
void filter(const Search *search, const Rung *rung, Hits *hits, HitTest *test, bool or_all) {
    size_t kept = 0;
    for (size_t i = 0; i < hits->len; i++) {
        if (test(search, rung, &hits->at[i])) {
            hits->at[kept++] = hits->at[i];
        }
    }
    hits->len = kept == 0 && or_all ? hits->len : kept;
}

bool has_its_case(const Search *search, const Rung *rung, const Hit *hit) {
    (void)rung;
    const Flat *flat = job_text(search->job, hit->block);
    // Words that the sheet does not quote have the case of its own sentence.
    const bool is_unquoted = search->edit->trial && !search->edit->quoting;
    return !hit->recased || is_unquoted ||
           ((search->edit->all || search->edit->times) && opens_sentence(flat, hit->range.from) &&
            rune_is_upper(rune_at(flat->text, hit->range.from)));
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
bool has_insertion(const Search *search, const Hit *hit) {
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

static bool meets_second_anchor(const Search *search, const Rung *rung, const Hit *hit) {
    (void)rung;
    const Str second = fold(search->job->arena, without_stop(search->edit->anchor2));
    return followed_by(job_text(search->job, hit->block), hit->range.to, second) != NOT_FOUND ||
           has_insertion(search, hit);
}

Hits old_hits(const Search *search, const Rung *rung) {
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

Hits new_hits(const Search *search, const Rung *rung) {
    const bool substitutes = search->edit->op != OP_INSERT && !search->edit->to_end;
    const Quote *quote = search->new_bare.whole.len ? &search->new_bare : &search->new;
    Hits hits =
        substitutes && count_words(quote->whole) ? rung_hits(search->job, search->site, rung, quote) : (Hits){0};
    // A part of "1-3" is no sign that an edit to "3" was made.
    filter(search, &(Rung){.reach = REACH_BEYOND}, &hits, stands_free, false);
    return hits;
}

// "[B]" to "[Other b]": the new text gives back the letters that the old takes from a word.
Hits fragment_hits(const Search *search, const Rung *rung) {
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

Formers former_hits(const Search *search, const Rung *rung, Stage stage) {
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

bool find_former(const Search *search, const Rung *rung, Former *former) {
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

static Quote bare_quote(Job *job, Str words) {
    const Str bare = without_stop(words);
    return bare.len < words.len ? quote_of(job->arena, bare) : (Quote){0};
}

Search search_of(Job *job, const Site *site, const Edit *edit) {
    const Str words = edit_quotation(edit);
    Search search = {job, site, edit, words, quote_of(job->arena, words)};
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

Reach find_reach(Job *job, const Site *site, const Edit *edit) {
    const Search search = search_of(job, site, edit);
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
