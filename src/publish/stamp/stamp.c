// --view stamp: the publisher's own PDF with the amendments drawn on it.
#include "publish/stamp/stamp.h"

#include "host/child.h"

enum { AT_ONCE = 4, MOST_PIXELS = 1600 };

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
            if (renders[i].status != 0 || !str_starts(renders[i].out, S("P5"))) {
                Str errors = str_trim(renders[i].err);
                const Str why = errors.len ? str_cut(&errors, '\n') : S("it gave no reason");
                report(ctx, ERROR, renders[i].where, "pdftoppm cannot draw page %u of the file: %.*s", canvas->pdf_page,
                       FMT(why));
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
    for (size_t i = 0; i < pages.len; i++) {
        Canvas *canvas = pages.at[i];
        if (canvas->pdf_page > frames.len) {
            report(ctx, ERROR, (Where){file->path}, "pdfinfo gives no size for page %u of the file", canvas->pdf_page);
            return false;
        }
        canvas->frame = frames.at[canvas->pdf_page - 1];
    }
    return place_notes(ctx, stamp, file, &pages) && stamp_overlay(ctx, (Where){file->path}, pdf, &pages);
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
            !(stamp_file(ctx, &stamp, i, &pdf) && stamp_append(ctx, where, &whole, pdf))) {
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
    if (!stamp_addenda(ctx, &stamp, options, &addenda) || !stamp_append(ctx, where, &whole, addenda)) {
        return false;
    }
    buf_add(out, whole);
    return true;
}
