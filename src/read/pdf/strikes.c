// Words that a sheet strikes out. A stroke through one figure is too fine for the first picture, so the parts of pages
// that may have one are drawn again.
#include "read/pdf/drawing.h"
#include "read/pdf/ink.h"

enum { SCALE = 4, LEAST_CONTRAST = 70 };

typedef struct Suspects {
    PdfPage *scan;
    PdfBox pixels;
} Suspects;

typedef VEC(Suspects) SuspectPages;

static bool is_ink(const Raster *raster, Colour ground, int x, int y) {
    return colour_distance(colour_at(raster, x, y), ground) > LEAST_CONTRAST;
}

// A letter's own bar stops short of the white on both its sides.
static bool is_struck(const Raster *raster, PdfBox pixels, Colour ground) {
    const int left = (int)ceilf(pixels.left), right = (int)pixels.right;
    const int top = (int)(pixels.top + box_height(pixels) * 0.4F),
              bottom = (int)(pixels.top + box_height(pixels) * 0.68F);
    if (left < 0 || right > raster->width || top < 0 || bottom >= raster->height || right - left < 2 * SCALE) {
        return false;
    }
    int rows = 0;
    for (int y = top; y <= bottom; y++) {
        int x = left;
        while (x < right && is_ink(raster, ground, x, y)) {
            x++;
        }
        rows += x == right;
    }
    return rows > 0 && rows < bottom - top;
}

// Dashes and signs are strokes themselves.
static bool is_suspect(const Word *word) {
    bool is_spelt = false;
    for (size_t at = 0; at < word->text.len;) {
        is_spelt |= rune_is_word(rune_next(word->text, &at));
    }
    return word->may_be_struck && is_spelt;
}

static PdfBox in_window(PdfBox box, PdfBox window) {
    return (PdfBox){box.left * SCALE - window.left, box.top * SCALE - window.top, box.right * SCALE - window.left,
                    box.bottom * SCALE - window.top};
}

static bool look_closely(void *user, size_t index, const Raster *raster) {
    const Suspects *page = &((const SuspectPages *)user)->at[index];
    for (size_t i = 0; i < page->scan->words.len; i++) {
        Word *word = &page->scan->words.at[i];
        if (!is_suspect(word)) {
            continue;
        }
        const PdfBox box = in_window(word->shown, page->pixels);
        // The stroke may run on into the space beside the word, so the paper is looked for over it.
        const Colour ground = colour_at(raster, (int)MIN(MAX(box.right + 1, 0), (float)raster->width - 1),
                                        (int)MIN(MAX(box.top + box_height(box) * 0.2F, 0), (float)raster->height - 1));
        word->style |= is_struck(raster, box, ground) ? STYLE_STRUCK : 0;
    }
    return true;
}

bool pdf_find_strikes(Ctx *ctx, const SourceFile *file, Layout *layout) {
    SuspectPages pages = {0};
    PdfDrawing drawing = {
        {ctx}, str_format(layout->arena, "looking closely at %.*s", FMT(file->path)), look_closely, &pages};
    for (size_t s = 0; s < layout->scans.len; s++) {
        PdfPage *scan = &layout->scans.at[s];
        PdfBox box = NO_BOX;
        for (size_t i = 0; i < scan->words.len && scan->scale == 1 && !scan->is_textured; i++) {
            box = is_suspect(&scan->words.at[i]) ? box_joined(box, scan->words.at[i].shown) : box;
        }
        box = box_common(box_grown(box, 2), (PdfBox){0, 0, scan->width, scan->height});
        if (box_area(box) > 0) {
            const PdfBox pixels = {floorf(box.left) * SCALE, floorf(box.top) * SCALE, floorf(box.right) * SCALE,
                                   floorf(box.bottom) * SCALE};
            PUSH(layout->arena, &pages, (Suspects){scan, pixels});
            drawing_add(&drawing, s, SCALE, &pixels);
        }
    }
    return drawing_send(&drawing, file);
}
