// Where paragraphs start. Books mark that by space, by an indent, or only by a short line before; so the book's
// habits are learnt first, and each line is judged by them.
#include "read/pdf/rows.h"

typedef struct Habits {
    bool flows;       // lines are filled, so a short one was ended on purpose
    bool justified;   // and they end flush
    bool spaces;      // space parts its paragraphs
    bool keeps_whole; // it does not carry paragraphs over to the next column
    float indent;     // of a paragraph's first line; 0 if they have none
} Habits;

// A line with the text lines around it, passing over captions and footnotes. Any but `row` may be NULL.
typedef struct Place {
    const Row *first; // of the paragraph that `above` is in
    const Row *before;
    Row *above, *row;
    const Row *below;
} Place;

static bool is_flush(const Row *row, float right) { return fabsf(row->right - right) < row->size * 0.3F; }

// Indented by a first line's amount from the line under it.
static bool is_indented(const Layout *layout, const Row *row, const Row *below) {
    float indent = below ? row->left - below->left : 0;
    return indent > row->size * 0.6F && indent < row->size * 4.5F && row_is_tight(layout, row, below) &&
           !row_is_marked(below);
}

static bool keeps_paragraphs_whole(const Layout *layout) {
    size_t tops = 0, carried = 0;
    const Row *above = NULL;
    for (size_t i = 0; i < layout->rows.len; i++) {
        const Row *row = &layout->rows.at[i];
        if (row->kind == LINE_TEXT && above && above->region != row->region) {
            tops++;
            carried += row_starts_small(row) && !row_ends_sentence(above);
        }
        above = row->kind == LINE_TEXT ? row : row->kind == LINE_HEADING ? NULL : above;
    }
    return tops >= 10 && carried * 30 <= tops;
}

static Habits learn_habits(const Layout *layout) {
    size_t going = 0, filled = 0, flush = 0, spaced = 0, close = 0;
    Floats indents = {0};
    for (size_t i = 1; i < layout->rows.len; i++) {
        const Row *row = &layout->rows.at[i], *above = row - 1;
        if (row->kind != LINE_TEXT || above->kind != LINE_TEXT || row->region != above->region) {
            continue;
        }
        bool tight = row_is_tight(layout, above, row), room = row_leaves_room(above, row, row->region->right);
        if (tight && row_starts_small(row)) {
            going++;
            filled += !room;
            flush += is_flush(above, row->region->right);
        } else if (row_ends_sentence(above) && !sign_may_be_bullet(row_first(row)->text)) {
            const Row *below = i + 1 < layout->rows.len && row[1].kind == LINE_TEXT ? row + 1 : NULL;
            spaced += !tight;
            close += tight && room;
            if (room && below && is_indented(layout, row, below) && row_starts_small(below)) {
                PUSH(layout->arena, &indents, row->left - below->left);
            }
        }
    }
    Habits habits = {.flows = going < 4 || filled * 10 >= going * 6,
                     .justified = going >= 4 && flush * 10 >= going * 6};
    habits.keeps_whole = keeps_paragraphs_whole(layout);
    habits.spaces = spaced > close * 2 || !habits.flows;
    habits.indent = indents.len >= 2 && indents.len * 6 >= spaced + close ? floats_quantile(&indents, 0.5F) : 0;
    return habits;
}

// Beside a picture or in a box the lines are shorter than the column, but as long as each other.
static bool is_narrowed(const Layout *layout, bool justified, const Place *place) {
    const Row *above = place->above;
    const Row *peers[] = {place->before && row_is_tight(layout, place->before, above) ? place->before : NULL,
                          row_is_tight(layout, above, place->row) ? place->row : NULL};
    bool runs = row_starts_small(above) || (peers[0] && row_starts_small(peers[0])) || row_starts_small(place->row) ||
                (place->below && row_is_tight(layout, place->row, place->below) && row_starts_small(place->below));
    for (size_t i = 0; i < COUNT_OF(peers) && above->words.len >= 2; i++) {
        if (!peers[i]) {
            continue;
        }
        bool is_level = above->words.len >= 4 && fabsf(peers[i]->right - above->right) < above->size * 0.06F;
        bool is_near = !row_leaves_room(above, place->row, peers[i]->right) &&
                       peers[i]->right > above->right - above->size * 3 && above->right - above->left > above->size * 6;
        if ((is_level && (runs || (justified && sign_has_letter(row_last(above)->text)))) ||
            (is_near && runs && !(justified && row_ends_sentence(above)))) {
            return true;
        }
    }
    return false;
}

static bool ends_early(const Layout *layout, Habits habits, const Place *place) {
    const Row *above = place->above;
    bool is_ragged = habits.justified && !layout->rough && above->right < above->region->right - above->size * 1.5F &&
                     row_ends_sentence(above) && place->before && is_flush(place->before, above->region->right);
    return habits.flows && (is_ragged || row_leaves_room(above, place->row, above->region->right)) &&
           !is_narrowed(layout, habits.justified && !layout->rough, place);
}

// A number or title in bold, or a label in capitals: "EXAMPLE:".
static bool has_lead(const Place *place) {
    const Row *row = place->row;
    if (row_first(row)->style & ~row_last(place->above)->style & STYLE_BOLD) {
        return true;
    }
    for (size_t i = 0; i < MIN(row->words.len, 5) && sign_is_capitals(row->words.at[i]->text); i++) {
        if (str_last(row->words.at[i]->text) == ':') {
            return true;
        }
    }
    return false;
}

static bool starts_item(const Place *place, bool finished) {
    const Row *row = place->row, *above = place->above;
    if (!row_is_marked(row)) {
        return false;
    }
    bool same_column = row->region == above->region;
    bool hangs = row_gap(row, 1) > 0.55F && (row->words.len < 3 || row_gap(row, 1) > row_gap(row, 2) * 1.5F);
    bool is_outdented = same_column && row->left < above->text_left - row->size * 0.5F &&
                        (row->left > above->text_left - row->size * 5 || hangs) &&
                        (above != place->first || row_is_marked(above));
    bool is_bold = row_first(row)->style & ~row_last(above)->style & STYLE_BOLD;
    bool is_inline = same_column && !row_is_marked(above) && !row_ends_sentence(above) && !hangs &&
                     fabsf(row->left - above->left) < 0.5F && is_flush(above, above->region->right);
    return (sign_is_bullet(row_first(row)->text) && !is_inline) || finished || is_outdented ||
           (hangs && !row_starts_small(row)) || (is_bold && row_ends_sentence(above));
}

static bool has_first_indent(Habits habits, const Place *place) {
    const Row *row = place->row;
    return habits.indent > 0 && fabsf(row->left - row->region->left - habits.indent) < row->size * 0.4F &&
           !row_is_marked(place->first);
}

// Whether the line moves in or out in a way that starts a paragraph, after one that ends a sentence.
static bool shifts(const Layout *layout, Habits habits, const Place *place) {
    const Row *row = place->row, *above = place->above;
    float shift = (row->left - above->left) / row->size;
    if (shift > 0.6F && shift < 4.5F && fabsf(row->left - above->text_left) > row->size * 0.4F) {
        return above != place->first || is_indented(layout, row, place->below) || has_first_indent(habits, place);
    }
    if (shift < -0.6F && shift > -4.5F) {
        return above != place->first && place->first->left < above->left - row->size * 0.6F;
    }
    return has_first_indent(habits, place) && is_indented(layout, row, place->below);
}

static Gap gap_at_column_top(const Layout *layout, Habits habits, const Place *place) {
    const Row *row = place->row, *above = place->above;
    bool ended = row_ends_sentence(above), early = ends_early(layout, habits, place);
    bool is_below = row->region->leaf == above->region->leaf && row->mid - above->mid > row->pitch * 1.2F;
    if (starts_item(place, ended && early) || (ended && is_below)) {
        return GAP_BLOCK;
    }
    if (habits.keeps_whole && (ended || (!row_starts_small(row) && (early || !habits.flows)))) {
        return GAP_BLOCK;
    }
    if (!habits.flows) {
        return GAP_UNSURE;
    }
    if (row_starts_small(row)) {
        return early && ended ? GAP_UNSURE : GAP_NONE;
    }
    if (early || (ended && (has_lead(place) || row->style != above->style || has_first_indent(habits, place)))) {
        return GAP_BLOCK;
    }
    bool is_full = habits.justified && is_flush(above, above->region->right);
    if (row_is_marked(row) || row->region->phrases.len == 1 || has_lead(place)) {
        return GAP_UNSURE;
    }
    return is_full || (habits.indent > 0 && row->left < row->region->left + row->size * 0.4F) ? GAP_NONE : GAP_UNSURE;
}

static Gap gap_above(const Layout *layout, Habits habits, const Place *place) {
    Row *row = place->row, *above = place->above;
    if (!above || row_has_leader(above) || (!sizes_alike(above->size, row->size) && !row_starts_small(row))) {
        return GAP_BLOCK;
    }
    if (above->region != row->region) {
        return gap_at_column_top(layout, habits, place);
    }
    bool ended = row_ends_sentence(above), early = ends_early(layout, habits, place);
    if (!row_is_tight(layout, above, row)) {
        bool runs_on = habits.flows && !ended && !early && row_starts_small(row) && !row_is_marked(row);
        return runs_on ? GAP_NONE : GAP_BLOCK;
    }
    if (starts_item(place, early) || (ended && shifts(layout, habits, place))) {
        return GAP_BLOCK;
    }
    if (early && !row_starts_small(row) && str_last(row_last(above)->text) != '-') {
        bool leaves_item = row_is_marked(place->first) && row->left < place->first->text_left - row->size * 0.5F &&
                           place->first->left > row->region->left + row->size * 0.3F;
        if (!habits.spaces || leaves_item || (ended && (has_lead(place) || row->style != above->style))) {
            return GAP_BLOCK;
        }
        above->flags |= LINE_BREAKS;
    } else if (habits.flows && !early && !ended && (habits.spaces || habits.indent > 0) && !has_lead(place) &&
               (is_alpha(str_last(row_last(above)->text)) || str_last(row_last(above)->text) == ',')) {
        row->flags |= LINE_JOINS;
    }
    return GAP_NONE;
}

void pdf_find_paragraphs(Layout *layout) {
    pdf_find_captions(layout);
    pdf_move_floats(layout);
    Habits habits = learn_habits(layout);
    Place place = {0};
    for (size_t i = 0; i < layout->rows.len; i++) {
        Row *row = &layout->rows.at[i];
        if (row->kind == LINE_HEADING || row->kind == LINE_ROW) {
            place = (Place){0};
        }
        if (row->kind != LINE_TEXT) {
            continue;
        }
        place.row = row;
        place.below = i + 1 < layout->rows.len && row[1].kind == LINE_TEXT ? row + 1 : NULL;
        row->gap = (uint8_t)gap_above(layout, habits, &place);
        place.first = row->gap == GAP_BLOCK || !place.first ? row : place.first;
        place.before = place.above;
        place.above = row;
    }
    pdf_find_bullets(layout);
}
