#include "amend/plan/edge.h"

#include "amend/base/edits.h"
#include "amend/locate/search.h"
#include "amend/plan/fresh.h"
#include "amend/plan/join.h"
#include "core/words.h"

#include <assert.h>

enum { LONGEST_FRAGMENT = 3 };

static bool stands_aside(const Block *block) {
    return !block_lives(block, STAGE_NOW) || block_is_remark(block) || block->kind == BLOCK_FOOTNOTE ||
           block->kind == BLOCK_DIVIDER;
}

static bool is_before_start(const Place *place, const Block *block) {
    return stands_aside(block) || block_is_type_line(block) || (block == place->head && block_is_title(block));
}

// An example, a note or a side box, or a table that follows one.
static bool is_past_end(const Place *place, const Block *block) {
    if (block_is_boxed_in(place, block)) {
        return true;
    }
    if (block->kind == BLOCK_TABLE) {
        block = block->prev;
        const bool is_lead_in = !block_trails(block) && !(block->spans && ends_sentence(block->spans->text));
        block = is_lead_in && block != place->first ? block->prev : block;
    }
    return block_trails(block) || block->kind == BLOCK_CAPTION;
}

Block *place_edge(const Place *place, Side side) {
    if (side_is_first(side)) {
        Block *first = place->first;
        while (first != place->last && is_before_start(place, first)) {
            first = first->next;
        }
        return first;
    }
    const Place own = place_own(place);
    Block *last = own.last == place->first && block_is_title(place->first) ? place->last : own.last;
    while (last != place->first && (stands_aside(last) || (place_is_section(place) && is_past_end(place, last)))) {
        last = last->prev;
    }
    return last;
}

static bool is_at_edge(Job *job, const Place *place, Side side, const Hit *hit) {
    const Flat *flat = job_text(job, hit->block);
    const Range range = place_range(job, place, hit->block);
    if (hit->block != place_edge(place, side)) {
        return false;
    }
    if (side == SIDE_START) {
        return hit->range.from == MAX(range.from, flat->body);
    }
    const bool touches = hit->range.to >= range.from && hit->range.from <= range.to;
    return touches && count_words(str_slice(flat->text, hit->range.to, range.to)) == 0;
}

static bool is_whole_sentence(const Flat *flat, Range range) {
    const char next = str_at(flat->text, range.to);
    return opens_sentence(flat, range.from) && next != ',' &&
           !rune_is_word(rune_at(flat->text, range.to + (next == ' ')));
}

// Whether the words stand in the place already: anywhere if they are long enough to tell, else at that edge.
static bool has_words(Job *job, const Place *place, Side side, Str words) {
    Place around = place_is_text(place) ? place_of(place->unit, place->first, place->last) : place_own(place);
    // A later printing may have it as a paragraph of its own.
    Block *next = side == SIDE_START || around.first->parent ? NULL : around.last->next;
    around.last = next && next->born && !block_is_head(next) ? next : around.last;
    const Quote quote = quote_bare(job->arena, str_cut(&words, '\n'));
    const Hits hits = count_words(quote.whole) ? find_in(job, NULL, &around, quote) : (Hits){0};
    const bool tells = count_words(quote.whole) >= 3 && place_is_unit(place);
    for (const Hit *hit = hits.at; hits.len && hit <= &LAST(&hits); hit++) {
        if (is_at_edge(job, place, side, hit) || (tells && is_whole_sentence(job_text(job, hit->block), hit->range))) {
            return true;
        }
    }
    return false;
}

// After the last sentence that ends on a line, else after the one that runs through it.
static size_t after_line(const Flat *flat, Range line) {
    const Ranges sentences = flat_sentences(flat);
    size_t at = NOT_FOUND;
    for (size_t i = 0; i < sentences.len; i++) {
        const size_t end = sentences.at[i].to;
        at = end > line.from && (end <= line.to || at == NOT_FOUND) ? end : at;
    }
    return at == NOT_FOUND ? line.to : at;
}

static Str closed(Job *job, Str words) {
    const bool open = !ends_sentence(words) && !is_one_of(str_last(words), ":;,") && !has_break(words);
    return open ? with_stop(job->arena, words) : words;
}

static void put_at_end(Job *job, const Place *place, Block *block, Str words, Plan *plan) {
    const Flat *flat = job_text(job, block);
    const Range range = range_trim(flat->text, place_range(job, place, block));
    const bool continues = is_continuation(words);
    size_t at = place_is_text(place) ? range.to : flat->text.len;
    if (place->unit == UNIT_LINE && (!continues || plan->edit->side == SIDE_NONE)) {
        at = after_line(flat, range);
    }
    if (place->unit == UNIT_LINE && between_letters(flat->text, at)) {
        plan_manual(plan, CAUSE_LINE_ENDS_IN_WORD);
        return;
    }
    const size_t stop = stop_before(flat, at);
    const char mark = str_at(flat->text, at - 1);
    const bool after_sentence = ends_sentence(str_slice(flat->text, 0, at));
    const Str label = str_trim_set(str_slice(flat->text, place->from, place->from + place->label), ": ");
    const bool has_several = str_find(range_text(flat->text, range), S(", ")) != NOT_FOUND || str_last(label) == 's';
    const bool is_label = !block_is_running_text(block) || place->unit == UNIT_WORD || place->unit == UNIT_TITLE;
    if (!continues && after_sentence) {
        words = closed(job, words);
    } else if (!continues && place->label && has_several) {
        words = str_format(job->arena, ", %.*s", FMT(without_stop(words)));
    } else if (after_sentence && is_one_of(mark, "!?")) {
        at--;
        words = without_stop(words);
    } else if (after_sentence && mark != '.' && !is_one_of(words.p[0], "([")) {
        plan_manual(plan, CAUSE_CLOSING_MARK);
        return;
    } else if (continues && stop != NOT_FOUND) {
        at = stop;
    } else if (plan->edit->quoting == QUOTED_MARKS && (continues || is_label) && count_words(words)) {
        words = without_stop(words);
    }
    join_words(job, plan, block, (Seam){{at, at}, words, SIDE_AFTER, .exact = true});
}

static void put_blocks(Job *job, Plan *plan, Block *after, Str words) {
    const bool own = str_eq(words, plan->edit->new_text) && (plan->edit->line_count || ends_sentence(words));
    const Str text = is_continuation(words) ? words : closed(job, words);
    const Blocks fresh = fresh_unnumber(own ? fresh_blocks(job, plan->edit) : fresh_from_text(job, text));
    if (fresh.len == 1 && fresh.at[0]->spans && block_is(after, BLOCK_ITEM) && starts_with_marker(words)) {
        fresh.at[0]->kind = fresh.at[0]->spans->flags & SPAN_MARKER ? BLOCK_ITEM : fresh.at[0]->kind;
        fresh.at[0]->level = after->level;
    }
    plan_insert(plan, NULL, after, fresh);
}

// Whether new words make a block of their own beside this one, and do not join its text.
static bool stands_apart(Job *job, const Place *place, const Block *block, Side side, Str words, const Edit *edit) {
    const bool next_item = starts_with_marker(words) && block->kind == BLOCK_ITEM && job_text(job, block)->title > 0;
    const bool is_laid_out = edit->line_count && edit->lines[0].kind != LINE_TEXT;
    const bool shaped = next_item || is_laid_out || str_starts(words, S("- ")) || char_count(words, '\t');
    if (shaped || !place_is_unit(place) || !block_is_running_text(block) || block_is_title(block)) {
        return true;
    }
    const bool after_list = block->kind == BLOCK_ITEM && block != place->first && place->unit != UNIT_ITEM;
    const bool after_subsection = place_is_headed(place) && block_head(block) != place->head;
    return side != SIDE_START && !is_continuation(words) && (after_list || after_subsection);
}

// "Before the dice are thrown" is the start of the sentence that follows.
static bool is_opening_phrase(Str words) {
    const bool one_clause = str_find_char(words, ',') == NOT_FOUND;
    return one_clause &&
           str_in(str_next_word(&words), "after as at before during except for if in on once unless until when while");
}

// "3. Pass the dice" goes after the steps 1 and 2 that follow a block.
static Block *past_earlier_steps(Job *job, Block *block, Str words) {
    int64_t own;
    int64_t other;
    const bool numbered = str_to_int(str_trim_set(str_next_word(&words), "(.)"), &own);
    while (numbered && block_is(block->next, BLOCK_ITEM) &&
           str_to_int(block_marker(job->arena, block->next, STAGE_NOW), &other) && other < own) {
        block = block->next;
    }
    return block;
}

static void put_at_start(Job *job, const Place *place, Block *block, Str words, Plan *plan) {
    const Flat *flat = job_text(job, block);
    const size_t lead = place->unit == UNIT_TITLE ? flat->title : flat->body;
    const size_t at = MAX(place_range(job, place, block).from + place->label, lead);
    const bool is_unclosed = !is_continuation(words) && count_words(words) > LONGEST_FRAGMENT && ends_in_word(words);
    if (is_unclosed && opens_sentence(flat, at) &&
        (place->unit != UNIT_SENTENCE || plan->edit->adds == UNIT_SENTENCE)) {
        words = is_opening_phrase(words) ? str_format(job->arena, "%.*s,", FMT(words)) : closed(job, words);
    }
    join_words(job, plan, block, (Seam){{at, at}, words, SIDE_BEFORE});
}

void plan_put(Job *job, const Place *place, Side side, Str words, Plan *plan) {
    assert(side == SIDE_START || side == SIDE_END);
    const bool is_one_item = place->unit == UNIT_ITEM && !place->several && !place->first->died;
    const bool joins_item =
        is_one_item && !starts_with_marker(words) && ends_sentence(job_text(job, place->first)->text);
    Block *block = side == SIDE_END && joins_item ? place->first : place_edge(place, side);
    if (place->unit == UNIT_NONE || (place->unit == UNIT_CELL && place->first != place->last)) {
        plan_manual(plan, CAUSE_NO_EDGE);
        return;
    }
    if (!block_lives(block, STAGE_NOW) || (place->rewrote && place->from < place->to)) {
        const Change *killer = block_top(block)->died ? block_top(block)->died : block_killer(block);
        plan_conflict(plan, place->rewrote ? place->rewrote : killer);
        return;
    }
    if (block->kind == BLOCK_ROW || (place_is_text(place) && block->first)) {
        const Blocks cells = place_leaves(job, place);
        if (cells.len != 1) {
            plan_manual(plan, CAUSE_NO_CELL);
            return;
        }
        block = cells.at[0];
    }
    const bool must_join = place_is_text(place) || block->parent || place->unit == UNIT_FOOTNOTE;
    if (!must_join && stands_apart(job, place, block, side, words, plan->edit)) {
        const bool before = side == SIDE_START && block != place->head;
        put_blocks(job, plan, before ? block->prev : past_earlier_steps(job, block, words), words);
    } else if (side == SIDE_START) {
        put_at_start(job, place, block, words, plan);
    } else {
        put_at_end(job, place, block, words, plan);
    }
}

bool plan_already_has(Job *job, const Place *place, Side side, Plan *plan) {
    if (place->unit == UNIT_NONE || !has_words(job, place, side, plan->edit->new_text)) {
        return false;
    }
    return !plan_already(plan, CAUSE_HAS_WORDS, place_noun(place));
}

// A few words with no word of where they go could stand anywhere in a sentence.
static bool is_placeless(Job *job, const Place *place, const Edit *edit) {
    const Str words = edit->new_text;
    const bool says_where = edit->op == OP_PREPEND || edit->side || edit->confirmed || place->unit == UNIT_LINE;
    const bool whole = ends_sentence(words) || (!is_continuation(words) && count_words(words) > LONGEST_FRAGMENT);
    const bool shaped = has_break(words) || starts_with_marker(words) || edit->line_count;
    const bool places_itself = whole || shaped || is_one_of(str_at(words, 0), ",;(");
    return !says_where && !places_itself && ends_sentence(place_text(job, place));
}

static bool leads_into_list(Job *job, const Place *place) {
    const Block *last = place_is_unit(place) && !unit_is_text(place->unit) ? place_edge(place, SIDE_END) : NULL;
    return last && last->next && str_last(str_trim(job_text(job, last)->text)) == ':';
}

void plan_append(Job *job, const Site *site, Plan *plan) {
    const Side side = plan->edit->op == OP_PREPEND ? SIDE_START : SIDE_END;
    const Place *place = site_place(site);
    if (side == SIDE_START && place->carried) {
        plan_manual(plan, CAUSE_STARTS_EARLIER, place_noun(place));
    } else if (plan_already_has(job, place, side, plan)) {
        return;
    } else if (side == SIDE_END && leads_into_list(job, place) && !is_continuation(plan->edit->new_text)) {
        plan_manual(plan, CAUSE_LEADS_INTO_LIST, place_noun(place));
    } else if (is_placeless(job, place, plan->edit)) {
        plan->unfound = true;
        plan_manual(plan, CAUSE_NO_ANCHOR);
    } else {
        plan_put(job, place, side, plan->edit->new_text, plan);
    }
}
