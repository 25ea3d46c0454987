// emend.h: an edition as a book, a quick-reference sheet or a site.
#include "api/call.h"
#include "publish/qrs.h"
#include "publish/site.h"

static bool choose_view(const Task *task, WriteOptions *options) {
    Ctx *ctx = task->ctx;
    const Format format = task_format(task);
    size_t view = format == FORMAT_TEXT || format == FORMAT_MARKDOWN ? VIEW_CLEAN : VIEW_MARKED;
    if (!option_word(ctx, task->options, "view", "clean marked redline slips stamp", &view)) {
        return false;
    }
    options->view = (View)view;
    if (view == VIEW_STAMP && format != FORMAT_PDF) {
        return fail(ctx, NOWHERE, MSG_STAMP_NEEDS_PDF);
    }
    if (view == VIEW_SLIPS && (format == FORMAT_XML || format == FORMAT_JSON || format == FORMAT_DOCX)) {
        return fail(ctx, NOWHERE, MSG_SLIPS_FORMAT);
    }
    return true;
}

static bool write_view(Ctx *ctx, Edition *edition, const WriteOptions *options, Format format, Buf *out) {
    if (options->view == VIEW_STAMP) {
        return write_stamp(ctx, edition, options, out);
    }
    if (format != FORMAT_TEXT && format != FORMAT_MARKDOWN) {
        edition_link(ctx, edition);
    }
    if (options->view == VIEW_SLIPS) {
        return write_slips(ctx, edition, options, format, out);
    }
    static bool (*const writers[])(Ctx *, const Edition *, const WriteOptions *, Buf *) = {
        [FORMAT_TEXT] = write_text, [FORMAT_MARKDOWN] = write_markdown, [FORMAT_HTML] = write_html,
        [FORMAT_PDF] = write_pdf,   [FORMAT_XML] = write_xml,           [FORMAT_JSON] = write_json,
        [FORMAT_DOCX] = write_word,
    };
    return writers[format](ctx, edition, options, out);
}

emend_status emend_write(emend_edition *edition, const char *format, const emend_option *options, emend_bytes *out) {
    IN_C_LOCALE;
    const Takes takes = {"text md html pdf docx xml json report", "view=" LOOK_OPTIONS};
    Task task;
    if (!task_start(&task, CTX_OF(edition), format, options, takes, out)) {
        return EMEND_FAILED;
    }
    WriteOptions look = {
        .since = edition->since, .since_name = edition->since_name, .path = task_value(&task, "output")};
    if (str_eq(task.format, S("report"))) {
        write_report(task.ctx, edition->edition, edition->since, &task.out);
    } else if (!choose_view(&task, &look) || !task_look(&task, edition->edition->book, &look) ||
               !write_view(task.ctx, edition->edition, &look, task_format(&task), &task.out)) {
        return EMEND_FAILED;
    }
    return task_finish(&task, edition_unsettled(edition->edition) > 0, out);
}

emend_status emend_qrs(emend_edition *edition, const char *format, const emend_option *options, emend_bytes *out) {
    IN_C_LOCALE;
    const Takes takes = {"text md html pdf", "pages=" LOOK_OPTIONS};
    Task task;
    if (!task_start(&task, CTX_OF(edition), format, options, takes, out)) {
        return EMEND_FAILED;
    }
    size_t warnings = 0;
    int64_t pages = 0;
    QrsOptions wanted = {.warnings = &warnings};
    if (!option_int(task.ctx, options, "pages", 1, 99, &pages) ||
        !task_look(&task, edition->edition->book, &wanted.look)) {
        return EMEND_FAILED;
    }
    wanted.pages = (uint32_t)pages;
    if (!write_qrs(task.ctx, edition->edition, &wanted, task_format(&task), &task.out)) {
        return EMEND_FAILED;
    }
    return task_finish(&task, warnings > 0 || edition_unsettled(edition->edition) > 0, out);
}

static const emend_file *const *file_list(Arena *arena, const Website *site) {
    const emend_file **list = NEW_ARRAY(arena, const emend_file *, site->files.len + 1);
    for (size_t i = 0; i < site->files.len; i++) {
        const Str bytes = site->files.at[i].bytes;
        emend_file *file = NEW(arena, emend_file);
        *file = (emend_file){str_c(arena, site->files.at[i].name), {str_c(arena, bytes), bytes.len}};
        list[i] = file;
    }
    return list;
}

emend_status emend_build(emend_book *book, const emend_option *options, const emend_file *const **files) {
    IN_C_LOCALE;
    const Takes takes = {"text", "pdfs=" LOOK_OPTIONS};
    static const emend_file *const none[] = {NULL};
    *files = none;
    Task task;
    if (!task_start(&task, CTX_OF(book), NULL, options, takes, &(emend_bytes){0})) {
        return EMEND_FAILED;
    }
    SiteOptions wanted = {0};
    size_t pdfs = SITE_PDFS_MAIN;
    if (!option_word(task.ctx, options, "pdfs", "main all none", &pdfs) ||
        !task_look(&task, book->book, &wanted.look)) {
        return EMEND_FAILED;
    }
    wanted.pdfs = (SitePdfs)pdfs;
    Website site = {0};
    if (!site_make(task.ctx, book->book, &wanted, &site)) {
        return EMEND_FAILED;
    }
    edition_report(task.ctx, site.fullest);
    if (site.unsettled && !edition_unsettled(site.fullest)) {
        report(task.ctx, NOWHERE, MSG_OTHER_EDITION_UNSETTLED);
    }
    *files = file_list(task.ctx->arena, &site);
    return site.unsettled ? EMEND_NEEDS_PERSON : EMEND_WELL;
}
