// Runs poppler's programs on a PDF, and names the cause when they cannot read it. pdf/ does the rest.
#include "read/pdf/pdf.h"

#include "core/limits.h"
#include "core/unicode.h"
#include "host/child.h"
#include "read/pdf/tags.h"

enum { WORDS, FACES, PICTURES, HELPERS };

static Child helper(const SourceFile *file, const char *const *argv) {
    return (Child){.argv = argv, .package = "poppler-utils", .where = {file->path}, .files = {file->bytes}};
}

static bool holds(Str text, const char *part) { return str_find(text, str_of(part)) != NOT_FOUND; }

// A file that was saved for the web has an end mark near its start too.
static bool has_end(Str bytes) {
    Str tail = str_from(bytes, bytes.len - MIN(bytes.len, 4096));
    bool marked = false;
    for (size_t at; (at = str_find(tail, S("%%EOF"))) != NOT_FOUND; marked = true) {
        tail = str_from(tail, at + 1);
    }
    return marked && !holds(tail, " obj");
}

static void report_unreadable(Ctx *ctx, const SourceFile *file, const Child *child, Str errors) {
    Where where = {file->path};
    if (holds(errors, "Incorrect password")) {
        report(ctx, ERROR, where,
               "this PDF needs a password: save a copy without one, as with "
               "`qpdf --password=PASSWORD --decrypt in.pdf out.pdf`");
    } else if (holds(errors, "not allowed") || holds(errors, "copy:no")) {
        report(ctx, ERROR, where, "this PDF forbids copying its text: ask its publisher for a copy that allows it");
    } else if (!has_end(file->bytes)) {
        report(ctx, ERROR, where, "this PDF is cut off after %zu bytes: download or copy it again", file->bytes.len);
    } else if (!str_trim(errors).len) {
        report(ctx, ERROR, where, "%s gave no pages and no reason (exit status %d)", child->argv[0], child->status);
    } else {
        Str first = str_trim(str_cut(&errors, '\n'));
        report(ctx, ERROR, where, "this PDF is damaged: %s says \"%.*s\"", child->argv[0],
               FMT(utf8_shorten(ctx->arena, first, 120)));
    }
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
        int64_t page;
        if (!str_eq(str_next_word(&line), S("Page")) || !str_to_int(str_next_word(&line), &page) || page < 1 ||
            page > (int64_t)frames.len + 1) {
            continue;
        }
        if (page > (int64_t)frames.len) {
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
    const char *argv[] = {"pdfinfo", "-box", "-l", str_format(ctx->arena, "%d", LIMIT_PAGES).p, CHILD_FILE_0, NULL};
    Child info = helper(file, argv);
    if (!child_run(ctx, &info)) {
        return false;
    }
    Str rights = str_from(info.out, str_find(info.out, S("\nEncrypted:")));
    rights = str_trim(rights);
    rights = str_cut(&rights, '\n');
    if (info.status != 0 || holds(rights, "copy:no")) {
        report_unreadable(ctx, file, &info, info.status ? info.err : rights);
        return false;
    }
    *frames = parse_frames(ctx->arena, info.out);
    return true;
}

static bool next_page(Str *rest, Tag *tag) {
    *rest = str_from(*rest, str_find(*rest, S("<page ")));
    return tag_next(rest, tag);
}

// pdftohtml gives each page's size turned but not cropped, and pdftotext cropped but not turned. Where they agree
// there is no need to ask pdfinfo.
static bool pages_are_plain(Str words, Str faces) {
    for (Tag own, other; next_page(&words, &own);) {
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

// Whether a third of the pages have next to no words.
static bool may_be_scan(Str words) {
    size_t pages = 0, bare = 0;
    for (Tag tag; next_page(&words, &tag); pages++) {
        bare += holds(str_slice(words, 0, 4000), "</page>");
    }
    return bare * 3 > pages;
}

static bool has_all_words(Ctx *ctx, const SourceFile *file, const Child *words) {
    // poppler reads what it can of a file that is cut off, which would pass for the whole book.
    if (words->status != 0 || !holds(words->out, "<page ") || (!has_end(file->bytes) && words->err.len)) {
        report_unreadable(ctx, file, words, words->err);
        return false;
    }
    // pdftotext does not check its writes, so it exits with 0 even if memory ran out under them.
    if (!str_ends(str_trim(words->out), S("</html>"))) {
        report(ctx, ERROR, (Where){file->path}, "pdftotext stopped before the end of this PDF");
        return false;
    }
    return true;
}

bool read_pdf(Ctx *ctx, const ReadOptions *options, Print *print) {
    const SourceFile *file = &print->files.at[0];
    const char *last = str_format(ctx->arena, "%d", LIMIT_PAGES + 1).p;
    const char *zoom = str_format(ctx->arena, "%d", PDF_FACE_ZOOM).p;
    const char *words[] = {"pdftotext", "-bbox-layout", "-cropbox",   "-enc", "UTF-8",
                           "-l",        last,           CHILD_FILE_0, "-",    NULL};
    const char *faces[] = {"pdftohtml", "-xml", "-i", "-q",      "-hidden",    "-zoom",
                           zoom,        "-l",   last, "-stdout", CHILD_FILE_0, NULL};
    const char *pictures[] = {"pdfimages", "-list", "-l", last, CHILD_FILE_0, NULL};
    Child helpers[HELPERS] = {helper(file, words), helper(file, faces), helper(file, pictures)};
    helpers[WORDS].doing = str_format(ctx->arena, "reading %.*s", FMT(file->path));
    helpers[FACES].optional = helpers[PICTURES].optional = true;
    // An image's dictionary is never compressed, so a file without this name has none.
    bool has_images = holds(file->bytes, "/Image"), shows_them = has_images && !(options && options->words_only);
    if (!child_run_all(ctx, helpers, shows_them ? HELPERS : PICTURES)) {
        return false;
    }
    if (has_images && !shows_them && may_be_scan(helpers[WORDS].out) && !child_run(ctx, &helpers[PICTURES])) {
        return false;
    }
    if (!has_all_words(ctx, file, &helpers[WORDS])) {
        return false;
    }
    PdfReports reports = {.words = helpers[WORDS].out,
                          .faces = helpers[FACES].status == 0 ? helpers[FACES].out : (Str){0},
                          .pictures = helpers[PICTURES].status == 0 ? helpers[PICTURES].out : (Str){0}};
    // pdftohtml refuses a file that forbids copying, so such a file comes this way too.
    if (!pages_are_plain(reports.words, reports.faces) && !read_pdf_frames(ctx, file, &reports.frames)) {
        return false;
    }
    if (!reports.faces.len) {
        report(
            ctx, WARNING, (Where){file->path},
            "pdftohtml told nothing of this PDF's fonts, so bold and italic type are lost and headings may be missed");
    }
    return read_pdf_reports(ctx, &reports, options, print);
}
