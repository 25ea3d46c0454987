#include "write/merges.h"

#include "play/table/grid.h"

typedef struct Slot {
    bool left, up; // it is empty, and still stands by the neighbour that it was merged with
    bool taken;
} Slot;

static bool is_as_printed(const Block *block) { return block && !block->born && !block->died; }

// No cell spans a table's head and its body.
static bool may_join_up(const ShownRows *rows, size_t at) {
    const ShownRow *row = &rows->at[at];
    return at && is_as_printed(row->block) && is_as_printed(row->block->prev) && row[-1].is_header == row->is_header;
}

static Slot *slots_of(Arena *arena, const Doc *doc, const ShownRows *rows, size_t at) {
    const ShownRow *row = &rows->at[at];
    const Line *line = row_line(doc, row->block);
    const uint64_t lefts = line ? line->joins_left : 0;
    const uint64_t ups = line && may_join_up(rows, at) ? line->joins_up : 0;
    Slot *slots = NEW_ARRAY(arena, Slot, row->cells.len + 1);
    size_t column = 0;
    size_t shown = 0;
    for (const Block *cell = row->block->first; cell; column += !cell->born, cell = cell->next) {
        if (shown < row->cells.len && row->cells.at[shown].block == cell) {
            const bool is_blank = is_as_printed(cell) && !cell->spans;
            const bool left = is_blank && is_as_printed(cell->prev) && (lefts & join_bit(column));
            slots[shown++] = (Slot){left, is_blank && (ups & join_bit(column))};
        }
    }
    return slots;
}

// Whether these columns of a row go on with the cell above the first.
static bool continues_down(const ShownRow *row, const Slot *slots, size_t from, size_t to) {
    for (size_t i = from; i < to; i++) {
        if (i >= row->cells.len || slots[i].taken || !(slots[i].up || (i > from && slots[i].left))) {
            return false;
        }
    }
    return true;
}

static void span_from(const ShownRows *rows, Slot *const *slots, size_t top, size_t from) {
    size_t to = from + 1;
    while (to < rows->at[top].cells.len && slots[top][to].left && !slots[top][to].taken) {
        to++;
    }
    size_t bottom = top + 1;
    while (bottom < rows->len && continues_down(&rows->at[bottom], slots[bottom], from, to)) {
        bottom++;
    }
    for (size_t row = top; row < bottom; row++) {
        for (size_t column = from; column < to; column++) {
            slots[row][column].taken = true;
        }
        rows->at[row].cells.at[from].across = to - from;
        rows->at[row].cells.at[from].continues = row > top;
    }
    rows->at[top].cells.at[from].down = bottom - top;
}

static bool has_merges(const Doc *doc, const Block *table) {
    for (const Block *row = table->first; row; row = row->next) {
        const Line *line = row_line(doc, row);
        if (line && (line->joins_left || line->joins_up)) {
            return true;
        }
    }
    return false;
}

bool merge_cells(const Doc *doc, const Block *table, const ShownRows *rows) {
    Arena scratch = {0};
    Slot **slots = NEW_ARRAY(&scratch, Slot *, rows->len + 1);
    for (size_t row = 0; row < rows->len; row++) {
        slots[row] = slots_of(&scratch, doc, rows, row);
    }
    for (size_t row = 0; row < rows->len; row++) {
        for (size_t column = 0; column < rows->at[row].cells.len; column++) {
            if (!slots[row][column].taken) {
                span_from(rows, slots, row, column);
            }
        }
    }
    arena_free(&scratch);
    return has_merges(doc, table);
}
