#include "desk/sort.h"

#include "core/file.h"
#include "core/pattern.h"
#include "core/words.h"
#include "fixes/parse.h"
#include "read/sniff.h"

#include <assert.h>

static bool is_text(const SortedFile *file) { return file->role == FILE_IS_RULEBOOK || file->role == FILE_IS_SHEET; }

static void refuse(const Ctx *ctx, SortedFile *file) {
    file->role = FILE_IS_UNREADABLE;
    file->recipe = NULL;
    for (size_t i = 0; i < ctx->log->len; i++) {
        file->why = ctx->log->at[i].severity == EMEND_ERROR ? str_of(ctx->log->at[i].text) : file->why;
    }
}

static bool is_manifest(Ctx *ctx, Str path, Str bytes) {
    const Yaml *root = yaml_parse(ctx, path, bytes, &(YamlHome){0});
    const bool has_text = yaml_get(root, "base") || yaml_get(root, "editions") || yaml_get(root, "extends");
    return has_text || yaml_get(root, "recipe") ||
           str_ieq(path_stem(path), S("book")); // opening it will say what is wrong
}

// What needs no reading. Any other file is a rulebook for now.
static FileRole role_at_sight(Ctx *ctx, Str path) {
    PATTERN(FIXES, "\\x{FEFF}?(?:\\s*#.*\\n)*+\\s*" FIXES_HEADER "\\d");
    const Str extension = path_extension(path);
    Str bytes = {0};
    Picture picture = {0};
    if (!file_read(ctx, path, &bytes) || !sniff_picture(ctx, (Where){path}, bytes, &picture)) {
        return FILE_IS_UNREADABLE;
    }
    if (picture.type.len) {
        return FILE_IS_PICTURE;
    }
    if (pattern_length(&FIXES, bytes) || str_in(extension, "fixes")) {
        return FILE_IS_FIXES;
    }
    if (str_in(extension, "yaml yml")) {
        return is_manifest(ctx, path, bytes) ? FILE_IS_MANIFEST : FILE_IS_OTHER;
    }
    return str_in(extension, "lua xsl xslt css js json rng ttf otf woff woff2") ? FILE_IS_OTHER : FILE_IS_RULEBOOK;
}

static void gather_paths(Arena *arena, const Yaml *node, Str folder, Strs *paths) {
    if (node->kind == YAML_TEXT) {
        PUSH(arena, paths, path_tidy(arena, path_join(arena, folder, node->text)));
    }
    for (size_t i = 0; i < node->items.len; i++) {
        gather_paths(arena, node->items.at[i], folder, paths);
    }
}

// Each value of each manifest, as a path. A manifest says for itself what those files are.
static Strs named_by_manifests(Ctx *ctx, const Strs *paths) {
    Strs named = {0};
    for (const Str *path = paths->at; path < paths->at + paths->len; path++) {
        Str bytes = {0};
        const bool is_yaml = str_in(path_extension(*path), "yaml yml") && file_read(ctx, *path, &bytes);
        const Yaml *root = is_yaml ? yaml_parse(ctx, *path, bytes, &(YamlHome){0}) : NULL;
        if (root) {
            gather_paths(ctx->arena, root, path_folder(*path), &named);
        }
    }
    return named;
}

static SortedFile sort_alone(Ctx *ctx, const Recipes *recipes, Str path) {
    SortedFile file = {path, role_at_sight(ctx, path)};
    if (file.role == FILE_IS_UNREADABLE || (is_text(&file) && !read_print_roughly(ctx, path, &file.print))) {
        refuse(ctx, &file);
    }
    if (!is_text(&file)) {
        return file;
    }
    file.weight = weigh(ctx, path, &file.print);
    file.recipe = recipe_for(ctx->arena, recipes, &file.print);
    if (file.recipe) {
        file.weight.signs = MAX(file.weight.signs, 2 * PLAINLY);
        file.weight.why = S("a recipe knows it");
    } else if (str_in(path_extension(path), "csv")) {
        file.weight.signs = MAX(file.weight.signs, PLAINLY);
        file.weight.why = S("it is a spreadsheet");
    }
    file.role = file.weight.signs > 0 ? FILE_IS_SHEET : FILE_IS_RULEBOOK;
    file.why = file.role == FILE_IS_SHEET ? file.weight.why : S("it reads as one");
    return file;
}

typedef VEC(SortedFile *) SortedFiles;

static SortedFiles files_that_are(Arena *arena, const Sorting *sorting, FileRole role) {
    SortedFiles files = {0};
    for (size_t i = 0; i < sorting->files.len; i++) {
        if (sorting->files.at[i].role == role) {
            PUSH(arena, &files, &sorting->files.at[i]);
        }
    }
    return files;
}

static bool is_more_a_sheet(const SortedFile *a, const SortedFile *b) {
    return a->weight.signs == b->weight.signs ? a->weight.bytes < b->weight.bytes : a->weight.signs > b->weight.signs;
}

static SortedFile *extreme(const SortedFiles *files, bool as_sheet) {
    SortedFile *best = files->at[0];
    for (size_t i = 1; i < files->len; i++) {
        best = is_more_a_sheet(files->at[i], best) == as_sheet ? files->at[i] : best;
    }
    return best;
}

static bool resembles_any(const SortedFiles *files, const SortedFile *file) {
    bool found = false;
    for (size_t i = 0; i < files->len && !found; i++) {
        Arena scratch = {0};
        found = files->at[i] != file && are_editions(&scratch, &files->at[i]->print, &file->print);
        arena_free(&scratch);
    }
    return found;
}

static bool all_resemble(const SortedFiles *books) {
    for (size_t i = 0; i < books->len; i++) {
        if (!resembles_any(books, books->at[i])) {
            return false;
        }
    }
    return books->len > 1;
}

static void recast(SortedFile *file, FileRole role, const char *why) {
    file->role = role;
    file->why = str_of(why);
}

// A text that only leans to being a sheet may be the book that the others are for, or another edition of that.
static void find_rulebooks(Arena *arena, Sorting *sorting) {
    const SortedFiles sheets = files_that_are(arena, sorting, FILE_IS_SHEET);
    if (sheets.len > 1 && !files_that_are(arena, sorting, FILE_IS_RULEBOOK).len) {
        SortedFile *least = extreme(&sheets, false);
        bool is_longest = true;
        for (size_t i = 0; i < sheets.len; i++) {
            is_longest &= sheets.at[i]->weight.bytes <= least->weight.bytes;
        }
        if (least->weight.signs < PLAINLY && is_longest) {
            recast(least, FILE_IS_RULEBOOK, "the others are more like sheets");
        }
    }
    const SortedFiles books = files_that_are(arena, sorting, FILE_IS_RULEBOOK);
    for (size_t i = 0; i < sheets.len; i++) {
        SortedFile *file = sheets.at[i];
        if (file->role == FILE_IS_SHEET && file->weight.signs < PLAINLY && resembles_any(&books, file)) {
            recast(file, FILE_IS_RULEBOOK, "it is much like another");
        }
    }
}

// Texts that come together are a book and what amends it, unless each is plainly a book.
static void find_sheets(Arena *arena, Sorting *sorting) {
    enum { MUCH_LONGER = 3 };
    const SortedFiles books = files_that_are(arena, sorting, FILE_IS_RULEBOOK);
    if (books.len < 2) {
        return;
    }
    const SortedFile *surest = extreme(&books, false);
    bool needs_one = !files_that_are(arena, sorting, FILE_IS_SHEET).len;
    for (SortedFiles left = books; left.len > 1; left = files_that_are(arena, sorting, FILE_IS_RULEBOOK)) {
        SortedFile *file = extreme(&left, true);
        const bool is_slight = file->weight.signs >= -1 && MUCH_LONGER * file->weight.bytes < surest->weight.bytes;
        if (file->weight.signs <= -PLAINLY || !(needs_one || is_slight) || resembles_any(&left, file)) {
            return;
        }
        recast(file, FILE_IS_SHEET, "another is more like a rulebook");
        needs_one = false;
    }
}

// A manifest names its rulebook, so another beside it is no part of the book. A sheet may be a new one.
static void leave_to_manifest(Arena *arena, Sorting *sorting) {
    const SortedFiles books = files_that_are(arena, sorting, FILE_IS_RULEBOOK);
    for (size_t i = 0; i < books.len; i++) {
        recast(books.at[i], FILE_IS_OTHER, "the manifest does not name it");
    }
}

// Reads it as a book will, which also gives its title. A file that fails so would stop the whole book.
static bool read_in_role(Ctx *ctx, SortedFile *file) {
    if (file->role == FILE_IS_RULEBOOK) {
        const Doc *doc = read_doc(ctx, &(Strs){&file->path, 1}, NULL);
        file->title = doc ? doc->title : S("");
        return doc != NULL;
    }
    Print print;
    Sheets sheets = {0};
    const bool is_read = read_print(ctx, file->path, NULL, &print) && sheets_parse(ctx, &print, NULL, &sheets);
    file->title = sheets.len ? sheets.at[0]->title : S("");
    return is_read;
}

// They take each other's places among the files. The sort is stable, since most pairs may not tell.
static void order_editions(Arena *arena, const SortedFiles *books) {
    Age *ages = NEW_ARRAY(arena, Age, books->len);
    for (size_t i = 0; i < books->len; i++) {
        const SortedFile file = *books->at[i];
        const Age age = age_of(arena, file.path, &file.print);
        size_t at = i;
        for (; at > 0 && age_compare(&age, &ages[at - 1]) < 0; at--) {
            ages[at] = ages[at - 1];
            *books->at[at] = *books->at[at - 1];
        }
        ages[at] = age;
        *books->at[at] = file;
    }
}

Sorting sort_files(Ctx *ctx, const Strs *paths) {
    assert(ctx->log);
    Arena *arena = ctx->arena;
    Sorting sorting = {0};
    const Recipes recipes = shipped_recipes(ctx);
    const Strs named = named_by_manifests(ctx, paths);
    for (const Str *path = paths->at; path < paths->at + paths->len; path++) {
        const bool is_named = strs_have(&named, path_tidy(arena, *path));
        PUSH(arena, &sorting.files, is_named ? (SortedFile){*path, FILE_IS_OTHER} : sort_alone(ctx, &recipes, *path));
    }
    if (files_that_are(arena, &sorting, FILE_IS_MANIFEST).len) {
        leave_to_manifest(arena, &sorting);
    } else {
        find_rulebooks(arena, &sorting);
        find_sheets(arena, &sorting);
    }
    for (size_t i = 0; i < sorting.files.len; i++) {
        if (is_text(&sorting.files.at[i]) && !read_in_role(ctx, &sorting.files.at[i])) {
            refuse(ctx, &sorting.files.at[i]);
        }
    }
    const SortedFiles books = files_that_are(arena, &sorting, FILE_IS_RULEBOOK);
    sorting.editions = all_resemble(&books);
    if (sorting.editions) {
        order_editions(arena, &books);
    }
    return sorting;
}
