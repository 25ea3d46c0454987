// Finds a place for each note of a page: beside its line if it fits there; else a number stands there, and the note
// goes to a blank part of the page or to the added pages.
#include "write/stamp/stamp.h"

enum { MOST_NOTE_BYTES = 700, MOST_NOTES = 150, MOST_MARGIN_LINES = 14 };

static const float SIZES[] = {7.5F, 6.75F, 6}, PAD = 1.5F, BAR_OFFSET = 2.5F, NOTE_OFFSET = 6, WIDEST = 150, DRIFT = 90;

typedef struct Placer {
    Stamp *stamp;
    Canvas *canvas;
    Room *room;
    const PdfBox *boxes; // of the canvas's lines
    float last_top[2];   // of the last label on each side of the page, so that leaders do not cross
    float last_edge[2];
} Placer;

// One side of a column.
typedef struct Flank {
    float edge;
    bool right;
    bool is_outer; // no other column lies beyond it
} Flank;

static bool is_near(const Line *a, const Line *b) { return a->page == b->page && b->kind != LINE_CAPTION; }

// The sides of the line's column, the better one for notes first.
static void find_flanks(const Placer *placer, const Line *line, float x, Flank flanks[2]) {
    const Canvas *canvas = placer->canvas;
    PdfBox own = placer->boxes[line - canvas->lines], column = own;
    bool beyond[2] = {false, false};
    for (size_t i = 0; i < canvas->line_count; i++) {
        const Line *other = &canvas->lines[i];
        PdfBox box = placer->boxes[i];
        if (!is_near(line, other) || box.bottom < own.top - 70 || box.top > own.bottom + 70) {
            continue;
        }
        if (other->column != line->column) {
            beyond[other->column > line->column] = true;
        } else if (box.right - box.left < (own.right - own.left) * 1.6F || !line->column ||
                   box.right < canvas->width * 0.6F || box.left > canvas->width * 0.3F) {
            column.left = fminf(column.left, box.left);
            column.right = fmaxf(column.right, box.right);
        }
    }
    bool right = beyond[0] != beyond[1]
                     ? beyond[0]
                     : canvas->width - column.right + (x > canvas->width / 2 ? 8.0F : -8.0F) >= column.left;
    for (int i = 0; i < 2; i++) {
        bool side = i ? !right : right;
        flanks[i] = (Flank){side ? column.right : column.left, side, !beyond[side]};
    }
}

static PdfBox box_beside(Flank flank, float offset, float top, float width, float height) {
    float left = flank.right ? flank.edge + offset : flank.edge - offset - width;
    return (PdfBox){left, top, left + width, top + height};
}

static void add_bar(Placer *placer, const Line *line, float top, float bottom) {
    Flank flanks[2];
    find_flanks(placer, line, placer->canvas->width / 2, flanks);
    PdfBox box = box_beside(flanks[0], BAR_OFFSET, top - 1.5F, 1, bottom - top + 3);
    if (room_is_free(placer->room, box)) {
        PUSH(placer->stamp->arena, &placer->canvas->bars,
             (Stroke){{box.left + 0.5F, box.top}, {box.left + 0.5F, box.bottom}});
    }
}

static void add_label(Placer *placer, Label label) {
    Stamp *stamp = placer->stamp;
    room_take(placer->room, label.box);
    PUSH(stamp->arena, &placer->canvas->labels, label);
}

static float free_width(const Placer *placer, Flank flank, float top) {
    int width = 0;
    while ((float)width < WIDEST &&
           room_is_free(placer->room, box_beside(flank, NOTE_OFFSET, top, (float)width + 1, 8))) {
        width++;
    }
    return (float)width;
}

// Tries heights from the note's own line downwards, then upwards.
static bool try_flank(Placer *placer, const Note *note, const Passages *passages, Flank flank, float least_size) {
    bool follows = fabsf(placer->last_edge[flank.right] - flank.edge) < 30;
    float ceiling = follows ? placer->last_top[flank.right] : -INFINITY;
    for (int step = 0; (float)step * 2 < DRIFT * 2; step++) {
        float shift = (float)step * 2 < DRIFT ? (float)step * 2 : DRIFT - (float)step * 2;
        float top = note->word.top - 1 + shift;
        float width = top > ceiling ? free_width(placer, flank, top) : 0;
        for (size_t i = 0; i < COUNT_OF(SIZES) && SIZES[i] >= least_size && width > 8; i++) {
            Arena scratch = {0};
            Setting setting;
            bool fits = stamp_set(&scratch, passages, SIZES[i], width - 2 * PAD, &setting);
            arena_free(&scratch);
            bool is_last = i + 1 == COUNT_OF(SIZES) || SIZES[i + 1] < least_size;
            PdfBox box = box_beside(flank, NOTE_OFFSET, top, setting.width + 2 * PAD, setting.height + 2 * PAD);
            if (fits && setting.height < SIZES[i] * (float)(is_last ? MOST_MARGIN_LINES : 5) * 1.15F &&
                room_is_free(placer->room, box)) {
                stamp_set(placer->stamp->arena, passages, SIZES[i], width - 2 * PAD, &setting);
                add_label(placer, (Label){box, setting, note->tone, note, flank.edge});
                placer->last_top[flank.right] = top;
                placer->last_edge[flank.right] = flank.edge;
                return true;
            }
        }
    }
    return false;
}

static bool place_beside(Placer *placer, const Note *note, const Passages *passages) {
    Flank flanks[2];
    find_flanks(placer, note->line, note->point.x, flanks);
    return try_flank(placer, note, passages, flanks[0], 6) || try_flank(placer, note, passages, flanks[1], 6);
}

// The lowest blank that takes the note, from the foot of the page up.
static bool find_blank(const Placer *placer, const Passages *passages, float size, PdfBox area, Label *label) {
    static const float shares[] = {1, 0.48F, 0.31F};
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        if (!stamp_set(placer->stamp->arena, passages, size, fmaxf((area.right - area.left) * shares[i], 60) - 2 * PAD,
                       &label->setting)) {
            return false;
        }
        float width = label->setting.width + 2 * PAD, height = label->setting.height + 2 * PAD;
        int rows = (int)fminf((area.bottom - area.top - height) / 2, 1000),
            columns = (int)fminf((area.right - area.left - width) / 6, 300);
        for (int row = 0; row <= rows; row++) {
            for (int column = 0; column <= MAX(columns, 0); column++) {
                float x = area.left + 6 * (float)column, y = area.top + 2 * (float)row;
                if (room_is_free(placer->room, (PdfBox){x - 2, y - 2, x + width + 2, y + height + 2})) {
                    label->box = (PdfBox){x, y, x + width, y + height};
                    return true;
                }
            }
        }
    }
    return false;
}

// Under the text of the line's printed page.
static PdfBox foot_area(const Placer *placer, const Line *line) {
    PdfBox area = {INFINITY, 0, -INFINITY, placer->canvas->height};
    for (size_t i = 0; i < placer->canvas->line_count; i++) {
        if (placer->canvas->lines[i].page == line->page) {
            area.left = fminf(area.left, placer->boxes[i].left);
            area.right = fmaxf(area.right, placer->boxes[i].right);
            area.top = fmaxf(area.top, placer->boxes[i].bottom + 4);
        }
    }
    return area;
}

static Passages with_lead(Arena *arena, Str lead, Tone tone, const Passages *rest) {
    Passages all = {0};
    PUSH(arena, &all, (Passage){lead, tone, false});
    for (size_t i = 0; rest && i < rest->len; i++) {
        Passage passage = rest->at[i];
        passage.joins &= i > 0;
        PUSH(arena, &all, passage);
    }
    return all;
}

// With no room for words, the bare number stands as near to the line as it can.
static bool place_number(Placer *placer, const Note *note) {
    Arena *arena = placer->stamp->arena;
    Passages number = with_lead(arena, str_format(arena, "%u", note->number), note->tone, NULL);
    Label label = {.tone = note->tone, .leads_to = note};
    stamp_set(arena, &number, 5.5F, WIDEST, &label.setting);
    Flank flanks[2];
    find_flanks(placer, note->line, note->point.x, flanks);
    for (int step = 0; step < 60; step++) {
        int distance = step / 4 * (step & 2 ? -2 : 2);
        label.edge = flanks[step & 1].edge;
        label.box = box_beside(flanks[step & 1], 1.2F, note->word.top + (float)distance, label.setting.width + 1.5F,
                               label.setting.height + 1);
        if (room_is_free(placer->room, label.box)) {
            add_label(placer, label);
            return true;
        }
    }
    return false;
}

static bool is_short(const Note *note) {
    size_t bytes = 0;
    for (size_t i = 0; i < note->passages.len; i++) {
        bytes += note->passages.at[i].text.len;
    }
    return !note->too_rich && bytes <= MOST_NOTE_BYTES;
}

static void place_away(Placer *placer, Note *note) {
    Stamp *stamp = placer->stamp;
    note->number = ++stamp->numbered;
    Passages whole =
        with_lead(stamp->arena, str_format(stamp->arena, "Note %u:", note->number), TONE_QUIET, &note->passages);
    Label label = {.tone = note->tone};
    note->at_end = !is_short(note) || !find_blank(placer, &whole, SIZES[1], foot_area(placer, note->line), &label);
    if (!note->at_end) {
        add_label(placer, label);
    }
    Str text = str_format(stamp->arena, note->at_end ? "Note %u at end" : "Note %u below", note->number);
    Passages pointer = with_lead(stamp->arena, text, note->tone, NULL);
    // A note that nothing points to needs the added page, which says where it belongs.
    if (!place_beside(placer, note, &pointer) && !place_number(placer, note)) {
        note->at_end = true;
    }
}

static void add_legend(Placer *placer) {
    const Edition *edition = placer->stamp->edition;
    Arena *arena = placer->stamp->arena;
    Buf text = {.arena = arena};
    buf_format(&text, "Amended: %.*s", FMT(edition->version));
    for (size_t i = 0; i < edition->modules.len; i++) {
        buf_format(&text, "%s %.*s", i ? "," : ", with", FMT(edition->modules.at[i]));
    }
    Passages legend = with_lead(arena, buf_str(&text), TONE_QUIET, NULL);
    PdfBox area = foot_area(placer, placer->canvas->lines);
    area.top = fmaxf(area.top, canvas_trim(placer->canvas).bottom - 25);
    Label label = {.tone = TONE_QUIET};
    if (find_blank(placer, &legend, 5.5F, area, &label)) {
        add_label(placer, label);
    }
}

void stamp_place(Stamp *stamp, Canvas *canvas, Room *room) {
    PdfBox *boxes = NEW_ARRAY(stamp->arena, PdfBox, canvas->line_count);
    for (size_t i = 0; i < canvas->line_count; i++) {
        boxes[i] = canvas_line_box(canvas, &canvas->lines[i]);
    }
    Placer placer = {stamp, canvas, room, boxes, .last_edge = {-100, -100}};
    for (size_t i = 0; i < MIN(canvas->strikes.len, 4 * MOST_NOTES); i++) {
        const Strike *strike = &canvas->strikes.at[i];
        add_bar(&placer, strike->line, strike->stroke.from.y - strike->size / 2,
                strike->stroke.from.y + strike->size / 2);
    }
    for (size_t i = 0; i < canvas->notes.len; i++) {
        Note *note = canvas->notes.at[i];
        if (i >= MOST_NOTES) {
            note->number = ++stamp->numbered;
            note->at_end = true;
        } else if (!is_short(note) || !place_beside(&placer, note, &note->passages)) {
            place_away(&placer, note);
        }
    }
    add_legend(&placer);
}
