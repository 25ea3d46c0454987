#include "errata/rewording.h"

#include "core/unicode.h"
#include "doc/flat.h"
#include "doc/outline.h"
#include "errata/address.h"
#include "errata/swaps.h"

#include <assert.h>

enum {
    MOST_SWAPS = 6,
    MOST_CELLS = 6,
    MOST_BLOCKS = 8,       // of a rule whose words are sought in all of it
    SHORTEST_REWRITE = 60, // in bytes
    WIDE = 2,              // words on either side, from the second rung on
};

// One instruction, and the place within its rule or on its page, which may be empty.
typedef struct Clause {
    Str place, order;
} Clause;

typedef VEC(Clause) Clauses;

static Str quote(const Draft *draft, Str text) { return errata_quote(draft, on_one_line(draft->arena, text)); }

static Str swap_text(const Draft *draft, const Swap *swap) {
    const Str old = quote(draft, swap->old);
    if (swap->dropped.len > 0) {
        return str_format(draft->arena, "Delete %.*s", FMT(quote(draft, swap->dropped)));
    }
    if (swap->ahead.len > 0) {
        return str_format(draft->arena, "Insert %.*s before %.*s.", FMT(quote(draft, swap->ahead)), FMT(old));
    }
    if (swap->added.len > 0) {
        return str_format(draft->arena, "Insert %.*s after %.*s.", FMT(quote(draft, swap->added)), FMT(old));
    }
    return str_format(draft->arena, draft->options->by_page ? "Delete %.*s. Substitute %.*s." : "Change %.*s to %.*s.",
                      FMT(old), FMT(quote(draft, swap->new)));
}

// Tables

static const Block *living(const Block *block) {
    while (block && block->died) {
        block = block->next;
    }
    return block;
}

typedef struct CellChange {
    const Block *old, *new;
    const Block *head;  // of its column, or NULL
    size_t row, column; // from 1, without the header
} CellChange;

typedef VEC(CellChange) CellChanges;

// None unless both tables have one shape and one header.
static CellChanges changed_cells(const Draft *draft, const Block *old_table, const Block *new_table) {
    Arena *arena = draft->arena;
    CellChanges changes = {0};
    const Block *old = living(old_table->first);
    const Block *new = living(new_table->first);
    const Block *header = old && old->flags & BLOCK_IS_HEADER ? old : NULL;
    for (size_t row = 0; old && new; old = living(old->next), new = living(new->next)) {
        row += !(old->flags & BLOCK_IS_HEADER);
        const Block *head = header ? header->first : NULL;
        const Block *a = old->first;
        const Block *b = new->first;
        for (size_t column = 1; a && b; a = a->next, b = b->next, head = head ? head->next : NULL, column++) {
            if (!reads_same(draft, a, b)) {
                PUSH(arena, &changes, (CellChange){a, b, head, row, column});
            }
        }
        if (a || b || (changes.len && old->flags & BLOCK_IS_HEADER)) {
            return (CellChanges){0};
        }
    }
    changes.len = old || new ? 0 : changes.len;
    return changes;
}

static Str cell_place(const Draft *draft, const CellChange *change, bool by_labels) {
    enum { LONGEST_LABEL = 30 };
    Arena *arena = draft->arena;
    const Str row = block_text(arena, change->old->parent->first, STAGE_NOW);
    const Str column = change->head ? block_text(arena, change->head, STAGE_NOW) : S("");
    if (by_labels && row.len && column.len && MAX(row.len, column.len) <= LONGEST_LABEL) {
        return str_format(arena, "row %.*s, column %.*s", FMT(in_marks(draft, row)), FMT(in_marks(draft, column)));
    }
    return str_format(arena, "row %zu, cell %zu", change->row, change->column);
}

static void add_cells(const Draft *draft, const DraftTask *task, size_t rung, Clauses *clauses) {
    Arena *arena = draft->arena;
    const CellChanges changes = changed_cells(draft, task->old.at[0], task->new.at[0]);
    for (const CellChange *change = changes.at; change < changes.at + changes.len; change++) {
        const Str was = block_text(arena, change->old, STAGE_NOW);
        const Str now = block_text(arena, change->new, STAGE_NOW);
        const Str order = was.len && now.len ? swap_text(draft, &(Swap){.old = was, .new = now})
                                             : str_format(arena, "%s %.*s.", was.len ? "Delete" : "Insert",
                                                          FMT(quote(draft, was.len ? was : now)));
        PUSH(arena, clauses, (Clause){cell_place(draft, change, rung == 0), order});
    }
}

// Words

static Str wording_now(const Flat *flat) { return str_from(flat->text, flat->block->number.len > 0 ? flat->title : 0); }

bool can_reword(const Draft *draft, const Block *old, const Block *new) {
    Arena *arena = draft->arena;
    if (old->first || new->first) {
        const size_t cells = changed_cells(draft, old, new).len;
        return cells > 0 && cells <= MOST_CELLS;
    }
    const Str was = block_wording(arena, old);
    const Str now = block_wording(arena, new);
    const Swaps swaps = swaps_between(draft, was, now, was, 0);
    size_t quoted = 0;
    for (const Swap *swap = swaps.at; swap < swaps.at + swaps.len; swap++) {
        if (swap->old.len == 0 || swap->new.len == 0) {
            return false;
        }
        const size_t moved = swap->added.len + swap->ahead.len + swap->dropped.len;
        quoted += moved ? 0 : (swap->old.len + swap->new.len + swap->was.len + swap->now.len) / 2;
    }
    const bool quotes_most = MAX(was.len, now.len) > SHORTEST_REWRITE && 5 * quoted > 2 * (was.len + now.len);
    return swaps.len > 0 && swaps.len <= MOST_SWAPS && !quotes_most;
}

// The notation that was asked for comes first. The other is a way round, where a heading stands twice.
static Naming naming_at(const Draft *draft, size_t rung) {
    static const Naming BY_RULE[REWORD_RUNGS] = {NAMING_RULE, NAMING_OPENING, NAMING_PAGE};
    static const Naming BY_PAGE[REWORD_RUNGS] = {NAMING_PAGE, NAMING_PAGE, NAMING_OPENING};
    return (draft->options->by_page ? BY_PAGE : BY_RULE)[MIN(rung, (size_t)REWORD_RUNGS - 1)];
}

bool is_sought_in_rule(const Draft *draft, const Block *old) {
    const Passage *passage = passage_of(&draft->diff->old, old);
    const bool is_rule = passage->kind == PASSAGE_RULE || passage->kind == PASSAGE_TERM;
    return is_rule && passage->block_count <= MOST_BLOCKS && old->kind != BLOCK_HEADING;
}

// With the rules under it.
static Str text_within(Arena *arena, const Passage *passage) {
    Buf text = {.arena = arena};
    buf_add(&text, passage_text(arena, passage));
    const Block *head = passage->blocks[0];
    for (const Block *block = head_last_own(head)->next; block && block_is_under(block, head); block = block->next) {
        buf_format(&text, "\n%.*s", FMT(block_text(arena, block, STAGE_NOW)));
    }
    return buf_str(&text);
}

// One clause, if all that a task does is to change some words wherever its rule or paragraph has them.
static bool add_renaming(const Draft *draft, const DraftTask *task, Clauses *clauses) {
    Arena *arena = draft->arena;
    const Block *first = task->old.at[0];
    const Passage *passage = passage_of(&draft->diff->old, first);
    const bool in_rule = is_sought_in_rule(draft, first);
    const Str scope = in_rule ? text_within(arena, passage) : block_wording(arena, first);
    Swap model = {0};
    size_t count = 0;
    for (size_t i = 0; i < task->old.len; i++) {
        const Str old = block_wording(arena, task->old.at[i]);
        const Swaps swaps = swaps_between(draft, old, block_wording(arena, task->new.at[i]), S(""), 0);
        for (const Swap *swap = swaps.at; swap < swaps.at + swaps.len; swap++) {
            model = count++ == 0 ? *swap : model;
            if (!str_eq(swap->was, model.was) || !str_eq(swap->now, model.now)) {
                return false;
            }
        }
    }
    const Str place = in_rule ? S("") : block_address(draft, first);
    const bool is_placed = in_rule || (task->old.len == 1 && place.len);
    if (!is_placed || count < 2 || model.now.len == 0 || times_in(arena, model.was, fold(arena, scope)) != count) {
        return false;
    }
    PUSH(arena, clauses,
         (Clause){place, str_format(arena, "Change each %.*s to %.*s.", FMT(quote(draft, model.was)),
                                    FMT(quote(draft, model.now)))});
    return true;
}

// False if a place cannot be named so.
static bool add_swaps(const Draft *draft, const Block *old, const Block *new, Naming naming, size_t extra,
                      Clauses *clauses) {
    Arena *arena = draft->arena;
    const Passage *passage = passage_of(&draft->diff->old, old);
    const Flat flat = flat_of(arena, old, STAGE_NOW);
    const bool in_all = naming == NAMING_RULE && is_sought_in_rule(draft, old);
    const Str scope = in_all ? passage_text(arena, passage) : wording_now(&flat);
    const Swaps swaps = swaps_between(draft, wording_now(&flat), block_wording(arena, new), scope, extra);
    const Str within = in_all || naming == NAMING_PAGE ? S("") : block_address(draft, old);
    for (const Swap *swap = swaps.at; swap < swaps.at + swaps.len; swap++) {
        const Str words = swap->dropped.len > 0 ? swap->dropped : swap->old;
        const Str place =
            naming == NAMING_PAGE && words.len ? page_address(draft, old, (size_t)(words.p - flat.text.p)) : within;
        if (place.len == 0 && !in_all) {
            return false;
        }
        PUSH(arena, clauses, (Clause){place, swap_text(draft, swap)});
    }
    return true;
}

static bool add_all_swaps(const Draft *draft, const DraftTask *task, Naming naming, size_t extra, Clauses *clauses) {
    clauses->len = 0;
    for (size_t i = 0; i < task->old.len; i++) {
        if (!add_swaps(draft, task->old.at[i], task->new.at[i], naming, extra, clauses)) {
            return false;
        }
    }
    return true;
}

// The entry

// "Line 5." for "P.2. Para 1. Line 5." after a clause about the same paragraph.
static Str next_line(Str before, Str place) {
    const size_t line = str_find(place, S("Line "));
    return line != NOT_FOUND && str_starts(before, str_slice(place, 0, line)) ? str_from(place, line) : place;
}

static void join_by_page(const Draft *draft, const Clauses *clauses, DraftTask *task) {
    assert(clauses->at);
    Buf order = {.arena = draft->arena};
    for (size_t i = 0; i < clauses->len; i++) {
        const Clause *clause = &clauses->at[i];
        if (i > 0 && !str_eq(clause->place, clause[-1].place)) {
            buf_format(&order, "%.*s ", FMT(next_line(clause[-1].place, clause->place)));
        }
        buf_format(&order, "%.*s ", FMT(clause->order));
    }
    task->address = clauses->at->place;
    task->order = str_trim(buf_str(&order));
}

// A place that all the clauses share goes into the address. Else each says its own.
static void join_by_rule(const Draft *draft, const Clauses *clauses, Str within, DraftTask *task) {
    assert(clauses->at);
    Arena *arena = draft->arena;
    bool is_shared = true;
    for (size_t i = 1; i < clauses->len; i++) {
        is_shared &= str_eq(clauses->at[i].place, clauses->at->place);
    }
    Buf order = {.arena = arena};
    for (size_t i = 0; i < clauses->len; i++) {
        const Clause *clause = &clauses->at[i];
        if (is_shared || clause->place.len == 0) {
            buf_format(&order, "%.*s ", FMT(clause->order));
        } else {
            buf_format(&order, "In %.*s, %c%.*s ", FMT(clause->place), to_lower(clause->order.p[0]),
                       FMT(str_from(clause->order, 1)));
        }
    }
    const Str parts[] = {head_address(draft, task->old.at[0]), within, is_shared ? clauses->at->place : S("")};
    Strs address = {0};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i].len) {
            PUSH(arena, &address, parts[i]);
        }
    }
    if (address.len) {
        task->address =
            str_format(arena, "%s%.*s:", parts[0].len ? "" : "In ", FMT(str_join(arena, &address, S(", "))));
    }
    task->order = str_trim(buf_str(&order));
}

void phrase_rewording(const Draft *draft, DraftTask *task) {
    const size_t rung = task_rung(draft, task);
    const Naming naming = naming_at(draft, rung);
    const size_t extra = rung == 1 ? WIDE : 0;
    Clauses clauses = {0};
    if (task->old.at[0]->first) {
        add_cells(draft, task, rung, &clauses);
        join_by_rule(draft, &clauses, block_address(draft, task->old.at[0]), task);
    } else if (naming == NAMING_PAGE && add_all_swaps(draft, task, naming, extra, &clauses)) {
        join_by_page(draft, &clauses, task);
    } else {
        const bool is_by_rule = naming == NAMING_RULE && (add_renaming(draft, task, &clauses) ||
                                                          add_all_swaps(draft, task, naming, extra, &clauses));
        if (!is_by_rule) {
            add_all_swaps(draft, task, NAMING_OPENING, extra, &clauses);
        }
        join_by_rule(draft, &clauses, S(""), task);
    }
    if (task->renumbers) {
        const Block *rule = passage_of(&draft->diff->new, task->new.at[0])->blocks[0];
        task->order =
            str_format(draft->arena, "%.*s Renumber this rule as %.*s.", FMT(task->order), FMT(block_number(rule)));
    }
}
