#include "errata/draft.h"

#include "core/pattern.h"
#include "core/unicode.h"
#include "core/words.h"
#include "diff/align.h"
#include "doc/flat.h"
#include "doc/outline.h"
#include "write/changes.h"

enum { MOST_RESTYLED = 10, FEW_RESTYLED = 1 }; // one rule in so many, or so few in all
enum { MOST_RETYPED = 30 };                    // paragraphs

Str on_one_line(Arena *arena, Str text) {
    char *line = str_c(arena, text);
    for (size_t i = 0; i < text.len; i++) {
        line[i] = (char)(is_space(line[i]) ? ' ' : line[i]);
    }
    return (Str){line, text.len};
}

Str as_compared(const Draft *draft, Str text) {
    PATTERN(LOOSE, "  |[\\t\\n]");
    if (!draft->one_type) {
        return fold(draft->arena, text);
    }
    return pattern_find(&LOOSE, text, 0, NULL) ? single_spaced(draft->arena, text, true) : text;
}

uint64_t table_key(const Draft *draft, const Block *table) {
    Arena *arena = draft->arena;
    uint64_t key = 0;
    for (const Block *row = table->first; row; row = row->next) {
        uint64_t column = 0;
        for (const Block *cell = row->first; cell && !row->died; cell = cell->next) {
            const Str text = cell->died ? S("") : on_one_line(arena, block_text(arena, cell, STAGE_NOW));
            column += !cell->died;
            key = text.len > 0 ? key_mix(key + column, str_hash(as_compared(draft, text))) : key;
        }
    }
    return key;
}

bool reads_same(const Draft *draft, const Block *a, const Block *b) {
    if (a->kind == BLOCK_TABLE) {
        return table_key(draft, a) == table_key(draft, b);
    }
    const Str first = block_wording(draft->arena, a);
    const Str second = block_wording(draft->arena, b);
    return str_eq(first, second) || str_eq(as_compared(draft, first), as_compared(draft, second));
}

bool differ_in_type(Arena *arena, const Block *a, const Block *b) {
    return !reads_same(&(Draft){arena, .one_type = true}, a, b) && reads_same(&(Draft){arena}, a, b);
}

static uint64_t number_style(Arena *arena, const Block *block) {
    const Flat flat = flat_of(arena, block, STAGE_NOW);
    const Str lead = str_trim(str_slice(flat.text, 0, flat.title));
    const size_t at = MIN(str_find(lead, block_number(block)), lead.len);
    return key_mix(str_hash(str_slice(lead, 0, at)), str_hash(str_from(lead, at + block_number(block).len)));
}

bool is_restyled(Arena *arena, const Block *old, const Block *new) {
    return old->number.len > 0 && number_style(arena, old) != number_style(arena, new);
}

Str note_label(Arena *arena, const Block *block) {
    const Str label = block->first ? S("") : attached_label(arena, block);
    return label.len ? str_format(arena, "[%.*s] ", FMT(label)) : label;
}

static void index_headings(Draft *draft) {
    for (Block *block = draft->diff->old.doc->first; block; block = block->next) {
        const Str name = fold_name(draft->arena, block_title(draft->arena, block, STAGE_NOW));
        if (name.len > 0 && block->role != ROLE_CONTENTS) {
            void **slot = map_slot(draft->arena, &draft->headings, name);
            *slot = *slot ? (void *)draft->diff : block;
        }
    }
}

static void index_sections(Draft *draft) {
    const Diff *diff = draft->diff;
    const DiffItems items = diff_items(draft->arena, diff);
    draft->old_items = NEW_ARRAY(draft->arena, const DiffItem *, diff->old.passages.len + 1);
    draft->new_items = NEW_ARRAY(draft->arena, const DiffItem *, diff->new.passages.len + 1);
    for (const DiffItem *item = items.at; item < items.at + items.len; item++) {
        if (!item->is_section ||
            (item->kind != ITEM_ADDED && item->kind != ITEM_REMOVED && item->kind != ITEM_REWRITTEN)) {
            continue;
        }
        for (size_t i = 0; i < item->old.len; i++) {
            draft->old_items[item->old.at[i]->index] = item;
        }
        for (size_t i = 0; i < item->new.len; i++) {
            draft->new_items[item->new.at[i]->index] = item;
        }
    }
}

static bool has_one_style(const Draft *draft) {
    size_t rules = 0;
    size_t others = 0;
    for (size_t i = 0; i < draft->steps.len; i++) {
        const BlockStep *step = &draft->steps.at[i];
        // One book may close "702.9." with a stop, but not "702.9a".
        if (step->old && step->new && step->old->number.len > 0 &&
            is_digit(str_last(block_number(step->old))) == is_digit(str_last(block_number(step->new)))) {
            rules++;
            others += is_restyled(draft->arena, step->old, step->new);
        }
    }
    return others <= MAX(rules / MOST_RESTYLED, (size_t)FEW_RESTYLED);
}

static bool has_one_type(const Draft *draft) {
    Arena scratch = {0};
    size_t others = 0;
    for (const BlockStep *step = draft->steps.at; step < draft->steps.at + draft->steps.len; step++) {
        arena_reset(&scratch);
        others += step->old && step->new &&differ_in_type(&scratch, step->old, step->new);
    }
    arena_free(&scratch);
    return others <= MOST_RETYPED;
}

Draft draft_new(Arena *arena, const Diff *diff, const ErrataOptions *options) {
    Draft draft = {.arena = arena, .diff = diff, .options = options, .steps = diff_blocks(arena, diff)};
    for (TaskKind kind = 0; kind < TASK_KINDS; kind++) {
        draft.rungs[kind] =
            NEW_ARRAY(arena, uint8_t, (size_t)(kind == TASK_ADD ? diff->new.doc : diff->old.doc)->block_count + 1);
    }
    draft.given_whole = NEW_ARRAY(arena, bool, (size_t)diff->old.doc->block_count + 1);
    draft.one_style = has_one_style(&draft);
    draft.one_type = has_one_type(&draft);
    index_headings(&draft);
    index_sections(&draft);
    draft.pages = print_has_pages(&diff->old.doc->print) ? page_index_build(arena, diff->old.doc) : NULL;
    return draft;
}

static Blocks blocks_of(const DraftTask *task) { return task->kind == TASK_ADD ? task->new : task->old; }

size_t task_rung(const Draft *draft, const DraftTask *task) {
    const Blocks blocks = blocks_of(task);
    size_t rung = 0;
    for (size_t i = 0; i < blocks.len; i++) {
        rung = MAX(rung, (size_t)draft->rungs[task->kind][blocks.at[i]->id]);
    }
    return rung;
}

// What cannot be put beside a paragraph may yet be given together with it.
static bool take_in_neighbour(const Draft *draft, const DraftTask *task) {
    const Block *neighbour = task->after ? task->after : task->before;
    if (task->kind != TASK_ADD || !neighbour || draft->given_whole[neighbour->id]) {
        return false;
    }
    draft->given_whole[neighbour->id] = true;
    return true;
}

bool task_climb(const Draft *draft, const DraftTask *task) {
    const Blocks blocks = blocks_of(task);
    const size_t rung = task_rung(draft, task) + 1;
    const bool has_way_out = task->kind == TASK_REWORD || task->kind == TASK_RENUMBER || task->kind == TASK_MOVE;
    if (rung >= PLACING_RUNGS && !has_way_out) {
        return take_in_neighbour(draft, task);
    }
    for (size_t i = 0; i < blocks.len; i++) {
        draft->rungs[task->kind][blocks.at[i]->id] = (uint8_t)rung;
    }
    return true;
}
