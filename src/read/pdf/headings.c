// Headings: a few short lines that their type sets off from the text. Levels follow from the sizes.
#include "read/pdf/rows.h"

enum { MOST_LEVEL = 6, RANKS = 1024 };

static bool is_capitals(const Row *row) {
    size_t letters = 0;
    for (size_t i = 0; i < row->words.len; i++) {
        Str text = row->words.at[i]->text;
        if (sign_has_letter(text) && !sign_is_capitals(text)) {
            return false;
        }
        letters += sign_has_letter(text) ? text.len : 0;
    }
    return letters >= 4;
}

static bool has_words(const Row *row) {
    size_t wide = 0, letters = 0;
    for (size_t i = 2; i < row->words.len; i++) {
        wide += row_gap(row, i) > 2;
    }
    if (wide >= 2) {
        return false; // cells
    }
    for (size_t i = 0; i < row->words.len; i++) {
        Str text = row->words.at[i]->text;
        letters += sign_has_letter(text) && !sign_is_marker(text) ? text.len : 0;
    }
    return letters >= 2;
}

static float body_of(const Layout *layout, const Row *row) {
    return fmaxf(layout->body, layout->leaves.at[row->region->leaf].body);
}

static bool is_large(const Layout *layout, const Row *row) {
    return row->size > body_of(layout, row) * (row->style & STYLE_BOLD ? 1.07F : 1.14F);
}

// Whether `row` is a later line of the heading that `above` may be in.
static bool goes_on(const Layout *layout, const Row *above, const Row *row) {
    if (!row->style && !is_large(layout, row)) {
        return false;
    }
    bool is_near = above->region == row->region && row->mid - above->mid < fmaxf(row->size * 1.4F, row->pitch * 1.1F);
    bool is_numbered = row_is_marked(row) && row_first(row)->text.len > 2;
    bool is_centred = fabsf((row->left + row->right) - (above->left + above->right)) < row->size &&
                      above->left > above->region->left + 1;
    bool wrapped = is_centred || row_starts_small(row) || is_one_of(str_last(row_last(above)->text), ",:-&/") ||
                   str_in(row_last(above)->text, "and or of the for in to") ||
                   !row_leaves_room(above, row, row->region->right - 2 * row->size);
    return row->kind == LINE_TEXT && is_near && sizes_alike(above->size, row->size) && above->style == row->style &&
           !is_numbered && wrapped;
}

// Whether the rows [from, to) neither finish the sentence before them nor start the one after.
static bool stands_alone(const Layout *layout, size_t from, size_t to) {
    const Row *first = &layout->rows.at[from], *last = &layout->rows.at[to - 1];
    const Row *above = from > 0 && first[-1].kind == LINE_TEXT ? first - 1 : NULL;
    const Row *below = to < layout->rows.len && last[1].kind == LINE_TEXT ? last + 1 : NULL;
    bool follows = above && sizes_alike(above->size, first->size) &&
                   (row_is_tight(layout, above, first) || above->region != first->region) &&
                   !row_leaves_room(above, first, above->region->right) && !row_ends_sentence(above);
    bool leads = below && (row_is_tight(layout, last, below) || below->region != last->region) &&
                 (row_starts_small(below) || !row_leaves_room(last, below, last->region->right));
    return !follows && !leads && !row_starts_small(first);
}

static bool is_heading(const Layout *layout, size_t from, size_t to, bool by_capitals) {
    const Row *first = &layout->rows.at[from], *last = &layout->rows.at[to - 1];
    size_t words = 0;
    for (size_t i = from; i < to; i++) {
        words += layout->rows.at[i].words.len;
    }
    Str end = last->words.at[last->words.len - 1 - (last->words.len > 1 && row_raises(last, row_last(last)))]->text;
    if (!has_words(first) || row_has_leader(last) || sign_is_bullet(row_first(first)->text)) {
        return false;
    }
    if (is_large(layout, first)) {
        return to - from <= 4 && (words <= 8 || (words <= 24 && sign_last(end) != '.'));
    }
    if (to - from > 2 || words > 14 || is_one_of(str_last(end), ".,;:-") || sign_last(end) == '.' ||
        first->size < layout->leaves.at[first->region->leaf].body * 0.93F || !stands_alone(layout, from, to)) {
        return false;
    }
    bool is_apart = from == 0 || first[-1].kind != LINE_TEXT || !row_is_tight(layout, first - 1, first);
    if (first->style & STYLE_BOLD) {
        return is_apart || (!(first[-1].style & STYLE_BOLD) && row_ends_sentence(first - 1));
    }
    bool is_numbered = sign_is_marker(row_first(first)->text) && is_digit(str_last(row_first(first)->text));
    return is_apart &&
           ((first->style & STYLE_ITALIC && is_numbered) || (by_capitals && words <= 8 && is_capitals(first)));
}

// A word or two on a picture, or over one, is set in from the column's edge and has no text close under it.
static bool is_label(const Layout *layout, size_t from, size_t to) {
    const Row *row = &layout->rows.at[from];
    const Region *region = row->region;
    if (to != from + 1 || to == layout->rows.len || row[1].region != region || row->words.len > 3 ||
        row_is_marked(row) || row->left < region->left + row->size * 3 || row->size > body_of(layout, row) * 1.3F) {
        return false;
    }
    bool is_centred = fabsf(row->left + row->right - region->left - region->right) < row->size * 4;
    bool is_by_hole = from > 0 && row[-1].region == region && row->mid - row[-1].mid > row->size * 2 &&
                      row[1].mid - row->mid > row->size * 2 && row[1].kind == LINE_TEXT;
    return is_centred ? row[1].kind == LINE_CAPTION && !is_large(layout, row)
                      : is_by_hole && region->phrases.len > 12 && row->right < region->right - 1;
}

static size_t mark_headings(Layout *layout, bool by_capitals) {
    size_t count = 0;
    for (size_t from = 0, to; from < layout->rows.len; from = to) {
        Row *first = &layout->rows.at[from];
        to = from + 1;
        if (first->kind != LINE_TEXT) {
            continue;
        }
        while (to < layout->rows.len && goes_on(layout, &layout->rows.at[to - 1], &layout->rows.at[to])) {
            to++;
        }
        if (is_heading(layout, from, to, by_capitals)) {
            uint8_t kind = is_label(layout, from, to) ? LINE_CAPTION : LINE_HEADING;
            for (size_t i = from; i < to; i++) {
                layout->rows.at[i].kind = kind;
                layout->rows.at[i].gap = i == from ? GAP_BLOCK : GAP_NONE;
            }
            count++;
        }
    }
    return count;
}

// Higher for a weightier heading.
static size_t rank_of(const Row *row) {
    size_t weight = (row->style & STYLE_BOLD ? 2U : 0U) + !(row->style & STYLE_ITALIC);
    return MIN((size_t)lroundf(row->size) * 4 + weight, RANKS - 1);
}

// A look that is used only once or twice, as on a cover, shares the level of the next that is common.
static void set_levels(Layout *layout) {
    size_t uses[RANKS] = {0}, total = 0;
    for (size_t i = 0; i < layout->rows.len; i++) {
        const Row *row = &layout->rows.at[i];
        bool opens = row->kind == LINE_HEADING && row->gap != GAP_NONE;
        uses[rank_of(row)] += opens;
        total += opens;
    }
    size_t enough = total > 30 ? 3 : layout->leaves.len > 3 ? 2 : 1;
    uint8_t levels[RANKS], level = 1;
    for (size_t rank = RANKS; rank-- > 0;) {
        levels[rank] = level;
        if (uses[rank] >= enough && level < MOST_LEVEL) {
            level++;
        }
    }
    for (size_t i = 0; i < layout->rows.len; i++) {
        Row *row = &layout->rows.at[i];
        if (row->kind == LINE_HEADING) {
            row->level = row->gap == GAP_NONE && i > 0 ? row[-1].level : levels[rank_of(row)];
        }
    }
}

void pdf_find_headings(Layout *layout) {
    size_t count = mark_headings(layout, false);
    if (count >= 2 && count * 4 >= layout->leaves.len && !layout->rough) {
        mark_headings(layout, true);
    } else {
        for (size_t i = 0; i < layout->rows.len; i++) {
            layout->rows.at[i].flags |= LINE_PLAIN;
        }
    }
    set_levels(layout);
}
