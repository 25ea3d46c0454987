// The weasyprint command fetches whatever a page names, so templates/typeset.py calls its library instead.
#include "write/html/typeset.h"

#include "core/file.h"
#include "core/words.h"
#include "host/child.h"
#include "write/html/template_files.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { NO_WEASYPRINT = 3 }; // typeset.py's exit status

static Str find_program(Ctx *ctx, Str name) {
    Arena *arena = ctx->arena;
    for (Str folders = str_of(getenv("PATH")); folders.len;) {
        Str folder = str_cut(&folders, ':');
        Str path = path_join(arena, folder, name);
        if (folder.len && file_exists(ctx, path) && access(str_c(arena, path), X_OK) == 0) {
            return path;
        }
    }
    return (Str){0};
}

// The Python that the weasyprint command runs under has the library, which the first python3 in PATH may lack.
static const char *interpreter_of(Ctx *ctx, Str program) {
    Arena *arena = ctx->arena;
    char line[512] = "";
    FILE *file = fopen(str_c(arena, program), "re");
    Str words = file && fgets(line, sizeof line, file) && line[0] == '#' ? str_from(str_of(line), 2) : (Str){0};
    if (file) {
        fclose(file);
    }
    for (Str word = str_next_word(&words); word.len; word = str_next_word(&words)) {
        if (str_starts(path_name(word), S("python"))) {
            return str_c(arena, word);
        }
    }
    Str beside = path_join(arena, path_folder(path_real(ctx, program)), S("python3"));
    return file_exists(ctx, beside) ? str_c(arena, beside) : "python3";
}

static Str last_line(Str text) {
    text = str_trim(text);
    return str_from(text, str_rfind_char(text, '\n') + 1);
}

// A line with the page count and the size in hundredths of a point, a line of ids, then the PDF.
static bool take_reply(Arena *arena, Str reply, Typesetting *job) {
    Str figures = str_cut(&reply, '\n');
    Str ids = str_cut(&reply, '\n');
    int64_t pages = 0;
    int64_t size = 0;
    if (!str_to_int(str_next_word(&figures), &pages) || !str_to_int(str_next_word(&figures), &size) ||
        !str_starts(reply, S("%PDF-"))) {
        return false;
    }
    job->pdf = reply;
    job->pages = (uint32_t)pages;
    job->size = (double)size / 100;
    job->overflow = split_words(arena, ids);
    return true;
}

static bool report_missing(Ctx *ctx) {
    report(ctx, ERROR, (Where){0}, "writing a PDF needs WeasyPrint: install the package weasyprint");
    return false;
}

bool typeset(Ctx *ctx, Typesetting *job) {
    Arena *arena = ctx->arena;
    TemplateFiles files;
    if (!template_files_open(ctx, (Str){0}, &files)) {
        return false;
    }
    Str program = find_program(ctx, S("weasyprint"));
    if (!program.len) {
        return report_missing(ctx);
    }
    const char *const argv[] = {interpreter_of(ctx, program),
                                str_c(arena, path_join(arena, files.shipped, S("typeset.py"))),
                                str_format(arena, "%u", job->most_pages).p,
                                str_format(arena, "%d", (int)(job->least_size * 100 + 0.5)).p,
                                str_format(arena, "%d", (int)(job->most_size * 100 + 0.5)).p,
                                NULL};
    Child child = {.argv = argv, .package = "weasyprint", .input = job->html, .doing = job->doing};
    if (!child_run(ctx, &child)) {
        return false;
    }
    if (child.status == NO_WEASYPRINT) {
        return report_missing(ctx);
    }
    if (child.status != 0 || !take_reply(arena, child.out, job)) {
        Str why = last_line(child.err);
        report(ctx, ERROR, (Where){0}, "WeasyPrint made no PDF%s%.*s", why.len ? ": " : "", FMT(why));
        return false;
    }
    for (Str rest = child.err; rest.len;) {
        Str line = str_cut(&rest, '\n');
        if (str_starts(line, S("refused "))) {
            report(ctx, WARNING, (Where){0}, "%.*s: a PDF can load only data: URLs", FMT(line));
        }
    }
    return true;
}
