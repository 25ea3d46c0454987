// Pages of the file to printed pages: upright, one to a leaf, and level.
#include "read/pdf/markup.h"
#include "read/pdf/signs.h"

// The way that text runs on the displayed page.
typedef enum Way { WAY_RIGHT, WAY_DOWN, WAY_LEFT, WAY_UP, WAY_UNKNOWN } Way;

// A page of the file, turned so that most of its text runs to the right.
typedef struct Upright {
    float width, height;
    Way way;
    Words words;
    Phrases sideways;
    float fold;         // the middle of the empty band down its centre
    float fold_width;   // 0 if there is none
    float folios[2][2]; // numbers at the top and the foot of each half; 0 for none
} Upright;

static Way strand_way(const Word *first, const Word *last) {
    PdfBox a = first->shown, b = last->shown;
    float dx = (b.left + b.right - a.left - a.right) / 2, dy = (b.top + b.bottom - a.top - a.bottom) / 2;
    if (first == last) {
        return WAY_UNKNOWN;
    }
    if (fabsf(dx) >= fabsf(dy) || fabsf(dy) < fminf(a.right - a.left, a.bottom - a.top)) {
        return dx >= 0 ? WAY_RIGHT : WAY_LEFT;
    }
    return dy > 0 ? WAY_DOWN : WAY_UP;
}

static Way main_way(const Words *words) {
    size_t votes[WAY_UNKNOWN + 1] = {0};
    for (size_t i = 0, end; i < words->len; i = end) {
        end = strand_end(words, i);
        votes[strand_way(&words->at[i], &words->at[end - 1])] += end - i;
    }
    Way best = WAY_RIGHT;
    for (Way way = WAY_DOWN; way < WAY_UNKNOWN; way++) {
        best = votes[way] > votes[best] ? way : best;
    }
    return best;
}

PdfBox pdf_turn_back(PdfBox box, int quarters, float width, float height) {
    switch (quarters & 3) {
    case WAY_DOWN:
        return (PdfBox){box.top, width - box.right, box.bottom, width - box.left};
    case WAY_LEFT:
        return (PdfBox){width - box.right, height - box.bottom, width - box.left, height - box.top};
    case WAY_UP:
        return (PdfBox){height - box.bottom, box.left, height - box.top, box.right};
    default:
        return box;
    }
}

// A box's height is the font's claim, which may be far from its size; so pdftohtml's size wins unless it is absurd.
static void place_word(Word *word, PdfBox box) {
    float height = box.bottom - box.top;
    if (word->size < height * 0.4F || word->size > height * 1.7F) {
        word->size = height * 0.9F;
    }
    word->size = fminf(fmaxf(word->size, 1), 500);
    word->left = box.left;
    word->right = box.right;
    word->mid = (box.top + box.bottom) / 2;
}

static Upright turn_upright(Arena *arena, PdfPage *scan) {
    Way way = main_way(&scan->words);
    bool swapped = way == WAY_DOWN || way == WAY_UP;
    Upright page = {.width = swapped ? scan->height : scan->width, .height = swapped ? scan->width : scan->height};
    page.way = way;
    page.words = (Words){.at = scan->words.at};
    for (size_t i = 0, end; i < scan->words.len; i = end) {
        end = strand_end(&scan->words, i);
        Word *first = &scan->words.at[i];
        Way own = strand_way(first, &scan->words.at[end - 1]);
        PdfBox box = pdf_turn_back(first->shown, (int)way, scan->width, scan->height);
        bool stands = own == WAY_UNKNOWN && first->text.len >= 4 && sign_has_letter(first->text) &&
                      box.bottom - box.top > 1.6F * (box.right - box.left);
        for (size_t k = i; k < end; k++) {
            scan->words.at[k].turned = swapped;
            if (!scan->words.at[k].is_slanted || way != WAY_RIGHT) {
                place_word(&scan->words.at[k],
                           pdf_turn_back(scan->words.at[k].shown, (int)way, scan->width, scan->height));
            }
        }
        if (stands || (own != WAY_UNKNOWN && own != way)) {
            Word *copy = copy_items(arena, first, (end - i) * sizeof *first);
            PUSH(arena, &page.sideways, (Phrase){copy, (uint32_t)(end - i), box.left, box.right, first->mid, 1});
        } else {
            memmove(page.words.at + page.words.len, first, (end - i) * sizeof *first);
            page.words.len += end - i;
        }
    }
    return page;
}

// The widest band near the centre that no word touches.
static void find_fold(Upright *page) {
    enum { STEPS = 400 };
    bool inked[STEPS + 1] = {0};
    float step = page->width / STEPS;
    for (size_t i = 0; i < page->words.len; i++) {
        const Word *word = &page->words.at[i];
        int last = (int)fmaxf(fminf(word->right / step, STEPS), -1);
        for (int x = (int)fminf(fmaxf(word->left / step, 0), STEPS); x <= last; x++) {
            inked[x] = true;
        }
    }
    for (int from = 0, to; from < STEPS; from = to + 1) {
        for (to = from; to < STEPS && !inked[to];) {
            to++;
        }
        float width = (float)(to - from) * step;
        if (from < STEPS * 54 / 100 && to > STEPS * 46 / 100 && width > page->fold_width) {
            page->fold_width = width;
            page->fold = fminf(fmaxf(page->width / 2, (float)from * step + 1), (float)to * step - 1);
        }
    }
}

// Numbers that start or end the highest and the lowest line of each half.
static void find_edge_numbers(Upright *page) {
    float reach[2][2] = {{INFINITY, INFINITY}, {INFINITY, INFINITY}};
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < page->words.len; i++) {
            const Word *word = &page->words.at[i];
            bool half = word->left > page->width / 2, foot = word->mid > page->height / 2;
            float inset = foot ? page->height - word->mid : word->mid;
            reach[half][foot] = fminf(reach[half][foot], inset);
            bool is_outer = i == 0 || i + 1 == page->words.len || word[-1].strand != word[1].strand;
            bool is_number = word->text.len <= 3 && sign_is_digits(word->text);
            if (pass && is_outer && is_number && inset < reach[half][foot] + word->size) {
                page->folios[half][foot] = pdf_number(word->text);
            }
        }
    }
}

static bool is_wide(const Upright *page) { return page->width > page->height * 1.1F; }

static bool has_two_folios(const Upright *page, int edge) {
    return page->folios[0][edge] > 0 && page->folios[1][edge] == page->folios[0][edge] + 1;
}

static bool follows_by_one(const Upright *page, const Upright *before, int edge) {
    float own = fmaxf(page->folios[0][edge], page->folios[1][edge]);
    float other = fmaxf(before->folios[0][edge], before->folios[1][edge]);
    return other > 0 && own == other + 1;
}

// Whether the wide pages hold two printed pages each. Folios decide; failing those, single pages of half the width,
// or a fold much wider than a gutter between columns.
static bool has_spreads(const Upright *pages, size_t count) {
    size_t wide = 0, paired = 0, single = 0, gaping = 0;
    float wide_width = 0, narrow_width = 0;
    for (size_t i = 0; i < count; i++) {
        const Upright *page = &pages[i];
        if (!is_wide(page)) {
            narrow_width = page->width;
            continue;
        }
        wide++;
        wide_width = page->width;
        paired += page->fold_width > 0 && (has_two_folios(page, 0) || has_two_folios(page, 1));
        single += i > 0 && (follows_by_one(page, page - 1, 0) || follows_by_one(page, page - 1, 1));
        gaping +=
            page->fold_width > page->width * 0.065F && page->fold_width < page->width * 0.35F && page->words.len > 150;
    }
    if (paired || single) {
        return paired > single;
    }
    return fabsf(wide_width - 2 * narrow_width) < wide_width * 0.04F || (wide > 1 && gaping * 2 > wide);
}

// The slope of the long lines; then every word is turned back by that much.
static float level_words(Arena *arena, Words words, float width, float height) {
    Floats slopes = {0};
    for (size_t i = 0, end; i < words.len; i = end) {
        end = strand_end(&words, i);
        const Word *first = &words.at[i], *last = &words.at[end - 1];
        float run = last->left - first->left;
        if (end - i >= 3 && run > 5 * first->size) {
            PUSH(arena, &slopes, (last->mid - first->mid) / run);
        }
    }
    float slope = floats_quantile(&slopes, 0.5F);
    if (slopes.len < 4 || fabsf(slope) < 0.0008F || fabsf(slope) > 0.15F) {
        return 0;
    }
    for (size_t i = 0; i < words.len; i++) {
        Word *word = &words.at[i];
        float across = slope * (word->mid - height / 2);
        word->mid -= slope * (word->left - width / 2);
        word->left += across;
        word->right += across;
    }
    return slope;
}

static PdfBox levelled(const Leaf *leaf, PdfBox box, float slope) {
    const float across = slope * (box.top + box.bottom - leaf->height) / 2;
    const float down = -slope * (box.left + box.right - leaf->width) / 2;
    return (PdfBox){box.left + across, box.top + down, box.right + across, box.bottom + down};
}

PdfBox pdf_on_leaf(const Layout *layout, const Leaf *leaf, PdfBox shown) {
    const PdfPage *scan = &layout->scans.at[leaf->scan];
    PdfBox box = pdf_turn_back(shown, leaf->quarters, scan->width, scan->height);
    box.left -= leaf->is_right_half ? leaf->width : 0;
    box.right -= leaf->is_right_half ? leaf->width : 0;
    return levelled(leaf, box, leaf->slope);
}

PdfBox pdf_as_shown(const Leaf *leaf, PdfBox box) {
    box = levelled(leaf, box, -leaf->slope);
    box.left += leaf->is_right_half ? leaf->width : 0;
    box.right += leaf->is_right_half ? leaf->width : 0;
    return pdf_turn_back(box, 4 - leaf->quarters, leaf->width * (leaf->is_half ? 2.0F : 1.0F), leaf->height);
}

static int by_place(const void *a, const void *b) {
    const Stroke *x = a, *y = b;
    return x->at != y->at ? compare_floats(x->at, y->at) : compare_floats(x->from, y->from);
}

static void add_stroke(Layout *layout, Leaf *leaf, PdfBox shown) {
    const PdfBox box = box_common(pdf_on_leaf(layout, leaf, shown), (PdfBox){0, 0, leaf->width, leaf->height});
    if (box_width(box) > 0 && box_height(box) == 0) {
        PUSH(layout->arena, &leaf->levels, (Stroke){box.top, box.left, box.right});
    } else if (box_height(box) > 0 && box_width(box) == 0) {
        PUSH(layout->arena, &leaf->uprights, (Stroke){box.left, box.top, box.bottom});
    }
}

static void add_strokes(Layout *layout, Leaf *leaf) {
    const PdfPage *scan = &layout->scans.at[leaf->scan];
    for (size_t i = 0; i < scan->levels.len; i++) {
        add_stroke(layout, leaf, level_box(scan->levels.at[i]));
    }
    for (size_t i = 0; i < scan->uprights.len; i++) {
        add_stroke(layout, leaf, upright_box(scan->uprights.at[i]));
    }
    sort_items(leaf->levels.at, leaf->levels.len, sizeof(Stroke), by_place);
    sort_items(leaf->uprights.at, leaf->uprights.len, sizeof(Stroke), by_place);
}

static void add_leaf(Layout *layout, Leaf leaf, Words words) {
    leaf.slope = level_words(layout->arena, words, leaf.width, leaf.height);
    add_strokes(layout, &leaf);
    pdf_make_phrases(layout, &leaf, words);
    PUSH(layout->arena, &layout->leaves, leaf);
}

static void add_halves(Layout *layout, Leaf leaf, const Upright *page) {
    float fold = page->fold_width > 0 ? page->fold : page->width / 2;
    Words halves[2] = {0};
    for (size_t i = 0; i < page->words.len; i++) {
        Word word = page->words.at[i];
        bool right = word.left + word.right > 2 * fold;
        word.left -= right ? page->width / 2 : 0;
        word.right -= right ? page->width / 2 : 0;
        PUSH(layout->arena, &halves[right], word);
    }
    leaf.width /= 2;
    leaf.is_half = true;
    add_leaf(layout, leaf, halves[0]);
    leaf.is_right_half = true;
    leaf.sideways = (Phrases){0};
    add_leaf(layout, leaf, halves[1]);
}

static bool runs_on_alike(const Word *word) {
    return word[-1].strand == word->strand && sizes_alike(word[-1].size, word->size);
}

// Fonts claim different heights, so words on one baseline have different middles. Lines that mix two fonts show by
// how much, which matters where a whole line is in the rarer one.
static void align_faces(Arena *arena, Upright *pages, size_t count) {
    typedef struct Offset {
        float sum;
        uint32_t samples, uses;
    } Offset;
    Offset *offsets = NEW_ARRAY(arena, Offset, UINT16_MAX + 1);
    uint16_t common = 0;
    for (int pass = 0; pass < 3; pass++) {
        for (size_t p = 0; p < count; p++) {
            for (size_t i = 0; i < pages[p].words.len; i++) {
                Word *word = &pages[p].words.at[i];
                Offset *own = &offsets[word->face];
                if (pass == 0) {
                    common = ++own->uses > offsets[common].uses ? word->face : common;
                } else if (pass == 2) {
                    word->mid -= own->samples && word->face ? own->sum / (float)own->samples : 0;
                } else if (i > 0 && word->face != common && word[-1].face == common && runs_on_alike(word)) {
                    own->sum += word->mid - word[-1].mid;
                    own->samples++;
                }
            }
        }
    }
}

void pdf_make_leaves(Layout *layout) {
    size_t count = layout->scans.len;
    Upright *pages = NEW_ARRAY(layout->arena, Upright, count);
    for (size_t i = 0; i < count; i++) {
        pages[i] = turn_upright(layout->arena, &layout->scans.at[i]);
        if (is_wide(&pages[i])) {
            find_fold(&pages[i]);
            find_edge_numbers(&pages[i]);
        }
    }
    if (!layout->rough) {
        align_faces(layout->arena, pages, count);
    }
    bool spreads = has_spreads(pages, count);
    for (size_t i = 0; i < count; i++) {
        const Upright *page = &pages[i];
        Leaf leaf = {.scan = (uint32_t)i,
                     .quarters = (uint8_t)page->way,
                     .width = page->width,
                     .height = page->height,
                     .sideways = page->sideways};
        if (spreads && is_wide(page)) {
            add_halves(layout, leaf, page);
        } else {
            add_leaf(layout, leaf, page->words);
        }
    }
}
