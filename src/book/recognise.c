#include "book/recognise.h"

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

size_t instruction_share(const Ctx *ctx, const Print *print) {
    enum { OPENING_LINES = 300 };
    Arena scratch = {0};
    Ctx trial = ctx_trial(ctx, &scratch);
    Print opening = *print;
    opening.lines.len = MIN(opening.lines.len, OPENING_LINES);
    size_t all = 0;
    for (size_t i = 0; i < opening.lines.len; i++) {
        all += opening.lines.at[i].text.len;
    }
    Sheets sheets = {0};
    sheets_parse(&trial, &opening, NULL, &sheets);
    size_t instructions = 0;
    for (size_t i = 0; i < sheets.len; i++) {
        instructions += bytes_of_instructions(sheets.at[i]);
    }
    arena_free(&scratch);
    return (size_t)(100.0 * (double)instructions / (double)MAX(all, 1));
}

bool module_lacks_file(const Yaml *module) {
    return module->kind == YAML_MAP && !yaml_get(module, "file") && !yaml_get(module, "in");
}

static bool read_recipe(Ctx *ctx, Recipe *recipe) {
    const Yaml *root = book_recipe(ctx, recipe->name);
    const Yamls marks = yaml_list(ctx->arena, yaml_get(root, "marks"));
    for (size_t i = 0; i < marks.len; i++) {
        PUSH(ctx->arena, &recipe->marks, (Strs){0});
        if (!yaml_texts(ctx, marks.at[i], &LAST(&recipe->marks))) {
            return false;
        }
    }
    const Yaml *modules = yaml_get(root, "modules");
    for (size_t i = 0; modules && i < modules->items.len; i++) {
        recipe->takes_module |= module_lacks_file(modules->items.at[i]);
    }
    return root && yaml_text(ctx, yaml_get(root, "title"), &recipe->title) &&
           yaml_paths(ctx, yaml_get(root, "fixes"), &recipe->fixes);
}

Recipes shipped_recipes(const Ctx *ctx) {
    Ctx quiet = ctx_trial(ctx, ctx->arena);
    const Strs names = recipe_names(&quiet);
    Recipes recipes = {0};
    for (size_t i = 0; i < names.len; i++) {
        Recipe recipe = {names.at[i]};
        if (read_recipe(&quiet, &recipe)) {
            PUSH(ctx->arena, &recipes, recipe);
        }
    }
    return recipes;
}

// Only letters and figures count, since each format spaces, breaks and marks them up in its own way.
static void add_letters(Buf *out, Str text) {
    for (size_t i = 0; i < text.len; i++) {
        if (is_alnum(text.p[i])) {
            buf_char(out, to_lower(text.p[i]));
        }
    }
}

static bool has_all(Arena *arena, Str letters, const Strs *marks) {
    for (size_t i = 0; i < marks->len; i++) {
        Buf mark = {.arena = arena};
        add_letters(&mark, marks->at[i]);
        if (str_find(letters, buf_str(&mark)) == NOT_FOUND) {
            return false;
        }
    }
    return marks->len > 0;
}

const Recipe *recipe_for(Arena *arena, const Recipes *recipes, const Print *print) {
    Buf letters = {.arena = arena};
    for (size_t i = 0; i < print->lines.len; i++) {
        add_letters(&letters, print->lines.at[i].text);
    }
    for (size_t i = 0; i < recipes->len; i++) {
        const Recipe *recipe = &recipes->at[i];
        for (size_t k = 0; k < recipe->marks.len; k++) {
            if (has_all(arena, buf_str(&letters), &recipe->marks.at[k])) {
                return recipe;
            }
        }
    }
    return NULL;
}
