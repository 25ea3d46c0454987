// Reads a book.yaml, and lays it over the books and recipes that it builds on.
#include "book/model.h"
#include "core/file.h"
#include "core/limits.h"
#include "core/words.h"

enum { MANIFEST_FORMAT = 1 };

static const char KEYS[] = "format title extends recipe base version date editions sheets modules commentaries fixes "
                           "counting encoding page-map books cites tables procedures examples qrs templates marks";

// Lists that a book adds to, rather than replaces.
static const char GROWING[] = "sheets commentaries fixes cites tables procedures examples";

// What speaks of one base text, and so does not pass to a book with another.
static const char OF_THE_BASE[] = "base version date editions sheets page-map";

// The path of the shipped recipe or book of that name, or empty. `names` gets those of all its kind.
static Str shipped(Ctx *ctx, bool recipe, Str name, Strs *names) {
    const Str data = data_folder(ctx);
    const Str folder = path_join(ctx->arena, data, recipe ? S("sources/recipes") : S("sources"));
    Strs entries = {0};
    if (data.len && !folder_list(ctx, folder, &entries)) {
        return S("");
    }
    Str found = {0};
    for (size_t i = 0; i < entries.len; i++) {
        const Str known = recipe ? path_stem(entries.at[i]) : entries.at[i];
        const Str path = str_format(ctx->arena, "%s/%.*s%s", folder.p, FMT(known), recipe ? ".yaml" : "/book.yaml");
        if (file_exists(ctx, path)) {
            found = str_eq(known, name) ? path : found;
            PUSH(ctx->arena, names, known);
        }
    }
    return found;
}

Str shipped_book(Ctx *ctx, Str name) { return shipped(ctx, false, name, &(Strs){0}); }

Strs recipe_names(Ctx *ctx) {
    Strs names = {0};
    shipped(ctx, true, S(""), &names);
    return names;
}

const Yaml *book_recipe(Ctx *ctx, Str name) {
    Strs names = {0};
    Str path = shipped(ctx, true, name, &names);
    if (!path.len) {
        report(ctx, NOWHERE, MSG_RECIPE_UNKNOWN, FMT(name), yaml_advice(ctx->arena, name, &names));
        return NULL;
    }
    return manifest_read(ctx, path, &(BookOptions){0}, &(Strs){0});
}

// A book in sources/NAME may also use the amendments/ beside sources/, unless that is a link to somewhere else.
static YamlHome *home_of(Ctx *ctx, Str path, bool allow_outside) {
    Arena *arena = ctx->arena;
    YamlHome *home = NEW(arena, YamlHome);
    home->folder = path_folder(path);
    if (allow_outside) {
        return home;
    }
    PUSH(arena, &home->fences, home->folder);
    Str above = path_folder(path_real(ctx, home->folder));
    Str amendments = path_join(arena, path_folder(above), S("amendments"));
    if (str_eq(path_name(above), S("sources")) && str_eq(path_real(ctx, amendments), amendments)) {
        PUSH(arena, &home->fences, amendments);
    }
    return home;
}

static bool check_format(Ctx *ctx, const Yaml *root) {
    int64_t format = MANIFEST_FORMAT;
    const Yaml *node = yaml_get(root, "format");
    if (!yaml_int(ctx, node, 1, INT32_MAX, &format)) {
        return false;
    }
    if (format > MANIFEST_FORMAT) {
        report(ctx, node->where, MSG_BOOK_FORMAT_NEWER, (long long)format, MANIFEST_FORMAT);
    }
    return format <= MANIFEST_FORMAT;
}

static const Yaml *read_one(Ctx *ctx, Str path, bool allow_outside) {
    Str bytes = {0};
    YamlHome *home = home_of(ctx, path, allow_outside);
    const Yaml *root = file_read(ctx, path, &bytes) ? yaml_parse(ctx, path, bytes, home) : NULL;
    const bool sound = root && check_format(ctx, root) && yaml_keys(ctx, root, KEYS);
    return sound && yaml_text(ctx, yaml_get(root, "encoding"), &home->encoding) ? root : NULL;
}

// The file that this one builds on; empty if there is none.
static bool parent_of(Ctx *ctx, const Yaml *root, Str *path) {
    const Yaml *recipe = yaml_get(root, "recipe");
    const Yaml *extends = yaml_get(root, "extends");
    const Yaml *node = recipe ? recipe : extends;
    Str name = {0};
    *path = (Str){0};
    if (!node || !yaml_text(ctx, node, &name)) {
        return !node;
    }
    if (recipe && extends) {
        return fail(ctx, extends->where, MSG_TWO_PARENTS);
    }
    if (extends && str_in(path_extension(name), "yaml yml")) {
        return yaml_path(ctx, node, path);
    }
    Strs names = {0};
    *path = shipped(ctx, recipe != NULL, name, &names);
    if (!path->len) {
        report(ctx, node->where, MSG_PARENT_UNKNOWN, recipe ? "recipe" : "book", FMT(name),
               yaml_advice(ctx->arena, name, &names));
    }
    return path->len > 0;
}

static const Yaml *joined_lists(Arena *arena, const Yaml *under, const Yaml *over) {
    Yaml *joined = NEW(arena, Yaml);
    *joined = (Yaml){.kind = YAML_LIST, .where = over->where, .key = over->key, .home = over->home};
    const Yamls lists[] = {yaml_list(arena, under), yaml_list(arena, over)};
    for (size_t side = 0; side < COUNT_OF(lists); side++) {
        for (size_t i = 0; i < lists[side].len; i++) {
            PUSH(arena, &joined->items, lists[side].at[i]);
        }
    }
    return joined;
}

static const Yaml *build_on(Arena *arena, const Yaml *parent, const Yaml *child) {
    bool new_base = yaml_get(child, "base") || yaml_get(child, "editions");
    Yaml *under = NEW(arena, Yaml);
    *under = (Yaml){.kind = YAML_MAP};
    for (size_t i = 0; i < parent->items.len; i++) {
        if (!new_base || !str_in(parent->items.at[i]->key, OF_THE_BASE)) {
            PUSH(arena, &under->items, parent->items.at[i]);
        }
    }
    Yaml *over = NEW(arena, Yaml);
    *over = (Yaml){.kind = YAML_MAP, .where = child->where, .home = child->home};
    for (size_t i = 0; i < child->items.len; i++) {
        const Yaml *item = child->items.at[i];
        const Yaml *old = yaml_get(under, str_c(arena, item->key));
        bool grows = old && item->kind != YAML_NULL && str_in(item->key, GROWING);
        PUSH(arena, &over->items, grows ? joined_lists(arena, old, item) : item);
    }
    return yaml_merge(arena, under, over);
}

const Yaml *manifest_read(Ctx *ctx, Str path, const BookOptions *options, Strs *files) {
    Yamls chain = {0};
    Strs seen = {0};
    while (path.len) {
        const Yaml *root = read_one(ctx, path, options->read.allow_outside);
        if (!root) {
            return NULL;
        }
        PUSH(ctx->arena, &chain, root);
        PUSH(ctx->arena, files, path);
        PUSH(ctx->arena, &seen, path_real(ctx, path));
        if (!parent_of(ctx, root, &path)) {
            return NULL;
        }
        if (path.len && strs_have(&seen, path_real(ctx, path))) {
            report(ctx, root->where, MSG_BOOK_CIRCULAR, FMT(path));
            return NULL;
        }
        if (chain.len > LIMIT_NESTING) {
            ctx_limit(ctx, root->where, "books that build on each other", LIMIT_NESTING);
            return NULL;
        }
    }
    const Yaml *merged = NULL;
    for (size_t i = chain.len; i-- > 0;) {
        merged = merged ? build_on(ctx->arena, merged, chain.at[i]) : chain.at[i];
    }
    return merged;
}
