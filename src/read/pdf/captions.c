// Captions that are set like text: those that name a figure or table, and those that break into a sentence.
#include "read/pdf/rows.h"

enum { MOST_CAPTION_LINES = 6, MOST_INTRUDING_LINES = 200 };

static bool is_text(const Row *row) { return row->kind == LINE_TEXT; }

// "Figure 3: The field", "Table 2 Terrain", but not "Table 2 shows the costs".
static bool names_figure(const Row *row) {
    if (row->words.len < 2 || !rune_is_upper(rune_at(row_first(row)->text, 0)) ||
        !str_in(row_first(row)->text, "figure fig. table diagram illustration plate")) {
        return false;
    }
    Str number = row->words.at[1]->text;
    return is_digit(number.p[0]) && str_last(number) != ',' && !row_has_leader(row) &&
           (row->words.len == 2 || !sign_starts_small(row->words.at[2]->text));
}

static size_t paragraph_end(const Layout *layout, size_t from) {
    const Row *rows = layout->rows.at;
    size_t to = from + 1;
    while (to < layout->rows.len && is_text(&rows[to]) && row_is_tight(layout, &rows[to - 1], &rows[to]) &&
           sizes_alike(rows[to].size, rows[from].size)) {
        to++;
    }
    return to;
}

static void make_caption(Layout *layout, size_t from, size_t to) {
    for (size_t i = from; i < to; i++) {
        layout->rows.at[i].kind = LINE_CAPTION;
        layout->rows.at[i].gap = i == from ? GAP_BLOCK : GAP_NONE;
    }
}

// A picture leaves a hole in the column, over or under its caption.
static bool is_by_hole(const Layout *layout, size_t from, size_t to) {
    const Row *first = &layout->rows.at[from], *last = &layout->rows.at[to - 1];
    const Leaf *leaf = &layout->leaves.at[first->region->leaf];
    bool has_above = from > 0 && first[-1].region->leaf == first->region->leaf && first[-1].mid < first->mid;
    float above = first->mid - (has_above ? first[-1].mid : leaf->height * 0.08F);
    float below = to < layout->rows.len && last[1].region == last->region ? last[1].mid - last->mid : 0;
    return fmaxf(above, below) > layout->body * 5;
}

// If the sentence that breaks off at `at` goes on after a few lines by a hole, those lines are captions.
static void mend_sentence(Layout *layout, size_t at) {
    const Row *rows = layout->rows.at, *broken = &rows[at];
    size_t resumes = at + 1;
    for (; resumes < layout->rows.len && resumes < at + MOST_INTRUDING_LINES; resumes++) {
        const Row *row = &rows[resumes];
        if (row->kind == LINE_HEADING || (is_text(row) && row_is_marked(row))) {
            return;
        }
        if (!is_text(row)) {
            continue;
        }
        size_t end = paragraph_end(layout, resumes);
        if (row_starts_small(row) && sizes_alike(row->size, broken->size)) {
            break;
        }
        bool is_unlike = !sizes_alike(row->size, broken->size) || row->style != broken->style ||
                         row->left > row->region->left + 2 * row->size || row->region->phrases.len <= end - resumes;
        if (end - resumes > MOST_CAPTION_LINES || !is_unlike || !is_by_hole(layout, resumes, end)) {
            return;
        }
        resumes = end - 1;
    }
    for (size_t i = at + 1; resumes < layout->rows.len && resumes < at + MOST_INTRUDING_LINES && i < resumes; i++) {
        if (is_text(&rows[i])) {
            make_caption(layout, i, paragraph_end(layout, i));
        }
    }
}

// A line or two under a hole, centred or in smaller type.
static bool is_legend(const Layout *layout, size_t from, size_t to) {
    const Row *row = &layout->rows.at[from];
    const Leaf *leaf = &layout->leaves.at[row->region->leaf];
    const Row *last = &layout->rows.at[to - 1];
    bool ends_column = to == layout->rows.len || last[1].region != last->region;
    bool intrudes = ends_column && from > 0 && row_breaks_off(row - 1) && !row_breaks_off(last);
    bool is_label = to - from <= 2 && !sign_is_capitals(row_first(row)->text) && !row_breaks_off(last);
    bool is_unlike = row->size < leaf->body * 0.93F || intrudes ||
                     (row->style & STYLE_ITALIC && (is_label || row->left > row->region->left + row->size));
    return to - from <= 3 && is_unlike && !row_starts_small(row) && !row_is_marked(row) && is_by_hole(layout, from, to);
}

// A drawing is in no list of images, but leaves a hole between lines of text.
static void find_drawings(Layout *layout) {
    for (size_t i = 1; i < layout->rows.len; i++) {
        const Row *row = &layout->rows.at[i], *above = row - 1;
        Leaf *leaf = &layout->leaves.at[row->region->leaf];
        leaf->has_pictures |= row->region == above->region && row->kind != LINE_FOOTNOTE && is_text(above) &&
                              above->words.len >= 4 && row->words.len >= 4 && row->region->phrases.len > 12 &&
                              row->mid - above->mid > leaf->body * 9 && row->mid < leaf->height * 0.85F;
    }
}

void pdf_find_captions(Layout *layout) {
    find_drawings(layout);
    for (size_t from = 0, to; from < layout->rows.len; from = to) {
        const Row *row = &layout->rows.at[from];
        to = is_text(row) ? paragraph_end(layout, from) : from + 1;
        if (!is_text(row)) {
            continue;
        }
        bool is_by_table =
            (to < layout->rows.len && layout->rows.at[to].kind == LINE_ROW) || (from > 0 && row[-1].kind == LINE_ROW);
        bool is_named = to - from <= MOST_CAPTION_LINES && names_figure(row);
        if ((is_named && (is_by_table || is_by_hole(layout, from, to))) || is_legend(layout, from, to)) {
            make_caption(layout, from, to);
        } else if (row_breaks_off(&layout->rows.at[to - 1])) {
            mend_sentence(layout, to - 1);
        }
    }
}
