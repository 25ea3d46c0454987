// emend.h: asking a book for one place, a rule's history, the concordance, or what is wrong with it.
#include "api/call.h"
#include "check/check.h"
#include "core/words.h"
#include "write/diff.h"
#include "write/excerpt.h"
#include "write/findings.h"
#include "write/json.h"

static bool show_concordance(Task *task, Book *book, Choice *choice) {
    Ctx *ctx = task->ctx;
    if (!choice->with.len) {
        book_choice_fill(ctx->arena, book, choice);
    }
    Edition *edition = book_edition(ctx, book, choice);
    if (!edition) {
        return false;
    }
    edition_citations(ctx, edition);
    if (task_format(task) == FORMAT_JSON) {
        json_finish(concordance_json(ctx, edition), &task->out);
    } else {
        write_concordance_text(ctx, edition, &task->out);
    }
    return true;
}

static bool show_place(Task *task, Edition *edition) {
    Excerpt excerpt;
    if (!edition || !edition_excerpt(task->ctx, edition, task_value(task, "address"), &excerpt)) {
        return false;
    }
    if (task_format(task) == FORMAT_JSON) {
        json_finish(excerpt_json(task->ctx, edition, &excerpt), &task->out);
    } else {
        write_excerpt_text(task->ctx, edition, &excerpt, task_has(task, "colour"), &task->out);
    }
    return true;
}

// A name that some version has needs no place in the latest; any other address is found there, and followed back.
static bool find_history(Ctx *ctx, const Timeline *timeline, Str address, History *history) {
    *history = history_of_name(ctx->arena, timeline, address);
    Excerpt excerpt;
    if (history->len || !edition_excerpt(ctx, LAST(&timeline->editions), address, &excerpt)) {
        return history->len > 0;
    }
    if (excerpt.blocks.len && (excerpt.head || excerpt.blocks.len == 1)) {
        *history = history_of_block(ctx->arena, timeline, timeline->editions.len - 1, excerpt.blocks.at[0].block);
    }
    if (!history->len) {
        report(ctx, NOWHERE, MSG_HISTORY_OF_WHAT, FMT(excerpt.name));
    }
    return history->len > 0;
}

static bool show_history(Task *task, const Timeline *timeline) {
    History history;
    if (!timeline || !find_history(task->ctx, timeline, task_value(task, "address"), &history)) {
        return false;
    }
    if (task_format(task) == FORMAT_JSON) {
        json_t *root = json_object();
        json_object_set_new(root, "history", history_json(task->ctx, timeline, &history));
        json_finish(root, &task->out);
    } else {
        write_history_text(task->ctx, timeline, &history, task_has(task, "colour"), &task->out);
    }
    return true;
}

static bool show(Task *task, Book *book) {
    Ctx *ctx = task->ctx;
    Choice choice = options_choice(ctx->arena, task->options);
    if (options_given(task->options, "history concordance") > 1) {
        return fail(ctx, NOWHERE, MSG_SHOW_OPTIONS_CLASH);
    }
    if (task_has(task, "concordance")) {
        return show_concordance(task, book, &choice);
    }
    if (!task_has(task, "address")) {
        return fail(ctx, NOWHERE, MSG_SHOW_WHAT);
    }
    if (task_has(task, "history")) {
        return show_history(task, timeline_build(ctx, book, &choice));
    }
    return show_place(task, book_edition(ctx, book, &choice));
}

emend_status emend_show(emend_book *book, const char *format, const emend_option *options, emend_bytes *out) {
    IN_C_LOCALE;
    const Takes takes = {"text json", "address= history concordance" CHOICE_OPTIONS};
    Task task;
    const bool shown = task_start(&task, CTX_OF(book), format, options, takes, out) && show(&task, book->book);
    return shown ? task_finish(&task, false, out) : EMEND_FAILED;
}

emend_status emend_check(emend_book *book, const char *format, const emend_option *options, emend_bytes *out) {
    IN_C_LOCALE;
    const Takes takes = {"text json", CHOICE_OPTIONS};
    Task task;
    if (!task_start(&task, CTX_OF(book), format, options, takes, out)) {
        return EMEND_FAILED;
    }
    const Choice choice = options_choice(task.ctx->arena, options);
    Findings findings = {0};
    if (!book_check(task.ctx, book->book, &choice, &findings)) {
        return EMEND_FAILED;
    }
    if (task_format(&task) == FORMAT_JSON) {
        write_findings_json(&findings, &task.out);
    } else {
        write_findings_text(&findings, task_has(&task, "colour"), &task.out);
    }
    if (findings.len) {
        report(task.ctx, NOWHERE, MSG_FINDING_COUNT, findings.len, plural_s(findings.len));
    }
    return task_finish(&task, findings.len > 0, out);
}
