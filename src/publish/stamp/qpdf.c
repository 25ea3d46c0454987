// Has qpdf lay one PDF over another, and join them.
#include "publish/stamp/stamp.h"

#include "host/child.h"

#include <jansson.h>

// The error follows any warnings, and names the memory file, which means nothing to the user.
static Str complaint(Str errors) {
    while (errors.len) {
        const Str line = str_trim(str_cut(&errors, '\n'));
        if (line.len && !str_starts(line, S("WARNING:"))) {
            const Str prefix = S("qpdf: " CHILD_FILE_0 ": ");
            return str_from(line, str_starts(line, prefix) ? prefix.len : 0);
        }
    }
    return S("it gave no reason");
}

// Replaces `*pdf` with what qpdf writes of it, the second file and the standard input.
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
    const bool whole = str_ends(str_trim(qpdf.out), S("%%EOF")) || str_ends(str_trim(qpdf.out), S("}"));
    if ((qpdf.status != 0 && qpdf.status != 3) || !whole) {
        report(ctx, ERROR, where, "qpdf cannot stamp this PDF: %.*s", FMT(complaint(qpdf.err)));
        return false;
    }
    *pdf = qpdf.out;
    return true;
}

bool stamp_append(Ctx *ctx, Where where, Str *pdf, Str more) {
    const char *argv[] = {"qpdf", CHILD_FILE_0, "--pages", ".", CHILD_FILE_1, "--", "-", NULL};
    if (!pdf->len) {
        *pdf = more;
        return true;
    }
    return !more.len || run_qpdf(ctx, where, argv, pdf, more, (Str){0});
}

static bool is_trimmed(const Canvas *canvas) {
    PdfBox media = canvas->frame.media, trim = canvas->frame.trim;
    return media.left != trim.left || media.top != trim.top || media.right != trim.right || media.bottom != trim.bottom;
}

// The change to the file, in qpdf's JSON, that gives these pages a trim box: their own, or the whole sheet.
static Str trim_change(Arena *arena, const json_t *file, const Canvases *pages, bool whole) {
    const json_t *parts = json_object_get(file, "qpdf");
    json_t *changed = json_object();
    for (size_t i = 0; i < pages->len; i++) {
        const Canvas *canvas = pages->at[i];
        const json_t *page = json_array_get(json_object_get(file, "pages"), canvas->pdf_page - 1);
        const char *key =
            str_format(arena, "obj:%.*s", FMT(str_of(json_string_value(json_object_get(page, "object"))))).p;
        json_t *object = json_object_get(json_array_get(parts, 1), key);
        PdfBox box = whole ? canvas->frame.media : canvas->frame.trim;
        if (object && is_trimmed(canvas)) {
            json_object_set_new(json_object_get(object, "value"), "/TrimBox",
                                json_pack("[ffff]", box.left, box.bottom, box.right, box.top));
            json_object_set(changed, key, object);
        }
    }
    json_t *change = json_pack("{s[O*o]}", "qpdf", json_array_get(parts, 0), changed);
    size_t size = json_dumpb(change, NULL, 0, JSON_REAL_PRECISION(9));
    char *text = arena_alloc(arena, size + 1);
    json_dumpb(change, text, size, JSON_REAL_PRECISION(9));
    json_decref(change);
    return (Str){text, size};
}

static bool set_trim(Ctx *ctx, Where where, Str *pdf, const Canvases *pages, bool whole) {
    const char *describe[] = {"qpdf", CHILD_FILE_0, "--json=2", "--json-key=pages", "--json-key=qpdf", NULL};
    const char *update[] = {"qpdf", CHILD_FILE_0, ("--update-from-json=" CHILD_FILE_1), "-", NULL};
    Str description = *pdf;
    if (!run_qpdf(ctx, where, describe, &description, (Str){0}, (Str){0})) {
        return false;
    }
    json_error_t error;
    json_t *file = json_loadb(description.p, description.len, JSON_ALLOW_NUL, &error);
    if (!file) {
        report(ctx, ERROR, where, "cannot read qpdf's account of this PDF's pages: %s", error.text);
        return false;
    }
    Str change = trim_change(ctx->arena, file, pages, whole);
    json_decref(file);
    return run_qpdf(ctx, where, update, pdf, change, (Str){0});
}

// qpdf cuts a page that it draws on down to its trim box, and centres that on the sheet. So a cropped or trimmed page
// is given the whole sheet for the while.
bool stamp_overlay(Ctx *ctx, Where where, Str *pdf, const Canvases *pages) {
    Buf targets = {.arena = ctx->arena}; // may be too long for a command line, so qpdf reads it as "@-"
    bool trimmed = false;
    for (size_t i = 0; i < pages->len; i++) {
        buf_format(&targets, "%s%u", i ? "," : "--to=", pages->at[i]->pdf_page);
        trimmed |= is_trimmed(pages->at[i]);
    }
    const char *argv[] = {"qpdf", CHILD_FILE_0, "--overlay", CHILD_FILE_1, "@-", "--", "-", NULL};
    return (!trimmed || set_trim(ctx, where, pdf, pages, true)) &&
           run_qpdf(ctx, where, argv, pdf, stamp_draw(ctx->arena, pages->at, pages->len), buf_str(&targets)) &&
           (!trimmed || set_trim(ctx, where, pdf, pages, false));
}
