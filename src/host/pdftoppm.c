// Has pdftoppm draw pages of a PDF, several at a time.
#include "core/raster.h"
#include "host/child.h"
#include "host/native.h"

#include <unistd.h>

enum { MOST_PROCESSORS = 8, MOST_IN_RUN = 16, MOST_COPIED = 256 << 20 };

typedef struct Drawing {
    Request *request;
    Strs pages, dots, windows;
    size_t most_in_run;
} Drawing;

// One process draws pages that follow each other and are wanted alike, and loads their fonts only once.
static size_t run_end(const Drawing *drawing, size_t from) {
    size_t to = from + 1;
    while (to < MIN(drawing->pages.len, from + drawing->most_in_run)) {
        const bool follows = request_number(drawing->pages.at[to]) == request_number(drawing->pages.at[to - 1]) + 1;
        const bool same_window = !drawing->windows.len || str_eq(drawing->windows.at[to], drawing->windows.at[from]);
        if (!follows || !same_window || !str_eq(drawing->dots.at[to], drawing->dots.at[from])) {
            break;
        }
        to++;
    }
    return to;
}

static Child drawer(const Drawing *drawing, size_t from, size_t to) {
    static const char *const sides[] = {"-x", "-y", "-W", "-H"};
    const Request *request = drawing->request;
    Arena *arena = request->ctx->arena;
    const char *always[] = {"pdftoppm", "-cropbox",
                            "-r",       str_c(arena, drawing->dots.at[from]),
                            "-f",       str_c(arena, drawing->pages.at[from]),
                            "-l",       str_c(arena, drawing->pages.at[to - 1])};
    const char **argv = NEW_ARRAY(arena, const char *, COUNT_OF(always) + 2 * COUNT_OF(sides) + 3);
    memcpy(argv, always, sizeof always);
    size_t count = COUNT_OF(always);
    Str window = drawing->windows.len ? drawing->windows.at[from] : S("");
    for (size_t i = 0; i < COUNT_OF(sides) && window.len; i++) {
        argv[count++] = sides[i];
        argv[count++] = str_c(arena, str_next_word(&window));
    }
    if (!request_given(request, "colour").len) {
        argv[count++] = "-gray";
    }
    argv[count] = CHILD_FILE_0;
    return (Child){
        .argv = argv, .package = "poppler-utils", .where = request->where, .files = {request_given(request, "pdf")}};
}

static bool pass_on(const Drawing *drawing, const Child *child, size_t from, size_t to) {
    Str rest = child->out;
    for (size_t i = from; i < to; i++) {
        const Str unread = rest;
        Raster raster;
        const bool is_last = i + 1 == to;
        if (!raster_take(&rest, &raster) || (is_last && child->status != 0)) {
            Str errors = str_trim(child->err);
            const Str why = errors.len ? str_cut(&errors, '\n') : S("it gave no reason");
            return fail(drawing->request->ctx, child->where, MSG_PDF_UNDRAWN, FMT(drawing->pages.at[i]), FMT(why));
        }
        request_reply(drawing->request, "picture", str_slice(unread, 0, unread.len - rest.len));
    }
    return true;
}

// The pages [from, to), and the process that draws them.
typedef struct DrawnRun {
    Child child;
    size_t from, to;
} DrawnRun;

typedef struct Drawers {
    DrawnRun *runs;
    size_t count, started;
} Drawers;

static Drawers plan_runs(Drawing *drawing, size_t processors) {
    // A process spends as long on fonts and colour profiles as on several pages, but each processor needs work.
    const size_t pages = drawing->pages.len, shares = pages > 6 * processors ? 2 * processors + 1 : processors;
    drawing->most_in_run = MIN((pages + shares - 1) / shares, MOST_IN_RUN);
    Drawers drawers = {NEW_ARRAY(drawing->request->ctx->arena, DrawnRun, pages)};
    for (size_t from = 0, to; from < pages; from = to) {
        to = run_end(drawing, from);
        DrawnRun *run = &drawers.runs[drawers.count++];
        *run = (DrawnRun){drawer(drawing, from, to), from, to};
        run->child.lends_out = drawing->request->take != NULL;
    }
    return drawers;
}

static void start_runs(Ctx *ctx, Drawers *drawers, size_t end) {
    while (drawers->started < MIN(end, drawers->count)) {
        child_start(ctx, &drawers->runs[drawers->started++].child);
    }
}

bool serve_pdf_draw(Request *request) {
    Ctx *ctx = request->ctx;
    const size_t processors = MIN((size_t)MAX(sysconf(_SC_NPROCESSORS_ONLN), 1), MOST_PROCESSORS);
    // Each process gets a copy of the file.
    const size_t at_once = MIN(MOST_COPIED / (request_given(request, "pdf").len + 1) + 1, processors + 1);
    Drawing drawing = {request, request_all_given(request, "page"), request_all_given(request, "dpi"),
                       request_all_given(request, "window")};
    Drawers drawers = plan_runs(&drawing, processors);
    start_runs(ctx, &drawers, at_once);
    bool done = true;
    for (size_t i = 0; i < drawers.started; i++) {
        DrawnRun *run = &drawers.runs[i];
        if (!done) {
            child_abandon(ctx, &run->child);
            continue;
        }
        done = child_finish(ctx, &run->child);
        if (done) {
            start_runs(ctx, &drawers, i + 1 + at_once); // to draw while these pages are used
            done = pass_on(&drawing, &run->child, run->from, run->to);
        }
        child_release(&run->child);
    }
    return done;
}
