#include "errata/draft.h"

#include "core/unicode.h"
#include "diff/align.h"
#include "doc/flat.h"
#include "doc/outline.h"

enum { MOST_RESTYLED = 10 }; // one rule in so many

Str on_one_line(Arena *arena, Str text) {
    char *line = str_c(arena, text);
    for (size_t i = 0; i < text.len; i++) {
        line[i] = (char)(is_space(line[i]) ? ' ' : line[i]);
    }
    return (Str){line, text.len};
}

uint64_t table_key(Arena *arena, const Block *table) {
    uint64_t key = 0;
    for (const Block *row = table->first; row; row = row->next) {
        uint64_t column = 0;
        for (const Block *cell = row->first; cell && !row->died; cell = cell->next) {
            const Str text = cell->died ? S("") : fold(arena, block_text(arena, cell, STAGE_NOW));
            column += !cell->died;
            key = text.len > 0 ? key_mix(key + column, str_hash(text)) : key;
        }
    }
    return key;
}

bool reads_same(Arena *arena, const Block *a, const Block *b) {
    const Str first = block_wording(arena, a);
    const Str second = block_wording(arena, b);
    if (a->kind != BLOCK_TABLE) {
        return str_eq(first, second) || str_eq(fold(arena, first), fold(arena, second));
    }
    return table_key(arena, a) == table_key(arena, b);
}

static uint64_t number_style(Arena *arena, const Block *block) {
    const Flat flat = flat_of(arena, block, STAGE_NOW);
    const Str lead = str_trim(str_slice(flat.text, 0, flat.title));
    const size_t at = MIN(str_find(lead, block_number(block)), lead.len);
    return key_mix(str_hash(str_slice(lead, 0, at)), str_hash(str_from(lead, at + block_number(block).len)));
}

bool restyled(const Draft *draft, const BlockStep *step) {
    return draft->one_style && step->old->number.len > 0 &&
           number_style(draft->arena, step->old) != number_style(draft->arena, step->new);
}

BlockSteps steps_without_orphans(Arena *arena, const BlockSteps *steps) {
    BlockSteps result = {0};
    for (size_t i = 0; i < steps->len;) {
        const BlockStep *first = &steps->at[i++];
        PUSH(arena, &result, *first);
        if (first->new || first->old->number.len == 0 || first->old->kind == BLOCK_HEADING) {
            continue;
        }
        const size_t from = i;
        for (; i < steps->len && (!steps->at[i].old || block_is_under(steps->at[i].old, first->old)); i++) {
            if (steps->at[i].old) {
                PUSH(arena, &result, (BlockStep){.old = steps->at[i].old});
            }
        }
        for (size_t j = from; j < i; j++) {
            if (steps->at[j].new) {
                PUSH(arena, &result, (BlockStep){.new = steps->at[j].new});
            }
        }
    }
    return result;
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

Draft draft_new(Arena *arena, const Diff *diff, const ErrataOptions *options, bool blunt) {
    Draft draft = {.arena = arena, .diff = diff, .options = options, .blunt = blunt, .steps = diff_blocks(arena, diff)};
    if (blunt) {
        draft.steps = steps_without_orphans(arena, &draft.steps);
    }
    for (TaskKind kind = 0; kind < TASK_KINDS; kind++) {
        draft.rungs[kind] =
            NEW_ARRAY(arena, uint8_t, (size_t)(kind == TASK_ADD ? diff->new.doc : diff->old.doc)->block_count + 1);
    }
    size_t rules = 0;
    size_t others = 0;
    draft.one_style = true;
    for (size_t i = 0; i < draft.steps.len; i++) {
        const BlockStep *step = &draft.steps.at[i];
        if (step->old && step->new && step->old->number.len > 0) {
            rules++;
            others += restyled(&draft, step);
        }
    }
    draft.one_style = others <= rules / MOST_RESTYLED;
    index_headings(&draft);
    draft.pages = print_has_pages(&diff->old.doc->print) ? page_index_build(arena, diff->old.doc) : NULL;
    return draft;
}
