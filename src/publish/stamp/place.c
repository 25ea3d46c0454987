// Finds a place for each note of a page: beside its line if it fits there; else a number stands there, and the note
// goes to a blank part of the page or to the added pages.
#include "publish/stamp/stamp.h"

enum { MOST_NOTE_BYTES = 700, MOST_NOTES = 150, MOST_MARGIN_LINES = 14, DRIFT = 90 };

static const Type TYPES[] = {{7.5F, 1}, {6.75F, 1}, {6.75F, 0.85F}, {6, 0.82F}}, SMALLEST = {5.5F, 1};
static const float PAD = 1.5F, BAR_OFFSET = 2.5F, NOTE_OFFSET = 5.5F, WIDEST = 150, NEAR = 70;

typedef struct NotePlacer {
    Stamp *stamp;
    Canvas *canvas;
    Blanks *room;
    const PdfBox *boxes; // of the canvas's lines
    float last_top[2];   // of the last label on each side of the page, so that leaders do not cross
    float last_edge[2];
} NotePlacer;

// One side of a column.
typedef struct ColumnSide {
    float edge;
    bool right;
    bool is_outer; // no other column lies beyond it
} ColumnSide;

static float next_column_edge(const NotePlacer *placer, const Line *line) {
    float edge = INFINITY;
    for (size_t i = 0; i < placer->canvas->line_count; i++) {
        const Line *other = &placer->canvas->lines[i];
        edge = other->page == line->page && other->column > line->column ? fminf(edge, placer->boxes[i].left) : edge;
    }
    return edge;
}

// The outer margin of a spread; else the wider margin, or the nearer to `x` if both are wide enough or much alike.
static bool prefers_right(const Canvas *canvas, PdfBox column, float x) {
    if (canvas->lines[0].page != canvas->lines[canvas->line_count - 1].page) {
        return column.left + column.right > canvas->width;
    }
    float wider = fminf(canvas->width - column.right, 70) - fminf(column.left, 70);
    return fabsf(wider) > 8 ? wider > 0 : 2 * x >= column.left + column.right;
}

// The sides of the line's column, the better one for notes first.
static void find_flanks(const NotePlacer *placer, const Line *line, float x, ColumnSide flanks[2]) {
    const Canvas *canvas = placer->canvas;
    PdfBox own = placer->boxes[line - canvas->lines], column = own;
    float next_column = next_column_edge(placer, line); // a line that reaches it spans the columns
    bool beyond[2] = {false, false};
    for (size_t i = 0; i < canvas->line_count; i++) {
        const Line *other = &canvas->lines[i];
        PdfBox box = placer->boxes[i];
        if (other->page != line->page || other->kind == LINE_CAPTION) {
            continue;
        }
        if (other->column != line->column) {
            beyond[other->column > line->column] |= other->column < line->column || own.right < next_column;
        } else if (box.bottom < own.top - NEAR || box.top > own.bottom + NEAR) {
            continue;
        } else if (box.right < next_column || own.right >= next_column) {
            column.left = fminf(column.left, box.left);
            column.right = fmaxf(column.right, box.right);
        }
    }
    bool right = beyond[0] != beyond[1] ? beyond[0] : prefers_right(canvas, column, x);
    for (int i = 0; i < 2; i++) {
        bool side = i ? !right : right;
        flanks[i] = (ColumnSide){side ? column.right : column.left, side, !beyond[side]};
    }
}

static PdfBox box_beside(ColumnSide flank, float offset, float top, float width, float height) {
    float left = flank.right ? flank.edge + offset : flank.edge - offset - width;
    return (PdfBox){left, top, left + width, top + height};
}

static void add_bar(NotePlacer *placer, const Line *line, float top, float bottom) {
    ColumnSide flanks[2];
    find_flanks(placer, line, 0, flanks);
    PdfBox box = box_beside(flanks[0], BAR_OFFSET, top - 1.5F, 1, bottom - top + 3);
    if (blanks_is_free(placer->room, box)) {
        PUSH(placer->stamp->arena, &placer->canvas->bars,
             (PenLine){{box.left + 0.5F, box.top}, {box.left + 0.5F, box.bottom}});
    }
}

static void add_label(NotePlacer *placer, Label label) {
    Stamp *stamp = placer->stamp;
    blanks_take(placer->room, label.box);
    PUSH(stamp->arena, &placer->canvas->labels, label);
}

static float free_width(const NotePlacer *placer, ColumnSide flank, float top) {
    int width = 0;
    while ((float)width < WIDEST &&
           blanks_is_free(placer->room, box_beside(flank, NOTE_OFFSET, top, (float)width + 1, 8))) {
        width++;
    }
    return (float)width;
}

// The largest type in which the note takes few lines; else the smallest, if that is not too long a ribbon.
static bool choose_type(const Wordings *wordings, float width, Type *type) {
    bool fits = false;
    Arena scratch = {0};
    for (size_t i = 0; !fits && i < COUNT_OF(TYPES); i++) {
        Setting setting;
        float lines = i + 1 < COUNT_OF(TYPES) ? 5 : MOST_MARGIN_LINES;
        *type = TYPES[i];
        fits = stamp_set(&scratch, wordings, *type, width, &setting) && setting.height < type->size * lines * 1.15F;
    }
    arena_free(&scratch);
    return fits;
}

// Tries heights from the note's own line downwards, then upwards.
static bool try_flank(NotePlacer *placer, const Note *note, const Wordings *wordings, ColumnSide flank) {
    bool follows = fabsf(placer->last_edge[flank.right] - flank.edge) < 30;
    float ceiling = follows ? placer->last_top[flank.right] : -INFINITY;
    Setting setting = {0};
    float set_for = 0;
    for (int step = 0; step < DRIFT; step++) {
        float top = note->word.top - 1 + (float)(2 * step < DRIFT ? 2 * step : DRIFT - 2 * step);
        float width = top > ceiling ? free_width(placer, flank, top) - 2 * PAD : 0;
        Type type;
        if (width < 8) {
            continue;
        }
        if (width != set_for) {
            set_for = width;
            setting.height = 0;
            if (choose_type(wordings, width, &type)) {
                stamp_set(placer->stamp->arena, wordings, type, width, &setting);
            }
        }
        PdfBox box = box_beside(flank, NOTE_OFFSET, top, setting.width + 2 * PAD, setting.height + 2 * PAD);
        if (setting.height > 0 && blanks_is_free(placer->room, box)) {
            add_label(placer, (Label){box, setting, note->tone, note, flank.edge});
            placer->last_top[flank.right] = top;
            placer->last_edge[flank.right] = flank.edge;
            return true;
        }
    }
    return false;
}

// A note in the white of another column would seem to belong to that one.
static bool place_beside(NotePlacer *placer, const Note *note, const Wordings *wordings) {
    ColumnSide flanks[2];
    find_flanks(placer, note->line, note->point.x, flanks);
    return (flanks[0].is_outer && try_flank(placer, note, wordings, flanks[0])) ||
           (flanks[1].is_outer && try_flank(placer, note, wordings, flanks[1]));
}

// The first blank in the area that takes the note, set as wide as can be.
static bool find_blank(const NotePlacer *placer, const Wordings *wordings, Type type, PdfBox area, Label *label) {
    static const float shares[] = {1, 0.48F, 0.31F};
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        if (!stamp_set(placer->stamp->arena, wordings, type, fmaxf((area.right - area.left) * shares[i], 60) - 2 * PAD,
                       &label->setting)) {
            return false;
        }
        float width = label->setting.width + 2 * PAD, height = label->setting.height + 2 * PAD;
        int rows = (int)fminf((area.bottom - area.top - height) / 2, 1000),
            columns = (int)fminf((area.right - area.left - width) / 6, 300);
        for (int row = 0; row <= rows; row++) {
            for (int column = 0; column <= MAX(columns, 0); column++) {
                float x = area.left + 6 * (float)column, y = area.top + 2 * (float)row;
                if (blanks_is_free(placer->room, (PdfBox){x - 2, y - 2, x + width + 2, y + height + 2})) {
                    label->box = (PdfBox){x, y, x + width, y + height};
                    return true;
                }
            }
        }
    }
    return false;
}

// Under the text of the line's printed page.
static PdfBox foot_area(const NotePlacer *placer, const Line *line) {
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

static Wordings with_lead(Arena *arena, Str lead, Tone tone, const Wordings *rest) {
    Wordings all = {0};
    PUSH(arena, &all, (Wording){lead, tone, false});
    for (size_t i = 0; rest && i < rest->len; i++) {
        Wording wording = rest->at[i];
        wording.joins &= i > 0;
        PUSH(arena, &all, wording);
    }
    return all;
}

// With no room for words, the bare number stands as near to the line as it can.
static bool place_number(NotePlacer *placer, const Note *note) {
    Arena *arena = placer->stamp->arena;
    Wordings number = with_lead(arena, str_format(arena, "%u", note->number), note->tone, NULL);
    Label label = {.tone = note->tone, .leads_to = note};
    stamp_set(arena, &number, SMALLEST, WIDEST, &label.setting);
    ColumnSide flanks[2];
    find_flanks(placer, note->line, note->point.x, flanks);
    for (int step = 0; step < 60; step++) {
        int distance = step / 4 * (step & 2 ? -2 : 2);
        label.edge = flanks[step & 1].edge;
        label.box = box_beside(flanks[step & 1], 1.2F, note->word.top + (float)distance, label.setting.width + 1.5F,
                               label.setting.height + 1);
        if (blanks_is_free(placer->room, label.box)) {
            add_label(placer, label);
            return true;
        }
    }
    return false;
}

static bool is_short(const Note *note) {
    size_t bytes = 0;
    for (size_t i = 0; i < note->wordings.len; i++) {
        bytes += note->wordings.at[i].text.len;
    }
    return !note->too_rich && bytes <= MOST_NOTE_BYTES;
}

static void place_away(NotePlacer *placer, Note *note) {
    Stamp *stamp = placer->stamp;
    note->number = ++stamp->numbered;
    Wordings whole =
        with_lead(stamp->arena, str_format(stamp->arena, "Note %u:", note->number), TONE_QUIET, &note->wordings);
    Label label = {.tone = note->tone};
    note->at_end = !is_short(note) || !find_blank(placer, &whole, TYPES[0], foot_area(placer, note->line), &label);
    if (!note->at_end) {
        add_label(placer, label);
    }
    Str text = str_format(stamp->arena, note->at_end ? "Note %u at end" : "Note %u below", note->number);
    Wordings pointer = with_lead(stamp->arena, text, note->tone, NULL);
    // A note that nothing points to needs the added page, which says where it belongs.
    if (!place_beside(placer, note, &pointer) && !place_number(placer, note)) {
        note->at_end = true;
    }
}

static void add_legend(NotePlacer *placer) {
    const Edition *edition = placer->stamp->edition;
    Arena *arena = placer->stamp->arena;
    const Str text = str_format(arena, "Amended: %.*s%s", FMT(edition->version), edition_with(arena, edition).p);
    Wordings legend = with_lead(arena, text, TONE_QUIET, NULL);
    PdfBox area = foot_area(placer, placer->canvas->lines);
    area.top = fmaxf(area.top, canvas_trim(placer->canvas).bottom - 25);
    Label label = {.tone = TONE_QUIET};
    if (find_blank(placer, &legend, SMALLEST, area, &label)) {
        add_label(placer, label);
    }
}

void stamp_place(Stamp *stamp, Canvas *canvas, Blanks *room) {
    PdfBox *boxes = NEW_ARRAY(stamp->arena, PdfBox, canvas->line_count);
    for (size_t i = 0; i < canvas->line_count; i++) {
        boxes[i] = canvas_line_box(canvas, &canvas->lines[i]);
    }
    NotePlacer placer = {stamp, canvas, room, boxes, .last_edge = {-100, -100}};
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
        } else if (!is_short(note) || !place_beside(&placer, note, &note->wordings)) {
            place_away(&placer, note);
        }
    }
    add_legend(&placer);
}
