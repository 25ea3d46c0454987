// Which words are a figure's labels. A label leaves the rule text, so in doubt a passage stays where it is.
#include "read/pdf/artwork.h"

enum { MOST_LARGE_LABEL_WORDS = 30 };

typedef struct Labeller {
    Artwork *art;
    const Blots *all;
    const Blot *blot;
} Labeller;

static bool is_free(const Passage *passage) { return !passage->is_label && passage->kind != PASSAGE_TEXT; }
static bool is_small(const Artwork *art, const Passage *passage) { return size_is_small(passage->size, art->em); }

static bool is_sentence(const Passage *passage) {
    return sign_ends_sentence(phrase_last(LAST(&passage->phrases))->text);
}

static float gap_to_figures(const Blots *blots, PdfBox box) {
    float least = INFINITY;
    for (size_t i = 0; i < blots->len; i++) {
        least = MIN(least, box_gap(blots->at[i].box, box));
    }
    return least;
}

// A row of a table may start with an icon, and has more cells further on.
static bool starts_row(const Labeller *labeller, const Passage *passage) {
    const Artwork *art = labeller->art;
    for (size_t i = 0; i < art->passages.len; i++) {
        const Passage *other = &art->passages.at[i];
        const float gap = other->box.left - passage->box.right;
        const bool is_level = fabsf(other->box.top - passage->box.top) < passage->size * 0.2F;
        const bool is_cell = is_level && gap > 0 && gap < art->em * 10 && sizes_alike(other->size, passage->size);
        if (is_cell && other->kind == PASSAGE_LOOSE && gap_to_figures(labeller->all, other->box) > art->em * 2.5F) {
            return true;
        }
    }
    return false;
}

// A level line that starts in the figure and ends at the passage.
static bool has_leader(const Labeller *labeller, const Passage *passage) {
    const Strokes *levels = &labeller->art->leaf->levels;
    const float reach = labeller->art->em * 0.8F;
    for (size_t i = 0; i < levels->len; i++) {
        const PdfBox line = level_box(levels->at[i]);
        const bool is_level = line.top > passage->box.top && line.top < passage->box.bottom;
        const bool ends_there =
            MIN(fabsf(line.right - passage->box.left), fabsf(line.left - passage->box.right)) < reach;
        if (is_level && ends_there && box_gap(line, labeller->blot->box) < reach && box_width(line) > reach * 2 &&
            box_height(labeller->blot->box) > reach * 4) {
            return true;
        }
    }
    return false;
}

// Only the tip of a line comes near it, where an icon would come with its whole side.
static bool is_pointed_at(const Labeller *labeller, const Passage *passage) {
    const float reach = labeller->art->em * 0.8F;
    size_t near = 0;
    for (size_t i = 0; i < labeller->blot->marks.len; i++) {
        near += box_gap(labeller->blot->marks.at[i], passage->box) < reach;
    }
    return near > 0 && near <= 5 * passage->lines + 1 &&
           box_height(labeller->blot->box) > reach * (is_sentence(passage) ? 7.0F : 4.0F);
}

// Whether it starts where a column's text does, or has text right under it.
static bool may_be_heading(const Artwork *art, const Passage *passage, PdfBox figure) {
    const bool is_above = passage->box.bottom < figure.top + art->em;
    for (size_t i = 0; i < art->text.len; i++) {
        const PdfBox line = art->text.at[i];
        const float drop = line.top - passage->box.bottom;
        const bool is_flush = fabsf(line.left - passage->box.left) < 1.5F;
        const bool is_bold = passage->phrases.at[0]->words->style & STYLE_BOLD;
        const bool heads = drop > -2 && drop < art->em * (is_bold ? 0.7F : 0.45F) && OVERLAP(&line, &passage->box);
        if ((is_flush && (is_above || is_bold || (passage->size > art->em * 0.93F && passage->lines == 1))) ||
            (heads && passage->size > MIN(art->em, box_height(line)) * 0.97F)) {
            return true;
        }
    }
    return passage->phrases.at[0]->words->underlined;
}

static bool is_nearest(const Labeller *labeller, const Passage *passage) {
    return box_gap(labeller->blot->box, passage->box) <= gap_to_figures(labeller->all, passage->box) + 0.01F;
}

// `box` is the figure with the labels that it has so far.
static bool labels_from_outside(const Labeller *labeller, const Passage *passage, PdfBox box) {
    const Artwork *art = labeller->art;
    const PdfBox ink = labeller->blot->box;
    const float reach = is_small(art, passage) ? art->em * 1.3F : art->em;
    const bool is_near = box_gap(box, passage->box) < reach && box_gap(ink, passage->box) < art->em * 4;
    const bool is_led =
        passage->kind == PASSAGE_LOOSE && box_gap(ink, passage->box) < art->em * 12 && has_leader(labeller, passage);
    if (!is_led && (passage->kind != PASSAGE_LOOSE || !is_near || !is_nearest(labeller, passage))) {
        return false;
    }
    if (artwork_text_in(art, box_joined(box, passage->box)) > artwork_text_in(art, box) + art->em * art->em * 4) {
        return false;
    }
    const bool is_among_labels = box_holds_middle(box, passage->box);
    const bool is_level = box_height(box_common(ink, passage->box)) > -art->em / 2;
    if ((is_led || is_among_labels || (is_level && is_pointed_at(labeller, passage))) &&
        !may_be_heading(art, passage, ink)) {
        return true;
    }
    const bool is_beside = box_width(box_common(ink, passage->box)) < 0;

    if (is_beside && starts_row(labeller, passage)) {
        return false;
    }
    if (is_small(art, passage)) {
        // A sentence that no line points at is a note or a rule, though it stands by a picture.
        return !(passage->words > 12 || (is_sentence(passage) && passage->words > (is_beside ? 3 : 6)));
    }
    const bool is_name = passage->words <= 6 && !is_sentence(passage) && passage->size < art->em * 1.15F;
    return is_name && !is_beside && box_width(passage->box) < box_width(ink) * 1.5F &&
           !may_be_heading(art, passage, ink);
}

typedef struct Contents {
    size_t large_words;
    float area;     // of those words
    float largest;  // size
    float headline; // the same, of those in headlines
} Contents;

static Contents contents_of(const Artwork *art, PdfBox box) {
    Contents contents = {0};
    for (size_t i = 0; i < art->passages.len; i++) {
        const Passage *passage = &art->passages.at[i];
        if (passage->is_label || !box_holds_middle(box, passage->box) || passage->size < art->em * 0.7F) {
            continue;
        }
        contents.large_words += passage->words;
        contents.largest = MAX(contents.largest, passage->size);
        for (size_t k = 0; k < passage->phrases.len; k++) {
            contents.area += box_shared(phrase_box(passage->phrases.at[k]), box);
        }
        const bool is_large = passage->size > art->em * 1.15F && passage->kind != PASSAGE_LOOSE;
        contents.headline = is_large ? MAX(contents.headline, passage->size) : contents.headline;
    }
    return contents;
}

// Whether words in the text's size stand in rows and columns in the box.
static bool holds_table(const Artwork *art, PdfBox box) {
    enum { LEAST_ROWS = 4, MOST_CELLS = 400 };
    VEC(const Phrase *) cells = {0};
    for (size_t i = 0; i < art->leaf->phrases.len && cells.len < MOST_CELLS; i++) {
        const Phrase *phrase = &art->leaf->phrases.at[i];
        if (box_holds_middle(box, phrase_box(phrase)) && phrase->size > art->em * 0.8F) {
            PUSH(art->scratch, &cells, phrase);
        }
    }
    size_t aligned = 0;
    for (size_t i = 0; i < cells.len; i++) {
        size_t level = 0, under = 0;
        for (size_t k = 0; k < cells.len; k++) {
            const Phrase *a = cells.at[i], *b = cells.at[k];
            level += fabsf(a->mid - b->mid) < a->size * 0.25F;
            under +=
                MIN(fabsf(a->left - b->left), fabsf(a->left + a->right - b->left - b->right) / 2) < a->size * 0.25F;
        }
        aligned += level >= 2 && under >= LEAST_ROWS;
    }
    return aligned >= 2 * LEAST_ROWS && aligned * 10 >= cells.len * 7;
}

static bool is_hollow(const Blot *blot, float em) {
    const PdfBox inner = box_grown(blot->box, -MIN(em * 2, MIN(box_width(blot->box), box_height(blot->box)) / 4));
    size_t inside = 0;
    for (size_t i = 0; i < blot->marks.len; i++) {
        inside += box_holds(inner, blot->marks.at[i]);
    }
    return inside * 12 < blot->marks.len || blot->specks < 5;
}

static void take(const Artwork *art, Passage *passage, Figure *figure) {
    passage->is_label = true;
    figure->box = box_joined(figure->box, box_grown(passage->box, passage->size * 0.12F));
    for (size_t i = 0; i < passage->phrases.len; i++) {
        Phrase label = *passage->phrases.at[i];
        label.opens_label = i == 0 || label.mid - passage->phrases.at[i - 1]->mid > label.size * 1.32F;
        PUSH(art->layout->arena, &figure->labels, label);
    }
}

static void take_sideways(const Artwork *art, Figure *figure) {
    const Phrases *sideways = &art->leaf->sideways;
    for (size_t i = 0; i < sideways->len; i++) {
        Phrase *phrase = &sideways->at[i];
        if (!phrase->count) {
            continue;
        }
        const PdfBox box =
            pdf_on_leaf(art->layout, art->leaf, box_joined(phrase->words->shown, phrase_last(phrase)->shown));
        if (box_holds_middle(box_grown(figure->box, art->em), box)) {
            phrase->opens_label = true;
            PUSH(art->layout->arena, &figure->labels, *phrase);
            figure->box = box_joined(figure->box, box);
            phrase->count = 0;
        }
    }
}

bool artwork_label(Artwork *art, const Blots *all, const Blot *blot, Figure *figure) {
    const Labeller labeller = {art, all, blot};
    const PdfBox ink = blot->box;
    const Contents contents = contents_of(art, ink);
    const bool is_wide = box_width(ink) > box_height(ink) * 2.5F;
    const bool is_banner = is_wide && box_height(ink) < contents.headline * 4.5F &&
                           contents.area > contents.headline * contents.headline * 2.5F;
    const bool is_wordy = contents.area > box_area(ink) * 0.12F && box_width(ink) > art->em * 8;
    // Mere rectangles with words of the text's size in them are cells or keys.
    const bool is_cells = blot->specks < 5 && contents.largest > art->em * 0.85F;
    if (is_banner || is_cells || (is_wordy && is_hollow(blot, art->em))) {
        return false;
    }
    // A table or a list on a picture is still read.
    if ((is_wordy && contents.large_words > MOST_LARGE_LABEL_WORDS) ||
        (box_width(ink) > art->em * 6 && holds_table(art, ink))) {
        figure->is_table = true;
        return true;
    }
    const bool keeps_headlines = is_wide || box_area(ink) > art->leaf->width * art->leaf->height * 0.25F;
    bool *taken = NEW_ARRAY(art->scratch, bool, art->passages.len);
    PdfBox box = ink;
    for (bool grew = true; grew;) {
        grew = false;
        for (size_t i = 0; i < art->passages.len; i++) {
            const Passage *passage = &art->passages.at[i];
            const bool is_title = passage->kind == PASSAGE_HEADLINE && (keeps_headlines || passage->size > art->em * 3);
            if (taken[i] || !is_free(passage) || is_title) {
                continue;
            }
            const bool is_at_foot = passage->box.bottom > ink.bottom - art->em / 2 && passage->size > art->em * 0.93F;
            const bool is_inside =
                box_holds_middle(ink, passage->box) && !(is_at_foot && may_be_heading(art, passage, ink));
            taken[i] = is_inside || labels_from_outside(&labeller, passage, box);
            box = taken[i] ? box_joined(box, passage->box) : box;
            grew |= taken[i];
        }
    }
    for (size_t i = 0; i < art->passages.len; i++) {
        if (taken[i]) {
            take(art, &art->passages.at[i], figure);
        }
    }
    take_sideways(art, figure);
    return true;
}
