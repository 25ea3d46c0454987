#include "write/word/compared.h"

#include "diff/blocks.h"
#include "doc/figure.h"
#include "doc/flat.h"
#include "play/table/grid.h"

#include <assert.h>

typedef struct Merger {
    Arena *arena;
    Arena *scratch;
    Doc *doc;
    const Change *change;
    const Change *typography; // for the style of quotes, dashes and spaces
    Map *former;
} Merger;

// Of a block's text; an empty one for NULL.
static Flat flat_now(const Merger *merger, const Block *block) {
    return block ? flat_of(merger->scratch, block, STAGE_NOW) : (Flat){0};
}

typedef struct SpanCopier {
    const Merger *merger;
    Block *block;
    Span *last;
} SpanCopier;

// The old text's citations lead into a document that is not written.
static void copy_spans(SpanCopier *copier, const Flat *flat, size_t from, size_t to, Span history) {
    for (const Piece *piece = from < to ? flat_piece(flat, from) : NULL; from < to; piece++) {
        Span span = *piece->span;
        span.text = str_slice(span.text, from - piece->at, to - piece->at);
        span.line = history.line == NO_LINE ? NO_LINE : span.line;
        span.link = history.line == NO_LINE ? NULL : span.link;
        span.born = history.born;
        span.died = history.died;
        copier->last = span_insert(copier->merger->doc, copier->block, copier->last, &span);
        from += span.text.len;
    }
}

static void merge_range(SpanCopier *copier, const Flat *old, const Flat *new, Hunk range) {
    const Merger *merger = copier->merger;
    const Str was = str_slice(old->text, range.old_from, range.old_to);
    const Str now = str_slice(new->text, range.new_from, range.new_to);
    const Hunks hunks = text_differences(merger->scratch, was, now);
    size_t done = range.new_from;
    for (size_t i = 0; i < hunks.len; i++) {
        const Hunk hunk = hunks.at[i];
        const Change *change = is_typographic(merger->scratch, was, now, hunk) ? merger->typography : merger->change;
        copy_spans(copier, new, done, range.new_from + hunk.new_from, (Span){0});
        copy_spans(copier, old, range.old_from + hunk.old_from, range.old_from + hunk.old_to,
                   (Span){.died = change, .line = NO_LINE});
        done = range.new_from + hunk.new_to;
        copy_spans(copier, new, range.new_from + hunk.new_from, done, (Span){.born = change});
    }
    copy_spans(copier, new, done, range.new_to, (Span){0});
}

// Where the label, number or marker ends, which is compared only with its like.
static size_t lead_end(const Flat *flat) {
    const Span *first = flat->pieces.len ? flat->pieces.at[0].span : NULL;
    return first && first->flags & SPAN_IS_LABEL ? first->text.len : flat->title;
}

// Either may be NULL.
static void merge_words(const Merger *merger, Block *block, const Block *old, const Block *new) {
    const Flat was = flat_now(merger, old);
    const Flat now = flat_now(merger, new);
    SpanCopier copier = {merger, block};
    if (!old || !new || block_is_figure(block)) {
        copy_spans(&copier, new ? &now : &was, 0, new ? now.text.len : was.text.len, (Span){.line = new ? 0 : NO_LINE});
        return;
    }
    merge_range(&copier, &was, &now, (Hunk){0, lead_end(&was), 0, lead_end(&now)});
    merge_range(&copier, &was, &now, (Hunk){lead_end(&was), was.text.len, lead_end(&now), now.text.len});
}

// An empty block that stands for both, or for the one that is not NULL.
static Block *add_block(const Merger *merger, Block *parent, const Block *old, const Block *new) {
    const Block *like = new ? new : old;
    assert(like);
    Block *block = block_new(merger->doc, like->kind);
    *block = (Block){.owner = like->owner,
                     .number = block_number(like),
                     .born = old ? NULL : merger->change,
                     .died = new ? NULL : merger->change,
                     .picture = like->picture,
                     .id = new && !parent ? new->id : block->id,
                     .kind = like->kind,
                     .role = like->role,
                     .level = like->level,
                     .flags = like->flags};
    block_insert(merger->doc, parent, parent ? parent->last : merger->doc->last, block);
    return block;
}

// Those from `first` on that are in force.
static Blocks living(Arena *arena, Block *first) {
    Blocks blocks = {0};
    for (Block *block = first; block; block = block->next) {
        if (!block->died && block->role != ROLE_COMMENTARY) {
            PUSH(arena, &blocks, block);
        }
    }
    return blocks;
}

static Block *nth(const Blocks *blocks, size_t index) { return index < blocks->len ? blocks->at[index] : NULL; }

static uint64_t text_key(Arena *arena, const Block *block) {
    return block ? str_hash(block_text(arena, block, STAGE_NOW)) : 0;
}

// What a table's rows or columns are known by: all their cells, and their first.
typedef struct Lanes {
    Keys whole, first;
} Lanes;

static void list_lanes(Arena *arena, const Blocks *rows, Lanes *across, Lanes *down) {
    for (size_t row = 0; row < rows->len; row++) {
        const Blocks cells = living(arena, rows->at[row]->first);
        PUSH(arena, &across->whole, text_key(arena, rows->at[row]));
        PUSH(arena, &across->first, text_key(arena, nth(&cells, 0)));
        for (size_t column = 0; column < cells.len; column++) {
            const uint64_t key = text_key(arena, cells.at[column]);
            if (column == down->whole.len) {
                PUSH(arena, &down->whole, 0);
                PUSH(arena, &down->first, key);
            }
            down->whole.at[column] = key_mix(down->whole.at[column], key);
        }
    }
}

static IndexPairs merge_lanes(Arena *arena, const Lanes *old, const Lanes *new) {
    uint32_t *to = align(arena, &old->whole, &new->whole);
    align_gaps(&old->first, &new->first, to);
    align_rest(arena, old->whole.len, new->whole.len, to);
    return align_merge(arena, to, old->whole.len, new->whole.len);
}

// The row's printed line says which cells are merged, as long as the columns are the same.
static void set_line(const Merger *merger, Block *row, const Block *new) {
    const Line *line = new ? row_line(merger->doc, new) : NULL;
    for (const Block *cell = row->first; cell; cell = cell->next) {
        line = cell->born || cell->died ? NULL : line;
    }
    for (const Block *cell = row->first; cell; cell = cell->next) {
        for (Span *span = cell->spans; span; span = span->next) {
            span->line = line ? (uint32_t)(line - merger->doc->print.lines.at) : NO_LINE;
        }
    }
}

static void merge_row(const Merger *merger, Block *table, const Block *old, const Block *new,
                      const IndexPairs *columns) {
    static const Block EMPTY = {.kind = BLOCK_CELL};
    Block *row = add_block(merger, table, old, new);
    const Blocks was = living(merger->scratch, old ? old->first : NULL);
    const Blocks now = living(merger->scratch, new ? new->first : NULL);
    for (size_t i = 0; i < columns->len; i++) {
        const IndexPair column = columns->at[i];
        const Block *old_cell = nth(&was, column.a);
        const Block *new_cell = nth(&now, column.b);
        // A row that only one table has still needs a cell in each column of the other.
        const Block *old_place = !old && column.a != UNALIGNED ? &EMPTY : old_cell;
        const Block *new_place = !new &&column.b != UNALIGNED ? &EMPTY : new_cell;
        if (old_place || new_place) {
            Block *cell = add_block(merger, row, old_place, new_place);
            merge_words(merger, cell, old_cell, new_cell);
        }
    }
    set_line(merger, row, new);
}

static void merge_table(const Merger *merger, Block *table, const Block *old, const Block *new) {
    Arena *arena = merger->scratch;
    const Blocks was = living(arena, old ? old->first : NULL);
    const Blocks now = living(arena, new ? new->first : NULL);
    Lanes rows[2] = {0};
    Lanes columns[2] = {0};
    list_lanes(arena, &was, &rows[0], &columns[0]);
    list_lanes(arena, &now, &rows[1], &columns[1]);
    // The cells of a table that comes or goes whole do so with their rows.
    const IndexPairs merged_columns = merge_lanes(arena, &columns[old ? 0 : 1], &columns[new ? 1 : 0]);
    const IndexPairs merged_rows = merge_lanes(arena, &rows[0], &rows[1]);
    for (size_t i = 0; i < merged_rows.len; i++) {
        merge_row(merger, table, nth(&was, merged_rows.at[i].a), nth(&now, merged_rows.at[i].b), &merged_columns);
    }
}

static bool look_alike(const Block *a, const Block *b) {
    const unsigned shown = BLOCK_IS_QUOTED | BLOCK_IS_CLOSING | BLOCK_IS_LISTING;
    return a->kind == b->kind && a->level == b->level && a->role == b->role && !((a->flags ^ b->flags) & shown);
}

static void merge_block(const Merger *merger, const Block *old, const Block *new) {
    Block *block = add_block(merger, NULL, old, new);
    if (block->kind == BLOCK_TABLE) {
        merge_table(merger, block, old, new);
        return;
    }
    merge_words(merger, block, old, new);
    if (old && new && !look_alike(old, new)) {
        Block *former = NEW(merger->arena, Block);
        *former = *old;
        former->died = merger->change;
        *map_slot(merger->arena, merger->former, pointer_key(merger->arena, block)) = former;
    }
}

// One block can be tracked as another only if they are of one sort.
static uint64_t sort_of(Arena *arena, const Block *block) {
    enum { NUMBERED = UINT8_MAX, MARKED, CORRECTION };
    if (block->number.len) {
        return NUMBERED;
    }
    if (block->flags & BLOCK_IS_CORRECTION || flat_of(arena, block, STAGE_NOW).title) {
        return block->flags & BLOCK_IS_CORRECTION ? CORRECTION : MARKED;
    }
    const bool is_prose = block->kind != BLOCK_TABLE && block->kind != BLOCK_ITEM && block->kind < BLOCK_PICTURE;
    return is_prose ? BLOCK_PARAGRAPH : block->kind;
}

// A figure that is cut from two editions' pages is seldom the same to the byte, so it goes by its labels.
static uint64_t whole_key(Arena *arena, const Block *block) {
    const bool is_file = block->picture && !whole_points(block->picture->width);
    return key_mix(key_mix(sort_of(arena, block), text_key(arena, block)),
                   is_file ? str_hash(block->picture->bytes) : 0);
}

static uint32_t *index_by_id(Arena *arena, const Doc *doc, const Blocks *blocks) {
    uint32_t *index = NEW_ARRAY(arena, uint32_t, (size_t)doc->block_count + 1);
    for (size_t i = 0; i < blocks->len; i++) {
        index[blocks->at[i]->id] = (uint32_t)i;
    }
    return index;
}

typedef struct ComparedText {
    Doc *doc;
    Blocks blocks;
    Keys keys;
} ComparedText;

static ComparedText side_of(Arena *arena, const Doc *doc) {
    ComparedText side = {word_copy(arena, doc, STAGE_NOW).doc};
    side.blocks = living(arena, side.doc->first);
    for (size_t i = 0; i < side.blocks.len; i++) {
        PUSH(arena, &side.keys, whole_key(arena, side.blocks.at[i]));
    }
    return side;
}

// As the comparison pairs them; and of what it leaves over or leaves out, the equal ones.
static IndexPairs pair_blocks(Arena *arena, const Diff *diff, const ComparedText *old, const ComparedText *new) {
    const uint32_t *old_index = index_by_id(arena, old->doc, &old->blocks);
    const uint32_t *new_index = index_by_id(arena, new->doc, &new->blocks);
    uint32_t *to = memset(NEW_ARRAY(arena, uint32_t, old->blocks.len + 1), 0xFF, (old->blocks.len + 1) * sizeof *to);
    const BlockSteps steps = diff_blocks(arena, diff);
    for (size_t i = 0; i < steps.len; i++) {
        const BlockStep step = steps.at[i];
        const bool may_pair = step.old && step.new && !block_is_figure(step.old);
        if (may_pair && sort_of(arena, step.old) == sort_of(arena, step.new)) {
            to[old_index[step.old->id]] = new_index[step.new->id];
        }
    }
    keep_rising(arena, to, old->blocks.len);
    align_gaps(&old->keys, &new->keys, to);
    return align_merge(arena, to, old->blocks.len, new->blocks.len);
}

// What goes in one place and comes in another in the same words has moved.
static void link_moves(Arena *arena, Doc *doc) {
    enum { SHORTEST = 12 };
    Map arrivals = {0};
    for (Block *block = doc->first; block; block = block->next) {
        if (block->born) {
            *map_slot(arena, &arrivals, block_text(arena, block, STAGE_NOW)) = block;
        }
    }
    for (Block *block = doc->first; block; block = block->next) {
        const Str text = block->died ? block_text(arena, block, STAGE_PRINTED) : S("");
        block->moved_to = text.len >= SHORTEST ? map_get(&arrivals, text) : NULL;
    }
}

WordCopy word_compared(Arena *arena, const Diff *diff, const Layer *layer) {
    const ComparedText old = side_of(arena, diff->old.doc);
    const ComparedText new = side_of(arena, diff->new.doc);
    Doc *doc = doc_new(arena, &new.doc->print);
    doc->block_count = new.doc->block_count;
    doc->type_size = new.doc->type_size;
    WordCopy copy = {doc, diff->new.doc};
    Arena scratch = {0};
    const Change *change = doc_add_change(doc, &(Change){.layer = doc_add_layer(doc, layer)});
    const Layer *slight = doc_add_layer(doc, &(Layer){.name = S("Typography only"), .date = layer->date});
    const Merger merger = {arena, &scratch, doc, change, doc_add_change(doc, &(Change){.layer = slight}), &copy.former};
    const IndexPairs steps = pair_blocks(arena, diff, &old, &new);
    for (size_t i = 0; i < steps.len; i++) {
        merge_block(&merger, nth(&old.blocks, steps.at[i].a), nth(&new.blocks, steps.at[i].b));
        arena_reset(&scratch);
    }
    link_moves(&scratch, doc);
    arena_free(&scratch);
    return copy;
}
