// Has qpdf lay one PDF over another, and join them.
#include "host/child.h"
#include "host/native.h"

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
static bool run_qpdf(const Request *request, const char *const *argv, Str *pdf, Str other, Str input) {
    Child qpdf = {.argv = argv,
                  .package = "qpdf",
                  .where = request->where,
                  .input = input,
                  .files = {*pdf, other},
                  .doing = S("stamping")};
    if (!child_run(request->ctx, &qpdf)) {
        return false;
    }
    // Status 3 means that it mended something in the publisher's file.
    const bool whole = str_ends(str_trim(qpdf.out), S("%%EOF")) || str_ends(str_trim(qpdf.out), S("}"));
    if ((qpdf.status != 0 && qpdf.status != 3) || !whole) {
        return fail(request->ctx, request->where, MSG_STAMP_FAILED, FMT(complaint(qpdf.err)));
    }
    *pdf = qpdf.out;
    return true;
}

bool serve_pdf_join(Request *request) {
    const char *argv[] = {"qpdf", CHILD_FILE_0, "--pages", ".", CHILD_FILE_1, "--", "-", NULL};
    Str pdf = request_given(request, "pdf");
    const bool done = run_qpdf(request, argv, &pdf, request_given(request, "more"), (Str){0});
    request_reply(request, "pdf", pdf);
    return done;
}

// The pages that are drawn on, each with its number and its boxes.
typedef struct Targets {
    Strs numbers, media, trim;
} Targets;

static bool is_trimmed(const Targets *pages, size_t i) { return !str_eq(pages->media.at[i], pages->trim.at[i]); }

// The change to the file, in qpdf's JSON, that gives the trimmed pages these trim boxes.
static Str trim_change(Arena *arena, const json_t *file, const Targets *pages, const Strs *boxes) {
    const json_t *parts = json_object_get(file, "qpdf");
    json_t *changed = json_object();
    for (size_t i = 0; i < pages->numbers.len; i++) {
        const json_t *page = json_array_get(json_object_get(file, "pages"), request_number(pages->numbers.at[i]) - 1);
        const char *key =
            str_format(arena, "obj:%.*s", FMT(str_of(json_string_value(json_object_get(page, "object"))))).p;
        json_t *object = json_object_get(json_array_get(parts, 1), key);
        if (object && is_trimmed(pages, i)) {
            json_object_set_new(json_object_get(object, "value"), "/TrimBox",
                                json_loadb(boxes->at[i].p, boxes->at[i].len, JSON_DECODE_INT_AS_REAL, NULL));
            json_object_set(changed, key, object);
        }
    }
    json_t *change = json_pack("{s[O*o]}", "qpdf", json_array_get(parts, 0), changed);
    const size_t size = json_dumpb(change, NULL, 0, JSON_REAL_PRECISION(9));
    char *text = arena_alloc(arena, size + 1);
    json_dumpb(change, text, size, JSON_REAL_PRECISION(9));
    json_decref(change);
    return (Str){text, size};
}

static bool set_trim(const Request *request, Str *pdf, const Targets *pages, const Strs *boxes) {
    const char *describe[] = {"qpdf", CHILD_FILE_0, "--json=2", "--json-key=pages", "--json-key=qpdf", NULL};
    const char *update[] = {"qpdf", CHILD_FILE_0, ("--update-from-json=" CHILD_FILE_1), "-", NULL};
    Str description = *pdf;
    if (!run_qpdf(request, describe, &description, (Str){0}, (Str){0})) {
        return false;
    }
    json_error_t error;
    json_t *file = json_loadb(description.p, description.len, JSON_ALLOW_NUL, &error);
    if (!file) {
        return fail(request->ctx, request->where, MSG_STAMP_PAGES_UNREAD, error.text);
    }
    const Str change = trim_change(request->ctx->arena, file, pages, boxes);
    json_decref(file);
    return run_qpdf(request, update, pdf, change, (Str){0});
}

// qpdf cuts a page that it draws on down to its trim box, and centres that on the sheet. So a cropped or trimmed page
// is given the whole sheet for the while.
bool serve_pdf_overlay(Request *request) {
    Arena *arena = request->ctx->arena;
    const Targets pages = {request_all_given(request, "page"), request_all_given(request, "media-box"),
                           request_all_given(request, "trim-box")};
    bool trimmed = false;
    for (size_t i = 0; i < pages.numbers.len; i++) {
        trimmed |= is_trimmed(&pages, i);
    }
    Str pdf = request_given(request, "pdf");
    if (trimmed && !set_trim(request, &pdf, &pages, &pages.media)) {
        return false;
    }
    // The list may be too long for a command line, so qpdf reads it as "@-".
    const Str list = str_format(arena, "--to=%s", str_join(arena, &pages.numbers, S(",")).p);
    const char *argv[] = {"qpdf", CHILD_FILE_0, "--overlay", CHILD_FILE_1, "@-", "--", "-", NULL};
    const bool done = run_qpdf(request, argv, &pdf, request_given(request, "overlay"), list) &&
                      (!trimmed || set_trim(request, &pdf, &pages, &pages.trim));
    request_reply(request, "pdf", pdf);
    return done;
}
