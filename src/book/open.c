// Opens a book: reads its book.yaml if it has one, then its fixes and sheets, and puts the sheets in order.
#include "book/model.h"
#include "core/file.h"
#include "fixes/apply.h"
#include "fixes/parse.h"

static void remember(Ctx *ctx, Book *book, SourceFile file) {
    SourceFile *kept = NEW(ctx->arena, SourceFile);
    *kept = file;
    *map_slot(ctx->arena, &book->read, file.path) = kept;
}

static bool read_own_file(Ctx *ctx, Book *book, Str path, Str *bytes) {
    if (!file_read(ctx, path, bytes)) {
        return false;
    }
    PUSH(ctx->arena, &book->own_files, path);
    remember(ctx, book, (SourceFile){.path = path, .bytes = *bytes});
    return true;
}

static bool read_fixes(Ctx *ctx, Book *book, Str path) {
    Str real = path_real(ctx, path);
    for (size_t i = 0; real.len && i < book->fix_files.len; i++) {
        if (str_eq(path_real(ctx, book->fix_files.at[i]), real)) {
            return true;
        }
    }
    Str bytes;
    PUSH(ctx->arena, &book->fix_files, path);
    return read_own_file(ctx, book, path, &bytes) && fixes_parse(ctx, path, bytes, &book->fixes);
}

static bool read_all_fixes(Ctx *ctx, Book *book, const Strs *paths) {
    for (size_t i = 0; i < paths->len; i++) {
        if (!read_fixes(ctx, book, paths->at[i])) {
            return false;
        }
    }
    return true;
}

bool book_read_last_fixes(Ctx *ctx, Book *book, const Strs *paths) {
    return read_all_fixes(ctx, book, paths) && fixes_parse(ctx, S(""), book->options.trial_fixes, &book->fixes);
}

ReadOptions book_read_options(const Book *book, Str path) {
    const ReadOptions *given = &book->options.read;
    const Str *stated = map_get(&book->encodings, path);
    return (ReadOptions){.encoding = stated && !given->encoding.len ? *stated : given->encoding,
                         .allow_outside = given->allow_outside,
                         .uncounted = given->uncounted,
                         .tracked = given->tracked,
                         .authors = given->authors};
}

const Sheets *book_read_sheets(Ctx *ctx, Book *book, Str path, bool module) {
    Sheets *sheets = map_get(&book->parsed, path);
    if (sheets) {
        return sheets;
    }
    sheets = NEW(ctx->arena, Sheets);
    Print *print = NEW(ctx->arena, Print);
    const ReadOptions options = book_read_options(book, path);
    if (!read_print(ctx, path, &options, print) ||
        !(module ? sheets_parse_module : sheets_parse)(ctx, print, fixes_hooks(ctx->arena, &book->fixes), sheets)) {
        return NULL;
    }
    remember(ctx, book, print->files.at[0]);
    *map_slot(ctx->arena, &book->parsed, path) = sheets;
    for (size_t i = 0; i < sheets->len; i++) {
        if (sheets->at[i]->module.len) {
            PUSH(ctx->arena, &book->unclaimed, sheets->at[i]);
        }
    }
    return sheets;
}

Issue *book_claim(Ctx *ctx, Book *book, const Sheet *sheet) {
    for (size_t i = 0; i < book->unclaimed.len; i++) {
        if (book->unclaimed.at[i] == sheet) {
            book->unclaimed.at[i] = NULL;
        }
    }
    Issue *issue = NEW(ctx->arena, Issue);
    *issue = (Issue){.sheet = sheet, .where.file = sheet->file};
    return issue;
}

// A part of a sheet that is headed "Module 3" is a module, whether or not book.yaml names it.
static void add_unclaimed_modules(Ctx *ctx, Book *book) {
    for (size_t i = 0; i < book->unclaimed.len; i++) {
        const Sheet *sheet = book->unclaimed.at[i];
        if (!sheet) {
            continue;
        }
        Str name = sheet->module;
        for (size_t n = 1; module_named(book, name); n++) {
            name = n < 26 ? str_format(ctx->arena, "%.*s%c", FMT(sheet->module), (char)('a' + n))
                          : str_format(ctx->arena, "%.*s-%zu", FMT(sheet->module), i);
        }
        Module *module = NEW(ctx->arena, Module);
        *module = (Module){.info = {.name = name, .title = sheet->title}, .where.file = sheet->file};
        PUSH(ctx->arena, &module->issues, book_claim(ctx, book, sheet));
        PUSH(ctx->arena, &book->modules, module);
        PUSH(ctx->arena, &book->module_names, name);
    }
}

static bool add_given_sheets(Ctx *ctx, Book *book) {
    for (size_t i = 0; i < book->options.sheets.len; i++) {
        const Sheets *sheets = book_read_sheets(ctx, book, book->options.sheets.at[i], false);
        if (!sheets) {
            return false;
        }
        for (size_t j = 0; j < sheets->len; j++) {
            if (!sheets->at[j]->module.len) {
                PUSH(ctx->arena, &LAST(&book->printings).issues, book_claim(ctx, book, sheets->at[j]));
            }
        }
    }
    return true;
}

static bool order_issues(Ctx *ctx, Printing *printing) {
    // Copies in one array, so that a sheet's place in it leads back to its issue.
    Sheet *copies = NEW_ARRAY(ctx->arena, Sheet, printing->issues.len + 1);
    Sheets sheets = {0};
    for (size_t i = 0; i < printing->issues.len; i++) {
        copies[i] = *printing->issues.at[i]->sheet;
        PUSH(ctx->arena, &sheets, &copies[i]);
    }
    if (sheets.len > 1 && !sheets_order(ctx, &sheets)) {
        return false;
    }
    Issues ordered = {0};
    for (size_t i = 0; i < sheets.len; i++) {
        PUSH(ctx->arena, &ordered, printing->issues.at[sheets.at[i] - copies]);
    }
    printing->issues = ordered;
    return true;
}

// Checks that a name in `replaces` or `addresses` is an earlier version of the same printing, and spells it as such.
static bool settle_earlier(Ctx *ctx, const Book *book, Version self, const char *key, Str *name) {
    Where where = self.printing->issues.at[self.issues - 1]->where;
    Version other;
    if (!version_find(ctx, book, where, *name, &other)) {
        return false;
    }
    if (other.printing != self.printing || other.issues >= self.issues) {
        return fail(ctx, where, MSG_EARLIER_VERSION_UNKNOWN, key, FMT(*name));
    }
    if (!other.issues && str_eq(str_of(key), S("replaces"))) {
        return fail(ctx, where, MSG_BASE_REPLACED, FMT(*name));
    }
    *name = version_name(other);
    return true;
}

static bool check_versions(Ctx *ctx, const Book *book, Printing *printing) {
    for (size_t i = 0; i < printing->issues.len; i++) {
        Issue *issue = printing->issues.at[i];
        Version self = {printing, i + 1};
        for (size_t j = 0; j < issue->replaces.len; j++) {
            if (!settle_earlier(ctx, book, self, "replaces", &issue->replaces.at[j])) {
                return false;
            }
        }
        if (issue->addresses.len && !settle_earlier(ctx, book, self, "addresses", &issue->addresses)) {
            return false;
        }
    }
    return true;
}

// A file that has been read is never taken as an output, so those that this run may not need are read too.
static bool protect_files(Ctx *ctx, const Strs *files) {
    for (size_t i = 0; i < files->len; i++) {
        if (!file_read(ctx, files->at[i], &(Str){0})) {
            return false;
        }
    }
    return true;
}

static bool settle(Ctx *ctx, Book *book) {
    add_unclaimed_modules(ctx, book);
    for (size_t i = 0; i < book->printings.len; i++) {
        if (!order_issues(ctx, &book->printings.at[i]) || !protect_files(ctx, &book->printings.at[i].files)) {
            return false;
        }
    }
    for (size_t i = 0; i < book->others.len; i++) {
        if (!protect_files(ctx, &book->others.at[i]->files)) {
            return false;
        }
    }
    book->version_names = version_names(ctx->arena, book);
    for (size_t i = 0; i < book->printings.len; i++) {
        if (!check_versions(ctx, book, &book->printings.at[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < book->commentaries.len; i++) {
        const Commentary *commentary = &book->commentaries.at[i];
        if (!version_find(ctx, book, commentary->where, commentary->version, &(Version){0})) {
            return false;
        }
    }
    return modules_check(ctx, book);
}

// The book.yaml that `path` stands for; empty for a bare rulebook.
static Str manifest_path(Ctx *ctx, Str path) {
    if (str_in(path_extension(path), "yaml yml")) {
        return path;
    }
    if (folder_exists(ctx, path)) {
        return path_join(ctx->arena, path, S("book.yaml"));
    }
    return file_exists(ctx, path) || str_eq(path, S("-")) ? S("") : shipped_book(ctx, path);
}

static bool read_manifest(Ctx *ctx, Book *book) {
    Strs files = {0};
    book->yaml = manifest_read(ctx, book->path, &book->options, &files);
    for (size_t i = 0; book->yaml && i < files.len; i++) {
        if (!read_own_file(ctx, book, files.at[i], &(Str){0})) {
            return false;
        }
    }
    return book->yaml != NULL;
}

Book *book_open(Ctx *ctx, Str path, const BookOptions *options) {
    Book *book = NEW(ctx->arena, Book);
    const Str manifest = manifest_path(ctx, path);
    if (!str_eq(manifest, path) && file_kind(ctx, manifest) == FILE_STREAM) {
        report(ctx, NOWHERE, MSG_FILE_IS_STREAM, FMT(manifest));
        return NULL;
    }
    *book = (Book){.path = manifest.len ? manifest : path, .options = *options};
    if (manifest.len && !read_manifest(ctx, book)) {
        return NULL;
    }
    if (!(manifest.len ? read_all_fixes : book_read_last_fixes)(ctx, book, &options->fixes)) {
        return NULL;
    }
    if (!manifest.len) {
        Printing printing = {0};
        PUSH(ctx->arena, &printing.files, path);
        PUSH(ctx->arena, &book->printings, printing);
    } else if (!manifest_texts(ctx, book)) {
        return NULL;
    }
    if (!add_given_sheets(ctx, book) || !settle(ctx, book)) {
        return NULL;
    }
    if (book->fix_files.len) {
        fixes_report_unused(ctx, &book->fixes);
    }
    return book;
}

Book *book_reopen(Ctx *ctx, const Book *book, Str fixes) {
    BookOptions options = book->options;
    options.trial_fixes = fixes;
    return book_open(ctx, book->path, &options);
}

const Fixes *book_all_fixes(const Book *book) { return &book->fixes; }
const Yaml *book_section(const Book *book, const char *key) { return yaml_get(book->yaml, key); }
bool book_has_manifest(const Book *book) { return book->yaml != NULL; }
Str book_path(const Book *book) { return book->path; }
Strs book_fixes(const Book *book) { return book->fix_files; }
