// Upright rectangles on a page.
#pragma once

#include "core/vec.h"

#include <math.h>

typedef struct PdfBox {
    float left, top, right, bottom;
} PdfBox;

typedef VEC(PdfBox) PdfBoxes;

// Joining any box with this gives that box.
#define NO_BOX ((PdfBox){INFINITY, INFINITY, -INFINITY, -INFINITY})

static inline float box_width(PdfBox box) { return box.right - box.left; }
static inline float box_height(PdfBox box) { return box.bottom - box.top; }
static inline float box_middle(PdfBox box) { return (box.top + box.bottom) / 2; }
static inline float box_centre(PdfBox box) { return (box.left + box.right) / 2; }
static inline float box_area(PdfBox box) { return MAX(box_width(box), 0) * MAX(box_height(box), 0); }

static inline PdfBox box_grown(PdfBox box, float by) {
    return (PdfBox){box.left - by, box.top - by, box.right + by, box.bottom + by};
}

static inline PdfBox box_joined(PdfBox a, PdfBox b) {
    return (PdfBox){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right), MAX(a.bottom, b.bottom)};
}

// What both cover. If they do not meet, its width or height is negative, and tells how far apart they are.
static inline PdfBox box_common(PdfBox a, PdfBox b) {
    return (PdfBox){MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right), MIN(a.bottom, b.bottom)};
}

static inline bool box_meets(PdfBox a, PdfBox b) {
    return a.top < b.bottom && b.top < a.bottom && a.left < b.right && b.left < a.right;
}

static inline float box_shared(PdfBox a, PdfBox b) { return box_meets(a, b) ? box_area(box_common(a, b)) : 0; }

// How far apart they are, across or down; negative if they meet.
static inline float box_gap(PdfBox a, PdfBox b) {
    const PdfBox common = box_common(a, b);
    return -MIN(box_width(common), box_height(common));
}

static inline bool box_holds(PdfBox box, PdfBox inner) {
    return inner.left >= box.left && inner.right <= box.right && inner.top >= box.top && inner.bottom <= box.bottom;
}

static inline bool box_holds_middle(PdfBox box, PdfBox inner) {
    const float x = box_centre(inner), y = box_middle(inner);
    return box_holds(box, (PdfBox){x, y, x, y});
}
