// Which blots are figures: near ones join, and ornaments and the icons within lines are left out.
#include "read/pdf/artwork.h"

static float least_side(PdfBox box) { return MIN(box_width(box), box_height(box)); }
static float longest_side(PdfBox box) { return MAX(box_width(box), box_height(box)); }

static void take_in(Arena *arena, Blot *blot, const Blot *other) {
    blot->box = box_joined(blot->box, other->box);
    blot->specks += other->specks;
    blot->is_plate |= other->is_plate;
    for (size_t i = 0; i < other->marks.len; i++) {
        PUSH(arena, &blot->marks, other->marks.at[i]);
    }
}

static bool adds_no_text(const Artwork *art, PdfBox a, PdfBox b) {
    const float apart = artwork_text_in(art, a) + artwork_text_in(art, b);
    return artwork_text_in(art, box_joined(a, b)) < apart + art->em * art->em;
}

// Two counters may each belong to its own paragraph, so they stay apart until their places are known.
static bool should_join(const Artwork *art, const Blot *a, const Blot *b) {
    const float gap = box_gap(a->box, b->box);
    const bool is_faint = !(a->specks || a->is_plate) || !(b->specks || b->is_plate);
    if (gap > (is_faint && art->layout->scans.at[art->leaf->scan].is_textured ? 0 : art->em)) {
        return false;
    }
    const bool are_whole = MIN(least_side(a->box), least_side(b->box)) > art->em * 1.8F;
    const bool is_inside = box_shared(a->box, b->box) > MIN(box_area(a->box), box_area(b->box)) * 0.7F;
    const bool are_icons = MAX(longest_side(a->box), longest_side(b->box)) < art->em * 3;
    const bool are_level = box_height(box_common(a->box, b->box)) > 0;
    if (is_inside) {
        return true;
    }
    return gap < ((are_whole || (are_icons && !are_level)) ? 1 : art->em) && adds_no_text(art, a->box, b->box);
}

static void join_blots(const Artwork *art, Blots *blots) {
    for (bool joined = true; joined;) {
        joined = false;
        for (size_t i = 0; i < blots->len; i++) {
            for (size_t k = blots->len; k-- > i + 1;) {
                if (should_join(art, &blots->at[i], &blots->at[k])) {
                    take_in(art->scratch, &blots->at[i], &blots->at[k]);
                    blots->at[k] = blots->at[--blots->len];
                    joined = true;
                }
            }
        }
    }
}

// A counter may be only a square with small print on it, and a diagram may stand in a box of its own.
static void add_plates(const Artwork *art, Blots *blots) {
    for (size_t i = 0; i < art->plates.len; i++) {
        const PdfBox box = box_grown(art->plates.at[i], 1);
        float largest = 0;
        for (size_t p = 0; p < art->passages.len; p++) {
            const Passage *passage = &art->passages.at[p];
            const bool has_word = sign_has_letter(passage->phrases.at[0]->words->text);
            largest = box_holds_middle(box, passage->box) && has_word ? MAX(largest, passage->size) : largest;
        }
        const bool is_compact = least_side(box) > art->em * 2 && longest_side(box) < least_side(box) * 2.6F;
        const bool is_counter = is_compact && longest_side(box) < art->em * 8 && largest < art->em * 0.85F;
        const bool is_solid = (is_compact || least_side(box) > art->em * 3) && largest == 0 &&
                              box_area(box) < art->leaf->width * art->leaf->height / 3;
        const bool has_drawing =
            artwork_specks_in(art, box_grown(box, -4)) > 12 && box_width(box) < art->leaf->width * 0.85F;
        if (is_counter || is_solid || has_drawing) {
            PUSH(art->scratch, blots, (Blot){box, .is_plate = true});
        }
    }
}

// A strip down the whole side of the text, with no words of its own.
static bool is_border(const Artwork *art, PdfBox box) {
    const Leaf *leaf = art->leaf;
    const bool is_at_side = box.right < leaf->width * 0.4F || box.left > leaf->width * 0.6F;
    if (!is_at_side || box_height(box) < leaf->height * 0.78F || box_height(box) < box_width(box) * 3.5F) {
        return false;
    }
    for (size_t i = 0; i < art->passages.len; i++) {
        const Passage *passage = &art->passages.at[i];
        const bool is_name = passage->kind == PASSAGE_LOOSE && sign_has_letter(passage->phrases.at[0]->words->text);
        if (is_name && box_holds_middle(box, passage->box)) {
            return false;
        }
    }
    return true;
}

static bool is_ornament(const Artwork *art, PdfBox box) {
    const Leaf *leaf = art->leaf;
    const PdfBox inner = {leaf->width * 0.06F, leaf->height * 0.055F, leaf->width * 0.94F, leaf->height * 0.945F};
    const bool bleeds = !box_holds(box_grown((PdfBox){0, 0, leaf->width, leaf->height}, -4), box);
    const bool is_divider = longest_side(box) > least_side(box) * 7 && least_side(box) < art->em * 2;
    for (size_t i = 0; i < leaf->tabs.len; i++) {
        if (box_meets(box, leaf->tabs.at[i]) && box_width(box) < leaf->width * 0.15F) {
            return true;
        }
    }
    for (size_t i = 0; i < leaf->running.len; i++) {
        if (box_holds_middle(box, leaf->running.at[i]) && box_height(box) < leaf->height * 0.1F) {
            return true;
        }
    }
    return is_divider || is_border(art, box) || !box_holds_middle(inner, box) ||
           (bleeds && least_side(box) < leaf->width * 0.2F);
}

typedef enum Standing { STANDS_FREE, STARTS_LINE, STANDS_IN_LINE } Standing;

static Standing standing_of(const Artwork *art, PdfBox box) {
    Standing standing = STANDS_FREE;
    for (size_t i = 0; i < art->leaf->phrases.len && box_height(box) < art->em * 2.2F; i++) {
        const Phrase *phrase = &art->leaf->phrases.at[i];
        const bool is_level =
            phrase->mid > box.top - 2 && phrase->mid < box.bottom + 2 && phrase->size > art->em * 0.85F;
        if (!is_level || box_gap(phrase_box(phrase), box) > art->em * 0.9F ||
            box_holds_middle(box, phrase_box(phrase))) {
            continue;
        }
        if (phrase->left < box.left) {
            return STANDS_IN_LINE;
        }
        standing = STARTS_LINE;
    }
    return standing;
}

static bool is_figure(const Artwork *art, const Blot *blot) {
    const float least = least_side(blot->box) / art->em, longest = longest_side(blot->box) / art->em;
    const bool is_grid =
        least > 3 && (float)blot->marks.len > (longest + least) * art->em * 0.9F; // more than an outline
    const bool is_drawn = blot->specks >= 5 || (blot->specks >= 2 && blot->marks.len >= 8 && longest < 3);
    const bool is_outline = least > 1.8F && longest < least * 1.5F && (float)blot->marks.len > longest * art->em;
    if ((!is_drawn && !blot->is_plate && !is_grid && !is_outline) || is_ornament(art, blot->box)) {
        return false;
    }
    // What OCR passed over is most often print.
    if (art->layout->rough) {
        return least > 3.5F && blot->specks > 40;
    }
    switch (standing_of(art, blot->box)) {
    case STARTS_LINE:
        return longest > 1.05F && least > 0.4F;
    case STANDS_FREE:
        return longest > 1.8F && least > 1.2F;
    default:
        return false;
    }
}

static void note_icon(const Artwork *art, const Blot *blot) {
    const bool is_icon = blot->specks >= 3 && least_side(blot->box) > art->em * 0.55F && !art->layout->rough;
    if (is_icon && !is_ornament(art, blot->box) && standing_of(art, blot->box) != STARTS_LINE) {
        PUSH(art->layout->arena, &art->leaf->icons, blot->box);
        art->leaf->has_pictures |= standing_of(art, blot->box) == STANDS_IN_LINE;
    }
}

// Pictures cannot stand in cells, so a table that has them is shown as printed too.
static void add_pictured_tables(const Artwork *art) {
    Leaf *leaf = art->leaf;
    for (size_t t = 0; t < art->tables.len; t++) {
        const PdfBox box = art->tables.at[t]->box;
        size_t specks = 0;
        for (size_t i = 0; i < art->specks.len; i++) {
            if (box_holds(box_grown(box, -4), art->specks.at[i])) {
                PUSH(art->layout->arena, &leaf->icons, art->specks.at[i]);
                specks++;
            }
        }
        if (specks > 24) {
            PUSH(art->layout->arena, &leaf->figures, (Figure){box_grown(box, 1), .is_table = true});
        }
    }
}

// What is too slight to be a figure may be the end of one, such as an arrow or the last letter of a title.
static bool take_remnant(const Artwork *art, Blots *figures, const Blot *remnant) {
    // A soft picture behind the page has faint strokes all over.
    const bool is_ink =
        remnant->marks.len >= 3 && (remnant->specks || !art->layout->scans.at[art->leaf->scan].is_textured);
    for (size_t i = 0; i < figures->len && is_ink; i++) {
        Blot *figure = &figures->at[i];
        const bool is_level =
            remnant->box.top > figure->box.top - art->em && remnant->box.bottom < figure->box.bottom + art->em;
        const bool is_near = box_gap(figure->box, remnant->box) < art->em * (is_level ? 1.8F : 0.5F);
        if (is_near && adds_no_text(art, figure->box, remnant->box) &&
            artwork_text_in(art, remnant->box) < box_area(remnant->box) / 4 &&
            longest_side(remnant->box) < longest_side(figure->box) * 1.2F &&
            standing_of(art, remnant->box) == STANDS_FREE) {
            take_in(art->scratch, figure, remnant);
            return true;
        }
    }
    return false;
}

static Blots pick_figures(const Artwork *art, const Blots *blots) {
    Blots figures = {0}, rest = {0};
    for (size_t i = 0; i < blots->len; i++) {
        Blots *kind = is_figure(art, &blots->at[i]) ? &figures : &rest;
        PUSH(art->scratch, kind, blots->at[i]);
    }
    for (size_t before = SIZE_MAX; rest.len < before;) {
        before = rest.len;
        for (size_t i = rest.len; i-- > 0;) {
            if (take_remnant(art, &figures, &rest.at[i])) {
                rest.at[i] = rest.at[--rest.len];
            }
        }
    }
    for (size_t i = 0; i < rest.len; i++) {
        note_icon(art, &rest.at[i]);
    }
    return figures;
}

void artwork_find_figures(Artwork *art, bool keeps_words) {
    Blots blots = artwork_find_blots(art);
    add_plates(art, &blots);
    join_blots(art, &blots);
    const Blots figures = pick_figures(art, &blots);
    for (size_t i = 0; i < figures.len && !keeps_words; i++) {
        Figure figure = {figures.at[i].box};
        if (artwork_label(art, &figures, &figures.at[i], &figure)) {

            PUSH(art->layout->arena, &art->leaf->figures, figure);
        }
    }
    add_pictured_tables(art);
    art->leaf->figures.len = keeps_words ? 0 : art->leaf->figures.len;
}
