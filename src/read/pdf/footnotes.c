// Footnotes: small lines that start with a mark, most often at the foot of a column.
#include "read/pdf/rows.h"

static bool is_small(const Layout *layout, const Row *row) { return size_is_small(row->size, layout->body); }

static bool has_raised_mark(const Row *row) {
    return row->words.len > 1 && row_raises(row, row_first(row)) && sign_is_note_mark(row_first(row)->text);
}

static bool has_mark(const Row *row) {
    Str first = row_first(row)->text;
    bool is_plain_mark = row->words.len > 2 && sign_is_note_mark(first) && !is_lower(first.p[0]);
    return has_raised_mark(row) || (is_plain_mark && sign_has_letter(row->words.at[1]->text) && !row_has_leader(row));
}

// Where the notes at the foot of the region start, or its length if it has none.
static size_t foot_start(const Layout *layout, const Rows *rows) {
    size_t start = rows->len;
    while (start > 0 && is_small(layout, &rows->at[start - 1])) {
        start--;
    }
    if (start == rows->len) {
        return start;
    }
    const Row *first = &rows->at[start];
    const Leaf *leaf = row_leaf(layout, first);
    bool is_low = LAST(rows).mid > LAST(&leaf->phrases).mid - 3 * layout->body && first->mid > leaf->height * 0.4F;
    bool is_apart = start == 0 || !row_is_tight(layout, first - 1, first);
    const Row *before = layout->rows.len ? &LAST(&layout->rows) : NULL;
    bool goes_on = before && before->kind == LINE_FOOTNOTE && row_starts_small(first) && !row_ends_sentence(before);
    bool is_set_off = is_low && is_apart && row_is_small(layout, first);
    return is_set_off && (has_mark(first) || goes_on) ? start : rows->len;
}

void pdf_find_footnotes(const Layout *layout, Rows *rows) {
    size_t foot = foot_start(layout, rows);
    for (size_t i = 0; i < rows->len; i++) {
        Row *row = &rows->at[i];
        const Row *above = i > 0 && row[-1].kind == LINE_FOOTNOTE ? row - 1 : NULL;
        bool follows = above && row_is_tight(layout, above, row) && sizes_alike(above->size, row->size);
        bool runs_on = follows && !row_ends_sentence(above) && !row_leaves_room(above, row, row->region->right);
        bool opens = has_raised_mark(row) || (i >= foot && has_mark(row) && !runs_on);
        if (is_small(layout, row) && (i >= foot || opens || follows)) {
            row->kind = LINE_FOOTNOTE;
            row->gap = follows && !opens ? GAP_NONE : GAP_BLOCK;
        }
    }
}
