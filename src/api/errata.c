// The options of `diff --to errata`.
#include "api/errata.h"

#include "errata/errata.h"

// A file's own time is no date: copying it would change the sheet.
static Str date_of(const Edition *edition) {
    return edition->doc->layers.len > 0 ? LAST(&edition->doc->layers)->date : S("");
}

static bool name_versions(const Task *task, const DiffView *view, ErrataOptions *options) {
    if (task_has(task, "versions")) {
        options->new_version = task_value(task, "versions");
        options->old_version = str_cut(&options->new_version, ',');
        if (options->old_version.len == 0 || options->new_version.len == 0) {
            return fail(task->ctx, NOWHERE, MSG_VERSIONS_MALFORMED);
        }
    } else if (book_has_manifest(view->old->book) && book_has_manifest(view->new->book) &&
               !str_eq(view->old->version, view->new->version)) {
        options->old_version = view->old->version;
        options->new_version = view->new->version;
    }
    return true;
}

bool task_errata(Task *task, const DiffView *view, const Choice *old_choice) {
    ErrataOptions options = {.book = view->old->book,
                             .choice = *old_choice,
                             .title = task_has(task, "title") ? task_value(task, "title") : view->new->title,
                             .old_name = view->old_name,
                             .new_name = view->new_name,
                             .date = task_has(task, "date") ? task_value(task, "date") : date_of(view->new)};
    size_t notation = 0;
    if (!option_word(task->ctx, task->options, "notation", "rule wrg", &notation) ||
        !name_versions(task, view, &options)) {
        return false;
    }
    options.by_page = notation == 1;
    if (view->diff->unrelated && !view->all) {
        return fail(task->ctx, NOWHERE, MSG_BOOKS_UNRELATED, FMT(view->old_name), FMT(view->new_name));
    }
    return errata_write(task->ctx, view->diff, &options, &task->out);
}
