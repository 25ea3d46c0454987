// Sorts each leaf's ink into tables, boxes and figures, and takes their words out of its running text.
#include "read/pdf/artwork.h"

enum { LEAST_BOXED_WORDS = 6 };

void frame_take_phrases(Arena *arena, Leaf *leaf, Frame *frame) {
    for (size_t i = 0; i < leaf->phrases.len; i++) {
        Phrase *phrase = &leaf->phrases.at[i];
        if (phrase->count && box_holds_middle(frame->box, phrase_box(phrase))) {
            PUSH(arena, &frame->phrases, *phrase);
            phrase->count = 0;
        }
    }
}

// For each of the frame's lines, a phrase that keeps its place in the leaf.
static void add_stand_ins(Arena *arena, Leaf *leaf, Frame *frame) {
    PdfBox all = NO_BOX;
    for (size_t i = 0; i < frame->phrases.len; i++) {
        all = box_joined(all, phrase_box(&frame->phrases.at[i]));
    }
    for (size_t i = 0, end; i < frame->phrases.len; i = end) {
        const Phrase *first = &frame->phrases.at[i];
        Phrase stand_in = *first;
        for (end = i; end < frame->phrases.len && frame->phrases.at[end].mid - first->mid < first->size * 0.7F; end++) {
            stand_in = frame->phrases.at[end].count > stand_in.count ? frame->phrases.at[end] : stand_in;
        }
        stand_in.left = all.left;
        stand_in.right = all.right;
        stand_in.stands_for = frame;
        PUSH(arena, &leaf->phrases, stand_in);
    }
    phrases_sweep(&leaf->phrases);
    phrases_sort(&leaf->phrases);
}

static size_t words_in(const Leaf *leaf, PdfBox box) {
    size_t words = 0;
    for (size_t i = 0; i < leaf->phrases.len; i++) {
        words += box_holds_middle(box, phrase_box(&leaf->phrases.at[i])) ? leaf->phrases.at[i].count : 0;
    }
    return words;
}

static size_t lines_in(const Leaf *leaf, PdfBox box, float em) {
    size_t lines = 0;
    float last = -INFINITY;
    for (size_t i = 0; i < leaf->phrases.len; i++) {
        const Phrase *phrase = &leaf->phrases.at[i];
        if (box_holds_middle(box, phrase_box(phrase)) && phrase->mid - last > em / 2) {
            lines += 1 + sign_ends_sentence(phrase_last(phrase)->text);
            last = phrase->mid;
        }
    }
    return lines;
}

static Frame *add_frame(const Artwork *art, Frame kind) {
    Frame *frame = NEW(art->layout->arena, Frame);
    *frame = kind;
    frame_take_phrases(art->layout->arena, art->leaf, frame);
    return frame;
}

// A border around the page, or a panel under a whole column, sets nothing off.
static void add_boxes(const Artwork *art, Frames *notes) {
    Leaf *leaf = art->leaf;
    for (size_t i = 0; i < art->boxes.len; i++) {
        const PdfBox box = art->boxes.at[i];
        const bool fills_page = box_area(box) > leaf->width * leaf->height * 0.55F;
        const size_t words = words_in(leaf, box);
        const bool is_title = words < 2 * LEAST_BOXED_WORDS - 3 && lines_in(leaf, box, art->em) < 2;
        if (!fills_page && words >= LEAST_BOXED_WORDS && !is_title) {
            Frame *frame = add_frame(art, (Frame){box, .is_note = true});
            add_stand_ins(art->layout->arena, leaf, frame);
            PUSH(art->layout->arena, notes, frame);
        }
    }
}

// If no figure has claimed such a word, the ink in its box was a drawing's.
static void drop_doubtful(Phrase *phrase) {
    while (phrase->count && phrase_last(phrase)->is_doubtful) {
        phrase->count--;
        phrase->right = phrase->count ? phrase_last(phrase)->right : phrase->right;
    }
    while (phrase->count && phrase->words->is_doubtful) {
        phrase->words++;
        phrase->count--;
        phrase->left = phrase->words->left;
    }
}

static void drop_labels(const Artwork *art) {
    for (size_t i = 0; i < art->passages.len; i++) {
        const Passage *passage = &art->passages.at[i];
        for (size_t k = 0; k < passage->phrases.len; k++) {
            Phrase *phrase = passage->phrases.at[k];
            phrase->count = passage->is_label ? 0 : phrase->count;
            drop_doubtful(phrase);
        }
    }
    phrases_sweep(&art->leaf->phrases);
    phrases_sweep(&art->leaf->sideways);
}

static void gather_specks(Artwork *art) {
    const Leaf *leaf = art->leaf;
    const PdfPage *scan = &art->layout->scans.at[leaf->scan];
    for (size_t i = 0; i < scan->specks.len; i++) {
        const Speck speck = scan->specks.at[i];
        // An edge lies between its pixel and the next.
        const float left = ((float)speck.left + 0.5F) / scan->scale, top = ((float)speck.top + 0.5F) / scan->scale;
        const PdfBox shown = {left, top, left + (float)speck.width / scan->scale,
                              top + (float)speck.height / scan->scale};
        const PdfBox box = pdf_on_leaf(art->layout, leaf, shown);
        if (box_holds_middle((PdfBox){0, 0, leaf->width, leaf->height}, box)) {
            PUSH(art->scratch, &art->specks, box);
        }
    }
}

size_t artwork_specks_in(const Artwork *art, PdfBox box) {
    size_t count = 0;
    for (size_t i = 0; i < art->specks.len; i++) {
        count += box_holds_middle(box, art->specks.at[i]);
    }
    return count;
}

// The titles of tables that stand side by side would make one line.
static void take_title(const Artwork *art, Frame *table) {
    bool has_neighbour = false;
    for (size_t i = 0; i < art->tables.len; i++) {
        has_neighbour |= art->tables.at[i] != table && fabsf(art->tables.at[i]->box.top - table->box.top) < art->em * 3;
    }
    const PdfBox over = {table->box.left - art->em, table->box.top - art->em * 2.5F, table->box.right + art->em,
                         table->box.top};
    for (size_t i = art->leaf->phrases.len; has_neighbour && i-- > 0;) {
        Phrase *phrase = &art->leaf->phrases.at[i];
        const bool fits =
            phrase->left > over.left && phrase->right < over.right && box_holds_middle(over, phrase_box(phrase));
        if (phrase->count && !phrase->stands_for && fits) {
            if (!sign_starts_small(phrase->words->text) && !sign_ends_sentence(phrase_last(phrase)->text)) {
                PUSH(art->layout->arena, &table->title, *phrase);
                phrase->count = 0;
            }
            return;
        }
    }
}

// A table or a list on a picture is read by itself, whatever runs beside it.
static void add_pictured_words(const Artwork *art) {
    for (size_t i = 0; i < art->leaf->figures.len; i++) {
        const Figure *figure = &art->leaf->figures.at[i];
        if (figure->is_table && artwork_text_in(art, figure->box) < box_area(figure->box) / 2) {
            add_stand_ins(art->layout->arena, art->leaf, add_frame(art, (Frame){figure->box}));
        }
    }
}

static void sort_out(Artwork *art, bool keeps_words, Frames *notes) {
    gather_specks(art);
    artwork_find_tables(art);
    phrases_sweep(&art->leaf->phrases);
    artwork_find_bullets(art);
    artwork_find_passages(art);
    artwork_find_boxes(art);
    artwork_find_figures(art, keeps_words);
    drop_labels(art);
    for (size_t i = 0; i < art->tables.len; i++) {
        take_title(art, art->tables.at[i]);
        add_stand_ins(art->layout->arena, art->leaf, art->tables.at[i]);
    }
    add_pictured_words(art);
    add_boxes(art, notes);
}

static size_t count_words(const Phrases *phrases) {
    size_t words = 0;
    for (size_t i = 0; i < phrases->len; i++) {
        words += phrases->at[i].count;
    }
    return words;
}

void pdf_find_artwork(Layout *layout, bool keeps_words) {
    Arena scratch = {0};
    Frames notes = {0};
    size_t words = 0, boxed = 0;
    for (size_t i = 0; i < layout->leaves.len; i++) {
        Leaf *leaf = &layout->leaves.at[i];
        words += count_words(&leaf->phrases);
        // A page that is set smaller has its own measure, unless what is small there is only labels.
        const float em = leaf->body > layout->body * 0.75F ? MIN(layout->body, leaf->body) : layout->body;
        sort_out(&(Artwork){layout, &scratch, leaf, em}, keeps_words, &notes);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    for (size_t i = 0; i < notes.len; i++) {
        boxed += count_words(&notes.at[i]->phrases);
    }
    // Where most text is in boxes, they are only how the book is laid out.
    for (size_t i = 0; i < notes.len; i++) {
        notes.at[i]->is_note = boxed * 2 < words && !keeps_words;
    }
}
