#include "api/call.h"

#include "core/file.h"
#include "core/suggest.h"
#include "core/words.h"

locale_t locale_enter(void) {
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain) {
        out_of_memory();
    }
    return uselocale(plain);
}

void locale_leave(const locale_t *callers) { freelocale(uselocale(*callers)); }

bool options_known(Ctx *ctx, Options options, const char *taken) {
    const Strs forms = split_words(ctx->arena, str_of(taken));
    Strs names = {0};
    for (size_t i = 0; i < forms.len; i++) {
        PUSH(ctx->arena, &names, str_trim_set(forms.at[i], "="));
    }
    for (; options && options->name; options++) {
        const Str name = str_of(options->name);
        if (!strs_have(&names, name)) {
            return fail(ctx, NOWHERE, MSG_OPTION_UNKNOWN, options->name, did_you_mean(ctx->arena, name, &names));
        }
        if (strs_have(&forms, name) && str_of(options->value).len) {
            return fail(ctx, NOWHERE, MSG_OPTION_TAKES_NOTHING, options->name);
        }
    }
    return true;
}

bool task_check(Task *task, const char *format, Takes takes) {
    Ctx *ctx = task->ctx;
    task->format = str_lower(ctx->arena, str_of(format ? format : "text"));
    task->out.arena = ctx->arena;
    if (!str_in(task->format, takes.formats)) {
        return fail(ctx, NOWHERE, MSG_FORMAT_UNKNOWN, FMT(task->format), takes.formats);
    }
    return options_known(ctx, task->options, str_format(ctx->arena, "%s output= colour bars", takes.options).p);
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
    look->has_paper = task_has(task, "paper");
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
    static const char *const names[] = {
        [FORMAT_TEXT] = "text", [FORMAT_MARKDOWN] = "md", [FORMAT_HTML] = "html", [FORMAT_PDF] = "pdf",
        [FORMAT_XML] = "xml",   [FORMAT_JSON] = "json",   [FORMAT_DOCX] = "docx"};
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
