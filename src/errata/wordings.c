#include "errata/wordings.h"

#include "core/unicode.h"
#include "core/words.h"
#include "doc/flat.h"
#include "doc/outline.h"
#include "errata/address.h"
#include "errata/swaps.h"

#include <assert.h>

enum { MOST_SWAPS = 8, WIDE = 2, SHORTEST_REWRITE = 60 }; // the last in bytes

// The notation that was asked for comes first. The other is a way round, where a heading stands twice.
static Naming nth_naming(const Draft *draft, size_t n) {
    return (Naming)(draft->options->by_page ? n : (n + 1) % NAMINGS);
}

static Str quote(const Draft *draft, Str text) { return errata_quote(draft, on_one_line(draft->arena, text)); }

// "9.16, paragraph 2: what"
static Str entry(const Draft *draft, const Block *block, Str within, Str what) {
    const Str head = head_address(draft, block);
    if (head.len == 0) {
        return within.len > 0 ? str_format(draft->arena, "In %.*s: %.*s", FMT(within), FMT(what)) : what;
    }
    return str_format(draft->arena, "%.*s%s%.*s: %.*s", FMT(head), within.len > 0 ? ", " : "", FMT(within), FMT(what));
}

// "P.13. Para 2. what", for the byte at `at` of the block. Empty if that is on no page.
static Str page_entry(const Draft *draft, const Block *block, size_t at, Str what) {
    const Str page = page_address(draft, block, at);
    return page.len > 0 ? str_format(draft->arena, "%.*s %.*s", FMT(page), FMT(what)) : page;
}

static void add_table(Buf *out, const Block *table) {
    for (const Block *row = table->first; row; row = row->next) {
        size_t cells = 0;
        for (const Block *cell = row->first; cell && !row->died; cell = cell->next, cells++) {
            buf_format(out, "| %.*s %s", FMT(on_one_line(out->arena, block_text(out->arena, cell, STAGE_NOW))),
                       cell->next ? "" : "|\n");
        }
        if ((row->flags & BLOCK_IS_HEADER) && !(row->next && (row->next->flags & BLOCK_IS_HEADER))) {
            for (size_t i = 0; i < cells; i++) {
                buf_add(out, i + 1 < cells ? S("| --- ") : S("| --- |\n"));
            }
        }
    }
    buf_trim(out);
}

static bool has_stray_quote(Arena *arena, Str text) { return char_count(fold(arena, text), '"') % 2 == 1; }

// What follows the colon: the new blocks of a task. They stand bare if a table, a labelled paragraph or a stray
// quotation mark would cut a quotation short.
static Str new_text(const Draft *draft, const DraftTask *task, bool with_number) {
    Buf out = {.arena = draft->arena};
    bool bare = false;
    for (size_t i = 0; i < task->count; i++) {
        const Block *block = task->steps[i].new;
        buf_add(&out, i > 0 ? S("\n\n") : S(""));
        bare |= i > 0 && (block->role == ROLE_EXAMPLE || block->role == ROLE_NOTE);
        if (block->kind == BLOCK_TABLE) {
            add_table(&out, block);
            bare = true;
            continue;
        }
        const bool is_bullet = block->kind == BLOCK_ITEM && block_marker(out.arena, block, STAGE_NOW).len == 0;
        buf_add(&out, i > 0 && is_bullet ? S("- ") : S(""));
        buf_add(&out, on_one_line(out.arena, with_number ? block_text(out.arena, block, STAGE_NOW)
                                                         : block_wording(out.arena, block)));
    }
    bare |= has_stray_quote(out.arena, buf_str(&out));
    const Str text = bare ? buf_str(&out) : errata_quote(draft, buf_str(&out));
    return str_format(out.arena, "%s%.*s", bare ? "\n\n" : " ", FMT(text));
}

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

static bool is_rewrite(const Swaps *swaps, Str old, Str new) {
    size_t quoted_bytes = 0;
    for (size_t i = 0; i < swaps->len; i++) {
        quoted_bytes += swaps->at[i].added.len + swaps->at[i].dropped.len > 0 ? 0 : swaps->at[i].old.len;
    }
    const bool quotes_most = old.len > SHORTEST_REWRITE && 3 * quoted_bytes > 2 * old.len;
    return quotes_most || swaps->len > MOST_SWAPS || old.len == 0 || new.len == 0;
}

static Str by_swaps(const Draft *draft, const DraftTask *task, Naming naming, size_t extra, bool however_many) {
    Arena *arena = draft->arena;
    const Block *block = task->steps->old;
    const Passage *passage = passage_of(&draft->diff->old, block);
    const Flat flat = flat_of(arena, block, STAGE_NOW);
    const Str old = str_from(flat.text, block->number.len > 0 ? flat.title : 0);
    const Str new = block_wording(arena, task->steps->new);
    const bool is_short_rule =
        (passage->kind == PASSAGE_RULE || passage->kind == PASSAGE_TERM) && passage->block_count <= MOST_SWAPS;
    const bool whole = is_short_rule && naming == NAMING_COUNT && block->kind != BLOCK_HEADING;
    const Str within = whole || naming == NAMING_PAGE ? S("") : block_address(draft, block, naming);
    const Swaps swaps = swaps_between(arena, old, new, whole ? passage_text(arena, passage) : old, extra);
    const bool is_named = whole || naming == NAMING_PAGE || within.len > 0;
    if (!is_named || (!however_many && is_rewrite(&swaps, old, new))) {
        return (Str){0};
    }
    Strs entries = {0};
    for (size_t i = 0; i < swaps.len; i++) {
        const Swap *swap = &swaps.at[i];
        if (swap->old.len == 0 || swap->new.len == 0) {
            return (Str){0};
        }
        const size_t at = (size_t)((swap->dropped.len > 0 ? swap->dropped : swap->old).p - flat.text.p);
        const Str what = swap_text(draft, swap);
        PUSH(arena, &entries,
             naming == NAMING_PAGE ? page_entry(draft, block, at, what) : entry(draft, block, within, what));
        if (LAST(&entries).len == 0) {
            return (Str){0};
        }
    }
    return str_join(arena, &entries, S("\n\n"));
}

// An instruction about a whole block: `verb` the block `rest`.
static Str about_block(const Draft *draft, const Block *block, Naming naming, const char *verb, Str rest) {
    Arena *arena = draft->arena;
    if (naming == NAMING_PAGE && block->kind == BLOCK_HEADING) {
        const Str title = quote(draft, block_title(arena, block, STAGE_NOW));
        return page_entry(draft, block, 0,
                          str_format(arena, "Under %.*s: %s the heading%.*s", FMT(title), verb, FMT(rest)));
    }
    if (naming == NAMING_PAGE) {
        return page_entry(draft, block, NOT_FOUND, str_format(arena, "%s the paragraph%.*s", verb, FMT(rest)));
    }
    const Str unit = block_address(draft, block, naming);
    return unit.len > 0 ? entry(draft, block, (Str){0}, str_format(arena, "%s %.*s%.*s", verb, FMT(unit), FMT(rest)))
                        : S("");
}

static Str by_replacing(const Draft *draft, DraftTask *task, Naming naming) {
    task->section = SECTION_REWRITTEN;
    return about_block(draft, task->steps->old, naming, "Replace",
                       str_format(draft->arena, " with:%.*s", FMT(new_text(draft, task, false))));
}

static Str cell_entry(const Draft *draft, const Block *table, Str row, size_t column, const Block *old,
                      const Block *new) {
    Arena *arena = draft->arena;
    const Str was = block_text(arena, old, STAGE_NOW);
    const Str now = block_text(arena, new, STAGE_NOW);
    const Str within =
        str_format(arena, "%.*s, %.*s, cell %zu", FMT(block_address(draft, table, NAMING_COUNT)), FMT(row), column);
    if (was.len == 0 || now.len == 0) {
        return entry(draft, table, within,
                     str_format(arena, "%s %.*s.", was.len > 0 ? "Delete" : "Insert",
                                FMT(quote(draft, was.len > 0 ? was : now))));
    }
    return entry(draft, table, within, swap_text(draft, &(Swap){.old = was, .new = now}));
}

static const Block *living(const Block *block) {
    while (block && block->died) {
        block = block->next;
    }
    return block;
}

// Cell by cell, if both tables have one shape.
static Str by_cells(const Draft *draft, const DraftTask *task, bool count_header) {
    Arena *arena = draft->arena;
    Strs entries = {0};
    const Block *old = living(task->steps->old->first);
    const Block *new = living(task->steps->new->first);
    for (size_t count = 0; old && new; old = living(old->next), new = living(new->next)) {
        const bool counted = count_header || !(old->flags & BLOCK_IS_HEADER);
        const Str row = str_format(arena, "row %zu", count += counted);
        const Block *a = old->first;
        const Block *b = new->first;
        for (size_t column = 1; a && b; a = a->next, b = b->next, column++) {
            if (reads_same(arena, a, b)) {
                continue;
            }
            if (!counted) {
                return (Str){0};
            }
            PUSH(arena, &entries, cell_entry(draft, task->steps->old, row, column, a, b));
        }
        if (a || b) {
            return (Str){0};
        }
    }
    return old || new || entries.len > MOST_SWAPS ? S("") : str_join(arena, &entries, S("\n\n"));
}

static bool reword(const Draft *draft, DraftTask *task, size_t rung) {
    enum { SWAP, SWAP_WIDE, REPLACE, SWAP_ALL, WAYS };
    if (task->steps->old->kind == BLOCK_TABLE) {
        task->entries = rung < 2 ? by_cells(draft, task, rung == 1) : by_replacing(draft, task, NAMING_COUNT);
        return rung <= 2;
    }
    if (rung / WAYS >= NAMINGS) {
        return false;
    }
    const Naming naming = nth_naming(draft, rung / WAYS);
    const size_t way = rung % WAYS;
    const size_t extra = way == SWAP ? 0 : WIDE;
    task->entries =
        way == REPLACE ? by_replacing(draft, task, naming) : by_swaps(draft, task, naming, extra, way == SWAP_ALL);
    return true;
}

static bool renumber(const Draft *draft, DraftTask *task, size_t rung) {
    task->entries = str_format(draft->arena, "Renumber rule %.*s as %.*s.", FMT(task->steps->old->number),
                               FMT(block_number(task->steps->new)));
    return rung == 0 && !restyled(draft, task->steps);
}

// Whether the task takes a head with all that it encloses.
static bool takes_whole_head(const Draft *draft, const DraftTask *task) {
    const Block *first = task->steps->old;
    const Passage *passage = passage_of(&draft->diff->old, first);
    const Block *last =
        passage->kind == PASSAGE_TERM ? passage->blocks[passage->block_count - 1] : head_last_within(first);
    while (last != first && !passage_of(&draft->diff->old, last)) {
        last = last->prev;
    }
    return passage->blocks[0] == first && (block_is_head(first) || passage->kind == PASSAGE_TERM) &&
           last == task->steps[task->count - 1].old;
}

static Str by_deleting_head(const Draft *draft, const DraftTask *task) {
    const Block *first = task->steps->old;
    if (!takes_whole_head(draft, task)) {
        return (Str){0};
    }
    if (first->number.len > 0) {
        return str_format(draft->arena, "Delete rule %.*s.", FMT(first->number));
    }
    return entry(draft, first, (Str){0},
                 first->role == ROLE_TERM ? S("Delete the entry.") : S("Delete the whole section."));
}

static Str by_deleting_words(const Draft *draft, const Block *block, Naming naming, const char *which) {
    const Str what = str_format(draft->arena, "Delete %s%.*s.", which,
                                FMT(quote(draft, block_text(draft->arena, block, STAGE_NOW))));
    return naming == NAMING_PAGE ? page_entry(draft, block, 0, what) : entry(draft, block, (Str){0}, what);
}

static bool take_out(const Draft *draft, DraftTask *task, size_t rung) {
    static const char *const WHICH[] = {"", "the first ", "the second "};
    const Block *block = task->steps->old;
    if (rung < RUNG_SINGLY) {
        task->entries = rung == 0 ? by_deleting_head(draft, task) : S("");
        return true;
    }
    rung -= RUNG_SINGLY;
    const Naming naming = nth_naming(draft, rung % NAMINGS);
    if (rung < NAMINGS) {
        task->entries = about_block(draft, block, naming, "Delete", S("."));
    } else if (rung / NAMINGS <= COUNT_OF(WHICH) && naming != NAMING_OPENING) {
        task->entries = by_deleting_words(draft, block, naming, WHICH[rung / NAMINGS - 1]);
    }
    return rung / NAMINGS <= COUNT_OF(WHICH);
}

static Str by_new_rule(const Draft *draft, const DraftTask *task, bool before) {
    const Block *rule = task->steps->new;
    const Block *above = task->before ? block_rule(task->before) : NULL;
    const Block *anchor = before ? task->after : above;
    if (rule->number.len == 0 || !anchor || anchor->number.len == 0) {
        return (Str){0};
    }
    return str_format(draft->arena, "%s rule %.*s, add new rule %.*s:%.*s", before ? "Before" : "After",
                      FMT(anchor->number), FMT(block_number(rule)), FMT(new_text(draft, task, false)));
}

static const char *unit_word(const Block *block) {
    if (block->kind == BLOCK_ITEM && block->number.len == 0) {
        return "bullet";
    }
    if (block->kind == BLOCK_TABLE) {
        return "table";
    }
    return block->kind == BLOCK_HEADING ? "heading" : "paragraph";
}

static Str by_new_block(const Draft *draft, const DraftTask *task, Naming naming, bool before) {
    const Block *anchor = before ? task->after : task->before;
    const char *unit = unit_word(task->steps->new);
    const Str rest = str_format(draft->arena, ", add a new %s:%.*s", unit, FMT(new_text(draft, task, true)));
    return anchor ? about_block(draft, anchor, naming, before ? "Before" : "After", rest) : S("");
}

// Several additions keep their order only if those put after the block before come ahead of those put before the next.
// The ladder is climbed three times: with the task whole, block by block, and placed by a block that goes.
static bool put_in(const Draft *draft, DraftTask *task, size_t rung) {
    const size_t step = rung % RUNG_SINGLY;
    const size_t climb = rung / RUNG_SINGLY;
    const bool before = step % 2 == 1;
    if (climb == 2) {
        task->before = task->after = task->gone;
    }
    if (climb <= 2 && (before || !task->follows_before || !task->after)) {
        task->entries = step < 2 ? by_new_rule(draft, task, before)
                                 : by_new_block(draft, task, nth_naming(draft, step / 2 - 1), before);
        task->goes_before = before;
    }
    return climb <= 2;
}

// By the rule that it now follows, then by the one that it now comes before.
static bool move(const Draft *draft, DraftTask *task, size_t rung) {
    const Passages *all = &draft->diff->new.passages;
    const Passage *rule = passage_of(&draft->diff->new, task->steps->new);
    const size_t at = rung == 0 ? (size_t)rule->index - 1 : rule->index + 1;
    const Passage *anchor = rung <= 2 && at < all->len && all->at[at] != rule->parent ? all->at[at]->match : NULL;
    const bool is_rule = anchor && anchor->kind == PASSAGE_RULE && anchor->match == all->at[at];
    if (is_rule && (rung == 0 || !anchor->pair->moved)) {
        task->entries = str_format(draft->arena, "Move rule %.*s to %s rule %.*s.", FMT(task->steps->old->number),
                                   rung == 0 ? "after" : "before", FMT(anchor->blocks[0]->number));
    }
    task->section = rung == 2 ? SECTION_MOVED_LAST : task->section;
    return rung <= 2;
}

bool task_word(Draft *draft, DraftTask *task) {
    static bool (*const LADDERS[TASK_KINDS])(const Draft *, DraftTask *, size_t) = {[TASK_REWORD] = reword,
                                                                                    [TASK_RENUMBER] = renumber,
                                                                                    [TASK_REMOVE] = take_out,
                                                                                    [TASK_ADD] = put_in,
                                                                                    [TASK_MOVE] = move};
    assert(task->count > 0 && (task->kind == TASK_ADD ? task->steps->new : task->steps->old));
    const DraftSection section = task->section;
    for (;; ++*task->rung) {
        task->entries = (Str){0};
        task->section = section;
        if ((task->count > 1 && *task->rung >= RUNG_SINGLY) || !LADDERS[task->kind](draft, task, *task->rung)) {
            task->entries = (Str){0};
            return false;
        }
        if (task->entries.len > 0) {
            const Block *anchor = task->goes_before ? task->after : task->before;
            const Block *at = task->kind == TASK_ADD ? anchor : task->steps->old;
            const bool by_page = str_starts(task->entries, S("P."));
            task->section = by_page || head_address(draft, at).len > 0 ? task->section : SECTION_OPENING;
            return true;
        }
    }
}
