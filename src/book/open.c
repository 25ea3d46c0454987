// Opens a bare rulebook with the sheets and fixes of the command line.
#include "book/model.h"
#include "core/file.h"

static bool read_fixes(Ctx *ctx, Book *book, Str path) {
    Str bytes;
    if (!file_read(ctx, path, &bytes) || !fixes_parse(ctx, path, bytes, &book->fixes)) {
        return false;
    }
    PUSH(ctx->arena, &book->fix_files, path);
    PUSH(ctx->arena, &book->read, (SourceFile){.path = path, .bytes = bytes});
    return true;
}

static void add_module_part(Ctx *ctx, Book *book, Sheet *sheet) {
    Module *module = module_named(book, sheet->module);
    if (!module) {
        module = NEW(ctx->arena, Module);
        *module = (Module){.name = sheet->module, .title = sheet->title, .where = {.file = sheet->file}};
        PUSH(ctx->arena, &book->modules, module);
        PUSH(ctx->arena, &book->module_names, module->name);
    }
    PUSH(ctx->arena, &module->sheets, sheet);
}

Book *book_open(Ctx *ctx, Str path, const BookOptions *options) {
    Book *book = NEW(ctx->arena, Book);
    book->path = path;
    book->options = *options;
    for (size_t i = 0; i < options->fixes.len; i++) {
        if (!read_fixes(ctx, book, options->fixes.at[i])) {
            return NULL;
        }
    }
    Sheets all = {0};
    for (size_t i = 0; i < options->sheets.len; i++) {
        Print print = {0};
        if (!read_print(ctx, options->sheets.at[i], &options->read, &print) ||
            !sheets_parse(ctx, &print, &book->fixes, &all)) {
            return NULL;
        }
        PUSH(ctx->arena, &book->read, print.files.at[0]);
    }
    Sheets dated = {0};
    for (size_t i = 0; i < all.len; i++) {
        if (all.at[i]->module.len) {
            add_module_part(ctx, book, all.at[i]);
        } else {
            PUSH(ctx->arena, &dated, all.at[i]);
        }
    }
    if (dated.len && !sheets_order(ctx, &dated)) {
        return NULL;
    }
    Printing printing = {0};
    PUSH(ctx->arena, &printing.files, path);
    for (size_t i = 0; i < dated.len; i++) {
        PUSH(ctx->arena, &printing.issues, (Issue){.sheet = dated.at[i]});
    }
    PUSH(ctx->arena, &book->printings, printing);
    book->version_names = version_names(ctx->arena, book);
    if (book->fix_files.len) {
        fixes_report_unused(ctx, &book->fixes);
    }
    return book;
}

Module *module_named(const Book *book, Str name) {
    for (size_t i = 0; i < book->modules.len; i++) {
        if (str_ieq(book->modules.at[i]->name, name)) {
            return book->modules.at[i];
        }
    }
    return NULL;
}

Strs book_versions(const Book *book) { return book->version_names; }
Strs book_modules(const Book *book) { return book->module_names; }
const Yaml *book_section(const Book *book, const char *key) { return yaml_get(book->yaml, key); }
Str book_path(const Book *book) { return book->path; }
