#include "amend/plan/replace.h"

#include "amend/base/blocks.h"
#include "amend/base/edits.h"
#include "amend/locate/field.h"
#include "amend/plan/choose.h"
#include "amend/plan/fresh.h"
#include "amend/plan/join.h"
#include "core/pattern.h"
#include "doc/number.h"

// An earlier edit of this sheet whose work would be undone.
static const Change *undone(Job *job, const Place *place, const Entry *entry) {
    const Blocks leaves = living(place_leaves(job, place));
    for (size_t i = 0; i < leaves.len; i++) {
        const Hit words = {leaves.at[i], place_words(job, place, leaves.at[i])};
        const Change *born = words.range.from < words.range.to ? hit_born(job, &words) : NULL;
        if (job_made(job, born) && born != words.block->born && !(entry && born->entry.p == entry->text.p)) {
            return born;
        }
    }
    return NULL;
}

static bool cuts_word(const Flat *flat, Range range) {
    const Piece *first = flat_piece(flat, range.from);
    const bool at_start = first && first->at == range.from && first->at > 0 && first[-1].span->flags & SPAN_BROKEN;
    return at_start || (first && flat_piece(flat, range.to - 1)->span->flags & SPAN_BROKEN);
}

void plan_cut(Job *job, const Place *place, Str words, Plan *plan) {
    const Blocks leaves = living(place_leaves(job, place));
    bool placed = false;
    for (size_t i = 0; i < leaves.len; i++) {
        Block *block = leaves.at[i];
        const Flat *flat = job_text(job, block);
        const Range range = range_trim(flat->text, place_words(job, place, block));
        const bool aside = leaves.len > 1 && block_floats(block) && place->unit != UNIT_LINE;
        if (aside || (range.from == range.to && block->kind != BLOCK_CELL)) {
            continue;
        }
        if (place->unit == UNIT_LINE && cuts_word(flat, range)) {
            plan_manual(plan, CAUSE_LINE_BREAKS_WORD);
            return;
        }
        const size_t number = range.from == flat->title ? number_prefix(words, block->number) : 0;
        join_words(job, plan, block, (Seam){range, placed ? S("") : str_from(words, number)});
        placed = true;
    }
    if (!placed) {
        plan_fail(plan, CAUSE_NO_TEXT, place_noun(place));
    }
}

// Whether the new text of a sentence or line stands in its paragraph, other than as a part of what it replaces.
static bool stands_already(Job *job, const Place *place, Str words) {
    const Flat *flat = job_text(job, place->first);
    const Range range = place_range(job, place, place->first);
    const Hits hits = place->first == place->last ? sentence_copies(flat, words) : (Hits){0};
    for (size_t i = 0; i < hits.len; i++) {
        const Range found = hits.at[i].range;
        const bool whole = opens_sentence(flat, found.from) && ends_sentence(str_slice(flat->text, 0, found.to + 1));
        if (whole && (found.from < range.from || found.to > range.to)) {
            return true;
        }
    }
    return false;
}

// How much of new text repeats the title of the block that it is for.
static size_t title_prefix(Job *job, const Block *block, Str text) {
    PATTERN(AFTER_TITLE, "$|[.:][.: ]*+(?!$)");
    const Str title = title_now(job, block);
    Groups end;
    return title.len && str_istarts(text, title) && pattern_at(&AFTER_TITLE, text, title.len, &end) ? end.to : 0;
}

static void replace_text(Job *job, const Place *place, Plan *plan) {
    const Flat *flat = job_text(job, place->first);
    Str words = plan->edit->new_text;
    if (unit_is_text(place->unit) && stands_already(job, place, words)) {
        plan_already(plan, CAUSE_HAS_SENTENCE);
        return;
    }
    if (place->partial && place->from == flat->body && place->unit != UNIT_TITLE) {
        words = str_from(words, number_prefix(words, place->first->number));
        words = place->first->kind == BLOCK_HEADING ? words : str_from(words, title_prefix(job, place->first, words));
    }
    // A label that opens the sentence may open the new one too.
    const Str opening = str_trim(str_slice(flat->text, flat->title, place->from));
    if (opening.len && str_starts(words, opening) && str_at(words, opening.len) == ' ' && place->unit == UNIT_NAMED) {
        words = str_from(words, opening.len + 1);
    }
    const bool is_field = place->unit == UNIT_NAMED && block_is_stats(job, place->first);
    const bool is_label = is_field || place->unit == UNIT_TITLE || place->unit == UNIT_WORD || place->unit == UNIT_CELL;
    plan_cut(job, place, is_label && !ends_sentence(place_text(job, place)) ? without_stop(words) : words, plan);
}

static bool is_leaf(const Block *block) {
    return !block->first && block->kind != BLOCK_DIVIDER && block->kind != BLOCK_PICTURE;
}

// Makes an old block read as a new one, keeping its number or marker, and its title unless the new one has its own.
static void rewrite(Job *job, Plan *plan, Block *old, Block *new, bool keep_title, bool closes) {
    const Flat *flat = job_text(job, old);
    const Flat fresh = flat_of(job->arena, new, STAGE_NOW);
    Str words = str_from(fresh.text, number_prefix(fresh.text, old->number));
    if (old->number.len == 0 && flat->title && fresh.title) {
        words = str_from(fresh.text, fresh.title);
    } else if (str_starts(fresh.text, str_slice(flat->text, 0, flat->title))) {
        words = str_from(fresh.text, flat->title);
    }
    size_t from = flat->title;
    const Str title = title_now(job, old);
    const bool is_label = str_last(str_trim(str_slice(flat->text, 0, flat->body))) == ':';
    const bool has_own = fresh.body > fresh.title &&
                         (!is_label || str_find_char(str_slice(fresh.text, 0, fresh.body), ':') != NOT_FOUND);
    const bool repeats = str_istarts(words, title) && (old->number.len || title_prefix(job, old, words));
    if (keep_title && flat_has_title(flat) && !has_own && !repeats) {
        from = flat->body;
    }
    words = str_trim(words);
    // The sheet may put the stop outside its quotation marks.
    const bool stop_outside = plan->edit->quoting == QUOTED_NOT || plan->edit->stop_follows;
    if (closes && stop_outside && str_last(str_trim(flat->text)) == '.' && ends_in_word(words)) {
        words = with_stop(job->arena, words);
    }
    if (from > 0 && from == flat->text.len && str_last(flat->text) != ' ' && words.len) {
        words = str_format(job->arena, " %.*s", FMT(words));
    }
    if (!str_eq(fold(job->arena, str_from(flat->text, from)), fold(job->arena, words))) {
        plan_add(plan, (Action){ACTION_SPLICE, old, {from, flat->text.len}, words, .styled = new, .any_line = true});
    }
}

// Whether an old block can be rewritten as a new one. The first of a place need be less like it than the others.
static bool can_become(Job *job, const Block *old, const Block *new, bool is_first) {
    if (!is_leaf(old) || !is_leaf(new)) {
        return false;
    }
    const bool marked = job_text(job, old)->title > 0;
    const bool fits_kind =
        new->kind == old->kind || (new->kind != BLOCK_HEADING && (new->kind != BLOCK_ITEM || marked));
    if (is_first) {
        return fits_kind || old->number.len;
    }
    const bool same_mark = str_eq(old->number, new->number) &&
                           marked == (flat_of(job->arena, new, STAGE_NOW).title > 0) &&
                           str_eq(block_marker(job->arena, old, STAGE_NOW), block_marker(job->arena, new, STAGE_NOW));
    return same_mark && old->kind == new->kind &&block_trails(old) == block_trails(new);
}

// Removes a block, or only its text after its number and title.
static void remove_block(Job *job, Plan *plan, Block *block, bool keep_number) {
    if (keep_number && block->number.len) {
        const Flat *flat = job_text(job, block);
        plan_add(plan, (Action){ACTION_SPLICE, block, {flat->body, flat->text.len}, S("")});
    } else {
        plan_kill(plan, block);
    }
}

static void replace_blocks(Job *job, Plan *plan, Block *after, Blocks old, Blocks new) {
    size_t paired = 0;
    for (; paired < MIN(old.len, new.len); paired++) {
        Block *was = old.at[paired];
        Block *is = new.at[paired];
        if (can_become(job, was, is, paired == 0)) {
            rewrite(job, plan, was, is, paired == 0, paired + 1 == new.len);
        } else if (!was->first || !is->first || !str_eq(text_now(job, was), text_now(job, is))) {
            break;
        }
    }
    for (size_t i = paired; i < old.len; i++) {
        remove_block(job, plan, old.at[i], i == 0);
    }
    plan_insert(plan, NULL, old.len ? LAST(&old) : after, blocks_from(new, paired));
}

static bool any_block(Blocks blocks, bool (*test)(const Block *)) {
    for (size_t i = 0; i < blocks.len; i++) {
        if (test(blocks.at[i])) {
            return true;
        }
    }
    return false;
}

// A heading stays when its section is replaced, and the new text may repeat it.
static void keep_heading(Job *job, Plan *plan, Block *heading, Blocks *new) {
    Block *first = new->at[0];
    const Str text = flat_of(job->arena, first, STAGE_NOW).text;
    const size_t number = number_prefix(text, heading->number);
    const size_t title = number + title_prefix(job, heading, str_from(text, number));
    const bool is_own_title = number && new->len > 1 && !ends_sentence(text);
    if (is_leaf(first) && (first->kind == BLOCK_HEADING || title == text.len || is_own_title)) {
        rewrite(job, plan, heading, first, false, false);
        *new = blocks_from(*new, 1);
    } else {
        fresh_drop(first, title);
        first->number = S("");
    }
}

static size_t count_labelled(Job *job, Blocks blocks) {
    size_t count = 0;
    for (size_t i = 0; i < blocks.len; i++) {
        const Flat flat = flat_of(job->arena, blocks.at[i], STAGE_NOW);
        count += blocks.at[i]->number.len == 0 && flat.body > flat.title;
    }
    return count;
}

static bool is_table(const Block *block) { return block->kind == BLOCK_TABLE; }

// Leaves to a person new text for a section that has parts which may be meant to stay.
static bool keeps_parts(Job *job, const Place *place, Blocks old, Blocks new, Plan *plan) {
    // "Range:", "Duration:" and the like, where the new text is only prose.
    const size_t labels = count_labelled(job, old);
    if (labels > MAX(new.len, 1) && count_labelled(job, new) == 0 && !plan->edit->confirmed) {
        return plan_manual(plan, CAUSE_LABELLED_PARTS, place_noun(place));
    }
    if (!any_block(old, is_table) || any_block(new, is_table)) {
        return true;
    }
    if (place_sole_table(job, place)) {
        return plan_manual(plan, CAUSE_NO_ROWS, place_noun(place));
    }
    return place->several || plan_manual(plan, CAUSE_TABLE_MAY_STAY, place_noun(place));
}

static void replace_section(Job *job, const Place *place, Plan *plan, Blocks new) {
    const bool is_section = place_is_section(place);
    const Place part = any_block(blocks_from(new, 1), block_is_head) ? *place : place_own(place);
    Blocks old = living(place_blocks(job, &part));
    // What trails a rule is past its end, and stays unless the new text has its own.
    const bool keeps_trailers = is_section && !any_block(new, block_trails);
    while (keeps_trailers && old.len > 1 && (block_trails(LAST(&old)) || LAST(&old)->kind == BLOCK_FOOTNOTE)) {
        plan_note(plan, S("the example or note after it stays"));
        old.len--;
    }
    const bool is_titled = is_section && old.len && (block_is_title(old.at[0]) || old.at[0]->kind == BLOCK_CAPTION);
    if (is_titled && (old.len > 1 || old.at[0]->kind == BLOCK_HEADING)) {
        if (old.len == 1 && part.last != place->last) {
            plan_manual(plan, CAUSE_ONLY_SUBSECTIONS);
            return;
        }
        keep_heading(job, plan, old.at[0], &new);
        old = blocks_from(old, 1);
    }
    const bool has_type_line = old.len > 1 && block_is_type_line(old.at[0]);
    if (has_type_line && new.len && (new.len == 1 || ends_sentence(text_now(job, new.at[0])))) {
        old = blocks_from(old, 1);
    }
    if (is_section && !keeps_parts(job, place, old, new, plan)) {
        return;
    }
    if (old.len && !is_section) {
        const bool leads = number_prefix(flat_of(job->arena, new.at[0], STAGE_NOW).text, old.at[0]->number);
        fresh_unnumber(blocks_from(new, leads));
    }
    for (size_t i = 0; old.len && place->unit == UNIT_EXAMPLE && i < new.len; i++) {
        new.at[i]->role = old.at[0]->role;
    }
    replace_blocks(job, plan, place->first, old, new);
}

static void replace_row(Job *job, Plan *plan, Block *old, Block *new) {
    const Blocks was = place_leaves(job, &(Place){UNIT_ROW, old, old});
    const Blocks is = place_leaves(job, &(Place){UNIT_ROW, new, new});
    if (was.len != is.len) {
        plan_manual(plan, CAUSE_CELL_COUNT, is.len, was.len);
    }
    for (size_t i = 0; i < was.len && plan_stands(plan); i++) {
        rewrite(job, plan, was.at[i], is.at[i], false, false);
    }
}

// New text for a row that has no cells of its own is for the cell by which the row was named.
static void replace_named_cell(Job *job, const Place *place, Plan *plan) {
    const Step *step = plan->edit->address.len ? &LAST(&plan->edit->address) : &(Step){0};
    const Blocks cells = place_leaves(job, place);
    // A label's cell is meant only if the new text starts with that label.
    const Str named = step->contains.len || !str_starts(plan->edit->new_text, step->name) ? step->contains : step->name;
    for (size_t i = 0; i < cells.len && named.len; i++) {
        if (same_words(job->arena, job_text(job, cells.at[i])->text, named)) {
            const Place cell = place_of(UNIT_CELL, cells.at[i], cells.at[i]);
            replace_text(job, &cell, plan);
            return;
        }
    }
    plan_manual(plan, CAUSE_CELLS_UNCLEAR);
}

static void replace_rows(Job *job, const Place *place, Plan *plan, Blocks new) {
    const Blocks old = living(place_blocks(job, place));
    Block *table = place->first->parent;
    const Blocks rows = fresh_rows(job, new, table->first != place->first ? table->first : NULL);
    if (rows.len == 0) {
        replace_named_cell(job, place, plan);
        return;
    }
    for (size_t i = 0; i < old.len; i++) {
        if (i < rows.len) {
            replace_row(job, plan, old.at[i], rows.at[i]);
        } else {
            plan_kill(plan, old.at[i]);
        }
    }
    plan_insert(plan, table, place->last, blocks_from(rows, MIN(old.len, rows.len)));
}

static void remove_blocks(Job *job, const Place *place, Plan *plan) {
    const Blocks old = living(place->unit == UNIT_CELL ? place_leaves(job, place) : place_blocks(job, place));
    if (place->unit == UNIT_NAMED && old.len && block_is_boxed_in(place, LAST(&old)) && !plan->edit->confirmed) {
        plan_manual(plan, CAUSE_BOX_MAY_STAY, place_noun(place));
        return;
    }
    // A rule that loses its first paragraph and has others keeps its number.
    const bool is_one_paragraph = place->unit == UNIT_PARAGRAPH && !place->several;
    for (size_t i = 0; i < old.len; i++) {
        remove_block(job, plan, old.at[i], is_one_paragraph && head_last_own(old.at[i]) != place->last);
    }
    // Notes go with the rule that they were attached to.
    for (Block *note = place->first; place_is_section(place) && note != place->last->next; note = note->next) {
        if (block_is_remark(note) && !note->died && note->born && !job_made(job, note->born)) {
            plan_kill(plan, note);
        }
    }
    if (place->unit == UNIT_TABLE && block_is(place->head, BLOCK_CAPTION) && !place->head->died) {
        plan_kill(plan, place->head);
    }
}

// The words after or before which the rest of a unit goes. They must stand once, just where the entry says.
static bool find_anchor(Job *job, const Site *site, Plan *plan, Place *anchor) {
    if (!find_words(job, site, plan->edit, plan)) {
        return false;
    }
    const Hit *hit = plan->hits.at;
    const Range stated = place_range(job, site_place(site), hit->block);
    const bool is_inside = hit->range.from >= stated.from && hit->range.from < stated.to && !site->missing.len;
    const bool took_liberty = plan->message.len && !hit->recased;
    *anchor = place_of_hit(hit);
    if (plan->hits.len > 1 || !is_inside || took_liberty) {
        return plan_fail(plan, CAUSE_OLD_TEXT_ABSENT, FMT(plan->edit->anchor), place_noun(site_place(site)));
    }
    return true;
}

// "Everything after the first sentence", "the rest of the line after 'applies'".
static bool rest_of_unit(Job *job, const Site *site, Plan *plan, Place *rest) {
    const Edit *edit = plan->edit;
    Place from = *site_place(site);
    const Place *outer = edit->anchor.len ? site_place(site) : &site->places[site->depth - 1 - (site->depth > 1)];
    if (edit->anchor.len && !find_anchor(job, site, plan, &from)) {
        return false;
    }
    // A paragraph that the address did not name only stands between a sentence and its unit.
    const bool is_unnamed = outer->unit == UNIT_PARAGRAPH && !address_step(&edit->address, UNIT_PARAGRAPH);
    if (!edit->anchor.len && is_unnamed && outer > site->places + 1 && place_is_unit(outer - 1)) {
        outer--;
    }
    *rest = place_own(outer);
    if (!place_is_unit(outer)) {
        *rest = place_of(UNIT_PARAGRAPH, from.first, from.last);
    }
    while (place_is_section(rest) && rest->last != from.last &&
           (block_trails(rest->last) || block_is_remark(rest->last))) {
        rest->last = rest->last->prev;
    }
    if (from.first->parent != rest->first->parent || (outer->unit == UNIT_NONE && !edit->anchor.len)) {
        return plan_manual(plan, CAUSE_REST_END);
    }
    rest->to = rest->partial ? rest->to : SIZE_MAX;
    rest->partial = true;
    rest->unit = rest->unit == UNIT_LINE ? UNIT_LINE : UNIT_SENTENCE;
    if (edit->side == SIDE_BEFORE) {
        rest->from = MAX(rest->from, job_text(job, rest->first)->body);
        rest->last = from.first;
        rest->to = place_range(job, &from, from.first).from;
    } else {
        rest->first = edit->side == SIDE_AFTER ? from.last : from.first;
        const Range range = place_range(job, &from, rest->first);
        rest->from = edit->side == SIDE_AFTER ? range.to : range.from;
    }
    return true;
}

// A line of a page may be a row of a table.
static Place as_rows(const Place *place) {
    Place rows = place_of(UNIT_ROW, NULL, NULL);
    for (Block *row = place->unit == UNIT_LINE && place->first == place->last ? place->first->first : NULL; row;
         row = row->next) {
        const Place one = place_of(UNIT_ROW, row, row);
        if (place_touches(&one, place->first_line, place->last_line)) {
            rows.first = rows.first ? rows.first : row;
            rows.last = row;
        }
    }
    return rows.first ? rows : *place;
}

// Whether the unit can still be replaced or removed as it was printed.
static bool is_intact(Job *job, const Place *place, Plan *plan, bool removes) {
    const bool gone = place_text(job, place).len == 0;
    const Change *earlier = place->rewrote || !gone ? place->rewrote : block_killer(place->first);
    if (removes && gone && (earlier ? !change_brought_text(place->first, earlier) : place->unit == UNIT_LINE)) {
        return plan_already(plan, CAUSE_REMOVED_BEFORE, place_noun(place));
    }
    if (!removes && same_words(job->arena, place_text(job, place), plan->edit->new_text) && place->rewrote) {
        return plan_already(plan, CAUSE_READS_SO);
    }
    if (earlier) {
        return plan_conflict(plan, earlier);
    }
    if (!place_is_unit(place)) {
        return plan_manual(plan, CAUSE_PART_UNSAID, place_noun(place));
    }
    if (place->carried) {
        return plan_manual(plan, CAUSE_EXTENT_UNSURE, place_noun(place));
    }
    return true;
}

// The rule of the book whose number new text starts with, unless that is in the place.
static const Block *other_rule(Job *job, const Place *place, Str text) {
    Number number;
    const bool numbered = number_opens_rule(text, &number) && number.length < text.len;
    const Block *rule = numbered ? rule_first(job->doc, number.bare) : NULL;
    const Block *own = block_rule(place->first);
    if (!rule || rule->died || (own && str_eq(own->number, rule->number))) {
        return NULL;
    }
    return blocks_hold(place->first, place->last, rule) ? NULL : rule;
}

void plan_replace(Job *job, const Site *site, Plan *plan) {
    const Edit *edit = plan->edit;
    const bool removes = edit_removes(edit);
    Place place = as_rows(site_place(site));
    place = removes ? place : place_only_cell(&place);
    if ((edit->to_end && !rest_of_unit(job, site, plan, &place)) || !is_intact(job, &place, plan, removes)) {
        return;
    }
    const Block *other = removes || edit->confirmed ? NULL : other_rule(job, &place, edit->new_text);
    if (other && !place_is_tabular(&place)) {
        plan_fail(plan, CAUSE_OTHER_RULE, FMT(other->number));
        return;
    }
    if (place.label) {
        place = removes ? field_with_mark(job, &place) : field_value(job, &place, edit->new_text);
    }
    const bool in_text = place_is_text(&place) || place_is_cell(&place);
    if (removes && place.unit == UNIT_TITLE && block_is_title(place.first)) {
        plan_kill(plan, place.first);
    } else if (removes && in_text) {
        plan_cut(job, &place, S(""), plan);
    } else if (removes) {
        remove_blocks(job, &place, plan);
    } else if (in_text) {
        replace_text(job, &place, plan);
    } else {
        const Blocks new = place.unit == UNIT_ROW ? fresh_table(job, edit, place.first) : fresh_blocks(job, edit);
        if (new.len == 0 || place.unit == UNIT_CELL || (place.unit == UNIT_TABLE && !any_block(new, is_table))) {
            plan_manual(plan, CAUSE_FIT_DOUBTFUL, place_noun(&place));
        } else if (place.unit == UNIT_ROW) {
            replace_rows(job, &place, plan, new);
        } else {
            replace_section(job, &place, plan, new);
        }
    }
    const Change *rival = plan_stands(plan) ? undone(job, &place, edit->entry) : NULL;
    if (rival && plan->actions.len && !same_words(job->arena, place_text(job, &place), edit->new_text)) {
        plan_conflict(plan, rival);
    }
}
