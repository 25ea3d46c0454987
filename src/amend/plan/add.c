#include "amend/plan/add.h"

#include "amend/base/edits.h"
#include "amend/locate/units.h"
#include "amend/plan/edge.h"
#include "amend/plan/fresh.h"
#include "amend/plan/join.h"
#include "amend/plan/notes.h"
#include "amend/plan/replace.h"
#include "amend/plan/rules.h"
#include "doc/number.h"

// Whether a block with the same words stands next to the place for new ones, or among its fellows.
static bool stands_near(Job *job, const Block *at, bool forward, const Block *fresh) {
    const Str words = block_words(job->arena, fresh, STAGE_NOW);
    for (size_t passed = 0; at && passed < 2; at = forward ? at->next : at->prev) {
        if (!at->died && !block_is_remark(at) &&
            same_words(job->arena, block_words(job->arena, at, STAGE_NOW), words)) {
            return true;
        }
        const bool is_fellow = at->died || at->born || at->kind == BLOCK_ITEM || at->kind == BLOCK_ROW;
        passed += block_is_head(at) ? 2 : !is_fellow;
    }
    return false;
}

static void insert_new(Job *job, Plan *plan, Block *parent, Block *after, Blocks fresh) {
    const Block *first = parent ? parent->first : job->doc->first;
    const Block *next = after ? after->next : first;
    if (fresh.len == 0) {
        plan_manual(plan, CAUSE_NO_NEW_TEXT);
    } else if (plan->edit->op != OP_MOVE &&
               (stands_near(job, after, false, fresh.at[0]) || stands_near(job, next, true, fresh.at[0]))) {
        plan_already(plan, CAUSE_READS_SO);
    } else {
        plan_insert(plan, parent, after, fresh);
    }
}

static Side outer_side(Side side) { return side_is_first(side) ? SIDE_BEFORE : SIDE_AFTER; }
static Side inner_side(Side side) { return side_is_first(side) ? SIDE_START : SIDE_END; }

// The block that new ones follow, to stand on that side of a place.
static Block *block_beside(const Job *job, const Place *place, Side side, bool heads) {
    if (side_is_first(side)) {
        return side == SIDE_START && place_is_section(place) ? place->first : place->first->prev;
    }
    if (heads) {
        const bool is_open = block_is_head(place->last) || !place_is_section(place);
        return job_past_added(job, is_open ? head_last_own(place->last) : place->last, true);
    }
    return job_past_added(job, side == SIDE_AFTER && place->unit > UNIT_NAMED ? place->last : place_edge(place, side),
                          false);
}

// The unit of that kind which a new one goes beside: the one addressed, or the first or last of the only list there.
static bool find_fellow(Job *job, const Place *place, Unit unit, Plan *plan, Place *fellow) {
    const Place own = unit == UNIT_ROW ? *place : place_own(place);
    const Places units = place->unit != unit ? units_of(job, &own, &(Step){unit}) : (Places){0};
    const size_t outermost = side_is_first(plan->edit->side) ? 0 : units.len - 1;
    *fellow = units.len ? units.at[outermost] : *place;
    for (size_t i = 1; i < units.len; i++) {
        const Block *before = units.at[i].first->prev;
        while (before && (before->born || block_floats(before))) {
            before = before->prev;
        }
        if (!before || before->kind != units.at[i].first->kind || before->parent != units.at[i - 1].first->parent) {
            return plan_fail(plan, CAUSE_SEVERAL_LISTS, place_noun(place), unit == UNIT_ROW ? "tables" : "lists");
        }
    }
    return true;
}

// The marker that follows the last of a list: "4." after "3.".
static void continue_list(Job *job, Block *item, const Block *last) {
    const Flat *flat = job_text(job, last);
    const Str marker = block_marker(job->arena, last, STAGE_NOW);
    const bool goes_on = block_is(last->next, BLOCK_ITEM) && last->next->level >= last->level;
    const bool has_own = item->spans && item->spans->flags & SPAN_MARKER;
    const bool letter = marker.len == 1 && is_alpha(marker.p[0]) && !str_in(marker, "i v x z");
    int64_t number;
    if (goes_on || has_own || (!letter && !str_to_int(marker, &number))) {
        return;
    }
    const Str next =
        letter ? str_format(job->arena, "%c", marker.p[0] + 1) : str_format(job->arena, "%lld", (long long)number + 1);
    const size_t at = str_find(flat->text, marker);
    const Str text =
        with_splice(job->doc->arena, str_slice(flat->text, 0, flat->title), (Range){at, at + marker.len}, next);
    span_insert(job->doc, item, NULL, &(Span){.text = text, .line = NO_LINE, .flags = SPAN_MARKER});
}

// Whether an item without a mark would stand before one that has a number or a letter.
static bool breaks_series(Job *job, const Block *after, Blocks fresh) {
    const Block *next = after ? after->next : NULL;
    const bool unmarked = fresh.len && fresh.at[0]->spans && !(fresh.at[0]->spans->flags & (SPAN_MARKER | SPAN_NUMBER));
    if (!unmarked || !next) {
        return false;
    }
    const bool is_fellow = next->kind == BLOCK_ITEM && next->level == fresh.at[0]->level;
    const bool among_steps = after->number.len && next->number.len && !number_is_dotted(next->number);
    return among_steps || (is_fellow && block_marker(job->arena, next, STAGE_NOW).len);
}

static void add_items(Job *job, const Place *place, Plan *plan, Blocks fresh) {
    const Edit *edit = plan->edit;
    Place fellow;
    if (!find_fellow(job, place, UNIT_ITEM, plan, &fellow)) {
        return;
    }
    const bool has_list = fellow.unit == UNIT_ITEM;
    if (!has_list && edit->trial) {
        plan_manual(plan, CAUSE_NO_LIST, place_noun(place));
        return;
    }
    if (has_list && fellow.first->number.len && edit->number.len) {
        plan_add_rule(job, NULL, plan);
        return;
    }
    Block *after = block_beside(job, &fellow, has_list ? outer_side(edit->side) : edit->side, false);
    const int level = has_list ? MAX(fellow.first->level, 1) : 1;
    for (size_t i = 0; i < fresh.len; i++) {
        Block *item = fresh.at[i];
        if (item->kind == BLOCK_PARAGRAPH || item->kind == BLOCK_ITEM) {
            item->kind = BLOCK_ITEM;
            item->level = (uint8_t)(MAX(item->level, 1) - 1 + level);
        }
    }
    if (breaks_series(job, after, fresh) && !edit->confirmed) {
        plan_manual(plan, CAUSE_MARKS_WOULD_SHIFT);
        return;
    }
    if (fresh.len == 1 && block_is(after, BLOCK_ITEM) && after->level == fresh.at[0]->level) {
        continue_list(job, fresh.at[0], after);
    }
    insert_new(job, plan, NULL, after, fresh);
}

static size_t count_children(const Block *block) {
    size_t count = 0;
    for (const Block *child = block->first; child; child = child->next) {
        count += !child->died;
    }
    return count;
}

static void add_rows(Job *job, const Place *place, Plan *plan) {
    Place fellow;
    if (!find_fellow(job, place, UNIT_ROW, plan, &fellow)) {
        return;
    }
    if (fellow.unit != UNIT_ROW) {
        plan_fail(plan, CAUSE_NO_TABLE, place_noun(place));
        return;
    }
    Block *table = fellow.first->parent;
    const Blocks fresh = fresh_table(job, plan->edit, fellow.first);
    const Blocks rows = fresh_rows(job, fresh, table->first);
    bool fits = rows.len > 0;
    for (const Block *row = fits ? fresh.at[0]->first : NULL; row; row = row->next) {
        fits = fits && count_children(row) == count_children(fellow.first);
    }
    if (fits) {
        insert_new(job, plan, table, block_beside(job, &fellow, outer_side(plan->edit->side), false), rows);
    } else {
        plan_manual(plan, CAUSE_CELLS_DOUBTFUL);
    }
}

// "Add new line": as typed, at the end of the paragraph.
static void add_line(Job *job, const Place *place, Plan *plan) {
    const Edit *edit = plan->edit;
    const bool beside = place->unit == UNIT_LINE && side_is_outside(edit->side);
    const Place paragraph =
        place->unit == UNIT_LINE && !beside ? place_of(UNIT_PARAGRAPH, place->first, place->last) : *place;
    Block *block = place_edge(&paragraph, edit->side);
    if (block->kind == BLOCK_TABLE || block->kind == BLOCK_ROW) {
        add_rows(job, place, plan);
    } else if (block->kind == BLOCK_ITEM && block->number.len == 0) {
        const Place item = place_of(UNIT_ITEM, block, block);
        add_items(job, &item, plan, fresh_blocks(job, edit));
    } else if (!block_is_running_text(block) || !place_is_unit(place)) {
        insert_new(job, plan, NULL, block_beside(job, place, edit->side, false), fresh_blocks(job, edit));
    } else if (!plan_already_has(job, &paragraph, inner_side(edit->side), plan)) {
        const Flat *flat = job_text(job, block);
        const Range range =
            beside ? range_trim(flat->text, place_range(job, place, block)) : (Range){0, flat->text.len};
        const size_t at = side_is_first(edit->side) ? MAX(range.from, flat->body) : range.to;
        if (at == flat->text.len) {
            plan_add(plan,
                     (Action){ACTION_SPLICE, block, {at, at}, str_format(job->arena, "\n%.*s", FMT(edit->new_text))});
        } else {
            join_words(job, plan, block, (Seam){{at, at}, edit->new_text, outer_side(edit->side), .exact = true});
        }
    }
}

// A glossary term goes by the alphabet, if the terms that are there do.
static void add_term(Job *job, const Place *place, Plan *plan, Blocks fresh) {
    const Str term = fold_name(job->arena, plan->edit->number);
    const Blocks blocks = place_blocks(job, place);
    Block *entry = fresh.at[0];
    const Block *next = NULL;
    Str previous = {0};
    size_t terms = 0;
    size_t out_of_order = 0;
    for (size_t i = 0; i < blocks.len; i++) {
        Block *block = blocks.at[i];
        const Str title = fold_name(job->arena, title_now(job, block));
        const bool is_part = block_trails(block) || (block->kind == BLOCK_ITEM && entry->kind != BLOCK_ITEM && terms);
        if (title.len == 0 || block == place->head || block->died || is_part) {
            continue;
        }
        if (str_eq(title, term) && !same_words(job->arena, block_words(job->arena, block, STAGE_NOW),
                                               block_words(job->arena, entry, STAGE_NOW))) {
            plan_attach(job, &(Site){.places = {*place, place_of_head(job, block)}, .depth = 2}, plan);
            return;
        }
        terms++;
        out_of_order += str_compare(title, previous) < 0;
        previous = title;
        next = !next && str_compare(title, term) > 0 ? block : next;
    }
    entry->role = entry->kind == BLOCK_HEADING ? entry->role : ROLE_TERM;
    insert_new(job, plan, NULL, next && out_of_order * 5 <= terms ? next->prev : place_edge(place, SIDE_END), fresh);
}

static void add_section(Job *job, const Place *place, Plan *plan, Blocks fresh) {
    const Block *model = block_is(place->head, BLOCK_HEADING) ? place->head : place->first->owner;
    const Side side = plan->edit->side;
    Block *first = fresh.at[0];
    if (first->kind == BLOCK_PARAGRAPH && !ends_sentence(text_now(job, first))) {
        first->kind = BLOCK_HEADING;
    }
    if (first->kind == BLOCK_HEADING) {
        const bool inside = !side_is_outside(side) && model == place->head;
        const int level = block_is(model, BLOCK_HEADING) ? model->level + inside : MAX(first->level, 1);
        first->level = (uint8_t)MIN(6, level);
    }
    const bool heads = first->kind == BLOCK_HEADING && place_is_section(place);
    Block *after = side == SIDE_START && heads ? head_last_own(place->first) : block_beside(job, place, side, heads);
    insert_new(job, plan, NULL, after, fresh);
}

static void add_blocks(Job *job, const Place *place, Unit adds, Plan *plan) {
    const Edit *edit = plan->edit;
    const Blocks fresh = fresh_unnumber(fresh_blocks(job, edit));
    Block *table = block_top(place->first);
    const Place top = place->first->parent ? place_of(UNIT_TABLE, table, table) : *place;
    if (fresh.len == 0 || adds == UNIT_CELL || adds == UNIT_COLUMN) {
        plan_manual(plan, CAUSE_NEW_UNIT_UNFIT, unit_name(adds));
    } else if (adds == UNIT_ROW) {
        add_rows(job, place, plan);
    } else if (adds == UNIT_ITEM) {
        add_items(job, &top, plan, fresh);
    } else if (adds == UNIT_NAMED && edit->number.len && !side_is_outside(edit->side)) {
        add_term(job, &top, plan, fresh);
    } else if (adds == UNIT_NAMED || adds == UNIT_TITLE || adds == UNIT_RULE) {
        add_section(job, &top, plan, fresh);
    } else {
        fresh.at[0]->role = adds == UNIT_EXAMPLE && !block_trails(fresh.at[0]) ? ROLE_EXAMPLE : fresh.at[0]->role;
        const bool trails = block_trails(fresh.at[0]) && place_is_section(&top) && !side_is_first(edit->side);
        Block *after = block_beside(job, &top, edit->side, false);
        while (trails && after->next && block_trails(after->next)) {
            after = after->next;
        }
        insert_new(job, plan, NULL, after, fresh);
    }
}

// What an edit that does not say adds beside a unit.
static Unit unit_beside(Unit unit) {
    if (unit_is_text(unit) || unit == UNIT_CELL) {
        return UNIT_SENTENCE;
    }
    return unit == UNIT_ITEM || unit == UNIT_ROW ? unit : UNIT_PARAGRAPH;
}

void plan_add_unit(Job *job, const Site *site, Plan *plan) {
    const Edit *edit = plan->edit;
    const Place *place = site_place(site);
    const Unit adds = edit->adds ? edit->adds : unit_beside(place->unit);
    // What goes before a named part goes before its name too.
    const bool before_name =
        edit->side == SIDE_BEFORE && place->unit == UNIT_NAMED && (adds == UNIT_LINE || adds == UNIT_SENTENCE);
    if (before_name && (place->first->parent || place->from > job_text(job, place->first)->body)) {
        join_words(job, plan, place->first,
                   (Seam){{place->from, place->from}, edit->new_text, SIDE_BEFORE, .exact = true});
    } else if (before_name) {
        insert_new(job, plan, NULL, place->first->prev, fresh_blocks(job, edit));
    } else if (adds == UNIT_LINE && place->unit != UNIT_NONE) {
        add_line(job, place, plan);
    } else if (!unit_is_text(adds) && place->unit != UNIT_NONE) {
        add_blocks(job, place, adds, plan);
    } else if (!plan_already_has(job, place, inner_side(edit->side), plan)) {
        plan_put(job, place, inner_side(edit->side), edit->new_text, plan);
    }
}

static void move_blocks(Job *job, const Place *from, const Place *to, Plan *plan) {
    const Side side = plan->edit->side;
    Place target = *to;
    if ((from->unit == UNIT_ROW || from->unit == UNIT_ITEM) && !find_fellow(job, to, from->unit, plan, &target)) {
        return;
    }
    const bool takes_blocks = target.unit != UNIT_NONE && target.unit != UNIT_CELL && !target.partial;
    if (!takes_blocks || from->unit == UNIT_CELL || (from->unit == UNIT_ROW) != (target.unit == UNIT_ROW)) {
        plan_manual(plan, CAUSE_TEXT_UNFIT, place_noun(from));
        return;
    }
    const bool beside = target.unit == from->unit && !place_is_section(from);
    Block *after = block_beside(job, &target, beside ? outer_side(side) : side, block_is_head(from->first));
    if (after == from->first->prev || after == from->last) {
        plan_already(plan, CAUSE_STANDS_THERE);
        return;
    }
    if (blocks_hold(from->first, from->last, after)) {
        plan_fail(plan, CAUSE_MOVES_INTO_ITSELF, place_noun(from));
        return;
    }
    Blocks copies = {0};
    for (Block *block = from->first; block != from->last->next; block = block->next) {
        if (!block->died) {
            PUSH(job->arena, &copies, block_copy(job->doc, block));
            plan_add(plan, (Action){ACTION_KILL, block, .moved_to = LAST(&copies)});
        }
    }
    insert_new(job, plan, target.first->parent, after, copies);
}

void plan_move(Job *job, const Site *site, const Site *target, Plan *plan) {
    const Place *from = site_place(site);
    const Str words = place_text(job, from);
    if (from->rewrote || (words.len == 0 && from->first->died)) {
        plan_conflict(plan, from->rewrote ? from->rewrote : from->first->died);
    } else if (!place_is_unit(from) || from->carried) {
        plan_manual(plan, CAUSE_MOVE_EXTENT);
    } else if (place_is_text(from)) {
        plan_cut(job, from, S(""), plan);
        plan_put(job, site_place(target), inner_side(plan->edit->side), words, plan);
    } else {
        move_blocks(job, from, site_place(target), plan);
    }
}
