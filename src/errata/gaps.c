#include "errata/gaps.h"

#include "doc/flat.h"
#include "doc/outline.h"
#include "errata/orders.h"

#include <assert.h>

static Blocks part_of(Blocks blocks, size_t from, size_t to) {
    return (Blocks){blocks.at + from, to - from, to - from};
}

void add_task(Cutter *cutter, TaskKind kind, Blocks old, Blocks new) {
    const bool adds = kind == TASK_ADD || kind == TASK_MOVE;
    PUSH(cutter->draft->arena, &cutter->tasks,
         (DraftTask){kind, old, new, .after = cutter->after, .follows_added = adds && cutter->has_added});
    cutter->has_added |= adds;
}

static bool starts_unit(const Block *block) { return block_is_head(block) || block->role == ROLE_TERM; }

// What comes or goes in one entry from there on: a section or a rule with what it encloses, or paragraphs.
static Blocks unit_at(const Text *text, const DiffItem *const *items, Blocks blocks, size_t from) {
    const Block *first = from < blocks.len ? blocks.at[from] : NULL;
    const DiffItem *section = first ? items[passage_of(text, first)->index] : NULL;
    size_t to = from + (first != NULL);
    for (; first && to < blocks.len; to++) {
        const Block *block = blocks.at[to];
        const DiffItem *other = items[passage_of(text, block)->index];
        const bool carries_on = section ? other == section : !starts_unit(block);
        const bool has_own_entry = other && other->kind == ITEM_REWRITTEN;
        if (!carries_on && (has_own_entry || !block_is_under(block, first))) {
            break;
        }
    }
    return part_of(blocks, from, to);
}

static bool stands_for(const Cutter *cutter, const Block *new, const Block *old) {
    const Draft *draft = cutter->draft;
    const DiffItem *old_section = draft->old_items[passage_of(&draft->diff->old, old)->index];
    const DiffItem *new_section = draft->new_items[passage_of(&draft->diff->new, new)->index];
    if (old_section || new_section) {
        return old_section == new_section;
    }
    return cutter->partners[old->id] == new || (old->number.len && str_eq(block_number(old), block_number(new)));
}

static bool has_successor(const Cutter *cutter, const Block *old, Blocks new) {
    enum { REACH = 2000 };
    for (size_t i = 0; i < MIN(new.len, (size_t)REACH); i++) {
        if (stands_for(cutter, new.at[i], old)) {
            return true;
        }
    }
    return false;
}

// How many of the blocks have nothing between them that the comparison leaves out.
static size_t unbroken(Blocks blocks) {
    size_t count = 1;
    for (; count < blocks.len; count++) {
        const Block *above = blocks.at[count - 1];
        assert(above);
        const Block *next = above->next;
        while (next && (next->died || !(next->spans || next->first) || next->kind == BLOCK_PICTURE ||
                        next->role == ROLE_COMMENTARY)) {
            next = next->next;
        }
        if (next != blocks.at[count]) {
            break;
        }
    }
    return count;
}

// How many of the blocks can be set off together: each list from the margin, and no more than a level deeper at a time.
static size_t settable(const Draft *draft, Blocks blocks) {
    int least = blocks.at[0]->kind == BLOCK_ITEM ? blocks.at[0]->level : 1;
    size_t count = 1;
    for (; count < blocks.len; count++) {
        const Block *block = blocks.at[count];
        const Block *above = blocks.at[count - 1];
        if (block->kind != BLOCK_ITEM) {
            least = 1;
        } else if (block->level < least || block->level > (above->kind == BLOCK_ITEM ? above->level : 0) + 1) {
            break;
        }
    }
    // In Word, a heading at the end could be taken for the sheet's own.
    while (draft->options->form == FORMAT_DOCX && count > 1 && blocks.at[count - 1]->kind == BLOCK_HEADING) {
        count--;
    }
    return count;
}

static void remove_blocks(Cutter *cutter, Blocks old) {
    // A rule that goes takes its examples with it, even if those are not compared.
    const bool is_whole = old.len && is_whole_head(cutter->draft, old);
    for (size_t from = 0, to = 0; from < old.len; from = to) {
        to = is_whole ? old.len : from + unbroken(part_of(old, from, old.len));
        add_task(cutter, TASK_REMOVE, part_of(old, from, to), (Blocks){0});
    }
}

// New rules that follow one another are one entry, but each new section has its own.
static bool joins_addition(const Cutter *cutter, Blocks new) {
    const DraftTask *last = cutter->tasks.len > cutter->before_gap ? &LAST(&cutter->tasks) : NULL;
    if (!last || last->kind != TASK_ADD || last->new.at + last->new.len != new.at) {
        return false;
    }
    const Blocks both = {last->new.at, last->new.len + new.len};
    const bool are_alike = (last->new.at[0]->number.len > 0) == (new.at[0]->number.len > 0);
    return are_alike && last->new.at[0]->kind != BLOCK_HEADING &&new.at[0]->kind !=
                            BLOCK_HEADING &&settable(cutter->draft, both) == both.len;
}

static void add_blocks(Cutter *cutter, Blocks new) {
    if (new.len && joins_addition(cutter, new)) {
        LAST(&cutter->tasks).new.len += new.len;
        return;
    }
    for (size_t from = 0, to = 0; from < new.len; from = to) {
        to = from + settable(cutter->draft, part_of(new, from, new.len));
        add_task(cutter, TASK_ADD, (Blocks){0}, part_of(new, from, to));
    }
}

static bool are_same(const Draft *draft, Blocks old, Blocks new) {
    bool same = old.len == new.len;
    for (size_t i = 0; same && i < old.len; i++) {
        const Block *a = old.at[i];
        const Block *b = new.at[i];
        same = a->kind == b->kind && a->level == b->level && !block_is_remark(a) && !block_is_remark(b) &&
               str_eq(block_text(draft->arena, a, STAGE_NOW), block_text(draft->arena, b, STAGE_NOW));
    }
    return same;
}

static void replace_blocks(Cutter *cutter, Blocks old, Blocks new) {
    const size_t old_count = unbroken(old);
    const size_t new_count = settable(cutter->draft, new);
    if (!are_same(cutter->draft, part_of(old, 0, old_count), part_of(new, 0, new_count))) {
        add_task(cutter, TASK_REPLACE, part_of(old, 0, old_count), part_of(new, 0, new_count));
    }
    cutter->after = old.at[old_count - 1];
    cutter->has_added = false;
    add_blocks(cutter, part_of(new, new_count, new.len));
    remove_blocks(cutter, part_of(old, old_count, old.len));
}

void cut_gap(Cutter *cutter, const DraftStep *steps, size_t count) {
    const Draft *draft = cutter->draft;
    Blocks old = {0};
    Blocks new = {0};
    for (const DraftStep *step = steps; step < steps + count; step++) {
        if (step->old) {
            PUSH(draft->arena, &old, step->old);
            cutter->partners[step->old->id] = step->new;
            cutter->run = step->old->number.len ? 0 : cutter->run;
        }
        if (step->new) {
            PUSH(draft->arena, &new, step->new);
        }
    }
    for (size_t i = 0, k = 0; i < old.len || k < new.len;) {
        const Blocks going = unit_at(&draft->diff->old, draft->old_items, old, i);
        const Blocks coming = unit_at(&draft->diff->new, draft->new_items, new, k);
        const bool has_both = going.len && coming.len;
        if (has_both && (stands_for(cutter, coming.at[0], going.at[0]) ||
                         (!starts_unit(going.at[0]) && !starts_unit(coming.at[0])))) {
            replace_blocks(cutter, going, coming);
            i += going.len;
            k += coming.len;
        } else if (going.len && !(has_both && has_successor(cutter, going.at[0], part_of(new, k, new.len)))) {
            remove_blocks(cutter, going);
            i += going.len;
        } else {
            add_blocks(cutter, coming);
            k += coming.len;
        }
    }
}
