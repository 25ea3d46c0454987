// --view stamp: the publisher's own PDF with the amendments drawn on it. This file runs the helpers.
#include "write/stamp/stamp.h"

#include "core/child.h"

enum { AT_ONCE = 4, MOST_PIXELS = 1600 };

typedef VEC(Canvas *) Canvases;

static Canvases marked_pages(const Stamp *stamp, size_t file) {
    Canvases found = {0};
    for (size_t i = 0; i < stamp->edition->doc->print.pages.len; i++) {
        Canvas *canvas = stamp->canvases[i];
        if (canvas && canvas->file == file && (canvas->strikes.len || canvas->notes.len) &&
            (!found.len || LAST(&found) != canvas)) {
            PUSH(stamp->arena, &found, canvas);
        }
    }
    return found;
}

static Child render(Arena *arena, const SourceFile *file, const Canvas *canvas) {
    const char *page = str_format(arena, "%u", canvas->pdf_page).p;
    float scale = fminf(1, MOST_PIXELS / fmaxf(canvas->width, canvas->height));
    const char *dots = str_format(arena, "%.2f", 72 * scale).p;
    const char *argv[] = {"pdftoppm", "-gray", "-cropbox", "-r", dots, "-f", page, "-l", page, CHILD_FILE_0, NULL};
    return (Child){.argv = memcpy(arena_alloc(arena, sizeof argv), argv, sizeof argv),
                   .package = "poppler-utils",
                   .where = {file->path},
                   .files = {file->bytes}};
}

static bool place_notes(Ctx *ctx, Stamp *stamp, const SourceFile *file, const Canvases *pages) {
    for (size_t from = 0; from < pages->len; from += AT_ONCE) {
        progress(ctx, S("stamping"), from, pages->len);
        Child renders[AT_ONCE];
        size_t count = MIN(AT_ONCE, pages->len - from);
        for (size_t i = 0; i < count; i++) {
            renders[i] = render(ctx->arena, file, pages->at[from + i]);
        }
        if (!child_run_all(ctx, renders, count)) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            Canvas *canvas = pages->at[from + i];
            if (renders[i].status != 0) {
                report(ctx, ERROR, renders[i].where, "pdftoppm cannot draw page %u of the file: %.*s", canvas->pdf_page,
                       FMT(str_cut(&(Str){renders[i].err.p, renders[i].err.len}, '\n')));
                return false;
            }
            Arena scratch = {0};
            stamp_place(stamp, canvas, room_new(&scratch, canvas, renders[i].out));
            arena_free(&scratch);
        }
    }
    progress_end(ctx);
    return true;
}

// Replaces `*pdf` with what qpdf makes of it and the other inputs.
static bool run_qpdf(Ctx *ctx, Where where, const char *const *argv, Str *pdf, Str other, Str input) {
    Child qpdf = {.argv = argv,
                  .package = "qpdf",
                  .where = where,
                  .input = input,
                  .files = {*pdf, other},
                  .doing = S("stamping")};
    if (!child_run(ctx, &qpdf)) {
        return false;
    }
    // Status 3 means that it mended something in the publisher's file.
    if ((qpdf.status != 0 && qpdf.status != 3) || !str_starts(qpdf.out, S("%PDF"))) {
        Str errors = str_trim(qpdf.err);
        report(ctx, ERROR, where, "qpdf cannot stamp this PDF: %.*s",
               FMT(str_from(errors, str_rfind_char(errors, '\n') + 1)));
        return false;
    }
    *pdf = qpdf.out;
    return true;
}

static bool append(Ctx *ctx, Where where, Str *pdf, Str more) {
    const char *argv[] = {"qpdf", CHILD_FILE_0, "--pages", ".", CHILD_FILE_1, "--", "-", NULL};
    if (!pdf->len) {
        *pdf = more;
        return true;
    }
    return !more.len || run_qpdf(ctx, where, argv, pdf, more, (Str){0});
}

static bool stamp_file(Ctx *ctx, Stamp *stamp, size_t index, Str *pdf) {
    const SourceFile *file = &stamp->edition->doc->print.files.at[index];
    Canvases pages = marked_pages(stamp, index);
    PdfFrames frames;
    *pdf = file->bytes;
    if (!pages.len) {
        return true;
    }
    if (!read_pdf_frames(ctx, file, &frames)) {
        return false;
    }
    Buf targets = {.arena = ctx->arena}; // may be too long for a command line, so qpdf reads it as "@-"
    for (size_t i = 0; i < pages.len; i++) {
        Canvas *canvas = pages.at[i];
        if (canvas->pdf_page > frames.len) {
            report(ctx, ERROR, (Where){file->path}, "pdfinfo gives no size for page %u of the file", canvas->pdf_page);
            return false;
        }
        canvas->frame = frames.at[canvas->pdf_page - 1];
        buf_format(&targets, "%s%u", i ? "," : "--to=", canvas->pdf_page);
    }
    const char *argv[] = {"qpdf", CHILD_FILE_0, "--overlay", CHILD_FILE_1, "@-", "--", "-", NULL};
    return place_notes(ctx, stamp, file, &pages) &&
           run_qpdf(ctx, (Where){file->path}, argv, pdf, stamp_draw(ctx->arena, pages.at, pages.len),
                    buf_str(&targets));
}

bool write_stamp(Ctx *ctx, const Edition *edition, const WriteOptions *options, Buf *out) {
    const Doc *doc = edition->doc;
    const Print *print = &doc->print;
    Stamp stamp = {ctx->arena, edition, options->since, NEW_ARRAY(ctx->arena, Canvas *, print->pages.len)};
    // A fix of a misread word changes nothing on paper.
    while (stamp.since < doc->layers.len && doc->layers.at[stamp.since]->kind == LAYER_FIXES) {
        stamp.since++;
    }
    stamp_find_marks(&stamp);
    Where where = {print->files.at[0].path};
    Str whole = {0};
    for (size_t i = 0; i < print->files.len; i++) {
        Str pdf;
        if (print->files.at[i].format == FORMAT_PDF &&
            !(stamp_file(ctx, &stamp, i, &pdf) && append(ctx, where, &whole, pdf))) {
            return false;
        }
    }
    if (!whole.len) {
        report(ctx, ERROR, where,
               "--view stamp draws on the publisher's PDF, and this rulebook is not one; --view slips gives "
               "corrections to paste in");
        return false;
    }
    Str addenda;
    if (!stamp_addenda(ctx, &stamp, options, &addenda) || !append(ctx, where, &whole, addenda)) {
        return false;
    }
    buf_add(out, whole);
    return true;
}
