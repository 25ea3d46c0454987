// The keys of book.yaml that name texts: the base or editions, sheets, modules, commentaries and other books.
#include "book/model.h"
#include "core/file.h"
#include "core/pattern.h"

#define ISSUE_KEYS "file encoding part title date counting cites passages imports"

// A file's name alone stands for `file: NAME`.
static const Yaml *file_of(const Yaml *node) { return node->kind == YAML_MAP ? yaml_get(node, "file") : node; }

static bool entry_keys(Ctx *ctx, const Yaml *node, const char *keys) {
    return node->kind != YAML_MAP || (yaml_keys(ctx, node, keys) && yaml_need(ctx, node, "file"));
}

// The files of an entry, whose encoding is its own, else that of the book.yaml which names them.
static bool read_files(Ctx *ctx, Book *book, const Yaml *entry, const Yaml *files, Strs *paths) {
    Str *encoding = NEW(ctx->arena, Str);
    *encoding = files ? files->home->encoding : S("");
    const Yaml *own = entry == book->yaml ? NULL : yaml_get(entry, "encoding");
    if (!yaml_paths(ctx, files, paths) || !yaml_text(ctx, own, encoding)) {
        return false;
    }
    for (size_t i = 0; encoding->len && i < paths->len; i++) {
        *map_slot(ctx->arena, &book->encodings, paths->at[i]) = encoding;
    }
    return true;
}

// The same for an entry that has one file.
static bool read_file(Ctx *ctx, Book *book, const Yaml *entry, const Yaml *file, Str *path) {
    return yaml_path(ctx, file, path) && read_files(ctx, book, entry, file, &(Strs){0});
}

static bool read_date(Ctx *ctx, const Yaml *node, Str *date) {
    if (!yaml_text(ctx, node, date)) {
        return false;
    }
    if (node && !date_is_iso(*date)) {
        return fail(ctx, node->where, MSG_DATE_MALFORMED, FMT(*date));
    }
    return true;
}

static bool read_counting(Ctx *ctx, const Yaml *node, const Counting **counting) {
    Strs words = {0};
    if (!node || !yaml_texts(ctx, node, &words)) {
        return !node;
    }
    Counting *stated = NEW(ctx->arena, Counting);
    *counting = stated;
    return counting_parse(ctx, node->where, str_join(ctx->arena, &words, S(",")), stated);
}

// What `part` may call a sheet: its module, else its version. "main" is all that is no module.
static bool is_part(const Sheet *sheet, Str part) {
    if (sheet->module.len) {
        return str_ieq(sheet->module, part);
    }
    return str_ieq(part, S("main")) || str_ieq(part, sheet->version) || str_eq(part, sheet->date);
}

static Sheets sheets_of_part(Arena *arena, const Sheets *all, Str part) {
    Sheets chosen = {0};
    for (size_t i = 0; i < all->len; i++) {
        if (is_part(all->at[i], part)) {
            PUSH(arena, &chosen, all->at[i]);
        }
    }
    return chosen;
}

static bool choose_part(Ctx *ctx, const Yaml *node, const Sheets *all, Sheets *chosen) {
    Str part = S("main");
    if (!yaml_text(ctx, node, &part)) {
        return false;
    }
    *chosen = sheets_of_part(ctx->arena, all, part);
    if (node && !chosen->len) {
        Strs parts = {0};
        for (size_t i = 0; i < all->len; i++) {
            PUSH(ctx->arena, &parts, all->at[i]->module.len ? all->at[i]->module : all->at[i]->version);
        }
        return fail(ctx, node->where, MSG_PART_UNKNOWN, FMT(part), FMT(str_join(ctx->arena, &parts, S(", "))));
    }
    return true;
}

// Appends an Issue for each sheet. What names or places one sheet goes to the latest of them.
static bool take_issues(Ctx *ctx, Book *book, const Yaml *node, Sheets *sheets, Issues *issues) {
    Issue shared = {.where = node->where};
    if (!read_counting(ctx, yaml_get(node, "counting"), &shared.counting) ||
        !manifest_cites(ctx, book, yaml_get(node, "cites"), &shared.cites) || !sheets_order(ctx, sheets)) {
        return false;
    }
    for (size_t i = 0; i < sheets->len; i++) {
        Issue *issue = book_claim(ctx, book, sheets->at[i]);
        issue->where = shared.where;
        issue->counting = shared.counting;
        issue->cites = shared.cites;
        PUSH(ctx->arena, issues, issue);
    }
    if (!sheets->len) {
        return true;
    }
    Issue *latest = LAST(issues);
    Sheet *sheet = NEW(ctx->arena, Sheet);
    *sheet = *latest->sheet;
    latest->sheet = sheet;
    if (!yaml_text(ctx, yaml_get(node, "title"), &sheet->title) ||
        !read_date(ctx, yaml_get(node, "date"), &sheet->date)) {
        return false;
    }
    if (yaml_get(node, "date") && (date_is_iso(sheet->version) || str_eq(sheet->version, path_stem(sheet->file)))) {
        sheet->version = sheet->date;
    }
    return yaml_text(ctx, yaml_get(node, "version"), &sheet->version) &&
           yaml_texts(ctx, yaml_get(node, "replaces"), &latest->replaces) &&
           yaml_text(ctx, yaml_get(node, "addresses"), &latest->addresses) &&
           manifest_placements(ctx, book, node, latest);
}

static const Sheets *read_sheets(Ctx *ctx, Book *book, const Yaml *entry, const Yaml *file, bool module) {
    Str path = {0};
    return read_file(ctx, book, entry, file, &path) ? book_read_sheets(ctx, book, path, module) : NULL;
}

static bool take_sheets(Ctx *ctx, Book *book, const Yaml *list, Printing *printing) {
    Yamls entries = yaml_list(ctx->arena, list);
    for (size_t i = 0; i < entries.len; i++) {
        const Yaml *node = entries.at[i];
        bool well_formed = entry_keys(ctx, node, ISSUE_KEYS " version replaces addresses");
        const Sheets *all = well_formed ? read_sheets(ctx, book, node, file_of(node), false) : NULL;
        Sheets chosen;
        if (!all || !choose_part(ctx, yaml_get(node, "part"), all, &chosen) ||
            !take_issues(ctx, book, node, &chosen, &printing->issues)) {
            return false;
        }
    }
    return true;
}

// `node` is the top level, or one of its editions.
static bool take_printing(Ctx *ctx, Book *book, const Yaml *node) {
    Printing printing = {0};
    if (!read_files(ctx, book, node, yaml_get(node, "base"), &printing.files) ||
        !yaml_text(ctx, yaml_get(node, "version"), &printing.name) ||
        !read_date(ctx, yaml_get(node, "date"), &printing.date) ||
        !yaml_text(ctx, yaml_get(node, "page-map"), &printing.page_map) ||
        !take_sheets(ctx, book, yaml_get(node, "sheets"), &printing)) {
        return false;
    }
    if (!printing.files.len) {
        return fail(ctx, node->where, MSG_BASE_MISSING);
    }
    PUSH(ctx->arena, &book->printings, printing);
    return true;
}

static bool take_editions(Ctx *ctx, Book *book) {
    Yamls editions = yaml_list(ctx->arena, yaml_get(book->yaml, "editions"));
    if (!editions.len) {
        return take_printing(ctx, book, book->yaml);
    }
    for (size_t i = 0; i < book->yaml->items.len; i++) {
        const Yaml *item = book->yaml->items.at[i];
        if (str_in(item->key, "base version date page-map")) {
            return fail(ctx, item->where, MSG_KEY_BELONGS_IN_EDITION, FMT(item->key));
        }
    }
    Strs names = {0};
    Str latest = S("");
    for (size_t i = 0; i < editions.len; i++) {
        const Yaml *node = editions.at[i];
        if (!yaml_keys(ctx, node, "version date base encoding page-map sheets") || !yaml_need(ctx, node, "version") ||
            !take_printing(ctx, book, node)) {
            return false;
        }
        Str name = LAST(&book->printings).name;
        if (names_have(&names, name)) {
            return fail(ctx, node->where, MSG_EDITION_TWICE, FMT(name));
        }
        PUSH(ctx->arena, &names, name);
        const Str date = LAST(&book->printings).date;
        if (date.len && str_compare(date, str_slice(latest, 0, date.len)) < 0) {
            return fail(ctx, yaml_get(node, "date")->where, MSG_EDITIONS_ORDER, FMT(latest), FMT(date));
        }
        latest = date.len ? date : latest;
    }
    return take_sheets(ctx, book, yaml_get(book->yaml, "sheets"), &LAST(&book->printings));
}

// The node that names a module's file: its own, or that of the module that it is `in`.
static const Yaml *module_file(Ctx *ctx, const Book *book, const Yaml *node) {
    const Yaml *in = yaml_get(node, "in");
    const Yaml *holder = node;
    Str name = node->key;
    if (in && !file_of(node)) {
        if (!yaml_text(ctx, in, &name)) {
            return NULL;
        }
        holder = yaml_get(yaml_get(book->yaml, "modules"), str_c(ctx->arena, name));
    }
    if (!holder) {
        report(ctx, in->where, MSG_MODULE_UNKNOWN, FMT(name), yaml_advice(ctx->arena, name, &book->module_names));
    } else if (!file_of(holder)) {
        report(ctx, holder->where, MSG_MODULE_NEEDS_FILE, FMT(name));
    }
    return holder ? file_of(holder) : NULL;
}

static bool take_module(Ctx *ctx, Book *book, const Yaml *node) {
    if (node->kind == YAML_MAP && !yaml_keys(ctx, node, ISSUE_KEYS " in requires excludes since until")) {
        return false;
    }
    PATTERN(NAME, "[[:alnum:]][\\w.-]*");
    if (!pattern_is(&NAME, node->key, NULL) || module_named(book, node->key)) {
        return fail(ctx, node->where, MSG_MODULE_NAME, FMT(node->key));
    }
    Module *module = NEW(ctx->arena, Module);
    *module = (Module){.info.name = node->key, .where = node->where};
    const Yaml *file = module_file(ctx, book, node);
    const Sheets *all = file ? read_sheets(ctx, book, node, file, true) : NULL;
    Sheets chosen;
    if (!all || !choose_part(ctx, yaml_get(node, "part"), all, &chosen)) {
        return false;
    }
    chosen = chosen.len ? chosen : *all;
    ModuleInfo *info = &module->info;
    if (!take_issues(ctx, book, node, &chosen, &module->issues) ||
        !yaml_texts(ctx, yaml_get(node, "requires"), &info->requires) ||
        !yaml_texts(ctx, yaml_get(node, "excludes"), &info->excludes) ||
        !yaml_text(ctx, yaml_get(node, "since"), &info->since) ||
        !yaml_text(ctx, yaml_get(node, "until"), &info->until)) {
        return false;
    }
    info->title = module->issues.len ? LAST(&module->issues)->sheet->title : S("");
    PUSH(ctx->arena, &book->modules, module);
    return true;
}

static bool take_modules(Ctx *ctx, Book *book) {
    const Yaml *modules = yaml_get(book->yaml, "modules");
    if (modules && modules->kind != YAML_MAP) {
        return fail(ctx, modules->where, MSG_MODULES_MALFORMED);
    }
    for (size_t i = 0; modules && i < modules->items.len; i++) {
        PUSH(ctx->arena, &book->module_names, modules->items.at[i]->key);
    }
    for (size_t i = 0; modules && i < modules->items.len; i++) {
        if (!take_module(ctx, book, modules->items.at[i])) {
            return false;
        }
    }
    return true;
}

static bool take_commentaries(Ctx *ctx, Book *book) {
    Yamls entries = yaml_list(ctx->arena, yaml_get(book->yaml, "commentaries"));
    for (size_t i = 0; i < entries.len; i++) {
        const Yaml *node = entries.at[i];
        Commentary commentary = {.where = node->where};
        if (!entry_keys(ctx, node, "file encoding title version cites") ||
            !read_file(ctx, book, node, file_of(node), &commentary.file) ||
            !yaml_text(ctx, yaml_get(node, "title"), &commentary.title) ||
            !yaml_text(ctx, yaml_get(node, "version"), &commentary.version) ||
            !manifest_cites(ctx, book, yaml_get(node, "cites"), &commentary.cites)) {
            return false;
        }
        commentary.name = path_stem(commentary.file);
        PUSH(ctx->arena, &book->commentaries, commentary);
    }
    return true;
}

static bool take_other_books(Ctx *ctx, Book *book) {
    const Yaml *books = yaml_get(book->yaml, "books");
    if (!yaml_keys(ctx, books, NULL)) {
        return false;
    }
    for (size_t i = 0; books && i < books->items.len; i++) {
        const Yaml *node = books->items.at[i];
        OtherBook *other = NEW(ctx->arena, OtherBook);
        *other = (OtherBook){.name = node->key, .title = node->key, .where = node->where};
        if ((node->kind == YAML_MAP && !yaml_keys(ctx, node, "title file encoding")) ||
            (node->kind != YAML_NULL && !read_files(ctx, book, node, file_of(node), &other->files)) ||
            !yaml_text(ctx, yaml_get(node, "title"), &other->title)) {
            return false;
        }
        PUSH(ctx->arena, &book->others, other);
    }
    return true;
}

bool manifest_texts(Ctx *ctx, Book *book) {
    const Yaml *root = book->yaml;
    const Counting *counting = NULL;
    Strs fixes = {0};
    if (!yaml_text(ctx, yaml_get(root, "title"), &book->title) ||
        !read_counting(ctx, yaml_get(root, "counting"), &counting) ||
        !yaml_paths(ctx, yaml_get(root, "fixes"), &fixes)) {
        return false;
    }
    book->counting = counting;
    return book_read_last_fixes(ctx, book, &fixes) && take_other_books(ctx, book) &&
           manifest_cites(ctx, book, yaml_get(root, "cites"), &book->cites) && take_editions(ctx, book) &&
           take_modules(ctx, book) && take_commentaries(ctx, book);
}
