// Heads that slant up from their columns. pdftotext gives them a letter or two at a time, each box touching the last.
#include "read/pdf/box.h"
#include "read/pdf/signs.h"

enum { MOST_BYTES = 4, MOST_PIECES = 600, LEAST_HEADS = 3 };

// In points, between two pieces of one word, and between two words.
static const float TOUCHING = 0.4F, WIDEST_SPACE = 4;

typedef struct Slant {
    WordList pieces; // from the head's foot
    bool is_sure;
} Slant;

typedef VEC(Slant) Slants;

// How far along the slope `next` starts after `piece` ends; INFINITY if it does not follow. The boxes of steep text
// stand on each other, and the others side by side.
static float distance_up(const Word *piece, const Word *next) {
    const PdfBox a = piece->shown, b = next->shown;
    const float right = b.left - a.left, up = a.bottom - b.bottom;
    if (MIN(right, up) < 1 || MAX(right, up) > MIN(right, up) * 2.5F) {
        return INFINITY;
    }
    const float above = a.top - b.bottom, beside = b.left - a.right;
    return MIN(above, beside) < -1 && MAX(above, beside) > -TOUCHING ? MAX(above, beside) : INFINITY;
}

// Moves the pieces that follow on from the head's last into it.
static void climb(Arena *arena, WordList *head, Word **pieces, size_t count) {
    for (size_t i = 0; i < count; i++) {
        // Only a word that is known to slant may go on after a space.
        if (pieces[i] && distance_up(LAST(head), pieces[i]) < (head->len > 1 ? WIDEST_SPACE : TOUCHING)) {
            PUSH(arena, head, pieces[i]);
            pieces[i] = NULL;
        }
    }
}

static int from_the_foot(const void *a, const void *b) {
    const Word *x = *(Word *const *)a, *y = *(Word *const *)b;
    const int order = compare_floats(y->shown.bottom, x->shown.bottom);
    return order ? order : (x > y) - (x < y);
}

// Short cells of a table may touch so too. But those are all as high, and pdftohtml has each where pdftotext does.
static bool surely_slants(const WordList *head) {
    bool differs = false, is_unplaced = false;
    for (size_t i = 1; i < head->len; i++) {
        const PdfBox a = head->at[i - 1]->shown, b = head->at[i]->shown;
        differs |= b.left > a.right - TOUCHING || fabsf(box_height(a) - box_height(b)) > 0.1F;
        is_unplaced |= !head->at[i]->face;
    }
    return differs && is_unplaced && sign_has_letter(head->at[0]->text);
}

static Slants find_slants(Arena *arena, const Words *words) {
    WordList pieces = {0};
    for (size_t i = 0; i < words->len && pieces.len < MOST_PIECES; i = strand_end(words, i)) {
        const size_t end = strand_end(words, i);
        for (size_t k = i; k < end && end - i <= 2 && words->at[k].text.len <= MOST_BYTES; k++) {
            PUSH(arena, &pieces, &words->at[k]);
        }
    }
    sort_items(pieces.at, pieces.len, sizeof(Word *), from_the_foot);
    Slants slants = {0};
    for (size_t i = 0; i < pieces.len; i++) {
        WordList head = {0};
        if (pieces.at[i]) {
            PUSH(arena, &head, pieces.at[i]);
            climb(arena, &head, pieces.at + i + 1, pieces.len - i - 1);
        }
        if (head.len > 1) {
            PUSH(arena, &slants, (Slant){head, surely_slants(&head)});
        }
    }
    return slants;
}

// The lowest foot of the sure heads that start level with this one; NAN if they are too few for a table's.
static float common_foot(const Slants *slants, const WordList *head) {
    size_t level = 0;
    float foot = 0;
    for (size_t i = 0; i < slants->len; i++) {
        const float own = slants->at[i].pieces.at[0]->shown.bottom;
        if (fabsf(own - head->at[0]->shown.bottom) < 3 && slants->at[i].is_sure) {
            level++;
            foot = MAX(foot, own);
        }
    }
    return level >= LEAST_HEADS ? foot : NAN;
}

// Adds the head's words to `out`, level and so narrow that they stand over one column. Its pieces are left empty.
static void stand_up(Arena *arena, const WordList *head, float foot, Words *out) {
    const Word first = *head->at[0];
    const size_t from = out->len;
    for (size_t i = 0; i < head->len; i++) {
        const Word *piece = head->at[i];
        if (i == 0 || distance_up(head->at[i - 1], piece) > TOUCHING * 2) {
            PUSH(arena, out, *piece);
        } else {
            LAST(out).text = str_format(arena, "%.*s%.*s", FMT(LAST(out).text), FMT(piece->text));
            LAST(out).shown = box_joined(LAST(out).shown, piece->shown);
        }
    }
    const float size = MAX(box_width(first.shown), box_height(first.shown)) * 0.65F;
    const float width = size * 0.8F / (float)(out->len - from);
    for (size_t i = from; i < out->len; i++) {
        const float left = first.shown.right + width * (float)(i - from);
        out->at[i] = (Word){out->at[i].text,   out->at[i].shown,  left,
                            left + width,      foot - size / 2,   size,
                            out->at[i].strand, first.block,       .style = STYLE_BOLD,
                            .is_spaced = true, .is_slanted = true};
    }
    for (size_t i = 0; i < head->len; i++) {
        head->at[i]->text = S("");
    }
}

static void stand_all_up(Arena *arena, Words *words) {
    const Slants slants = find_slants(arena, words);
    Words out = {0};
    for (size_t i = 0; i < slants.len; i++) {
        const float foot = common_foot(&slants, &slants.at[i].pieces);
        if (!isnan(foot)) {
            stand_up(arena, &slants.at[i].pieces, foot, &out);
        }
    }
    if (!out.len) {
        return;
    }
    for (size_t i = 0; i < words->len; i++) {
        if (words->at[i].text.len) {
            PUSH(arena, &out, words->at[i]);
        }
    }
    *words = out;
}

void pdf_stand_slanted_heads(Layout *layout) {
    for (size_t i = 0; i < layout->scans.len; i++) {
        stand_all_up(layout->arena, &layout->scans.at[i].words);
    }
}
