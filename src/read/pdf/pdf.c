// Asks the host what a PDF holds. layout.c does the rest.
#include "read/pdf/pdf.h"

#include "core/keep.h"
#include "core/pdf_end.h"
#include "core/request.h"
#include "read/pdf/markup.h"

// A host may name what is wrong with the file, and leave the words to emend.
static bool is_readable(const Request *request, Str pdf) {
    const Str fault = request_answer(request, "fault");
    if (str_eq(fault, S("password"))) {
        return fail(request->ctx, request->where, MSG_PDF_PASSWORD);
    }
    if (str_eq(fault, S("copying"))) {
        return fail(request->ctx, request->where, MSG_PDF_FORBIDS_COPYING);
    }
    // What can be read of a file that is cut off would pass for the whole book.
    if ((fault.len || request_answer(request, "mended").len) && !pdf_has_end(pdf)) {
        return fail(request->ctx, request->where, MSG_PDF_CUT_OFF, pdf.len);
    }
    return !fault.len ||
           fail(request->ctx, request->where, MSG_PDF_DAMAGED, "its reader", FMT(request_answer(request, "reason")));
}

// `wanted` names parts of the answer, with spaces between.
static bool ask(Ctx *ctx, const SourceFile *file, const char *wanted, Request *request) {
    *request = (Request){ctx, "pdf-read", {file->path}};
    request_give(request, "pdf", file->bytes);
    for (Str rest = str_of(wanted); rest.len;) {
        request_give(request, "want", str_next_word(&rest));
    }
    return request_send(request) && is_readable(request, file->bytes);
}

static PdfBox take_box(Str *rest) {
    float at[4];
    for (size_t i = 0; i < COUNT_OF(at); i++) {
        at[i] = pdf_number(str_next_word(rest));
    }
    return (PdfBox){.left = at[0], .bottom = at[1], .right = at[2], .top = at[3]};
}

// Each page has the lines "Page 1 rot: 90", "Page 1 MediaBox: 0 0 612 792" and "Page 1 CropBox: ...".
static PdfFrames parse_frames(Arena *arena, Str info) {
    PdfFrames frames = {0};
    while (info.len) {
        Str line = str_cut(&info, '\n');
        const size_t page = str_eq(str_next_word(&line), S("Page")) ? request_number(str_next_word(&line)) : 0;
        if (page == 0 || page > frames.len + 1) {
            continue;
        }
        if (page > frames.len) {
            PUSH(arena, &frames, (PdfFrame){0});
        }
        Str key = str_next_word(&line);
        if (str_eq(key, S("rot:"))) {
            frames.at[page - 1].turn = (int)pdf_number(str_next_word(&line));
        } else if (str_eq(key, S("MediaBox:"))) {
            frames.at[page - 1].media = take_box(&line);
        } else if (str_eq(key, S("CropBox:"))) {
            frames.at[page - 1].crop = take_box(&line);
        } else if (str_eq(key, S("TrimBox:"))) {
            frames.at[page - 1].trim = take_box(&line);
        }
    }
    return frames;
}

bool read_pdf_frames(Ctx *ctx, const SourceFile *file, PdfFrames *frames) {
    Request request;
    const bool done = ask(ctx, file, "boxes", &request);
    *frames = parse_frames(ctx->arena, request_answer(&request, "boxes"));
    return done;
}

static bool next_page(Str *rest, Markup *tag) {
    *rest = str_from(*rest, str_find(*rest, S("<page ")));
    return tag_next(rest, tag);
}

// The fonts come with each page's size turned but not cropped, and the words with it cropped but not turned. Where
// they agree there is no need to ask for the boxes.
static bool pages_are_plain(Str words, Str faces) {
    for (Markup own, other; next_page(&words, &own);) {
        if (!next_page(&faces, &other)) {
            return false;
        }
        float wider = tag_number(&other, S("width=\"")) / PDF_FACE_ZOOM - tag_number(&own, S("width=\""));
        float higher = tag_number(&other, S("height=\"")) / PDF_FACE_ZOOM - tag_number(&own, S("height=\""));
        if (wider * wider + higher * higher > 1) {
            return false;
        }
    }
    return true;
}

static const void *make_reports(Ctx *ctx, Str bytes, const void *path) {
    const SourceFile file = {*(const Str *)path, bytes};
    Request request;
    if (!ask(ctx, &file, "words fonts", &request)) {
        return NULL;
    }
    PdfReports *reports = NEW(ctx->arena, PdfReports);
    *reports = (PdfReports){.words = request_answer(&request, "words"), .faces = request_answer(&request, "fonts")};
    // A file that forbids copying tells nothing of its fonts, so such a file comes this way too.
    if (!pages_are_plain(reports->words, reports->faces) && !read_pdf_frames(ctx, &file, &reports->frames)) {
        return NULL;
    }
    if (!reports->faces.len) {
        report(ctx, (Where){file.path}, MSG_PDF_NO_FONTS);
    }
    return reports;
}

// They serve every way of reading the file.
static const PdfReports *reports_of(Ctx *ctx, const SourceFile *file) {
    const Str key = str_format(ctx->arena, "pdf-read\n%.*s", FMT(file->path));
    return keep_result(ctx, key, file->bytes, make_reports, &file->path);
}

bool read_pdf(Ctx *ctx, const ReadOptions *options, Print *print) {
    const PdfReports *reports = reports_of(ctx, &print->files.at[0]);
    return reports && read_pdf_reports(ctx, reports, options, print);
}

bool read_pdf_roughly(Ctx *ctx, const SourceFile *file, Str *text) {
    const PdfReports *reports = reports_of(ctx, file);
    if (!reports) {
        return false;
    }
    Buf out = {.arena = ctx->arena};
    Str rest = reports->words;
    for (Markup tag; tag_next(&rest, &tag);) {
        if (str_eq(tag.name, S("word"))) {
            buf_add(&out, tag_text(ctx->arena, tag.text));
            buf_char(&out, ' ');
        } else if (str_eq(tag.name, S("/line")) || str_eq(tag.name, S("/block"))) {
            buf_char(&out, '\n');
        }
    }
    *text = buf_str(&out);
    return true;
}
