// Writes the marks as a PDF of their own, to be laid over the publisher's.
#include "publish/stamp/stamp.h"

typedef struct Palette {
    const char *ink, *tint; // red, green and blue
} Palette;

// Each ink is dark enough to read when printed in grey.
static const Palette PALETTES[] = {
    [TONE_NEW] = {"0.72 0.07 0.1", "1 0.95 0.94"},
    [TONE_REMARK] = {"0.06 0.27 0.6", "0.93 0.96 1"},
    [TONE_PENDING] = {"0.55 0.3 0", "1 0.96 0.82"},
    [TONE_QUIET] = {"0.3 0.3 0.3", "1 1 1"},
};

// From here on positions are the canvas's: upright, from the top left, downwards.
static void set_axes(const Canvas *canvas, Buf *out) {
    static const char *const turns[] = {"1 0 0 -1", "0 1 1 0", "-1 0 0 1", "0 -1 -1 0"};
    int turn = canvas_turn(canvas);
    PdfBox crop = canvas->frame.crop;
    buf_format(out, "%s %.2f %.2f cm 1 j\n", turns[turn], turn < 2 ? crop.left : crop.right,
               turn == 0 || turn == 3 ? crop.top : crop.bottom);
}

static void draw_stroke(PenLine stroke, float width, Buf *out) {
    buf_format(out, "%.2f w %.2f %.2f m %.2f %.2f l S\n", width, stroke.from.x, stroke.from.y, stroke.to.x,
               stroke.to.y);
}

static void draw_caret(const Note *note, Buf *out) {
    float size = (note->word.bottom - note->word.top) * 0.2F;
    float x = note->point.x + (note->point.x < note->word.right ? -size : size) * 0.6F, y = note->point.y;
    buf_format(out, "%s rg %.2f %.2f m %.2f %.2f l %.2f %.2f l f\n", PALETTES[note->tone].ink, x - size, y + 0.3F, x,
               y - size * 2, x + size, y + 0.3F);
}

// Of a scanned line, which may not be level.
static float slope_of(const Canvas *canvas, const Line *line) {
    PdfBox first = canvas_box(canvas, line->words), last = canvas_box(canvas, &line->words[line->word_count - 1]);
    float run = last.left - first.left;
    float slope = line->kind != LINE_ROW && run > 60 ? (last.bottom - first.bottom) / run : 0;
    return fabsf(slope) < 0.06F && fabsf(last.bottom - last.top - (first.bottom - first.top)) < 0.8F ? slope : 0;
}

// Under the line to the column's edge, and from there to the label's first line.
static void draw_leader(const Canvas *canvas, const Label *label, Buf *out) {
    Point from = label->leads_to->point;
    bool right = label->box.left > label->edge;
    float slope = slope_of(canvas, label->leads_to->line);
    float edge_y = from.y + slope * (label->edge - from.x);
    if (right) {
        from = (Point){label->leads_to->reach, from.y + slope * (label->leads_to->reach - from.x)};
    }
    buf_format(out, "%s RG 0.35 w [0.9 1.1] 0 d %.2f %.2f m %.2f %.2f l %.2f %.2f l S [] 0 d\n",
               PALETTES[label->tone].ink, from.x, from.y, label->edge + (right ? 1.0F : -1.0F), edge_y,
               right ? label->box.left : label->box.right,
               fminf(fmaxf(edge_y, label->box.top + 1), label->box.bottom - 1));
}

static void draw_glyphs(const Glyphs *run, Point corner, Buf *out) {
    buf_format(out, "%s rg 1 0 0 -1 %.2f %.2f Tm <", PALETTES[run->tone].ink, corner.x + run->at.x,
               corner.y + run->at.y);
    for (size_t i = 0; i < run->bytes.len; i++) {
        buf_format(out, "%02x", (unsigned char)run->bytes.p[i]);
    }
    buf_add(out, S("> Tj\n"));
}

static void draw_label(const Label *label, Buf *out) {
    PdfBox box = label->box;
    const Setting *setting = &label->setting;
    float width = box.right - box.left, height = box.bottom - box.top;
    buf_format(out, "%s rg %s RG 0.3 w %.2f %.2f %.2f %.2f re %s\n", PALETTES[label->tone].tint,
               PALETTES[label->tone].ink, box.left, box.top, width, height, label->tone == TONE_QUIET ? "f" : "B");
    Point corner = {box.left + (width - setting->width) / 2, box.top + (height - setting->height) / 2};
    buf_format(out, "BT /F %.2f Tf %.0f Tz\n", setting->type.size, setting->type.stretch * 100);
    for (size_t i = 0; i < setting->runs.len; i++) {
        draw_glyphs(&setting->runs.at[i], corner, out);
    }
    buf_add(out, S("ET\n"));
}

static Str draw_page(Arena *arena, const Canvas *canvas) {
    Buf out = {.arena = arena};
    set_axes(canvas, &out);
    buf_format(&out, "%s RG\n", PALETTES[TONE_NEW].ink);
    for (size_t i = 0; i < canvas->strikes.len; i++) {
        draw_stroke(canvas->strikes.at[i].stroke, fminf(fmaxf(canvas->strikes.at[i].size * 0.09F, 0.6F), 2), &out);
    }
    for (size_t i = 0; i < canvas->bars.len; i++) {
        draw_stroke(canvas->bars.at[i], 1, &out);
    }
    for (size_t i = 0; i < canvas->notes.len; i++) {
        if (canvas->notes.at[i]->has_caret) {
            draw_caret(canvas->notes.at[i], &out);
        }
    }
    for (size_t i = 0; i < canvas->labels.len; i++) {
        if (canvas->labels.at[i].leads_to) {
            draw_leader(canvas, &canvas->labels.at[i], &out);
        }
    }
    for (size_t i = 0; i < canvas->labels.len; i++) {
        draw_label(&canvas->labels.at[i], &out);
    }
    return buf_str(&out);
}

typedef struct PdfWriter {
    Buf file, index;
    size_t objects;
} PdfWriter;

static void add_object(PdfWriter *writer, Str body) {
    buf_format(&writer->index, "%010zu 00000 n \n", writer->file.len);
    buf_format(&writer->file, "%zu 0 obj\n%.*s\nendobj\n", ++writer->objects, FMT(body));
}

// qpdf fits one page into the other, so sheets of the same size and turn meet exactly.
Str stamp_draw(Arena *arena, const Canvases *pages) {
    const size_t count = pages->len;
    PdfWriter writer = {.file = {arena}, .index = {arena}};
    buf_add(&writer.file, S("%PDF-1.4\n"));
    Buf kids = {.arena = arena};
    for (size_t i = 0; i < count; i++) {
        buf_format(&kids, "%zu 0 R ", 4 + 2 * i);
    }
    add_object(&writer, S("<</Type/Catalog/Pages 2 0 R>>"));
    add_object(&writer, str_format(arena, "<</Type/Pages/Kids[%.*s]/Count %zu>>", FMT(buf_str(&kids)), count));
    add_object(&writer, S("<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"));
    for (size_t i = 0; i < count; i++) {
        const PdfFrame *frame = &pages->at[i]->frame;
        add_object(&writer, str_format(arena,
                                       "<</Type/Page/Parent 2 0 R/MediaBox[%.2f %.2f %.2f %.2f]/Rotate "
                                       "%d/Resources<</Font<</F 3 0 R>>>>/Contents %zu 0 R>>",
                                       frame->media.left, frame->media.bottom, frame->media.right, frame->media.top,
                                       frame->turn, 5 + 2 * i));
        Str content = draw_page(arena, pages->at[i]);
        add_object(&writer, str_format(arena, "<</Length %zu>>\nstream\n%.*s\nendstream", content.len, FMT(content)));
    }
    size_t start = writer.file.len;
    buf_format(&writer.file,
               "xref\n0 %zu\n0000000000 65535 f \n%.*strailer\n<</Size %zu/Root 1 0 R>>\nstartxref\n%zu\n%%%%EOF\n",
               writer.objects + 1, FMT(buf_str(&writer.index)), writer.objects + 1, start);
    return buf_str(&writer.file);
}
