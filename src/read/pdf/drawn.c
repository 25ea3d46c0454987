// What the order of drawing says about a strip of white. Nearly every program draws a column to its end before the
// next, and a table cell by cell, so the order tells them apart where they look alike.
#include "read/pdf/gutters.h"

enum { MOST_CELL_LINES = 8 };

// Phrases on one side that were drawn one after the other.
typedef struct Stroke {
    float top, bottom, size;
    bool on_right;
} Stroke;

typedef struct Tally {
    size_t crossings; // from the left side to the right
    size_t level;     // of those, to something that stands level
    size_t deep;      // of those, with several lines on both sides
    size_t lines;
} Tally;

static int by_order(const void *a, const void *b) {
    const Phrase *x = *(const Phrase *const *)a, *y = *(const Phrase *const *)b;
    uint32_t own = x->words->order, other = y->words->order;
    return own != other ? (own > other) - (own < other) : (x > y) - (x < y);
}

static void count_crossing(Tally *tally, Stroke left, Stroke right) {
    if (left.on_right || !right.on_right || left.size <= 0) {
        return;
    }
    float slack = left.size * 0.3F, high = left.bottom - left.top, other = right.bottom - right.top;
    bool is_level =
        sizes_alike(left.size, right.size) &&
        (fabsf(left.top - right.top) < slack || fabsf(left.top + left.bottom - right.top - right.bottom) < 2 * slack);
    tally->crossings++;
    tally->level += is_level;
    tally->deep += is_level && fminf(high, other) > left.size * 0.8F;
    tally->lines += (size_t)(fmaxf(high, other) / (left.size * 1.2F)) + 1;
}

Drawn gutter_drawn(const Cutter *cutter, Slice slice, float x) {
    const Phrase **sorted = NEW_ARRAY(cutter->arena, const Phrase *, slice.len);
    size_t known = 0, prose = 0, strokes = 0;
    for (size_t i = 0; !cutter->layout->rough && i < slice.len; i++) {
        if (slice.at[i].words->order) {
            sorted[known++] = &slice.at[i];
            prose += phrase_is_prose(&slice.at[i]);
        }
    }
    if (known * 10 < slice.len * 9) {
        return DRAWN_UNCLEAR;
    }
    sort_items(sorted, known, sizeof(const Phrase *), by_order);
    Tally tally = {0};
    Stroke before = {0};
    bool climbs = false;
    for (size_t i = 0; i < known; strokes++) {
        Stroke stroke = {sorted[i]->mid, sorted[i]->mid, sorted[i]->size, sorted[i]->left >= x};
        for (; i < known && (sorted[i]->left >= x) == stroke.on_right; i++) {
            climbs |= stroke.bottom - sorted[i]->mid > (slice.at[slice.len - 1].mid - slice.at->mid) * 0.6F;
            stroke.top = fminf(stroke.top, sorted[i]->mid);
            stroke.bottom = fmaxf(stroke.bottom, sorted[i]->mid);
        }
        count_crossing(&tally, before, stroke);
        before = stroke;
    }
    // Columns that were typed side by side are drawn line by line too, but they are prose and never deep.
    if ((tally.deep ? tally.level >= 2 : tally.level >= 3 && prose * 2 < known) &&
        tally.level * 10 >= tally.crossings * 7 && tally.lines <= tally.crossings * MOST_CELL_LINES) {
        return DRAWN_AS_CELLS;
    }
    return strokes > 2 + known / 30 ? DRAWN_UNCLEAR : climbs ? DRAWN_APART : DRAWN_AS_TWO_COLUMNS;
}

bool gutter_parts_line(Slice line, float x) {
    enum { NEAR = 2, FAR = 10 };
    bool has_neighbours = false;
    for (size_t i = 0; i < line.len; i++) {
        for (size_t k = 0; k < i; k++) {
            uint32_t own = line.at[i].words->order, other = line.at[k].words->order;
            uint32_t apart = MAX(own, other) - MIN(own, other);
            if ((line.at[i].left >= x) != (line.at[k].left >= x) && apart <= FAR) {
                return false;
            }
            has_neighbours |= apart <= NEAR;
        }
    }
    return has_neighbours;
}
