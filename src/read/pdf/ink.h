// What a picture of a page shows that its words do not: which words have ink, and what ink has no word.
//
// Ink is told by its edges, so flat shading and soft backgrounds are paper. ink.c looks at each page in turn and keeps
// only strokes and specks; the passes that make tables and figures of them never see a pixel.
#pragma once

#include "core/raster.h"
#include "read/pdf/layout.h"

// One page's picture, while it is looked at. The arrays have a byte for each pixel.
typedef struct Sight {
    Arena *scratch;
    Raster raster;
    float scale;     // pixels to a point
    uint8_t *across; // how far its colour is from that of the pixel on its right
    uint8_t *down;   // and of the one below
    uint8_t *taken;  // whether a word or a stroke accounts for it
    int texture;     // how far the paper itself differs from pixel to pixel
} Sight;

// Pixels [left, right) by [top, bottom).
typedef struct Patch {
    int left, top, right, bottom;
} Patch;

// The pixels of the page that a box touches.
Patch sight_patch(const Sight *sight, PdfBox box);
void sight_take(Sight *sight, Patch patch);

static inline size_t sight_index(const Sight *sight, int x, int y) {
    return (size_t)y * (size_t)sight->raster.width + (size_t)x;
}

static inline Colour colour_at(const Raster *raster, int x, int y) {
    const uint8_t *pixel = raster_at(raster, x, y);
    return (Colour){{pixel[0], pixel[1], pixel[2]}};
}

// How far two colours are apart, from 0 to 255.
int colour_distance(Colour a, Colour b);

static inline bool colour_is_white(Colour colour) { return colour_distance(colour, (Colour){{255, 255, 255}}) < 5; }

// ink_words.c: drops the words that do not show, and notes the ground that the others stand on.
void ink_check_words(Arena *arena, Sight *sight, PdfPage *scan);

// ink_strokes.c: finds rules, the edges of shading, and underlining.
void ink_find_strokes(Arena *arena, Sight *sight, PdfPage *scan);

// ink_specks.c: keeps the ink that is left, and later drops what many pages have in the same place.
void ink_find_specks(Arena *arena, const Sight *sight, PdfPage *scan);
void ink_drop_ornaments(Layout *layout);
