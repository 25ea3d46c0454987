#include "amend/locate/sentences.h"

#include "amend/base/blocks.h"
#include "amend/base/edits.h"
#include "amend/locate/field.h"
#include "core/pattern.h"

// Words that stand more often than this in one paragraph name none of its sentences.
enum { MOST_MARKS = 512 };

// Widens a sentence over new words at either end of it.
static Range with_new_words(const Flat *now, Range range) {
    const Ranges sentences = flat_sentences(now);
    for (size_t i = 0; i < sentences.len && range.from < range.to; i++) {
        const Range around = sentences.at[i];
        if (around.from < range.from && range.from < around.to &&
            trace_back(now->block, around.from) == trace_back(now->block, range.from)) {
            range.from = around.from;
        }
        if (around.from < range.to && range.to < around.to &&
            trace_back(now->block, around.to - 1) <= trace_back(now->block, range.to)) {
            range.to = around.to;
        }
    }
    return range;
}

// A unit of one block's counted text, as it is now.
static Place traced(Job *job, Place unit) {
    const Block *block = unit.first;
    if (!block_changed(block, job->counting.stage)) {
        return unit;
    }
    const Flat *now = job_text(job, block);
    const Trace trace = trace_forward(block, job->counting.stage, (Range){unit.from, unit.to});
    Range range = range_trim(now->text, trace.range);
    range = unit.unit == UNIT_SENTENCE ? with_new_words(now, range) : range;
    const Change *rewrote = trace.merged || range.from >= range.to ? trace.removed : NULL;
    unit.rewrote = block->died ? block->died : rewrote;
    unit.from = range.from;
    unit.to = range.to;
    return unit;
}

static Ranges words_of(Arena *arena, Str text, size_t from) {
    PATTERN(WORD, "(?=[^\\s])[(\"[]*+([^\\s]*[^]\\s).,;:!?])?[^\\s]*"); // without the marks around it
    Ranges words = {0};
    for (Groups word = {.to = from}; pattern_find(&WORD, text, word.to, &word);) {
        if (count_words(word.at[1])) {
            PUSH(arena, &words, range_of(text, word.at[1]));
        }
    }
    return words;
}

static void trace_picked(Job *job, const Step *step, Places *units) {
    const int64_t first = index_of_count(step->first, units->len);
    const int64_t last = index_of_count(step->last, units->len);
    for (int64_t i = 0; i < (int64_t)units->len; i++) {
        if ((i == first || i == last) && units->at[i].first == units->at[i].last) {
            units->at[i] = traced(job, units->at[i]);
        }
    }
}

static int by_start(const void *a, const void *b) {
    return order_of(((const Range *)a)->from, ((const Range *)b)->from);
}

// The places in the counted text where a step's words stood, or stand now, in order.
static Ranges word_marks(Job *job, const Flat *then, const Step *step) {
    const Quote quote = quote_bare(job->arena, step_words(step));
    const Hits old = match_anywhere(then, quote);
    const bool changed = block_changed(then->block, job->counting.stage);
    const Hits new = changed ? match_anywhere(job_text(job, then->block), quote) : (Hits){0};
    Ranges marks = {0};
    size_t at = 0;
    size_t at_now = 0;
    size_t o = 0;
    size_t n = 0;
    for (const Span *span = then->block->spans; span; span = span->next) {
        const size_t end = at + (span_lives(span, job->counting.stage) ? span->text.len : 0);
        const size_t end_now = at_now + (span->died ? 0 : span->text.len);
        const bool printed = end > at && end_now > at_now;
        for (; o < old.len && old.at[o].range.from < end; o++) {
            PUSH(job->arena, &marks, (Range){old.at[o].range.from, old.at[o].range.from + 1});
        }
        for (; n < new.len &&new.at[n].range.from < end_now; n++) {
            const size_t from = printed ? at + new.at[n].range.from - at_now : at;
            PUSH(job->arena, &marks, printed ? (Range){from, from + 1} : (Range){from - MIN(from, 2), from + 2});
        }
        at = end;
        at_now = end_now;
    }
    sort_items(marks.at, marks.len, sizeof *marks.at, by_start);
    return marks;
}

// Whether a mark lies in a range. Ranges come in order, and the marks before this one are dropped.
static bool is_marked_range(Ranges *marks, Range range) {
    while (marks->len && marks->at[0].to <= range.from) {
        *marks = (Ranges){marks->at + 1, marks->len - 1, marks->len - 1};
    }
    return marks->len && marks->at[0].from < range.to;
}

// Where the count alone decides, only the units that it picks need tracing to the text now.
static bool is_by_count(const Place *outer, const Step *step) {
    return step->first != 0 && !step_words(step).len && !outer->partial;
}

// A sentence that a page or a scan has cut is one. Both halves are traced here, as trace_picked takes one block only.
static void join_halves(Job *job, Place *first, const Place *rest, bool by_count) {
    if (first->first == first->last && (by_count || first->wordless)) {
        *first = traced(job, *first);
        first->carried = false;
    }
    const Place second = traced(job, *rest);
    first->last = second.last;
    first->to = second.to;
    first->rewrote = first->rewrote ? first->rewrote : second.rewrote;
    first->wordless = first->wordless && rest->wordless;
}

static void add_text_units(Job *job, const Place *outer, const Step *step, Block *block, Places *units) {
    const Flat then = flat_of(job->arena, block, job->counting.stage);
    const Range window = lines_range(&then, outer->first_line, outer->last_line);
    const Range bounds = outer->partial ? place_range(job, outer, block) : (Range){0, SIZE_MAX};
    const size_t start = outer->unit == UNIT_TITLE ? then.title : flat_prose_start(&then);
    const Ranges ranges = (step->unit == UNIT_WORD ? words_of : sentences_of)(job->arena, then.text, start);
    const bool sifted = step_words(step).len && step->last == 0 && !outer->partial;
    Ranges marks = sifted ? word_marks(job, &then, step) : (Ranges){0};
    job->crowded = job->crowded || marks.len > MOST_MARKS;
    for (size_t i = 0; i < ranges.len && !job->crowded; i++) {
        const Range range = ranges.at[i];
        if (!ranges_overlap(range, window)) {
            continue;
        }
        Place unit = place_of_part(step->unit, block, range);
        unit.wordless = sifted && !is_marked_range(&marks, range);
        if (i == 0 && step->unit == UNIT_SENTENCE && units->len && block_resumes(block)) {
            join_halves(job, &LAST(units), &unit, is_by_count(outer, step));
            continue;
        }
        unit = unit.wordless || is_by_count(outer, step) ? unit : traced(job, unit);
        if (!outer->partial || ranges_overlap((Range){unit.from, unit.to}, bounds)) {
            unit.from = MAX(unit.from, bounds.from);
            unit.to = MIN(unit.to, bounds.to);
            unit.carried = range.from < window.from;
            PUSH(job->arena, units, unit);
        }
    }
}

// The sentences that edits have added have no count, but can be named by their words.
static void add_new_sentences(Job *job, const Place *outer, Block *block, bool all_new, Places *units) {
    const Flat *now = job_text(job, block);
    const Range bounds = place_range(job, outer, block);
    const Ranges sentences = flat_sentences(now);
    const size_t printed = units->len;
    size_t next = printed;
    while (next > 0 && units->at[next - 1].first == block) {
        next--;
    }
    for (size_t i = 0; i < sentences.len; i++) {
        const Range range = sentences.at[i];
        while (next < printed && (units->at[next].wordless || units->at[next].to <= range.from)) {
            next++;
        }
        const bool counted = next < printed && units->at[next].from < range.to;
        const bool born = all_new || flat_piece(now, range.from)->span->born;
        if (born && !counted && range.from >= bounds.from && range.from < bounds.to) {
            PUSH(job->arena, units, place_of_part(UNIT_SENTENCE, block, range));
        }
    }
}

Places units_of_text(Job *job, const Place *outer, const Step *step) {
    Places units = {0};
    const bool by_words = step_is_by_words(step);
    const bool sentences = step->unit == UNIT_SENTENCE;
    const Place part = place_counted(outer, step, !by_words);
    const Blocks leaves = outer->unit != UNIT_NONE || by_words ? place_leaves(job, &part) : (Blocks){0};
    for (size_t i = 0; i < leaves.len; i++) {
        Block *block = leaves.at[i];
        const bool may_be_stats = sentences && !by_words && block != outer->head;
        const bool is_stats = may_be_stats && (block_is_stats(job, block) || block_is_type_line(block));
        if ((is_stats || !block_has_prose(block)) && leaves.len > 1 && !place_is_tabular(outer)) {
            continue;
        }
        const bool printed = place_had(job, outer, block);
        if (printed) {
            add_text_units(job, outer, step, block, &units);
        }
        const bool wants_new = by_words && sentences && !job->crowded;
        if (wants_new && block_lives(block, STAGE_NOW) && block_changed(block, job->counting.stage)) {
            add_new_sentences(job, outer, block, !printed, &units);
        }
    }
    if (is_by_count(outer, step)) {
        trace_picked(job, step, &units);
    }
    return units;
}
