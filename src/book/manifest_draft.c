#include "book/manifest_draft.h"

#include "book/model.h"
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
        if (module->kind != YAML_MAP || yaml_get(module, "file") || yaml_get(module, "in")) {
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

static size_t bytes_of_instructions(const Sheet *sheet) {
    size_t bytes = 0;
    const Entry *counted = NULL;
    for (size_t i = 0; i < sheet->edits.len; i++) {
        const Edit *edit = sheet->edits.at[i];
        // Any numbered rule of a rulebook reads as a note, or as a rule to add.
        const bool is_instruction = edit->op != OP_ATTACH && edit->op != OP_MANUAL && !edit->overlay && !edit->trial;
        if (is_instruction && edit->entry != counted) {
            counted = edit->entry;
            bytes += counted->text.len;
        }
    }
    return bytes;
}

// Whether much of a file's opening is entries that change a book's words.
static bool file_is_sheet(const Ctx *ctx, Str path, Str encoding) {
    enum { OPENING_LINES = 300 };
    Arena scratch = {0};
    Ctx trial = ctx_trial(ctx, &scratch);
    Print print;
    Sheets sheets = {0};
    size_t all = 0;
    size_t instructions = 0;
    if (read_print(&trial, path, &(ReadOptions){.encoding = encoding, .words_only = true}, &print)) {
        print.lines.len = MIN(print.lines.len, OPENING_LINES);
        for (size_t i = 0; i < print.lines.len; i++) {
            all += print.lines.at[i].text.len;
        }
        sheets_parse(&trial, &print, NULL, &sheets);
    }
    for (size_t i = 0; i < sheets.len; i++) {
        instructions += bytes_of_instructions(sheets.at[i]);
    }
    arena_free(&scratch);
    return 3 * instructions > all;
}

bool draft_text(Ctx *ctx, const ManifestDraft *draft, Buf *out) {
    if (draft->recipe.len && draft->extends.len) {
        return fail(ctx, NOWHERE, MSG_TWO_PARENTS);
    }
    if (draft->base.len && !draft->force && file_is_sheet(ctx, draft->base.at[0], draft->encoding)) {
        return fail(ctx, (Where){draft->base.at[0]}, MSG_SHEET_AS_RULEBOOK);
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
