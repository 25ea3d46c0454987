// Finds the tables that ruling or shading marks: level strokes of one length under each other, with cells between.
#include "read/pdf/ruling.h"

#include "read/pdf/gutters.h"

enum { LEAST_WIDTH = 40 };

typedef VEC(Band) Bands;

static bool has_cells(const Band *band) {
    return band->words && !band->is_prose && !band->has_break && (band->is_parted || band->is_ruled);
}

// Whether a band without cells, between two that have them, is a title of rows or a blank row.
static bool links(const Band *above, const Band *band, const Band *below, bool is_under_head) {
    const float usual =
        MAX(box_height(above->box) / (float)MAX(above->lines, 1), box_height(below->box) / (float)MAX(below->lines, 1));
    if (band->is_prose || band->has_break || band->lines > 3) {
        return false;
    }
    if (band->is_ruled || box_height(band->box) < 6) {
        return true;
    }
    const bool is_alike = band->size < MAX(above->size, below->size) * 1.1F;
    // The seams between a head's shaded cells pass for rules.
    if (below->is_ruled || (above->is_ruled && (band->is_walled || !is_under_head))) {
        return band->is_walled && is_alike;
    }
    return band->lines == 1 && is_alike && box_height(band->box) < usual * 1.3F;
}

// The strokes as long as the first, from it down. Each is marked as used.
static Bands stack_bands(const Artwork *art, const Strokes *levels, size_t first, bool *used) {
    const Stroke top = levels->at[first];
    Bands bands = {0};
    float above = top.at;
    const float slack = SLACK + (top.to - top.from) * 0.015F;
    for (size_t i = first + 1; i < levels->len; i++) {
        const Stroke level = levels->at[i];
        if (fabsf(level.from - top.from) < slack && fabsf(level.to - top.to) < slack) {
            used[i] = true;
            PUSH(art->scratch, &bands, band_measure(art, (PdfBox){top.from, above, top.to, level.at}));
            above = level.at;
        }
    }
    return bands;
}

static bool is_closed_at(const Leaf *leaf, float x, float y, float reach) {
    return strokes_cover(&leaf->levels, y, SLACK, x - reach, x + reach) > 0.4F;
}

// Where cells are merged or a corner is left open, the outermost rule is shorter than the rest.
static PdfBox with_rules_down(const Artwork *art, PdfBox box) {
    const Leaf *leaf = art->leaf;
    PdfBox grown = box;
    for (size_t i = 0; i < leaf->uprights.len; i++) {
        const Stroke upright = leaf->uprights.at[i];
        const bool is_inside = upright.at > box.left + 2 * SLACK && upright.at < box.right - 2 * SLACK;
        const bool crosses = MIN(upright.to, box.bottom) - MAX(upright.from, box.top) > art->em;
        if (is_inside && crosses && upright.from > box.top - art->em * 6 && upright.to < box.bottom + art->em * 6) {
            // A stroke may run on into a letter, so a short end counts only if a level stroke closes it.
            grown.top = is_closed_at(leaf, upright.at, upright.from, art->em) || upright.from < box.top - art->em * 1.5F
                            ? MIN(grown.top, upright.from)
                            : grown.top;
            grown.bottom =
                is_closed_at(leaf, upright.at, upright.to, art->em) || upright.to > box.bottom + art->em * 1.5F
                    ? MAX(grown.bottom, upright.to)
                    : grown.bottom;
        }
    }
    return grown;
}

// The labels of the rows may stand outside the ruling, on its left.
static PdfBox with_outer_labels(const Artwork *art, PdfBox box, size_t lines) {
    const PdfBox side = {box.left - art->em * 3, box.top, box.left - 1, box.bottom};
    const Phrases near = band_phrases(art, side),
                  inside = band_phrases(art, (PdfBox){box.left + 2, box.top, box.right, box.bottom});
    size_t level = 0;
    for (size_t i = 0; i < near.len; i++) {
        const Phrase *label = &near.at[i];
        const bool is_in_other = strokes_cover(&art->leaf->levels, (box.top + box.bottom) / 2, box_height(box) / 2,
                                               label->left, label->right) > 0.9F;
        if (phrase_is_prose(label) || label->right > box.left + 2 || is_in_other) {
            return box;
        }
        bool has_row = false;
        for (size_t k = 0; k < inside.len; k++) {
            has_row |= fabsf(inside.at[k].mid - label->mid) < label->size * 0.25F;
        }
        level += has_row;
    }
    if (level >= 2 && level * 10 >= near.len * 8 && level * 2 >= lines) {
        box.left = band_left(&near) - 2;
    }
    return box;
}

// A map has a grid too, and a sheet of counters has rows.
static bool is_drawing(const Artwork *art, PdfBox box, const Band *from, const Band *to) {
    size_t words = 0;
    float size = 0;
    for (const Band *band = from; band < to; band++) {
        words += band->words;
        size = MAX(size, band->size);
    }
    const float side = SPECK_SIDE / art->layout->scans.at[art->leaf->scan].scale;
    const float inked = (float)artwork_specks_in(art, box) * side * side / box_area(box);
    return inked > 0.4F || words < 4 || size < art->em * 0.55F || (inked > 0.08F && to - from < 3);
}

static void add_table(Artwork *art, const Band *from, const Band *to) {
    size_t parted = 0, ruled = 0, lines = 0;
    for (const Band *band = from; band < to; band++) {
        parted += band->is_parted;
        ruled += band->is_ruled && band->words;
        lines += band->lines;
    }
    PdfBox box = with_rules_down(art, box_joined(from->box, to[-1].box));
    // A page break may leave one row of a grid by itself.
    const bool is_one_row = to == from + 1 && ruled && parted && from->is_walled && lines <= 3;
    const bool has_rows = MAX(parted, ruled) >= 2 && parted && lines >= 2;
    if (!(has_rows || is_one_row) || is_drawing(art, box, from, to)) {
        return;
    }
    // In a full grid, all rows are inside.
    if (ruled * 4 < (size_t)(to - from) * 3 || is_one_row) {
        box = ruling_with_outer_rows(art, ruling_with_outer_rows(art, box, from, -1), to - 1, 1);
    }
    box = with_outer_labels(art, box, lines);
    for (size_t i = 0; i < art->tables.len; i++) {
        if (box_shared(art->tables.at[i]->box, box) > box_width(box) * art->em / 2) {
            return;
        }
    }
    Frame *frame = NEW(art->layout->arena, Frame);
    *frame = (Frame){box, .is_table = true};
    frame_take_phrases(art->layout->arena, art->leaf, frame);
    PUSH(art->scratch, &art->tables, frame);
}

static void find_in_stack(Artwork *art, const Bands *bands) {
    for (size_t from = 0, to; from < bands->len; from = to) {
        to = from + 1;
        const bool is_after_grid =
            from > 0 && bands->at[from - 1].is_ruled && !bands->at[from].is_ruled && bands->at[from].lines >= 2;
        if (!has_cells(&bands->at[from]) || (is_after_grid && bands->at[from].is_walled)) {
            continue;
        }
        for (size_t next = to; next < bands->len; next++) {
            if (!has_cells(&bands->at[next])) {
                continue;
            }
            size_t linked = to;
            while (linked < next && links(&bands->at[to - 1], &bands->at[linked], &bands->at[next], to == from + 1)) {
                linked++;
            }
            // Lines without the rules that the rows above have are a list or a note in the same frame.
            const bool lacks_rules = to > from + 1 && bands->at[to - 1].is_ruled && !bands->at[next].is_ruled &&
                                     bands->at[next].lines >= 2 && bands->at[next].is_walled;
            if (linked < next || lacks_rules) {
                break;
            }
            to = next + 1;
        }
        add_table(art, &bands->at[from], &bands->at[to]);
    }
}

typedef struct Ranked {
    size_t index;
    float length;
} Ranked;

static int by_length(const void *a, const void *b) {
    const Ranked *x = a, *y = b;
    return x->length != y->length ? compare_floats(y->length, x->length)
                                  : (x->index > y->index) - (x->index < y->index);
}

// Cells may stand no further apart than words do, with only a rule between.
static void part_at_rules(const Artwork *art) {
    Leaf *leaf = art->leaf;
    const size_t count = leaf->phrases.len;
    for (size_t i = 0; i < leaf->phrases.len && leaf->uprights.len; i++) {
        const Phrase phrase = leaf->phrases.at[i];
        for (uint32_t k = 1; k < phrase.count; k++) {
            const float left = phrase.words[k - 1].right, right = phrase.words[k].left, reach = phrase.size * 0.5F;
            if (right > left && strokes_cover(&leaf->uprights, (left + right) / 2, (right - left) / 2,
                                              phrase.mid - reach, phrase.mid + reach) > 0.9F) {
                phrase.words[k].glued = false;
                leaf->phrases.at[i].count = k;
                leaf->phrases.at[i].right = left;
                PUSH(art->layout->arena, &leaf->phrases,
                     (Phrase){phrase.words + k, phrase.count - k, right, phrase.right, phrase.mid, phrase.size});
                break;
            }
        }
    }
    if (leaf->phrases.len > count) {
        phrases_sort(&leaf->phrases);
    }
}

// Whether a rule down the page stands in the gap between two level strokes, along several rows.
static bool is_broken_by_rule(const Artwork *art, Stroke level, Stroke other) {
    enum { WIDEST_RULE = 8, LEAST_ROWS = 6 };
    const float from = MIN(level.to, other.to), to = MAX(level.from, other.from);
    if (to <= from || to - from > WIDEST_RULE || MIN(level.to - level.from, other.to - other.from) < LEAST_WIDTH) {
        return false;
    }
    size_t ending = 0, starting = 0;
    for (size_t i = 0; i < art->leaf->levels.len; i++) {
        const Stroke own = art->leaf->levels.at[i];
        const bool is_near = fabsf(own.at - level.at) < art->em * 12;
        ending += is_near && fabsf(own.to - from) < 2;
        starting += is_near && fabsf(own.from - to) < 2;
    }
    return MIN(ending, starting) >= LEAST_ROWS &&
           strokes_cover(&art->leaf->uprights, (from + to) / 2, (to - from) / 2 + 1, level.at - 4, level.at + 4) > 0.4F;
}

// A double or a thick rule between two columns breaks every level one. These are the strokes with that mended.
static Strokes whole_levels(const Artwork *art) {
    Strokes whole = {0};
    for (size_t i = 0; i < art->leaf->levels.len; i++) {
        Stroke level = art->leaf->levels.at[i];
        for (size_t k = whole.len; k-- > 0 && level.at - whole.at[k].at < 1.5F;) {
            const Stroke other = whole.at[k];
            if (is_broken_by_rule(art, level, other)) {
                level = (Stroke){level.at, MIN(level.from, other.from), MAX(level.to, other.to)};
                memmove(whole.at + k, whole.at + k + 1, (--whole.len - k) * sizeof(Stroke));
            }
        }
        PUSH(art->scratch, &whole, level);
    }
    return whole;
}

void artwork_find_tables(Artwork *art) {
    const Strokes whole = whole_levels(art), *levels = &whole;
    bool *used = NEW_ARRAY(art->scratch, bool, levels->len);
    part_at_rules(art);
    VEC(Bands) stacks = {0};
    VEC(Ranked) order = {0};
    for (size_t i = 0; i < levels->len; i++) {
        const float length = levels->at[i].to - levels->at[i].from;
        if (!used[i] && length >= LEAST_WIDTH) {
            const Bands bands = stack_bands(art, levels, i, used);
            PUSH(art->scratch, &order, (Ranked){stacks.len, length});
            PUSH(art->scratch, &stacks, bands);
        }
    }
    // The longest first, since the shorter may be the inner rules of the same table.
    sort_items(order.at, order.len, sizeof(Ranked), by_length);
    for (size_t i = 0; i < order.len; i++) {
        find_in_stack(art, &stacks.at[order.at[i].index]);
    }
}
