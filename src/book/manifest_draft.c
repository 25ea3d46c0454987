#include "book/manifest_draft.h"

#include "book/model.h"
#include "book/recognise.h"
#include "core/file.h"
#include "core/unicode.h"

static void add_value(Buf *out, const char *key, Str value) {
    if (value.len) {
        buf_format(out, "%s: %.*s\n", key, FMT(yaml_quote(out->arena, value)));
    }
}

static void add_list(Buf *out, const char *key, const Strs *files, size_t from) {
    for (size_t i = from; i < files->len; i++) {
        if (i == from) {
            buf_format(out, "\n%s:\n", key);
        }
        buf_format(out, "  - %.*s\n", FMT(yaml_quote(out->arena, files->at[i])));
    }
}

// "House Rules.md" gives "house-rules".
static Str module_name(Arena *arena, Str file, const Strs *taken) {
    Str words = fold_name(arena, path_stem(file));
    Buf name = {.arena = arena};
    for (size_t i = 0; i < words.len; i++) {
        if (is_alnum(words.p[i]) || (words.p[i] == ' ' && name.len)) {
            buf_char(&name, (char)(words.p[i] == ' ' ? '-' : words.p[i]));
        }
    }
    buf_add(&name, name.len ? S("") : S("module"));
    if (names_have(taken, buf_str(&name))) {
        buf_format(&name, "-%zu", taken->len + 1);
    }
    return buf_str(&name);
}

// Writes the modules, and returns how many of the sheets went to the recipe's; NOT_FOUND after reporting too few.
static size_t add_modules(Ctx *ctx, const ManifestDraft *draft, const Yaml *recipe, Buf *out) {
    const Yaml *modules = yaml_get(recipe, "modules");
    Buf lines = {.arena = ctx->arena};
    Strs names = {0};
    size_t used = 0;
    for (size_t i = 0; modules && i < modules->items.len; i++) {
        const Yaml *module = modules->items.at[i];
        PUSH(ctx->arena, &names, module->key);
        if (!module_lacks_file(module)) {
            continue;
        }
        if (used == draft->sheets.len) {
            const Yaml *title = yaml_get(module, "title");
            report(ctx, NOWHERE, MSG_RECIPE_NEEDS_FILE, FMT(draft->recipe), FMT(title ? title->text : module->key));
            return NOT_FOUND;
        }
        buf_format(&lines, "  %.*s:\n", FMT(module->key));
        add_value(&lines, "    file", draft->sheets.at[used++]);
    }
    for (size_t i = 0; i < draft->modules.len; i++) {
        Str name = module_name(ctx->arena, draft->modules.at[i], &names);
        PUSH(ctx->arena, &names, name);
        buf_format(&lines, "  %.*s:\n", FMT(yaml_quote(ctx->arena, name)));
        add_value(&lines, "    file", draft->modules.at[i]);
    }
    if (lines.len) {
        buf_format(out, "\nmodules:\n%.*s", FMT(buf_str(&lines)));
    }
    return used;
}

static void add_hints(const ManifestDraft *draft, const Yaml *recipe, Buf *out) {
    const Yaml *books = yaml_get(recipe, "books");
    for (size_t i = 0; books && i < books->items.len; i++) {
        const Yaml *title = yaml_get(books->items.at[i], "title");
        buf_format(out, "\n# If you own %.*s, name your copy to bring in the rules that the modules cite:\n",
                   FMT(title ? title->text : books->items.at[i]->key));
        buf_format(out, "# books:\n#   %.*s:\n#     file: FILE\n", FMT(books->items.at[i]->key));
    }
    if (!recipe && !draft->extends.len && !draft->modules.len) {
        buf_add(out, S("\n# Optional sheets, which apply only with --with NAME:\n"
                       "# modules:\n#   house-rules:\n#     file: house-rules.md\n"));
    }
}

static bool file_is_sheet(const Ctx *ctx, Str path, Str encoding) {
    Arena scratch = {0};
    Ctx trial = ctx_trial(ctx, &scratch);
    Print print;
    const bool is_sheet = read_print(&trial, path, &(ReadOptions){.encoding = encoding}, &print) &&
                          instruction_share(&trial, &print) >= SHEETS_SHARE;
    arena_free(&scratch);
    return is_sheet;
}

static void mention_recipes(Ctx *ctx, const Strs *files, Str encoding) {
    Arena scratch = {0};
    Ctx trial = ctx_trial(ctx, &scratch);
    const Recipes recipes = files->len ? shipped_recipes(&trial) : (Recipes){0};
    for (size_t i = 0; i < files->len; i++) {
        Print print;
        const bool is_read = read_print(&trial, files->at[i], &(ReadOptions){.encoding = encoding}, &print);
        const Recipe *recipe = is_read ? recipe_for(&scratch, &recipes, &print) : NULL;
        if (recipe) {
            report(ctx, NOWHERE, MSG_RECIPE_RECOGNISED, FMT(files->at[i]), FMT(recipe->name), FMT(recipe->name));
        }
    }
    arena_free(&scratch);
}

bool draft_text(Ctx *ctx, const ManifestDraft *draft, Buf *out) {
    if (draft->recipe.len && draft->extends.len) {
        return fail(ctx, NOWHERE, MSG_TWO_PARENTS);
    }
    if (!draft->base.len && !draft->extends.len) {
        return fail(ctx, NOWHERE, MSG_DRAFT_NEEDS_BASE);
    }
    if (draft->base.len && !draft->force && file_is_sheet(ctx, draft->base.at[0], draft->encoding)) {
        return fail(ctx, (Where){draft->base.at[0]}, MSG_SHEET_AS_RULEBOOK);
    }
    if (!draft->force && !draft->recipe.len) {
        mention_recipes(ctx, &draft->sheets, draft->encoding);
        mention_recipes(ctx, &draft->modules, draft->encoding);
    }
    const Yaml *recipe = draft->recipe.len ? book_recipe(ctx, draft->recipe) : NULL;
    Buf modules = {.arena = ctx->arena};
    size_t used = recipe || !draft->recipe.len ? add_modules(ctx, draft, recipe, &modules) : NOT_FOUND;
    if (used == NOT_FOUND) {
        return false;
    }
    buf_add(out, S("# A book for emend. Paths are relative to this file.\nformat: 1\n"));
    add_value(out, "recipe", draft->recipe);
    add_value(out, "extends", draft->extends);
    add_value(out, "title", draft->title);
    if (draft->base.len == 1) {
        add_value(out, "base", draft->base.at[0]);
    } else {
        add_list(out, "base", &draft->base, 0);
    }
    add_value(out, "version", draft->version);
    add_value(out, "counting", draft->counting);
    add_value(out, "encoding", draft->encoding);
    add_value(out, "page-map", draft->page_map);
    add_list(out, "sheets", &draft->sheets, used);
    buf_add(out, buf_str(&modules));
    add_list(out, "commentaries", &draft->commentaries, 0);
    add_list(out, "fixes", &draft->fixes, 0);
    add_hints(draft, recipe, out);
    return true;
}
