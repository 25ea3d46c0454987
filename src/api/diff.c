// emend.h: what changed between two editions.
#include "write/diff.h"

#include "api/call.h"
#include "api/errata.h"
#include "core/file.h"
#include "write/word/word.h"

static bool has_versions(const emend_edition *side) { return book_has_manifest(side->edition->book); }

// A file's name, with its folder only if the other has the same name; for a book.yaml, with its version and modules.
static Str side_name(Arena *arena, const emend_edition *side, const emend_edition *other) {
    const Str named = side->named;
    if (str_eq(named, other->named) && side->tracked != other->tracked) {
        return side->tracked > TRACKED_ACCEPT ? S("the earlier text") : path_name(named);
    }
    const Str file =
        path_name(named).len && !str_eq(path_name(named), path_name(other->named)) ? path_name(named) : named;
    if (!has_versions(side)) {
        return file;
    }
    const Edition *edition = side->edition;
    const Str text = str_format(arena, "%.*s%s%.*s", FMT(edition->version), edition->modules.len ? "+" : "",
                                FMT(str_join(arena, &edition->modules, S("+"))));
    return str_eq(named, other->named) ? text : str_format(arena, "%.*s@%.*s", FMT(file), FMT(text));
}

static bool read_pairings(const Task *task, const char *option, DiffOptions *options) {
    Ctx *ctx = task->ctx;
    const Strs values = option_values(ctx->arena, task->options, option);
    for (size_t i = 0; i < values.len; i++) {
        Str new = values.at[i];
        const Str old = str_trim(str_cut(&new, '='));
        if (old.len == 0 || str_trim(new).len == 0) {
            return fail(ctx, NOWHERE, MSG_PAIRING_MALFORMED, option, FMT(values.at[i]));
        }
        PUSH(ctx->arena, &options->pairings, (Pairing){old, str_trim(new), strcmp(option, "pair") != 0});
    }
    return true;
}

static bool read_without(const Task *task, DiffOptions *options) {
    Arena *arena = task->ctx->arena;
    const Strs values = option_values(arena, task->options, "without");
    for (Str rest = str_join(arena, &values, S(",")); rest.len > 0;) {
        const emend_option one[] = {{"without", str_c(arena, str_trim(str_cut(&rest, ',')))}, {0}};
        size_t index = 0;
        if (!option_word(task->ctx, one, "without", "examples labels contents credits", &index)) {
            return false;
        }
        options->without |= matter_bit((Matter)(MATTER_EXAMPLES + index));
    }
    if (str_in(task->format, "errata map docx")) { // none of them can show a figure's labels
        options->without |= matter_bit(MATTER_LABELS);
    }
    return true;
}

// Refuses an option that the chosen format would ignore.
static bool options_fit(const Task *task) {
    Ctx *ctx = task->ctx;
    static const struct {
        const char *option, *formats;
    } NEEDS[] = {{"view", "html pdf"},
                 {"odds", "text md json html pdf"},
                 {"notation", "errata"},
                 {"without", "text md html pdf json map errata"},
                 {"title", "errata md html pdf docx"},
                 {"versions", "errata md html pdf docx"},
                 {"date", "errata"},
                 {"form", "errata"}};
    for (size_t i = 0; i < COUNT_OF(NEEDS); i++) {
        if (task_has(task, NEEDS[i].option) && !str_in(task->format, NEEDS[i].formats)) {
            return fail(ctx, NOWHERE, MSG_OPTION_IDLE, NEEDS[i].option, FMT(task->format), NEEDS[i].formats);
        }
    }
    return true;
}

static bool compare_odds(const Task *task, DiffView *view) {
    Ctx *ctx = task->ctx;
    const Strs runs = option_values(ctx->arena, task->options, "odds");
    for (size_t i = 0; i < runs.len; i++) {
        OddsComparison comparison = {0};
        if (!odds_compare(ctx, view->old, view->new, runs.at[i], &comparison)) {
            return false;
        }
        PUSH(ctx->arena, &view->odds, comparison);
    }
    return true;
}

static bool read_titles(const Task *task, DiffView *view) {
    view->title = task_value(task, "title");
    view->new_version = task_value(task, "versions");
    view->old_version = str_cut(&view->new_version, ',');
    if (task_has(task, "versions") && (view->old_version.len == 0 || view->new_version.len == 0)) {
        return fail(task->ctx, NOWHERE, MSG_VERSIONS_MALFORMED);
    }
    return true;
}

static bool write_page(Task *task, DiffView *view) {
    WriteOptions look = {0};
    size_t layout = 0;
    if (!option_word(task->ctx, task->options, "view", "inline side-by-side", &layout) ||
        !task_look(task, view->new->book, &look)) {
        return false;
    }
    view->side_by_side = layout == 1;
    if (task_format(task) == FORMAT_DOCX) {
        return write_diff_word(task->ctx, view, &look, &task->out);
    }
    if (task_format(task) == FORMAT_PDF) {
        return write_diff_pdf(task->ctx, view, &look, &task->out);
    }
    return write_diff_html(task->ctx, view, &look, &task->out);
}

static bool write_view(Task *task, DiffView *view, const Choice *old_choice) {
    if (str_eq(task->format, S("errata"))) {
        return task_errata(task, view, old_choice);
    }
    if (str_in(task->format, "html pdf docx")) {
        return write_page(task, view);
    }
    if (str_eq(task->format, S("json"))) {
        write_diff_json(task->ctx, view, &task->out);
    } else if (str_eq(task->format, S("md"))) {
        write_diff_markdown(task->ctx, view, &task->out);
    } else if (str_eq(task->format, S("map"))) {
        write_diff_map(view, &task->out);
    } else {
        write_diff_text(task->ctx, view, &task->out);
    }
    return true;
}

// A comparison of texts that lack some of their edits could mislead.
static void warn_of_unsettled(const emend_edition *side, Str name) {
    const size_t count = edition_unsettled(side->edition);
    if (count > 0) {
        report(side->ctx, (Where){side->named, 0}, MSG_DIFF_LACKS_EDITS, count, FMT(name));
    }
}

emend_status emend_diff(emend_edition *before, emend_edition *after, const char *format, const emend_option *options,
                        emend_bytes *out) {
    IN_C_LOCALE;
    const Takes takes = {"text md html pdf docx json map errata",
                         "all without= view= pair= unpair= odds= notation= title= versions= date= form=" LOOK_OPTIONS};
    Task task;
    if (!task_start(&task, after ? CTX_OF(before) : NULL, format, options, takes, out)) {
        return EMEND_FAILED;
    }
    Ctx *ctx = task.ctx;
    if (after->ctx != ctx) {
        report(ctx, NOWHERE, MSG_SESSIONS_DIFFER);
        return EMEND_FAILED;
    }
    DiffOptions wanted = {0};
    if (!options_fit(&task) || !read_without(&task, &wanted) || !read_pairings(&task, "pair", &wanted) ||
        !read_pairings(&task, "unpair", &wanted)) {
        return EMEND_FAILED;
    }
    wanted.old_links = edition_citations(ctx, before->edition);
    wanted.new_links = (task_format(&task) == FORMAT_DOCX ? edition_link : edition_citations)(ctx, after->edition);
    DiffView view = {.diff = diff_docs(ctx, before->edition->doc, after->edition->doc, &wanted),
                     .old = before->edition,
                     .new = after->edition,
                     .old_name = side_name(ctx->arena, before, after),
                     .new_name = side_name(ctx->arena, after, before),
                     .all = task_has(&task, "all"),
                     .colour = task_has(&task, "colour")};
    if (!view.diff || !read_titles(&task, &view) || !compare_odds(&task, &view) ||
        !write_view(&task, &view, &before->choice)) {
        return EMEND_FAILED;
    }
    warn_of_unsettled(before, view.old_name);
    warn_of_unsettled(after, view.new_name);
    bool differs = diff_differs(view.diff);
    for (size_t i = 0; i < view.odds.len; i++) {
        differs |= view.odds.at[i].differs;
    }
    return task_finish(&task, differs, out);
}
