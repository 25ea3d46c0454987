#include "amend/locate/pick.h"

#include "amend/base/history.h"
#include "amend/base/prose.h"
#include "amend/locate/field.h"
#include "amend/locate/units.h"
#include "core/unicode.h"
#include "doc/outline.h"

static bool has_words(Job *job, const Place *place, Str words, bool at_start) {
    const Quote quote = quote_of(job->arena, without_stop(words));
    const Blocks leaves = place_leaves(job, place);
    for (size_t i = 0; i < leaves.len && (i == 0 || !at_start); i++) {
        // The words may be those that were printed, or those that stand there now.
        const Flat then = flat_of(job->arena, leaves.at[i], job->counting.stage);
        const Flat *const texts[] = {job_text(job, leaves.at[i]), &then};
        for (size_t t = 0; t < COUNT_OF(texts); t++) {
            const Range range = place_range(job, place, leaves.at[i]);
            Hits hits = {0};
            match_all(job->arena, texts[t], t ? (Range){0, then.text.len} : range, &quote, &hits);
            for (size_t h = 0; h < hits.len; h++) {
                const size_t at = t ? trace_forward(then.block, job->counting.stage, hits.at[h].range).range.from
                                    : hits.at[h].range.from;
                const Str before = str_slice(texts[0]->text, MAX(range.from, texts[0]->body), at);
                const bool inside = at >= range.from && (at < range.to || (at == range.to && range.from == range.to));
                if (inside && (!at_start || count_words(before) == 0)) {
                    return true;
                }
            }
        }
    }
    return false;
}

static bool fits_words(Job *job, const Place *place, const Step *step) {
    return !place->wordless && (step->begins.len == 0 || has_words(job, place, step->begins, true)) &&
           (step->contains.len == 0 || has_words(job, place, step->contains, false));
}

// The units from `first` to `last` as one place. False if there are no such.
static bool pick(const Places *units, int32_t first, int32_t last, Place *place) {
    const int64_t count = (int64_t)units->len;
    int64_t low = first < 0 ? count + first : first - 1;
    int64_t high = last == 0 ? low : last < 0 ? count + last : last - 1;
    if (first < 0 && last < 0 && high < low) {
        const int64_t other = low;
        low = high;
        high = other;
    }
    if (low < 0 || high < low || high >= count) {
        return false;
    }
    *place = units->at[low];
    for (int64_t i = low + 1; i <= high; i++) {
        const Place *next = &units->at[i];
        if (next->cell != place->cell) {
            return false;
        }
        // A rewriting that lies wholly inside the range leaves its ends as they were.
        place->rewrote = i == high && !place->rewrote ? next->rewrote : place->rewrote;
        place->last = next->last;
        place->last_line = next->last_line;
        place->to = next->to;
        place->several = true;
    }
    return true;
}

Str page_key(Arena *arena, const Place *page) { return str_format(arena, "%zu %u", page->page, page->column); }

Str fix_key(Arena *arena, size_t page, int32_t paragraph) { return str_format(arena, "%zu %d", page, paragraph); }

const ParagraphFix *fix_for(const Job *job, const Place *page, int32_t paragraph) {
    return job->survey->fixes.len ? map_get(&job->survey->fixes, fix_key(job->arena, page->page, paragraph)) : NULL;
}

// Turns a sheet's paragraph on a page into the book's, by a fix or by the quotations that agree on a shift.
static void survey_correct(const Job *job, const Place *page, Step *step) {
    if (!job->survey) {
        return;
    }
    const ParagraphFix *fix = step->last ? NULL : fix_for(job, page, step->first);
    const Shift *shift = job->survey->shifts.len ? map_get(&job->survey->shifts, page_key(job->arena, page)) : NULL;
    if (fix) {
        step->first = fix->book_paragraph;
        step->begins = fix->book_paragraph ? step->begins : fix->begins;
    } else if (shift && step->first >= shift->from) {
        step->first += shift->by;
        step->last += step->last > 0 ? shift->by : 0;
    }
}

// The step as this book and this sheet's convention need it.
static Step adapt(Job *job, const Site *site, const Step *given) {
    const Place *outer = site_place(site);
    Step step = *given;
    int64_t number;
    step.first = job->counting.other_printing && step.other ? step.other : step.first;
    if ((step.unit == UNIT_LINE || step.unit == UNIT_ITEM) && outer->unit > UNIT_COLUMN &&
        place_sole_table(job, outer)) {
        step.unit = UNIT_ROW;
    }
    if (step.unit == UNIT_ITEM && str_to_int(step.name, &number) && units_of(job, outer, &step).len == 0) {
        // "Point 2" is the second, unless the points have marks of their own.
        const Places items = units_of(job, outer, &(Step){.unit = UNIT_ITEM});
        if (items.len && !is_digit(str_at(block_marker(job->arena, items.at[0].first, STAGE_PRINTED), 0))) {
            step.first = (int32_t)MIN(number, INT32_MAX);
            step.name = S("");
        }
    }
    if (step.unit == UNIT_PARAGRAPH && (outer->unit == UNIT_PAGE || outer->unit == UNIT_COLUMN) && step.first > 0) {
        survey_correct(job, outer, &step);
    }
    return step;
}

static Str why_missing(Job *job, const Place *outer, const Step *step, size_t count) {
    const char *unit = step->unit == UNIT_CELL ? "column" : unit_name(step->unit);
    const Str words = step->begins.len ? step->begins : step->contains;
    if (step->name.len) {
        return str_format(job->arena, "%s has no %s \"%.*s\"", place_noun(outer), unit, FMT(step->name));
    }
    if (words.len && count) {
        return str_format(job->arena, "%s has no %s that %s \"%.*s\"", place_noun(outer), unit,
                          step->begins.len ? "begins" : "holds", FMT(words));
    }
    return count ? str_format(job->arena, "%s has only %zu %s%s", place_noun(outer), count, unit, count > 1 ? "s" : "")
                 : str_format(job->arena, "%s has no %s to count", place_noun(outer), unit);
}

// Enters each unit that has the step's words. As for a quotation, a section's own text comes before its subsections.
static void enter_fitting(Walk *walk, const Site *site, const Step *step, const Places *units) {
    const Place *outer = site_place(site);
    const bool by_words = step->begins.len || step->contains.len;
    const bool layered =
        by_words && place_is_section(outer) && !outer->several && outer->head && block_is_head(outer->head);
    bool in_own = false;
    for (size_t i = 0; i < units->len && walk->sites.len <= MOST_SITES; i++) {
        const Block *block = block_top(units->at[i].first);
        const bool own = layered && (block == outer->head || (block->owner == outer->head && !block_is_head(block)));
        if ((own || !in_own) && fits_words(walk->job, &units->at[i], step)) {
            walk_enter(walk, site, &units->at[i]);
            in_own = in_own || own;
        }
    }
}

// Runs the last site on to the unit that ends a range of names: "items b to d". Drops it if there is none.
static void extend_to_name(Walk *walk, const Place *outer, const Step *step) {
    const Places ends = units_of(walk->job, outer, &(Step){.unit = step->unit, .name = step->last_name});
    Place *range = &LAST(&walk->sites).places[LAST(&walk->sites).depth - 1];
    if (ends.len == 1 && ends.at[0].first->id >= range->first->id && ends.at[0].first->parent == range->first->parent &&
        step->unit != UNIT_CELL) {
        range->last = ends.at[0].last;
        range->several = true;
    } else {
        walk->sites.len--;
    }
}

static void lack_unit(Walk *walk, const Site *site, const Step *step, size_t count) {
    const Place *outer = site_place(site);
    const bool bare = !step->begins.len && !step->contains.len && step->first == 0 && step->name.len == 0;
    // "The example" may be the paragraph that was just named.
    const bool is_itself =
        bare && (step->unit == UNIT_EXAMPLE || step->unit == UNIT_PARAGRAPH) &&
        (outer->unit >= UNIT_PARAGRAPH ||
         (outer->head && step->called.len &&
          str_ifind(block_title(walk->job->arena, outer->head, STAGE_PRINTED), step->called) != NOT_FOUND));
    if (is_itself || (step->loose && step->contains.len == 0)) {
        walk_keep(walk, site);
    } else if ((step->unit == UNIT_ROW || step->unit == UNIT_CELL) && count) {
        walk->why = why_missing(walk->job, outer, step, count);
    } else {
        walk_miss(walk, site, step->unit, why_missing(walk->job, outer, step, count));
    }
}

// Whether a label is this figure, or a band that holds it: "7", "6-8", "5+".
static bool holds_figure(Str label, int64_t figure) {
    const bool open = str_last(label) == '+';
    Str rest = str_slice(label, 0, label.len - open);
    const Str start = str_trim(str_cut(&rest, '-'));
    int64_t low;
    int64_t high;
    if (!str_to_int(start, &low) || (rest.len && !str_to_int(str_trim(rest), &high))) {
        return false;
    }
    return figure >= low && (open || figure <= (rest.len ? high : low));
}

// "Row 7" may be the row for a roll of 7, though "the seventh row" is not. Enters it if it is not the counted one too.
static void enter_labelled_row(Walk *walk, const Site *site, const Step *step, const Places *rows) {
    Job *job = walk->job;
    if (step->unit != UNIT_ROW || step->first <= 0 || step->name.len || !step->by_figure) {
        return;
    }
    const Str band = step->last ? str_format(job->arena, "%d-%d", step->first, step->last) : S("");
    for (size_t i = 0; i < rows->len; i++) {
        const Block *cell = rows->at[i].first->first;
        const Str label = cell ? fold(job->arena, block_text(job->arena, cell, job->counting.stage)) : S("");
        if (band.len ? str_eq(label, band) : i + 1 != (size_t)step->first && holds_figure(label, step->first)) {
            walk_enter(walk, site, &rows->at[i]);
        }
    }
}

// "Penalty: A free throw." after a rule's own text.
static bool is_labelled_tail(Job *job, const Place *outer, const Place *sentence) {
    const Block *first = block_is_title(outer->first) ? outer->first->next : outer->first;
    const Flat *flat = job_text(job, sentence->first);
    return place_is_section(outer) && sentence->first != first && sentence->first->kind == BLOCK_PARAGRAPH &&
           sentence->first->number.len == 0 && flat->body > flat->title && sentence->from <= flat->body;
}

// A sheet may count a section's paragraphs from the first that is prose.
static void enter_past_stats(Walk *walk, const Site *site, const Step *step, const Places *units) {
    int32_t stats = 0;
    while ((size_t)stats < units->len && block_is_stats(walk->job, units->at[stats].first)) {
        stats++;
    }
    Place place;
    if (stats > 0 && step->first > 0 && step->last == 0 && pick(units, step->first + stats, 0, &place)) {
        walk_enter(walk, site, &place);
    }
}

void walk_counted(Walk *walk, const Site *site, const Step *given) {
    Job *job = walk->job;
    const Place *outer = site_place(site);
    const Step step = adapt(job, site, given);
    const bool by_words = step.begins.len || step.contains.len;
    if (site->pageless && site->unanchored && !by_words) {
        walk_miss(walk, site, UNIT_PAGE, S("the book has no page numbers"));
        return;
    }
    const Places units = units_of(job, outer, &step);
    const size_t before = walk->sites.len;
    if (!by_words) {
        enter_labelled_row(walk, site, &step, &units);
    }
    Place place;
    if (step.first && step.name.len == 0 && pick(&units, step.first, step.last, &place) &&
        fits_words(job, &place, &step)) {
        Site from = *site;
        if (step.unit == UNIT_PARAGRAPH && !by_words && place_is_section(outer) && place.first != outer->head &&
            units.len > 1 && block_is_stats(job, place.first)) {
            from.doubt = S("it quotes nothing, and that paragraph is a stat line, which the sheet may not count");
        }
        if (step.unit == UNIT_SENTENCE && step.first < 0 && !by_words && is_labelled_tail(job, outer, &place)) {
            from.caution =
                S("it quotes nothing, and the last sentence is under a label, which the sheet may not count");
        }
        walk_enter(walk, &from, &place);
        if (step.unit == UNIT_PARAGRAPH && !by_words && place_is_section(outer)) {
            enter_past_stats(walk, site, &step, &units);
        }
        return;
    }
    if ((by_words || step.first == 0) && !(step.last && step.name.len == 0)) {
        enter_fitting(walk, site, &step, &units);
    }
    // Words that only describe the unit may not be its own, but the first of them says most.
    if (walk->sites.len == before && step.loose && step.contains.len && step.first == 0) {
        Step described = step;
        described.contains = str_next_word(&(Str){step.contains.p, step.contains.len});
        enter_fitting(walk, site, &described, &units);
    }
    if (walk->sites.len > before && step.first && by_words) {
        LAST(&walk->sites).liberty =
            str_format(job->arena, "the %s was found by its words, not by its count", unit_name(step.unit));
    }
    if (walk->sites.len == before + 1 && step.last_name.len) {
        extend_to_name(walk, outer, &step);
    }
    if (walk->sites.len == before) {
        lack_unit(walk, site, &step, units.len);
    }
}
