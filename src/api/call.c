#include "api/call.h"

#include "core/file.h"
#include "core/suggest.h"
#include "core/words.h"

static const char OPTION_NAMES[] =
    "sheet fixes counting encoding page-map force allow-outside words-only as-of with since propose "   // of a book
    "output colour bars templates paper columns view pages pdfs checklist address history concordance " // of a result
    "all pair unpair odds notation title versions date "                                                // of a diff
    "name input row col scale group mod shift roll dice die seed " // of a table or a run
    "recipe base-version module commentary "                       // of a draft
    "read place word paragraph base note skip confirm wrong why";  // of a fix

bool options_known(Ctx *ctx, Options options) {
    const Strs names = split_words(ctx->arena, str_of(OPTION_NAMES));
    for (; options && options->name; options++) {
        if (!strs_have(&names, str_of(options->name))) {
            return fail(ctx, NOWHERE, MSG_OPTION_UNKNOWN, options->name,
                        did_you_mean(ctx->arena, str_of(options->name), &names));
        }
    }
    return true;
}

bool task_start(Task *task, Ctx *ctx, const char *format, const char *formats, Options options) {
    *task = (Task){ctx, options, str_lower(ctx->arena, str_of(format ? format : "text")), {.arena = ctx->arena}};
    if (!str_in(task->format, formats)) {
        return fail(ctx, NOWHERE, MSG_FORMAT_UNKNOWN, FMT(task->format), formats);
    }
    return options_known(ctx, options);
}

bool task_look(const Task *task, const Book *book, WriteOptions *look) {
    Ctx *ctx = task->ctx;
    size_t paper = PAPER_A4;
    int64_t columns = 0;
    if (!option_word(ctx, task->options, "paper", "a4 letter", &paper) ||
        !option_int(ctx, task->options, "columns", 1, 4, &columns)) {
        return false;
    }
    look->paper = (Paper)paper;
    look->columns = (uint8_t)columns;
    look->templates = task_value(task, "templates");
    if (!look->templates.len) {
        return !book || yaml_path(ctx, book_section(book, "templates"), &look->templates);
    }
    if (!folder_exists(ctx, look->templates)) {
        return fail(ctx, (Where){look->templates, 0}, MSG_TEMPLATES_NO_FOLDER);
    }
    return true;
}

bool task_has(const Task *task, const char *option) { return option_given(task->options, option); }

Str task_value(const Task *task, const char *option) { return option_value(task->ctx->arena, task->options, option); }

Format task_format(const Task *task) {
    static const char *const names[] = {[FORMAT_TEXT] = "text", [FORMAT_MARKDOWN] = "md", [FORMAT_HTML] = "html",
                                        [FORMAT_PDF] = "pdf",   [FORMAT_XML] = "xml",     [FORMAT_JSON] = "json"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (str_eq(task->format, str_of(names[i]))) {
            return (Format)i;
        }
    }
    return FORMAT_TEXT;
}

emend_status task_finish(Task *task, bool needs_person, emend_bytes *out) {
    const Str bytes = buf_str(&task->out);
    *out = (emend_bytes){bytes.p, bytes.len};
    return needs_person ? EMEND_NEEDS_PERSON : EMEND_WELL;
}

Choice options_choice(Arena *arena, Options options) {
    return (Choice){.as_of = option_value(arena, options, "as-of"), .with = option_values(arena, options, "with")};
}
