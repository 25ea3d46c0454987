#include "diff/compare.h"

#include "doc/flat.h"

// One side of a pair, with its tables set apart.
typedef struct Content {
    Blocks prose, tables;
} Content;

// Of the parts if there are any, else of the passage, which may be NULL.
static Content content_of(Arena *arena, const Text *text, Passage *passage, const Passages *parts, MatterSet without) {
    parts = parts ? parts : &(Passages){&passage, passage != NULL};
    Content content = {0};
    for (size_t i = 0; i < parts->len; i++) {
        for (size_t j = 0; j < parts->at[i]->block_count; j++) {
            Block *block = parts->at[i]->blocks[j];
            if (!(without & matter_bit(text->matters[block->id].matter))) {
                PUSH(arena, block->kind == BLOCK_TABLE ? &content.tables : &content.prose, block);
            }
        }
    }
    return content;
}

static uint64_t key_of(Arena *arena, const Text *text, Block *const *blocks, size_t count) {
    return wording_key(wording_of(arena, NULL, text, blocks, count));
}

static Blocks living_children(Arena *arena, const Block *parent) {
    Blocks children = {0};
    for (Block *child = parent ? parent->first : NULL; child; child = child->next) {
        if (!child->died) {
            PUSH(arena, &children, child);
        }
    }
    return children;
}

static Block *nth(const Blocks *blocks, uint32_t index) { return index < blocks->len ? blocks->at[index] : NULL; }

// With `labels`, of each block's first row or cell.
static Keys block_keys(Arena *arena, const Text *text, const Blocks *blocks, bool labels) {
    Keys keys = {0};
    for (size_t i = 0; i < blocks->len; i++) {
        Block *block = labels && blocks->at[i]->first ? blocks->at[i]->first : blocks->at[i];
        PUSH(arena, &keys, key_of(arena, text, &block, 1));
    }
    return keys;
}

// Lines up tables, rows or header cells: those that are the same, then those with the same label, then by position.
static IndexPairs align_blocks(const Diff *diff, const Blocks *old, const Blocks *new) {
    Arena scratch = {0};
    Keys a = block_keys(&scratch, &diff->old, old, false);
    Keys b = block_keys(&scratch, &diff->new, new, false);
    uint32_t *to = align(&scratch, &a, &b);
    a = block_keys(&scratch, &diff->old, old, true);
    b = block_keys(&scratch, &diff->new, new, true);
    align_gaps(&a, &b, to);
    align_rest(&scratch, a.len, b.len, to);
    const IndexPairs alignment = align_merge(diff->arena, to, a.len, b.len);
    arena_free(&scratch);
    return alignment;
}

static Blocks widest_row(Arena *arena, const Blocks *rows) {
    Blocks widest = {0};
    for (size_t i = 0; i < rows->len; i++) {
        const Blocks cells = living_children(arena, rows->at[i]);
        widest = cells.len > widest.len ? cells : widest;
    }
    return widest;
}

// The same labels in another order are the same columns. Empty unless that is how two header rows differ.
static IndexPairs reordered_columns(const Diff *diff, const Blocks *old, const Blocks *new) {
    Arena *arena = diff->arena;
    if (old->len != new->len || old->len == 0 || !(old->at[0]->parent->flags & BLOCK_IS_HEADER)) {
        return (IndexPairs){0};
    }
    const Keys a = block_keys(arena, &diff->old, old, false);
    const Keys b = block_keys(arena, &diff->new, new, false);
    KeyTable labels = key_table(arena, a.len);
    for (size_t i = 0; i < a.len; i++) {
        key_add(&labels, a.at[i]);
    }
    bool *taken = NEW_ARRAY(arena, bool, a.len);
    IndexPairs columns = {0};
    for (size_t i = 0; i < b.len; i++) {
        const uint32_t was = key_find(&labels, b.at[i]);
        if (was == UNALIGNED || taken[was]) {
            return (IndexPairs){0};
        }
        taken[was] = true;
        PUSH(arena, &columns, (IndexPair){was, (uint32_t)i});
    }
    return columns;
}

static Stretches compare_blocks(Arena *arena, const Diff *diff, Blocks old, Blocks new, Comparison *comparison) {
    Arena scratch = {0};
    const DiffWording before = wording_of(arena, &scratch, &diff->old, old.at, old.len);
    const DiffWording after = wording_of(arena, &scratch, &diff->new, new.at, new.len);
    const Stretches stretches = words_compare(arena, &scratch, diff, &before, &after, &comparison->kept);
    arena_free(&scratch);
    for (size_t i = 0; i < stretches.len; i++) {
        comparison->changed |= stretches.at[i].kind == STRETCH_CHANGED;
        comparison->followed |= stretches.at[i].kind == STRETCH_FOLLOWED;
        comparison->figures |= stretches.at[i].figure;
    }
    return stretches;
}

Comparison block_compare(Arena *arena, const Diff *diff, Block *old, Block *new) {
    Comparison comparison = {0};
    comparison.prose = compare_blocks(arena, diff, (Blocks){&old, 1}, (Blocks){&new, 1}, &comparison);
    return comparison;
}

static CellChange compare_cells(const Diff *diff, Block *old, Block *new, Comparison *comparison) {
    CellChange cell = {old, new};
    cell.stretches =
        compare_blocks(diff->arena, diff, (Blocks){&old, old != NULL}, (Blocks){&new, new != NULL}, comparison);
    for (size_t i = 0; i < cell.stretches.len; i++) {
        cell.changed |= cell.stretches.at[i].kind == STRETCH_CHANGED;
    }
    return cell;
}

static TableChange compare_tables(const Diff *diff, const Block *old, const Block *new, Comparison *comparison) {
    Arena *arena = diff->arena;
    const Blocks old_rows = living_children(arena, old);
    const Blocks new_rows = living_children(arena, new);
    const Blocks old_labels = widest_row(arena, &old_rows);
    const Blocks new_labels = widest_row(arena, &new_rows);
    const IndexPairs reordered = reordered_columns(diff, &old_labels, &new_labels);
    const IndexPairs columns = reordered.len > 0 ? reordered : align_blocks(diff, &old_labels, &new_labels);
    const IndexPairs rows = align_blocks(diff, &old_rows, &new_rows);
    TableChange table = {.old = old, .new = new, .columns = columns.len};
    for (size_t i = 0; i < rows.len; i++) {
        RowChange row = {nth(&old_rows, rows.at[i].a), nth(&new_rows, rows.at[i].b),
                         NEW_ARRAY(arena, CellChange, columns.len), false};
        const Blocks old_cells = living_children(arena, row.old);
        const Blocks new_cells = living_children(arena, row.new);
        for (size_t j = 0; j < columns.len; j++) {
            row.cells[j] =
                compare_cells(diff, nth(&old_cells, columns.at[j].a), nth(&new_cells, columns.at[j].b), comparison);
            row.changed |= row.cells[j].changed;
        }
        table.changed |= row.changed;
        PUSH(arena, &table.rows, row);
    }
    return table;
}

// One format may give as a table what another gives as lines.
static bool differs_only_in_layout(const Diff *diff, const Pair *pair) {
    if (!pair->old || !pair->new || pair->parts.len > 0) {
        return false;
    }
    return key_of(diff->arena, &diff->old, pair->old->blocks, pair->old->block_count) ==
           key_of(diff->arena, &diff->new, pair->new->blocks, pair->new->block_count);
}

Comparison *pair_compare_without(const Diff *diff, const Pair *pair, MatterSet without) {
    Arena *arena = diff->arena;
    Comparison *comparison = NEW(arena, Comparison);
    Content old = content_of(arena, &diff->old, pair->old, pair->kind == PAIR_MERGED ? &pair->parts : NULL, without);
    Content new = content_of(arena, &diff->new, pair->new, pair->kind == PAIR_SPLIT ? &pair->parts : NULL, without);
    if (old.tables.len != new.tables.len && differs_only_in_layout(diff, pair)) {
        old = (Content){.prose = {pair->old->blocks, pair->old->block_count}};
        new = (Content){.prose = {pair->new->blocks, pair->new->block_count}};
    }
    comparison->prose = compare_blocks(arena, diff, old.prose, new.prose, comparison);
    const IndexPairs tables =
        old.tables.len + new.tables.len > 0 ? align_blocks(diff, &old.tables, &new.tables) : (IndexPairs){0};
    for (size_t i = 0; i < tables.len; i++) {
        const TableChange table =
            compare_tables(diff, nth(&old.tables, tables.at[i].a), nth(&new.tables, tables.at[i].b), comparison);
        PUSH(arena, &comparison->tables, table);
    }
    return comparison;
}

const Comparison *pair_compare(const Diff *diff, Pair *pair) {
    if (!pair->comparison) {
        pair->comparison = pair_compare_without(diff, pair, 0);
    }
    return pair->comparison;
}

static void count_bytes(ByteCounts *bytes, const Stretches *stretches) {
    for (size_t i = 0; i < stretches->len; i++) {
        const Stretch *stretch = &stretches->at[i];
        if (stretch->kind == STRETCH_CHANGED) {
            bytes->gone += stretch->old.len;
            bytes->come += stretch->new.len;
        } else {
            bytes->same += stretch->new.len;
        }
    }
}

ByteCounts comparison_bytes(const Comparison *comparison) {
    ByteCounts bytes = {0};
    count_bytes(&bytes, &comparison->prose);
    for (size_t i = 0; i < comparison->tables.len; i++) {
        const TableChange *table = &comparison->tables.at[i];
        for (size_t cell = 0; cell < table->rows.len * table->columns; cell++) {
            count_bytes(&bytes, &table->rows.at[cell / table->columns].cells[cell % table->columns].stretches);
        }
    }
    return bytes;
}

Str cell_label(Arena *arena, const CellChange *cell) {
    const Block *block = cell->new ? cell->new : cell->old;
    return block ? block_text(arena, block, STAGE_NOW) : S("");
}
