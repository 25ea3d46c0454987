// The options of `diff --to errata`.
#include "api/errata.h"

#include "core/path.h"
#include "errata/errata.h"
#include "write/diff_lines.h"

// A file's own time is no date: copying it would change the sheet.
static Str date_of(const Edition *edition) {
    return edition->doc->layers.len > 0 ? LAST(&edition->doc->layers)->date : S("");
}

static void name_versions(const DiffView *view, ErrataOptions *options) {
    options->old_version = view->old_version;
    options->new_version = view->new_version;
    if (view->new_version.len == 0 && book_has_manifest(view->old->book) && book_has_manifest(view->new->book) &&
        !str_eq(view->old->version, view->new->version)) {
        options->old_version = view->old->version;
        options->new_version = view->new->version;
    }
}

// As it is stated, else as the output's name implies. A name that promises some other format is refused.
static bool choose_form(const Task *task, Format *form) {
    static const struct {
        const char *names;
        Format format;
    } FORMS[] = {{"text txt", FORMAT_TEXT},
                 {"md markdown", FORMAT_MARKDOWN},
                 {"html htm", FORMAT_HTML},
                 {"docx", FORMAT_DOCX},
                 {"pdf", FORMAT_PDF}};
    const bool is_stated = task_has(task, "form");
    const Str name = is_stated ? task_value(task, "form") : path_extension(task_value(task, "output"));
    *form = FORMAT_TEXT;
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        if (str_in(name, FORMS[i].names)) {
            *form = FORMS[i].format;
            return true;
        }
    }
    if (is_stated || str_in(name, "xml json csv tsv doc odt rtf epub")) {
        return fail(task->ctx, NOWHERE, MSG_FORMAT_UNKNOWN, FMT(name), "text md html docx pdf");
    }
    return true;
}

bool task_errata(Task *task, const DiffView *view, const Choice *old_choice) {
    ErrataOptions options = {.book = view->old->book,
                             .choice = *old_choice,
                             .title = diff_title(task->ctx->arena, view).latest,
                             .old_name = view->old_name,
                             .new_name = view->new_name,
                             .date = task_has(task, "date") ? task_value(task, "date") : date_of(view->new)};
    size_t notation = 0;
    if (!option_word(task->ctx, task->options, "notation", "rule wrg", &notation) ||
        !choose_form(task, &options.form) || !task_look(task, view->new->book, &options.look)) {
        return false;
    }
    name_versions(view, &options);
    options.by_page = notation == 1;
    if (view->diff->unrelated && !view->all) {
        return fail(task->ctx, NOWHERE, MSG_BOOKS_UNRELATED, FMT(view->old_name), FMT(view->new_name));
    }
    return errata_write(task->ctx, view->diff, &options, &task->out);
}
