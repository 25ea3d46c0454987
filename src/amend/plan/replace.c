#include "amend/plan/replace.h"

#include "amend/base/history.h"
#include "amend/base/prose.h"
#include "amend/locate/field.h"
#include "amend/plan/choose.h"
#include "amend/plan/fresh.h"
#include "amend/plan/join.h"
#include "core/unicode.h"
#include "doc/number.h"
#include "doc/outline.h"

static Blocks living(Job *job, Blocks blocks) {
    Blocks kept = {0};
    for (size_t i = 0; i < blocks.len; i++) {
        if (block_lives(blocks.at[i], STAGE_NOW)) {
            PUSH(job->arena, &kept, blocks.at[i]);
        }
    }
    return kept;
}

static const Change *killer(const Block *block) {
    while (block && !block->died) {
        block = block->parent;
    }
    return block ? block->died : NULL;
}

// An earlier edit of this sheet whose work would be undone.
static const Change *undone(Job *job, const Place *place, const Entry *entry) {
    const Blocks leaves = living(job, place_leaves(job, place));
    for (size_t i = 0; i < leaves.len; i++) {
        const Flat *flat = job_text(job, leaves.at[i]);
        Range range = place_range(job, place, leaves.at[i]);
        range.from = MAX(range.from, flat->title);
        const Change *born = range.from < range.to ? range_born(flat, range) : NULL;
        if (born && born != leaves.at[i]->born && born->layer == job->layer &&
            !(entry && born->entry.p == entry->text.p)) {
            return born;
        }
    }
    return NULL;
}

void plan_cut(Job *job, const Place *place, Str words, Plan *plan) {
    const Blocks leaves = living(job, place_leaves(job, place));
    bool placed = false;
    for (size_t i = 0; i < leaves.len; i++) {
        const Flat *flat = job_text(job, leaves.at[i]);
        Range range = place_range(job, place, leaves.at[i]);
        range.from = MAX(range.from, flat->title);
        range = range_trim(flat->text, (Range){range.from, MAX(range.from, range.to)});
        const bool aside = leaves.len > 1 &&
                           (leaves.at[i]->kind == BLOCK_FOOTNOTE || leaves.at[i]->kind == BLOCK_CAPTION) &&
                           place->unit != UNIT_LINE;
        if (aside || (range.from == range.to && leaves.at[i]->kind != BLOCK_CELL)) {
            continue;
        }
        const Piece *first = flat_piece(flat, range.from);
        const Piece *last = flat_piece(flat, range.to - 1);
        if (place->unit == UNIT_LINE && first &&
            ((first->at == range.from && first->at > 0 && first[-1].span->flags & SPAN_BROKEN) ||
             last->span->flags & SPAN_BROKEN)) {
            plan_manual(plan, "that line starts or ends in the middle of a word");
            return;
        }
        const Str own =
            placed ? S("")
                   : str_from(words, range.from == flat->title ? number_prefix(words, leaves.at[i]->number) : 0);
        join_words(job, plan, leaves.at[i], (Seam){range, own});
        placed = true;
    }
    if (!placed) {
        plan_fail(plan, "%s has no text", place_noun(place));
    }
}

// Whether the new text of a sentence or line stands in its paragraph, other than as a part of what it replaces.
static bool stands_already(Job *job, const Place *place, Str words) {
    const Flat *flat = job_text(job, place->first);
    const Quote quote = quote_of(job->arena, without_stop(words));
    const Range range = place_range(job, place, place->first);
    Hits hits = {0};
    if (place->first == place->last && is_sentence(words) && count_words(words) >= 4) {
        match_all(job->arena, flat, (Range){0, flat->text.len}, &quote, &hits);
    }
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
    const Str title = block_title(job->arena, block, STAGE_NOW);
    if (title.len == 0 || !str_istarts(text, title)) {
        return 0;
    }
    const Str rest = str_from(text, title.len);
    const Str after = str_trim_set(str_slice(rest, 0, rest.len), ".: ");
    return rest.len == 0 ? text.len : is_one_of(rest.p[0], ".:") && after.len ? (size_t)(after.p - text.p) : 0;
}

static void replace_text(Job *job, const Place *place, Plan *plan) {
    Str words = plan->edit->new_text;
    if (unit_is_text(place->unit) && stands_already(job, place, words)) {
        plan_already(plan, "that paragraph already has the sentence");
        return;
    }
    if (place->partial && place->from == job_text(job, place->first)->body && place->unit != UNIT_TITLE) {
        words = str_from(words, number_prefix(words, place->first->number));
        words = place->first->kind == BLOCK_HEADING ? words : str_from(words, title_prefix(job, place->first, words));
    }
    // A label that opens the sentence may open the new one too.
    const Flat *flat = job_text(job, place->first);
    const Str opening =
        place->partial ? str_trim(str_slice(flat->text, flat->title, MAX(flat->title, place->from))) : S("");
    if (opening.len && str_starts(words, opening) && str_at(words, opening.len) == ' ' && place->unit == UNIT_NAMED) {
        words = str_from(words, opening.len + 1);
    }
    const bool label = place->unit == UNIT_TITLE || place->unit == UNIT_WORD || place->unit == UNIT_CELL ||
                       (place->unit == UNIT_NAMED && block_is_stats(job, place->first));
    if (label && !ends_sentence(place_text(job, place))) {
        words = without_stop(words);
    }
    plan_cut(job, place, words, plan);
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
    const Str title = block_title(job->arena, old, STAGE_NOW);
    const bool is_label = str_last(str_trim(str_slice(flat->text, 0, flat->body))) == ':';
    const bool has_own = fresh.body > fresh.title &&
                         (!is_label || str_find_char(str_slice(fresh.text, 0, fresh.body), ':') != NOT_FOUND);
    const bool repeats = str_istarts(words, title) && (old->number.len || title_prefix(job, old, words));
    if (keep_title && flat->body > flat->title && !has_own && !repeats) {
        from = flat->body;
    }
    words = str_trim(words);
    // The sheet may put the stop outside its quotation marks.
    const bool stop_outside = plan->edit->quoting == QUOTED_NOT || plan->edit->stop_follows;
    if (closes && stop_outside && str_last(str_trim(flat->text)) == '.' &&
        rune_is_word(rune_before(words, words.len))) {
        words = str_format(job->arena, "%.*s.", FMT(words));
    }
    if (from > 0 && from == flat->text.len && str_last(flat->text) != ' ' && words.len) {
        words = str_format(job->arena, " %.*s", FMT(words));
    }
    if (!str_eq(fold(job->arena, str_from(flat->text, from)), fold(job->arena, words))) {
        plan_add(plan, (Action){ACTION_SPLICE, old, {from, flat->text.len}, words, .styled = new, .any_line = true});
    }
}

static bool are_alike(Job *job, const Block *old, const Block *new) {
    const bool marked = job_text(job, old)->title > 0;
    return is_leaf(old) && is_leaf(new) && old->kind == new->kind &&str_eq(old->number, new->number) &&
           str_eq(block_marker(job->arena, old, STAGE_NOW), block_marker(job->arena, new, STAGE_NOW)) &&
           marked == (flat_of(job->arena, new, STAGE_NOW).title > 0) && block_trails(old) == block_trails(new);
}

static bool same_table(Job *job, const Block *old, const Block *new) {
    return old->first &&
           new->first &&str_eq(block_text(job->arena, old, STAGE_NOW), block_text(job->arena, new, STAGE_NOW));
}

static void replace_blocks(Job *job, Plan *plan, Block *after, Blocks old, Blocks new, bool keep_title) {
    size_t paired = 0;
    for (; paired < MIN(old.len, new.len); paired++) {
        Block *was = old.at[paired];
        Block *is = new.at[paired];
        const bool first =
            paired == 0 && is_leaf(was) && is_leaf(is) &&
            (is->kind != BLOCK_HEADING || was->number.len || was->kind == BLOCK_HEADING) &&
            (is->kind != BLOCK_ITEM || was->kind == BLOCK_ITEM || was->number.len || job_text(job, was)->title);
        if (first || are_alike(job, was, is)) {
            rewrite(job, plan, was, is, keep_title && paired == 0, paired + 1 == new.len);
        } else if (!same_table(job, was, is)) {
            break;
        }
        after = was;
    }
    for (size_t i = paired; i < old.len; i++) {
        const Flat *flat = job_text(job, old.at[i]);
        if (i == 0 && old.at[i]->number.len) {
            plan_add(plan, (Action){ACTION_SPLICE, old.at[i], {flat->body, flat->text.len}, S("")});
        } else {
            plan_kill(plan, old.at[i]);
        }
        after = old.at[i];
    }
    plan_insert(plan, NULL, after, (Blocks){new.at + paired, new.len - paired, new.len - paired});
}

static bool any_block(Blocks blocks, size_t from, bool (*test)(const Block *)) {
    for (size_t i = from; i < blocks.len; i++) {
        if (test(blocks.at[i])) {
            return true;
        }
    }
    return false;
}

static bool is_table(const Block *block) { return block->kind == BLOCK_TABLE; }

// A heading stays when its section is replaced, and the new text may repeat it.
static void keep_heading(Job *job, Plan *plan, Block *heading, Blocks *new) {
    Block *first = new->at[0];
    const Str text = flat_of(job->arena, first, STAGE_NOW).text;
    const size_t number = number_prefix(text, heading->number);
    const size_t title = number + title_prefix(job, heading, str_from(text, number));
    if (is_leaf(first) &&
        (first->kind == BLOCK_HEADING || title == text.len || (number && new->len > 1 && !ends_sentence(text)))) {
        rewrite(job, plan, heading, first, false, false);
        *new = (Blocks){new->at + 1, new->len - 1, new->len - 1};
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

// "Range:", "Duration:" and the like, where the new text is only prose.
static bool loses_labels(Job *job, Blocks old, Blocks new) {
    return count_labelled(job, old) > 1 && count_labelled(job, new) == 0 && new.len < count_labelled(job, old);
}

static void replace_section(Job *job, const Place *place, Plan *plan, Blocks new) {
    const bool brings_parts = any_block(new, 1, block_is_head) || place->several;
    const Place part = brings_parts ? *place : place_own(place);
    Blocks old = living(job, place_blocks(job, &part));
    Block *after = place->first;
    // What trails a rule is past its end, and stays unless the new text has its own.
    while (place_is_section(place) && old.len > 1 && !any_block(new, 0, block_trails) &&
           (block_trails(LAST(&old)) || LAST(&old)->kind == BLOCK_FOOTNOTE)) {
        plan_note(plan, S("the example or note after it stays"));
        old.len--;
    }
    if (place_is_section(place) && old.len && (block_is_title(old.at[0]) || old.at[0]->kind == BLOCK_CAPTION) &&
        (old.len > 1 || old.at[0]->kind == BLOCK_HEADING)) {
        if (old.len == 1 && part.last != place->last) {
            plan_manual(plan, "that section has only subsections, and it is not certain which the new text replaces");
            return;
        }
        keep_heading(job, plan, old.at[0], &new);
        old = (Blocks){old.at + 1, old.len - 1, old.len - 1};
    }
    const bool has_type_line = old.len > 1 && block_is_type_line(old.at[0]);
    if (has_type_line && new.len && (new.len == 1 || ends_sentence(block_text(job->arena, new.at[0], STAGE_NOW)))) {
        after = old.at[0];
        old = (Blocks){old.at + 1, old.len - 1, old.len - 1};
    }
    if (place_is_section(place) && loses_labels(job, old, new) && !plan->edit->confirmed) {
        plan_manual(plan, "%s has labelled parts and the new text has none, so some may be meant to stay",
                    place_noun(place));
        return;
    }
    if (place_is_section(place) && any_block(old, 0, is_table) && !any_block(new, 0, is_table) &&
        place_sole_table(job, place)) {
        plan_manual(plan, "%s is a table, and the new text has no rows", place_noun(place));
        return;
    }
    if (place_is_section(place) && !place->several && any_block(old, 0, is_table) && !any_block(new, 0, is_table)) {
        plan_manual(plan, "%s has a table and the new text has none, so it may be meant to stay", place_noun(place));
        return;
    }
    for (size_t i = 0; i < new.len &&old.len; i++) {
        const bool leads = i == 0 && number_prefix(flat_of(job->arena, new.at[0], STAGE_NOW).text, old.at[0]->number);
        if (!place_is_section(place) && !leads) {
            fresh_unnumber(&(Blocks){&new.at[i], 1, 1});
        }
        new.at[i]->role = place->unit == UNIT_EXAMPLE ? old.at[0]->role : new.at[i]->role;
    }
    replace_blocks(job, plan, after, old, new, true);
}

static Blocks cells_of(Job *job, Block *row) {
    const Place place = place_of(UNIT_ROW, row, row);
    return place_leaves(job, &place);
}

static void replace_row(Job *job, Plan *plan, Block *old, Block *new) {
    const Blocks was = cells_of(job, old);
    const Blocks is = cells_of(job, new);
    if (was.len != is.len) {
        plan_manual(plan, "the new row has %zu cells, and the old one %zu", is.len, was.len);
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
    plan_manual(plan, "it is not certain how the new text divides into cells");
}

static void replace_rows(Job *job, const Place *place, Plan *plan, Blocks new) {
    const Blocks old = living(job, place_blocks(job, place));
    Blocks rows = {0};
    for (Block *row = new.len == 1 ? new.at[0]->first : NULL; row; row = row->next) {
        const Block *header = place->first->parent->first;
        const bool repeats = header != place->first &&
                             str_ieq(block_text(job->arena, row, STAGE_NOW), block_text(job->arena, header, STAGE_NOW));
        if (!repeats) {
            row->flags &= (uint8_t)~BLOCK_IS_HEADER;
            PUSH(job->arena, &rows, row);
        }
    }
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
    if (rows.len > old.len) {
        plan_insert(plan, place->first->parent, place->last,
                    (Blocks){rows.at + old.len, rows.len - old.len, rows.len - old.len});
    }
}

static void remove_blocks(Job *job, const Place *place, Plan *plan) {
    const Blocks blocks = place->unit == UNIT_CELL ? place_leaves(job, place) : place_blocks(job, place);
    const Blocks old = living(job, blocks);
    if (place->unit == UNIT_NAMED && old.len && block_is_boxed_in(place, LAST(&old)) && !plan->edit->confirmed) {
        plan_manual(plan, "%s ends with a box or a table, which may be meant to stay", place_noun(place));
        return;
    }
    for (size_t i = 0; i < old.len; i++) {
        const Flat *flat = job_text(job, old.at[i]);
        // A rule that loses its first paragraph and has others keeps its number.
        if (place->unit == UNIT_PARAGRAPH && old.at[i]->number.len && head_last_own(old.at[i]) != place->last &&
            !place->several) {
            plan_add(plan, (Action){ACTION_SPLICE, old.at[i], {flat->body, flat->text.len}, S("")});
        } else {
            plan_kill(plan, old.at[i]);
        }
    }
    // Notes go with the rule that they were attached to.
    for (Block *note = place->first; place_is_section(place) && note != place->last->next; note = note->next) {
        if (block_is_note(note) && !note->died && note->born && note->born->layer != job->layer) {
            plan_kill(plan, note);
        }
    }
    if (place->unit == UNIT_TABLE && place->head && place->head->kind == BLOCK_CAPTION && !place->head->died) {
        plan_kill(plan, place->head);
    }
}

// "Everything after the first sentence", "the rest of the line after 'applies'".
static bool rest_of_unit(Job *job, const Site *site, Plan *plan, Place *rest) {
    const Edit *edit = plan->edit;
    Place from = *site_place(site);
    const Place *outer = edit->anchor.len ? site_place(site) : &site->places[site->depth - 1 - (site->depth > 1)];
    if (edit->anchor.len) {
        if (!find_words(job, site, plan)) {
            return false;
        }
        const Hit hit = plan->hits.at[0];
        const Range stated = place_range(job, outer, hit.block);
        if (plan->hits.len > 1 || hit.range.from < stated.from || hit.range.from >= stated.to || site->missing.len ||
            (plan->message.len && !hit.recased)) {
            return plan_fail(plan, "\"%.*s\" is not in %s", FMT(edit->anchor), place_noun(outer));
        }
        from = (Place){.first = hit.block,
                       .last = hit.block,
                       .last_line = NO_LINE,
                       .partial = true,
                       .from = hit.range.from,
                       .to = hit.range.to};
    } else if (outer > site->places + 1 && outer[-1].unit > UNIT_COLUMN && outer->unit == UNIT_PARAGRAPH &&
               !address_step(&edit->address, UNIT_PARAGRAPH)) {
        outer--;
    }
    *rest = place_own(outer);
    if (outer->unit <= UNIT_COLUMN) {
        *rest = place_of(UNIT_PARAGRAPH, from.first, from.last);
    }
    while (place_is_section(rest) && rest->last != from.last &&
           (block_trails(rest->last) || block_is_note(rest->last))) {
        rest->last = rest->last->prev;
    }
    if (from.first->parent != rest->first->parent || (outer->unit == UNIT_NONE && !edit->anchor.len)) {
        return plan_manual(plan, "it is not certain where the rest ends");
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
    const Change *earlier = place->rewrote ? place->rewrote : gone ? killer(place->first) : NULL;
    if (removes && gone && (earlier ? !change_brought_text(place->first, earlier) : place->unit == UNIT_LINE)) {
        return plan_already(plan, "an earlier edit removed %s", place_noun(place));
    }
    if (!removes && same_words(job->arena, place_text(job, place), plan->edit->new_text) && place->rewrote) {
        return plan_already(plan, READS_SO);
    }
    if (earlier) {
        return plan_conflict(plan, earlier);
    }
    if (place->unit <= UNIT_COLUMN) {
        return plan_manual(plan, "the entry does not say what part of %s it means", place_noun(place));
    }
    if (place->carried) {
        return plan_manual(plan,
                           "%s starts on the page or column before, and it is not certain how much of it is meant",
                           place_noun(place));
    }
    return true;
}

// The rule of the book whose number new text starts with, unless that is in the place.
static const Block *other_rule(Job *job, const Place *place, Str text) {
    Number number;
    const bool numbered = number_opens_rule(text, &number);
    const Block *rule = numbered && number.length < text.len ? rule_first(job->doc, number.bare) : NULL;
    const Block *own = block_rule(block_top(place->first));
    if (!rule || rule->died || (own && str_eq(own->number, rule->number))) {
        return NULL;
    }
    const Blocks blocks = place_blocks(job, place);
    for (size_t i = 0; i < blocks.len; i++) {
        if (blocks.at[i] == rule) {
            return NULL;
        }
    }
    return rule;
}

void plan_replace(Job *job, const Site *site, Plan *plan) {
    const Edit *edit = plan->edit;
    const bool removes = edit->op == OP_REMOVE || edit->op == OP_DELETE;
    Place place = as_rows(site_place(site));
    place = removes ? place : place_only_cell(&place);
    if ((edit->to_end && !rest_of_unit(job, site, plan, &place)) || !is_intact(job, &place, plan, removes)) {
        return;
    }
    const Block *other = removes || edit->confirmed ? NULL : other_rule(job, &place, edit->new_text);
    if (other && !place_is_tabular(&place)) {
        plan_fail(plan, "its new text starts as rule %.*s, which is another", FMT(other->number));
        return;
    }
    if (place.label) {
        place = removes ? field_with_mark(job, &place) : field_value(job, &place, edit->new_text);
    }
    const bool one_cell = place.unit == UNIT_CELL && place.first == place.last;
    if (removes && place.unit == UNIT_TITLE && block_is_title(place.first)) {
        plan_kill(plan, place.first);
    } else if (removes && (place.partial || place.unit == UNIT_LINE || one_cell)) {
        plan_cut(job, &place, S(""), plan);
    } else if (removes) {
        remove_blocks(job, &place, plan);
    } else if (place.partial || place.unit == UNIT_LINE || one_cell) {
        replace_text(job, &place, plan);
    } else {
        const Blocks new = fresh_blocks(job, edit);
        if (new.len == 0 || place.unit == UNIT_CELL || (place.unit == UNIT_TABLE && !any_block(new, 0, is_table))) {
            plan_manual(plan, "it is not certain how the new text fits %s", place_noun(&place));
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
