// Where a page is blank. Artwork, rules and running heads are in no list of words, so a picture of the page tells.
#include "core/request.h"
#include "publish/stamp/stamp.h"

enum { CONTRAST = 44 };

// Printers leave about this much of the paper's edge bare.
static const float EDGE = 9;

struct Blanks {
    Arena *arena;
    PdfBox usable;
    float scale; // cells to a point
    size_t columns, rows;
    uint32_t *sums; // of the inked cells above and to the left of each corner
    VEC(PdfBox) taken;
};

typedef struct Grey {
    size_t width, height;
    const unsigned char *pixels;
} Grey;

// No pixels if it is not a whole PGM file.
static Grey read_grey(Str pgm) {
    const bool is_pgm = str_eq(str_next_word(&pgm), S("P5"));
    const size_t width = request_number(str_next_word(&pgm)), height = request_number(str_next_word(&pgm));
    if (!is_pgm || !MIN(width, height) || MAX(width, height) > UINT16_MAX || pgm.len < width * height) {
        return (Grey){0};
    }
    return (Grey){width, height, (const unsigned char *)pgm.p + pgm.len - width * height};
}

static int paper_shade(Grey grey) {
    size_t counts[32] = {0}, best = 0;
    for (size_t i = 0; i < grey.width * grey.height; i++) {
        size_t shade = grey.pixels[i] / 8U;
        best = ++counts[shade] > counts[best] ? shade : best;
    }
    return (int)best * 8 + 4;
}

static size_t cell(float at, size_t count) { return (size_t)fminf(fmaxf(at, 0), (float)count); }

// The cells that a box touches.
typedef struct Patch {
    size_t left, top, right, bottom;
} Patch;

static Patch patch_of(const Blanks *room, PdfBox box) {
    return (Patch){cell(box.left * room->scale, room->columns), cell(box.top * room->scale, room->rows),
                   cell(ceilf(box.right * room->scale), room->columns),
                   cell(ceilf(box.bottom * room->scale), room->rows)};
}

static void ink_picture(Blanks *room, const Canvas *canvas, Grey grey, bool *inked) {
    int paper = paper_shade(grey);
    float across = canvas->shown_width / (float)grey.width, down = canvas->shown_height / (float)grey.height;
    for (size_t i = 0; i < grey.width * grey.height; i++) {
        if (grey.pixels[i] < paper - CONTRAST || grey.pixels[i] > paper + CONTRAST) {
            size_t row = i / grey.width;
            float x = ((float)(i % grey.width) + 0.5F) * across, y = ((float)row + 0.5F) * down;
            PdfBox dot = canvas_box(canvas, &(WordBox){0, 0, x, y, x, y});
            inked[cell(dot.top * room->scale, room->rows - 1) * room->columns +
                  cell(dot.left * room->scale, room->columns - 1)] = true;
        }
    }
}

// A line counts from end to end, so that nothing lands between its words or a table's cells.
static void ink_lines(Blanks *room, const Canvas *canvas, bool *inked) {
    for (size_t i = 0; i < canvas->line_count; i++) {
        const Patch patch = patch_of(room, canvas_line_box(canvas, &canvas->lines[i]));
        for (size_t y = patch.top; y < patch.bottom && patch.left < patch.right; y++) {
            memset(inked + y * room->columns + patch.left, true, patch.right - patch.left);
        }
    }
}

Blanks *blanks_new(Arena *arena, const Canvas *canvas, Str picture) {
    Blanks *room = NEW(arena, Blanks);
    PdfBox trim = canvas_trim(canvas);
    room->arena = arena;
    room->usable = (PdfBox){trim.left + EDGE, trim.top + EDGE, trim.right - EDGE, trim.bottom - EDGE};
    room->scale = canvas_scale(canvas);
    room->columns = (size_t)(canvas->width * room->scale) + 1;
    room->rows = (size_t)(canvas->height * room->scale) + 1;
    bool *inked = NEW_ARRAY(arena, bool, room->columns * room->rows);
    Grey grey = read_grey(picture);
    if (grey.pixels) {
        ink_picture(room, canvas, grey, inked);
    }
    ink_lines(room, canvas, inked);
    size_t stride = room->columns + 1;
    room->sums = NEW_ARRAY(arena, uint32_t, stride * (room->rows + 1));
    for (size_t y = 0; y < room->rows; y++) {
        uint32_t in_row = 0;
        for (size_t x = 0; x < room->columns; x++) {
            in_row += inked[y * room->columns + x];
            room->sums[(y + 1) * stride + x + 1] = room->sums[y * stride + x + 1] + in_row;
        }
    }
    return room;
}

bool blanks_is_free(const Blanks *room, PdfBox box) {
    PdfBox usable = room->usable;
    if (box.left < usable.left || box.top < usable.top || box.right > usable.right || box.bottom > usable.bottom) {
        return false;
    }
    const Patch patch = patch_of(room, box);
    const uint32_t *top = room->sums + patch.top * (room->columns + 1);
    const uint32_t *bottom = room->sums + patch.bottom * (room->columns + 1);
    if (bottom[patch.right] - bottom[patch.left] != top[patch.right] - top[patch.left]) {
        return false;
    }
    for (size_t i = room->taken.len; i-- > 0;) {
        PdfBox other = room->taken.at[i];
        if (box.left < other.right && other.left < box.right && box.top < other.bottom && other.top < box.bottom) {
            return false;
        }
    }
    return true;
}

void blanks_take(Blanks *room, PdfBox box) {
    PUSH(room->arena, &room->taken, (PdfBox){box.left - 1, box.top - 1.5F, box.right + 1, box.bottom + 1.5F});
}
