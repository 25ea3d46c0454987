// Runs the passes that turn the helpers' reports into a Print.
#include "read/pdf/layout.h"

#include "core/limits.h"
#include "read/pdf/signs.h"

typedef struct WordCensus {
    size_t words, readable;
    size_t bare_scans; // pages that are a picture with next to no words
} WordCensus;

static WordCensus take_census(const Layout *layout) {
    WordCensus census = {0};
    for (size_t s = 0; s < layout->scans.len; s++) {
        const PdfPage *scan = &layout->scans.at[s];
        census.words += scan->words.len;
        census.bare_scans += scan->inked > 0.08F && scan->words.len < 12;
        for (size_t i = 0; i < scan->words.len; i++) {
            Str text = scan->words.at[i].text;
            census.readable += sign_has_letter(text) || is_digit(text.p[0]) || text.p[0] == '.';
        }
    }
    return census;
}

static bool has_text(Ctx *ctx, Where where, const Layout *layout) {
    WordCensus census = take_census(layout);
    if (!census.words || census.bare_scans == layout->scans.len) {
        return fail(ctx, where, MSG_PDF_NO_TEXT);
    }
    if (census.words > 50 && census.readable * 4 < census.words) {
        return fail(ctx, where, MSG_PDF_NO_LETTERS);
    }
    if (census.bare_scans * 3 > layout->scans.len && census.bare_scans > 2) {
        report(ctx, where, MSG_PDF_PARTLY_SCANNED, census.bare_scans, layout->scans.len);
    }
    return true;
}

// In a sheet, any word may be part of an entry.
static void report_unseen(Ctx *ctx, Where where, const Layout *layout) {
    for (size_t s = 0; s < layout->scans.len; s++) {
        const Words *unseen = &layout->scans.at[s].unseen;
        Buf words = {.arena = layout->arena};
        for (size_t i = 0; i < unseen->len; i++) {
            buf_format(&words, "%s%.*s", i ? " " : "", FMT(unseen->at[i].text));
        }
        if (words.len) {
            report(ctx, where, MSG_PDF_WORDS_UNSEEN, s + 1, FMT(utf8_shorten(layout->arena, buf_str(&words), 200)));
        }
    }
}

static bool lay_out(Ctx *ctx, Layout *layout, const PdfReports *reports, const ReadOptions *options, Print *print) {
    Where where = {print->files.at[0].path};
    if (!pdf_read_words(layout, reports->words)) {
        ctx_limit(ctx, where, "pages", LIMIT_PAGES);
        return false;
    }
    pdf_place_scans(layout, &reports->frames);
    pdf_read_faces(layout, reports->faces);
    pdf_stand_slanted_heads(layout);
    if (!pdf_see_pages(ctx, print->files.at, layout) || !has_text(ctx, where, layout)) {
        return false;
    }
    const bool is_sheet = options && options->is_sheet;
    if (is_sheet) {
        report_unseen(ctx, where, layout);
    }
    if (is_sheet && !pdf_find_strikes(ctx, print->files.at, layout)) {
        return false;
    }
    pdf_settle_spelling(layout);
    pdf_make_leaves(layout);
    pdf_size_type(layout);
    pdf_clear_margins(layout);
    if (!pdf_map_pages(ctx, where, layout, options ? options->page_map : (Str){0})) {
        return false;
    }
    pdf_clear_tabs(layout);
    pdf_find_artwork(layout, is_sheet);
    pdf_find_side_notes(layout);
    pdf_find_regions(layout);
    pdf_order_regions(layout);
    pdf_make_rows(layout);
    pdf_find_headings(layout);
    pdf_move_side_notes(layout);
    pdf_find_paragraphs(layout);
    pdf_place_figures(layout);
    pdf_write_lines(layout, ctx->arena, print);
    return (options && options->words_only) || pdf_crop_figures(ctx, print->files.at, layout);
}

bool read_pdf_reports(Ctx *ctx, const PdfReports *reports, const ReadOptions *options, Print *print) {
    Arena scratch = {0};
    Layout layout = {.arena = &scratch};
    bool done = lay_out(ctx, &layout, reports, options, print);
    arena_free(&scratch);
    return done;
}
