#include "amend/plan/edge.h"

#include "amend/base/prose.h"
#include "amend/locate/search.h"
#include "amend/plan/fresh.h"
#include "amend/plan/join.h"
#include "core/unicode.h"
#include "doc/outline.h"

enum { LONGEST_FRAGMENT = 3 };

bool block_is_running_text(const Block *block) {
    return block_lives(block, STAGE_NOW) && !block_is_note(block) &&
           (block->kind == BLOCK_PARAGRAPH || block->kind == BLOCK_ITEM || block->kind == BLOCK_VERBATIM);
}

static bool stands_aside(const Block *block) {
    return !block_lives(block, STAGE_NOW) || block_is_note(block) || block->kind == BLOCK_FOOTNOTE ||
           block->kind == BLOCK_DIVIDER;
}

// An example, a note or a side box, or a table that follows one.
static bool is_past_end(const Place *place, const Block *block) {
    if (block_is_boxed_in(place, block)) {
        return true;
    }
    if (block->kind == BLOCK_TABLE && block != place->first) {
        block = block->prev;
        block =
            block != place->first && !ends_sentence(block->spans ? block->spans->text : S("")) && !block_trails(block)
                ? block->prev
                : block;
    }
    return block_trails(block) || block->kind == BLOCK_CAPTION;
}

Block *place_end_block(const Place *place) {
    const Place own = place_own(place);
    Block *last = own.last == place->first && block_is_title(place->first) ? place->last : own.last;
    while (last != place->first && (stands_aside(last) || (place_is_section(place) && is_past_end(place, last)))) {
        last = last->prev;
    }
    return last;
}

Block *place_start_block(const Place *place) {
    Block *first = place->first;
    while (first != place->last &&
           (stands_aside(first) || block_is_type_line(first) || (first == place->head && block_is_title(first)))) {
        first = first->next;
    }
    return first;
}

// Whether the words stand in the place already: anywhere if they are long enough to tell, else at that edge.
static bool has_words(Job *job, const Place *place, Side side, Str words) {
    Place around = place->unit == UNIT_LINE || place->partial ? place_of(place->unit, place->first, place->last)
                                                              : place_own(place);
    const Site anywhere = {.last_line = NO_LINE};
    const Quote quote = quote_of(job->arena, without_stop(str_cut(&words, '\n')));
    // A later printing may have it as a paragraph of its own.
    around.last = around.last->next && side != SIDE_START && !around.first->parent &&
                          !block_is_head(around.last->next) && around.last->next->born
                      ? around.last->next
                      : around.last;
    const Hits hits = count_words(quote.whole) ? find_in(job, &anywhere, &around, &quote) : (Hits){0};
    for (size_t i = 0; i < hits.len; i++) {
        const Flat *flat = job_text(job, hits.at[i].block);
        const Range found = hits.at[i].range;
        const Range range = place_range(job, place, hits.at[i].block);
        const bool sentence = opens_sentence(flat, found.from) &&
                              !rune_is_word(rune_at(flat->text, found.to + (str_at(flat->text, found.to) == ' '))) &&
                              str_at(flat->text, found.to) != ',';
        const bool at_edge =
            side == SIDE_START
                ? hits.at[i].block == place_start_block(place) && found.from == MAX(range.from, flat->body)
                : hits.at[i].block == place_end_block(place) && found.to >= range.from &&
                      count_words(str_slice(flat->text, found.to, range.to)) == 0 && found.from <= range.to;
        if (at_edge || (sentence && count_words(quote.whole) >= 3 && place->unit > UNIT_COLUMN)) {
            return true;
        }
    }
    return false;
}

// After the last sentence that ends on a line, else after the one that runs through it.
static size_t after_line(Job *job, const Flat *flat, Range line) {
    const Ranges sentences = sentences_of(job->arena, flat->text, flat->body);
    size_t at = NOT_FOUND;
    for (size_t i = 0; i < sentences.len; i++) {
        const size_t end = sentences.at[i].to;
        at = end > line.from && (end <= line.to || at == NOT_FOUND) ? end : at;
    }
    return at == NOT_FOUND ? line.to : at;
}

static Str closed(Job *job, Str words) {
    const bool open =
        !ends_sentence(words) && !is_one_of(str_last(words), ":;,") && str_find_char(words, '\n') == NOT_FOUND;
    return open ? str_format(job->arena, "%.*s.", FMT(words)) : words;
}

static void put_at_end(Job *job, const Place *place, Block *block, Str words, Plan *plan) {
    const Flat *flat = job_text(job, block);
    const Range range = range_trim(flat->text, place_range(job, place, block));
    const bool follows_line = place->unit == UNIT_LINE && (!is_continuation(words) || plan->edit->side == SIDE_NONE);
    size_t at = follows_line                                 ? after_line(job, flat, range)
                : place->unit == UNIT_LINE || place->partial ? range.to
                                                             : flat->text.len;
    const size_t stop = stop_before(flat, at);
    const bool after_sentence = ends_sentence(str_trim(str_slice(flat->text, 0, at)));
    if (place->unit == UNIT_LINE && rune_is_word(rune_before(flat->text, at)) &&
        rune_is_word(rune_at(flat->text, at))) {
        plan_manual(plan, "that line ends in the middle of a word");
        return;
    }
    const Str label = str_trim_set(str_slice(flat->text, place->from, place->from + place->label), ": ");
    const bool has_several = str_find(range_text(flat->text, range), S(", ")) != NOT_FOUND || str_last(label) == 's';
    const bool lists = place->label && !after_sentence && has_several;
    if (lists && !is_continuation(words)) {
        words = str_format(job->arena, ", %.*s", FMT(without_stop(words)));
    } else if (is_continuation(words) && after_sentence && stop == NOT_FOUND &&
               is_one_of(str_at(flat->text, at - 1), "!?")) {
        at--;
        words = without_stop(words);
    } else if (is_continuation(words) && after_sentence && str_at(flat->text, at - 1) != '.' &&
               !is_one_of(words.p[0], "([")) {
        plan_manual(plan, "it is not certain whether the new words go inside the closing mark");
        return;
    } else if (is_continuation(words) && stop != NOT_FOUND) {
        at = stop;
    } else if (after_sentence && !is_continuation(words)) {
        words = closed(job, words);
    } else if (plan->edit->quoting == QUOTED_MARKS &&
               (is_continuation(words) || !block_is_running_text(block) || place->unit == UNIT_WORD ||
                place->unit == UNIT_TITLE) &&
               count_words(words)) {
        words = without_stop(words);
    }
    join_words(job, plan, block, (Seam){{at, at}, words, SIDE_AFTER, .exact = true});
}

static void put_blocks(Job *job, Plan *plan, Block *after, Str words) {
    const bool own = str_eq(words, plan->edit->new_text) && (plan->edit->line_count || ends_sentence(words));
    const Blocks fresh =
        own ? fresh_blocks(job, plan->edit) : fresh_from_text(job, is_continuation(words) ? words : closed(job, words));
    fresh_unnumber(&fresh);
    if (fresh.len == 1 && fresh.at[0]->spans && after && after->kind == BLOCK_ITEM && starts_with_marker(words)) {
        fresh.at[0]->kind = fresh.at[0]->spans->flags & SPAN_MARKER ? BLOCK_ITEM : fresh.at[0]->kind;
        fresh.at[0]->level = after->level;
    }
    plan_insert(plan, NULL, after, fresh);
}

// Whether new words make a block of their own beside this one, and do not join its text.
static bool stands_apart(Job *job, const Place *place, const Block *block, Side side, Str words, const Edit *edit) {
    const bool next_item = starts_with_marker(words) && block->kind == BLOCK_ITEM && job_text(job, block)->title > 0;
    const bool shaped = next_item || str_starts(words, S("- ")) || str_find_char(words, '\t') != NOT_FOUND ||
                        (edit->line_count && edit->lines[0].kind != LINE_TEXT);
    const bool after_list = block->kind == BLOCK_ITEM && block != place->first && place->unit != UNIT_ITEM;
    const bool after_subsection = place_is_section(place) && !place->several && place->head && block != place->head &&
                                  block_is_head(place->head) && (block_is_head(block) || block->owner != place->head);
    return place->unit <= UNIT_COLUMN || !block_is_running_text(block) || block_is_title(block) || shaped ||
           (side != SIDE_START && !is_continuation(words) && (after_list || after_subsection));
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
    while (numbered && block->next && block->next->kind == BLOCK_ITEM &&
           str_to_int(block_marker(job->arena, block->next, STAGE_NOW), &other) && other < own) {
        block = block->next;
    }
    return block;
}

void plan_put(Job *job, const Place *place, Side side, Str words, Plan *plan) {
    const bool own_text = place->unit == UNIT_ITEM && !place->several && !starts_with_marker(words) &&
                          ends_sentence(str_trim(job_text(job, place->first)->text)) && !place->first->died;
    Block *block = side == SIDE_START ? place_start_block(place) : own_text ? place->first : place_end_block(place);
    const bool in_text = place->partial || place->unit == UNIT_LINE;
    if (place->unit == UNIT_NONE || (place->unit == UNIT_CELL && place->first != place->last)) {
        plan_manual(plan, "the entry does not say where the new text goes");
        return;
    }
    if (!block_lives(block, STAGE_NOW) || (place->rewrote && place->from < place->to)) {
        plan_conflict(plan, place->rewrote           ? place->rewrote
                            : block_top(block)->died ? block_top(block)->died
                                                     : block->died);
        return;
    }
    if (block->kind == BLOCK_ROW || (in_text && block->first)) {
        const Blocks cells = place_leaves(job, place);
        if (cells.len != 1) {
            plan_manual(plan, "the entry does not say which cell the new text is for");
            return;
        }
        block = cells.at[0];
    }
    if (!in_text && !block->parent && place->unit != UNIT_FOOTNOTE &&
        stands_apart(job, place, block, side, words, plan->edit)) {
        const bool before = side == SIDE_START && block != place->head;
        put_blocks(job, plan, before ? block->prev : past_earlier_steps(job, block, words), words);
    } else if (side == SIDE_START) {
        const Flat *flat = job_text(job, block);
        const size_t at = MAX(place_range(job, place, block).from + place->label,
                              place->unit == UNIT_TITLE ? flat->title : flat->body);
        const bool sentence = !is_continuation(words) && count_words(words) > 3 &&
                              rune_is_word(rune_before(words, words.len)) && opens_sentence(flat, at) &&
                              (place->unit != UNIT_SENTENCE || plan->edit->adds == UNIT_SENTENCE);
        const Str opening = sentence && is_opening_phrase(words) ? str_format(job->arena, "%.*s,", FMT(words))
                            : sentence                           ? closed(job, words)
                                                                 : words;
        join_words(job, plan, block, (Seam){{at, at}, opening, SIDE_BEFORE});
    } else {
        put_at_end(job, place, block, words, plan);
    }
}

bool plan_already_has(Job *job, const Place *place, Side side, Plan *plan) {
    if (place->unit == UNIT_NONE || !has_words(job, place, side, plan->edit->new_text)) {
        return false;
    }
    return !plan_already(plan, "%s already has these words", place_noun(place));
}

// A few words with no word of where they go could stand anywhere in a sentence.
static bool is_placeless(Job *job, const Place *place, const Edit *edit) {
    const Str words = edit->new_text;
    const bool says_where = edit->op == OP_PREPEND || edit->side || edit->confirmed || place->unit == UNIT_LINE;
    const bool whole = !is_continuation(words) && (ends_sentence(words) || count_words(words) > LONGEST_FRAGMENT);
    const bool shaped = str_find_char(words, '\n') != NOT_FOUND || starts_with_marker(words) || edit->line_count;
    const bool leads_on = is_one_of(str_at(words, 0), ",;(") || (is_continuation(words) && ends_sentence(words));
    return !says_where && !whole && !shaped && !leads_on && ends_sentence(place_text(job, place));
}

static bool leads_into_list(Job *job, const Place *place) {
    const Block *last = place->unit > UNIT_COLUMN && !unit_is_text(place->unit) ? place_end_block(place) : NULL;
    return last && last->next && str_last(str_trim(job_text(job, last)->text)) == ':';
}

void plan_append(Job *job, const Site *site, Plan *plan) {
    const Side side = plan->edit->op == OP_PREPEND ? SIDE_START : SIDE_END;
    const Place *place = site_place(site);
    if (side == SIDE_START && place->carried) {
        plan_manual(plan, "%s starts on the page or column before", place_noun(place));
    } else if (plan_already_has(job, place, side, plan)) {
        return;
    } else if (side == SIDE_END && leads_into_list(job, place) && !is_continuation(plan->edit->new_text)) {
        plan_manual(plan, "%s leads into a list, and the new text may be for the end of that", place_noun(place));
    } else if (is_placeless(job, place, plan->edit)) {
        plan->unfound = true;
        plan_manual(plan, "it does not say where the new words go");
    } else {
        plan_put(job, place, side, plan->edit->new_text, plan);
    }
}
