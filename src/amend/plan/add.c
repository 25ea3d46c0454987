#include "amend/plan/add.h"

#include "amend/locate/units.h"
#include "amend/plan/edge.h"
#include "amend/plan/fresh.h"
#include "amend/plan/join.h"
#include "amend/plan/notes.h"
#include "amend/plan/replace.h"
#include "amend/plan/rules.h"
#include "core/unicode.h"
#include "doc/number.h"
#include "doc/outline.h"

// Passes the units that this sheet has added after a block, so that several keep the sheet's order.
static Block *past_added(const Job *job, Block *block) {
    while (block && block->next && block->next->born && block->next->born->layer == job->layer &&
           !block_is_note(block->next) && !block_is_head(block->next)) {
        block = block->next;
    }
    return block;
}

// Whether a block with the same words stands next to the place for new ones, or among its fellows.
static bool stands_near(Job *job, const Block *after, const Block *next, const Block *fresh) {
    const Str words = block_words(job->arena, fresh, STAGE_NOW);
    for (int forward = 0; forward < 2; forward++) {
        size_t passed = 0;
        for (const Block *at = forward ? next : after; at && passed < 2; at = forward ? at->next : at->prev) {
            if (!at->died && !block_is_note(at) &&
                same_words(job->arena, block_words(job->arena, at, STAGE_NOW), words)) {
                return true;
            }
            passed += block_is_head(at) ? 2 : !at->died && !at->born && at->kind != BLOCK_ITEM && at->kind != BLOCK_ROW;
        }
    }
    return false;
}

static void insert_new(Job *job, Plan *plan, Block *parent, Block *after, Blocks fresh) {
    const Block *next = after ? after->next : parent ? parent->first : job->doc->first;
    if (fresh.len == 0) {
        plan_manual(plan, "the entry has no new text");
    } else if (plan->edit->op != OP_MOVE && stands_near(job, after, next, fresh.at[0])) {
        plan_already(plan, READS_SO);
    } else {
        plan_insert(plan, parent, after, fresh);
    }
}

static bool goes_before(Side side) { return side == SIDE_BEFORE || side == SIDE_START; }

// The block that new ones follow, to stand on that side of a place.
static Block *block_beside(const Job *job, const Place *place, Side side, bool heads) {
    if (side == SIDE_BEFORE || (side == SIDE_START && !place_is_section(place))) {
        return place->first->prev;
    }
    if (side == SIDE_START) {
        return place->first;
    }
    if (heads) {
        Block *last = block_is_head(place->last) || !place_is_section(place) ? head_last_own(place->last) : place->last;
        while (last->next && last->next->born && last->next->born->layer == job->layer &&
               !(last->next->flags & BLOCK_IS_CLOSING)) {
            last = last->next;
        }
        return last;
    }
    return past_added(job, side == SIDE_AFTER && place->unit > UNIT_NAMED ? place->last : place_end_block(place));
}

// The unit of that kind which a new one goes beside: the one addressed, or the first or last of the only list there.
static bool find_fellow(Job *job, const Place *place, Unit unit, Side side, Plan *plan, Place *fellow) {
    *fellow = *place;
    if (place->unit == unit) {
        return true;
    }
    const Step any = {.unit = unit};
    const Place own = place_own(place);
    const Places units = units_of(job, unit == UNIT_ROW ? place : &own, &any);
    for (size_t i = 1; i < units.len; i++) {
        const Block *before = units.at[i].first->prev;
        while (before && (before->born || before->kind == BLOCK_FOOTNOTE || before->kind == BLOCK_CAPTION)) {
            before = before->prev;
        }
        if (!before || before->kind != units.at[i].first->kind || before->parent != units.at[i - 1].first->parent) {
            return plan_fail(plan, "%s has several %s, and the entry does not say which", place_noun(place),
                             unit == UNIT_ROW ? "tables" : "lists");
        }
    }
    *fellow = units.len == 0 ? *place : goes_before(side) ? units.at[0] : LAST(&units);
    return true;
}

// The marker that follows the last of a list: "4." after "3.".
static void continue_list(Job *job, Block *item, const Block *last) {
    const Flat *flat = job_text(job, last);
    const Str marker = block_marker(job->arena, last, STAGE_NOW);
    int64_t number;
    const bool letter = marker.len == 1 && is_alpha(marker.p[0]) && !is_one_of(to_lower(marker.p[0]), "ivxz");
    if ((last->next && last->next->kind == BLOCK_ITEM && last->next->level >= last->level) ||
        (item->spans && item->spans->flags & SPAN_MARKER) || (!letter && !str_to_int(marker, &number))) {
        return;
    }
    const Str next =
        letter ? str_format(job->arena, "%c", marker.p[0] + 1) : str_format(job->arena, "%lld", (long long)number + 1);
    const size_t at = str_find(flat->text, marker);
    const Str text = str_format(job->doc->arena, "%.*s%.*s%.*s", FMT(str_slice(flat->text, 0, at)), FMT(next),
                                FMT(str_slice(flat->text, at + marker.len, flat->title)));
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
    const Side side = plan->edit->side;
    Place fellow;
    if (!find_fellow(job, place, UNIT_ITEM, side, plan, &fellow)) {
        return;
    }
    if (fellow.unit != UNIT_ITEM && plan->edit->trial) {
        plan_manual(plan, "%s has no list whose items stand on lines of their own", place_noun(place));
        return;
    }
    if (fellow.unit == UNIT_ITEM && fellow.first->number.len && plan->edit->number.len) {
        plan_add_rule(job, NULL, plan);
        return;
    }
    Block *after = block_beside(
        job, &fellow, fellow.unit == UNIT_ITEM ? (goes_before(side) ? SIDE_BEFORE : SIDE_AFTER) : side, false);
    for (size_t i = 0; i < fresh.len; i++) {
        Block *item = fresh.at[i];
        if (item->kind == BLOCK_PARAGRAPH || item->kind == BLOCK_ITEM) {
            item->kind = BLOCK_ITEM;
            item->level =
                (uint8_t)(MAX(item->level, 1) - 1 + MAX(fellow.unit == UNIT_ITEM ? fellow.first->level : 1, 1));
        }
    }
    if (breaks_series(job, after, fresh) && !plan->edit->confirmed) {
        plan_manual(plan, "the items after the new one would need other marks");
        return;
    }
    if (fresh.len == 1 && after && after->kind == BLOCK_ITEM && after->level == fresh.at[0]->level) {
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

static void add_rows(Job *job, const Place *place, Plan *plan, Blocks fresh) {
    Place fellow;
    if (!find_fellow(job, place, UNIT_ROW, plan->edit->side, plan, &fellow)) {
        return;
    }
    if (fellow.unit != UNIT_ROW) {
        plan_fail(plan, "%s has no table", place_noun(place));
        return;
    }
    Block *table = fellow.first->parent;
    Blocks rows = {0};
    for (Block *row = fresh.len == 1 ? fresh.at[0]->first : NULL; row; row = row->next) {
        if (count_children(row) != count_children(fellow.first)) {
            rows.len = 0;
            break;
        }
        if (!str_ieq(block_text(job->arena, row, STAGE_NOW), block_text(job->arena, table->first, STAGE_NOW))) {
            row->flags &= (uint8_t)~BLOCK_IS_HEADER;
            PUSH(job->arena, &rows, row);
        }
    }
    if (rows.len == 0) {
        plan_manual(plan, "it is not certain how the new text divides into the table's cells");
        return;
    }
    insert_new(job, plan, table, goes_before(plan->edit->side) ? fellow.first->prev : past_added(job, fellow.last),
               rows);
}

// "Add new line": as typed, at the end of the paragraph.
static void add_line(Job *job, const Place *place, Plan *plan) {
    const Edit *edit = plan->edit;
    const bool beside = place->unit == UNIT_LINE && (edit->side == SIDE_BEFORE || edit->side == SIDE_AFTER);
    const Place paragraph =
        place->unit == UNIT_LINE && !beside ? place_of(UNIT_PARAGRAPH, place->first, place->last) : *place;
    Block *block = goes_before(edit->side) ? place_start_block(&paragraph) : place_end_block(&paragraph);
    if (block->kind == BLOCK_TABLE || block->kind == BLOCK_ROW) {
        add_rows(job, place, plan, fresh_blocks(job, edit));
    } else if (block->kind == BLOCK_ITEM && block->number.len == 0) {
        const Place item = place_of(UNIT_ITEM, block, block);
        add_items(job, &item, plan, fresh_blocks(job, edit));
    } else if (!block_is_running_text(block) || place->unit <= UNIT_COLUMN) {
        insert_new(job, plan, NULL, block_beside(job, place, edit->side, false), fresh_blocks(job, edit));
    } else if (!plan_already_has(job, &paragraph, goes_before(edit->side) ? SIDE_START : SIDE_END, plan)) {
        const Flat *flat = job_text(job, block);
        const Range range =
            beside ? range_trim(flat->text, place_range(job, place, block)) : (Range){flat->body, flat->text.len};
        const size_t at = goes_before(edit->side) ? MAX(range.from, flat->body) : range.to;
        if (at == flat->text.len) {
            plan_add(plan,
                     (Action){ACTION_SPLICE, block, {at, at}, str_format(job->arena, "\n%.*s", FMT(edit->new_text))});
        } else {
            join_words(
                job, plan, block,
                (Seam){{at, at}, edit->new_text, goes_before(edit->side) ? SIDE_BEFORE : SIDE_AFTER, .exact = true});
        }
    }
}

// A glossary term goes by the alphabet, if the terms that are there do.
static void add_term(Job *job, const Place *place, Plan *plan, Blocks fresh) {
    const Str term = fold_name(job->arena, plan->edit->number);
    const Blocks blocks = place_blocks(job, place);
    Block *after = place_end_block(place);
    Str previous = {0};
    size_t terms = 0;
    size_t out_of_order = 0;
    bool placed = false;
    for (size_t i = 0; i < blocks.len; i++) {
        Block *block = blocks.at[i];
        const Str title = block == place->head || block_trails(block) || block->died
                              ? S("")
                              : fold_name(job->arena, block_title(job->arena, block, STAGE_NOW));
        if (title.len == 0 || (block->kind == BLOCK_ITEM && fresh.at[0]->kind != BLOCK_ITEM && terms)) {
            continue;
        }
        if (str_eq(title, term) && !same_words(job->arena, block_words(job->arena, block, STAGE_NOW),
                                               block_words(job->arena, fresh.at[0], STAGE_NOW))) {
            const Site site = {.places = {*place, place_of_head(job, block)}, .depth = 2};
            plan_attach(job, &site, plan);
            return;
        }
        terms++;
        out_of_order += str_compare(title, previous) < 0;
        previous = title;
        if (!placed && str_compare(title, term) > 0) {
            after = block->prev;
            placed = true;
        }
    }
    fresh.at[0]->role = fresh.at[0]->kind == BLOCK_HEADING ? fresh.at[0]->role : ROLE_TERM;
    insert_new(job, plan, NULL, out_of_order * 5 <= terms ? after : place_end_block(place), fresh);
}

static void add_section(Job *job, const Place *place, Plan *plan, Blocks fresh) {
    const Block *model = place->head && place->head->kind == BLOCK_HEADING ? place->head : place->first->owner;
    const Side side = plan->edit->side;
    const bool inside = side == SIDE_START || side == SIDE_END || side == SIDE_NONE;
    Block *first = fresh.at[0];
    if (first->kind == BLOCK_PARAGRAPH && !ends_sentence(block_text(job->arena, first, STAGE_NOW))) {
        first->kind = BLOCK_HEADING;
    }
    if (first->kind == BLOCK_HEADING) {
        first->level =
            (uint8_t)MIN(6, model && model->kind == BLOCK_HEADING ? model->level + (inside && model == place->head)
                                                                  : MAX(first->level, 1));
    }
    const bool heads = first->kind == BLOCK_HEADING && place_is_section(place);
    insert_new(job, plan, NULL,
               side == SIDE_START && heads ? head_last_own(place->first) : block_beside(job, place, side, heads),
               fresh);
}

static void add_before_name(Job *job, const Place *place, Plan *plan) {
    if (place->first->parent || (place->partial && place->from > job_text(job, place->first)->body)) {
        join_words(job, plan, place->first,
                   (Seam){{place->from, place->from}, plan->edit->new_text, SIDE_BEFORE, .exact = true});
    } else {
        insert_new(job, plan, NULL, place->first->prev, fresh_blocks(job, plan->edit));
    }
}

void plan_add_unit(Job *job, const Site *site, Plan *plan) {
    const Edit *edit = plan->edit;
    const Place *place = site_place(site);
    const bool in_text = unit_is_text(place->unit) || place->unit == UNIT_CELL;
    const Unit adds = edit->adds                                            ? edit->adds
                      : in_text                                             ? UNIT_SENTENCE
                      : place->unit == UNIT_ITEM || place->unit == UNIT_ROW ? place->unit
                                                                            : UNIT_PARAGRAPH;
    // What goes before a named part goes before its name too.
    if (edit->side == SIDE_BEFORE && place->unit == UNIT_NAMED && (adds == UNIT_LINE || adds == UNIT_SENTENCE)) {
        add_before_name(job, place, plan);
        return;
    }
    if (adds == UNIT_LINE && place->unit != UNIT_NONE) {
        add_line(job, place, plan);
        return;
    }
    if (adds == UNIT_SENTENCE || adds == UNIT_WORD || place->unit == UNIT_NONE) {
        const Side side = goes_before(edit->side) ? SIDE_START : SIDE_END;
        if (!plan_already_has(job, place, side, plan)) {
            plan_put(job, place, side, edit->new_text, plan);
        }
        return;
    }
    const Blocks fresh = fresh_blocks(job, edit);
    fresh_unnumber(&fresh);
    const Place top = place->first->parent && adds != UNIT_ROW
                          ? place_of(UNIT_TABLE, block_top(place->first), block_top(place->first))
                          : *place;
    if (fresh.len == 0 || adds == UNIT_CELL || adds == UNIT_COLUMN) {
        plan_manual(plan, "a person must fit the new %s in", unit_name(adds));
    } else if (adds == UNIT_ROW) {
        add_rows(job, place, plan, fresh);
    } else if (adds == UNIT_ITEM) {
        add_items(job, &top, plan, fresh);
    } else if (adds == UNIT_NAMED && edit->number.len && edit->side != SIDE_BEFORE && edit->side != SIDE_AFTER) {
        add_term(job, &top, plan, fresh);
    } else if (adds == UNIT_NAMED || adds == UNIT_TITLE || adds == UNIT_RULE) {
        add_section(job, &top, plan, fresh);
    } else {
        const bool trails = adds == UNIT_EXAMPLE || block_trails(fresh.at[0]);
        fresh.at[0]->role = adds == UNIT_EXAMPLE && !block_trails(fresh.at[0]) ? ROLE_EXAMPLE : fresh.at[0]->role;
        Block *after = block_beside(job, &top, edit->side, false);
        while (trails && place_is_section(&top) && !goes_before(edit->side) && after->next &&
               block_trails(after->next)) {
            after = after->next;
        }
        insert_new(job, plan, NULL, after, fresh);
    }
}

static bool overlap(const Place *a, const Block *block) {
    for (const Block *at = a->first; at != a->last->next; at = at->next) {
        if (at == block) {
            return true;
        }
    }
    return false;
}

static void move_blocks(Job *job, const Place *from, const Place *to, Plan *plan) {
    const Side side = plan->edit->side;
    Place target = *to;
    if ((from->unit == UNIT_ROW || from->unit == UNIT_ITEM) && !find_fellow(job, to, from->unit, side, plan, &target)) {
        return;
    }
    if ((from->unit == UNIT_ROW) != (target.unit == UNIT_ROW) || from->unit == UNIT_CELL || target.unit == UNIT_NONE ||
        target.unit == UNIT_CELL || target.partial) {
        plan_manual(plan, "a person must fit %s in there", place_noun(from));
        return;
    }
    const bool beside = target.unit == from->unit && !place_is_section(from);
    Block *after = block_beside(job, &target, beside ? (goes_before(side) ? SIDE_BEFORE : SIDE_AFTER) : side,
                                block_is_head(from->first));
    if (after == from->first->prev || after == from->last) {
        plan_already(plan, "it stands there already");
        return;
    }
    if (overlap(from, after)) {
        plan_fail(plan, "%s cannot move into itself", place_noun(from));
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
    } else if (from->unit <= UNIT_COLUMN || from->carried) {
        plan_manual(plan, "it is not certain how much is to move");
    } else if (from->partial || from->unit == UNIT_LINE) {
        plan_cut(job, from, S(""), plan);
        plan_put(job, site_place(target), goes_before(plan->edit->side) ? SIDE_START : SIDE_END, words, plan);
    } else {
        move_blocks(job, from, site_place(target), plan);
    }
}
