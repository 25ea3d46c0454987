// Has poppler's programs read a PDF, and names the cause when they cannot.
#include "core/limits.h"
#include "core/pdf_end.h"
#include "core/unicode.h"
#include "core/words.h"
#include "host/child.h"
#include "host/native.h"

enum { WORDS, FONTS, BOXES, REPORTS };

static Child helper(const Request *request, const char *const *argv) {
    return (Child){
        .argv = argv, .package = "poppler-utils", .where = request->where, .files = {request_given(request, "pdf")}};
}

static bool holds(Str text, const char *part) { return str_find(text, str_of(part)) != NOT_FOUND; }

static bool unreadable(Ctx *ctx, const Child *child, Str errors) {
    const Where where = child->where;
    const Str pdf = child->files[0];
    if (holds(errors, "Incorrect password")) {
        report(ctx, where, MSG_PDF_PASSWORD);
    } else if (holds(errors, "not allowed") || holds(errors, "copy:no")) {
        report(ctx, where, MSG_PDF_FORBIDS_COPYING);
    } else if (!pdf_has_end(pdf)) {
        report(ctx, where, MSG_PDF_CUT_OFF, pdf.len);
    } else if (!str_trim(errors).len) {
        report(ctx, where, MSG_PDF_NO_PAGES, child->argv[0], child->status);
    } else {
        report(ctx, where, MSG_PDF_DAMAGED, child->argv[0],
               FMT(utf8_shorten(ctx->arena, str_trim(str_cut(&errors, '\n')), 120)));
    }
    return false;
}

static bool has_all_words(Ctx *ctx, const Child *words) {
    // poppler reads what it can of a file that is cut off, which would pass for the whole book.
    const bool is_cut_off = words->err.len && !pdf_has_end(words->files[0]);
    if (words->status != 0 || !holds(words->out, "<page ") || is_cut_off) {
        return unreadable(ctx, words, words->err);
    }
    // pdftotext does not check its writes, so it exits with 0 even if memory ran out under them.
    if (!str_ends(str_trim(words->out), S("</html>"))) {
        return fail(ctx, words->where, MSG_PDF_WORDS_CUT_OFF);
    }
    return true;
}

static bool has_boxes(Ctx *ctx, const Child *info) {
    Str rest = str_trim(str_from(info->out, str_find(info->out, S("\nEncrypted:"))));
    const Str rights = str_cut(&rest, '\n');
    if (info->status != 0) {
        return unreadable(ctx, info, info->err);
    }
    return !holds(rights, "copy:no") || unreadable(ctx, info, rights);
}

bool serve_pdf_read(Request *request) {
    Ctx *ctx = request->ctx;
    const char *most = str_format(ctx->arena, "%d", LIMIT_PAGES).p;
    const char *over = str_format(ctx->arena, "%d", LIMIT_PAGES + 1).p;
    const struct {
        const char *name;
        bool (*check)(Ctx *ctx, const Child *child); // NULL for what a book can be read without
        const char *argv[12];
    } reports[REPORTS] = {
        [WORDS] = {"words",
                   has_all_words,
                   {"pdftotext", "-bbox-layout", "-cropbox", "-enc", "UTF-8", "-l", over, CHILD_FILE_0, "-"}},
        [FONTS] = {"fonts",
                   NULL,
                   {"pdftohtml", "-xml", "-i", "-q", "-hidden", "-zoom", "3", "-l", over, "-stdout", CHILD_FILE_0}},
        [BOXES] = {"boxes", has_boxes, {"pdfinfo", "-box", "-l", most, CHILD_FILE_0}},
    };
    const Strs wanted = request_all_given(request, "want");
    Child helpers[REPORTS];
    size_t kinds[REPORTS];
    size_t count = 0;
    for (size_t kind = 0; kind < REPORTS; kind++) {
        if (strs_have(&wanted, str_of(reports[kind].name))) {
            helpers[count] = helper(request, reports[kind].argv);
            helpers[count].optional = !reports[kind].check;
            helpers[count].doing =
                kind == WORDS ? str_format(ctx->arena, "reading %.*s", FMT(request->where.file)) : S("");
            kinds[count++] = kind;
        }
    }
    if (!child_run_all(ctx, helpers, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!helpers[i].optional && !reports[kinds[i]].check(ctx, &helpers[i])) {
            return false;
        }
        // Half a report of the fonts would pass for a book whose later pages have no headings.
        const bool is_whole = kinds[i] != FONTS || str_ends(str_trim(helpers[i].out), S("</pdf2xml>"));
        if (helpers[i].status == 0 && is_whole) {
            request_reply(request, reports[kinds[i]].name, helpers[i].out);
        }
    }
    return true;
}
