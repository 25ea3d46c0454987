#include "desk/sort.h"

#include "core/file.h"
#include "core/pattern.h"
#include "read/sniff.h"

static bool is_fixes(Str bytes) {
    PATTERN(HEADER, "\\x{FEFF}?(?:\\s*#.*\\n)*+\\s*emend fixes \\d");
    return pattern_length(&HEADER, bytes) > 0;
}

static SortedFile sort_file(Ctx *ctx, Str path) {
    PATTERN(SHEET, "(?i)errat|faq|correct|amend|clarif|addend");
    SortedFile file = {path};
    Str bytes = {0};
    Picture picture = {0};
    const Doc *doc = NULL;
    if (!file_read(ctx, path, &bytes) || !sniff_picture(ctx, NOWHERE, bytes, &picture)) {
        file.role = FILE_IS_UNREADABLE;
    } else if (is_fixes(bytes)) {
        file.role = FILE_IS_FIXES;
    } else if (str_in(path_extension(path), "yaml yml")) {
        file.role = FILE_IS_MANIFEST;
    } else if (picture.type.len) {
        file.role = FILE_IS_PICTURE;
    } else if (str_in(path_extension(path), "lua xsl css js")) {
        file.role = FILE_IS_OTHER;
    } else if ((doc = read_doc(ctx, &(Strs){&path, 1}, NULL))) {
        file.title = doc->title;
        const Str first = doc->print.lines.len ? doc->print.lines.at[0].text : S("");
        const bool is_sheet = pattern_find(&SHEET, path_name(path), 0, NULL) || pattern_find(&SHEET, first, 0, NULL);
        file.role = is_sheet ? FILE_IS_SHEET : FILE_IS_RULEBOOK;
    } else {
        file.role = FILE_IS_UNREADABLE;
    }
    file.why = file.role == FILE_IS_UNREADABLE && ctx->log->len ? str_of(LAST(ctx->log).text) : S("");
    return file;
}

Sorting sort_files(const Ctx *ctx, const Strs *paths) {
    Ctx quiet = ctx_trial(ctx, ctx->arena);
    quiet.listener = ctx->listener;
    quiet.listener_data = ctx->listener_data;
    Sorting sorting = {0};
    for (size_t i = 0; i < paths->len; i++) {
        PUSH(ctx->arena, &sorting.files, sort_file(&quiet, paths->at[i]));
    }
    return sorting;
}
