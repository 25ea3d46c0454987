// Which modules go together, and with which versions.
#include "book/model.h"
#include "core/limits.h"

Module *module_named(const Book *book, Str name) {
    for (size_t i = 0; i < book->modules.len; i++) {
        if (str_ieq(book->modules.at[i]->info.name, name)) {
            return book->modules.at[i];
        }
    }
    return NULL;
}

Strs book_modules(const Book *book) { return book->module_names; }

const ModuleInfo *book_module_info(const Book *book, Str module) {
    const Module *found = module_named(book, module);
    return found ? &found->info : NULL;
}

static Module *find_module(Ctx *ctx, const Book *book, Where where, Str name) {
    Module *module = module_named(book, name);
    if (!module) {
        report(ctx, where, MSG_MODULE_UNKNOWN, FMT(name),
               book->modules.len ? yaml_advice(ctx->arena, name, &book->module_names) : "; this book has none");
    }
    return module;
}

// The first of `names` that the module cannot go with, or NULL.
static const Module *excluded_among(const Book *book, const Module *module, const Strs *names) {
    for (size_t i = 0; i < book->modules.len; i++) {
        const Module *other = book->modules.at[i];
        if ((names_have(&module->info.excludes, other->info.name) ||
             names_have(&other->info.excludes, module->info.name)) &&
            names_have(names, other->info.name)) {
            return other;
        }
    }
    return NULL;
}

// A module applies after those that it requires, so they stand before it, and their own lists are already whole.
static bool close_requirements(Ctx *ctx, const Book *book, size_t index) {
    Module *module = book->modules.at[index];
    const Strs before = {.at = book->module_names.at, .len = index};
    Strs wanted = {0};
    for (size_t i = 0; i < module->info.requires.len; i++) {
        const Module *other = find_module(ctx, book, module->where, module->info.requires.at[i]);
        if (!other) {
            return false;
        }
        if (!names_have(&before, other->info.name)) {
            return fail(ctx, module->where, MSG_MODULE_ORDER, FMT(module->info.name), FMT(other->info.name));
        }
        PUSH(ctx->arena, &wanted, other->info.name);
        for (size_t j = 0; j < other->info.requires.len; j++) {
            if (!names_have(&wanted, other->info.requires.at[j])) {
                PUSH(ctx->arena, &wanted, other->info.requires.at[j]);
            }
        }
    }
    module->info.requires = (Strs){0};
    for (size_t i = 0; i < index; i++) {
        if (names_have(&wanted, before.at[i])) {
            PUSH(ctx->arena, &module->info.requires, before.at[i]);
        }
    }
    return true;
}

static bool settle_bound(Ctx *ctx, const Book *book, Where where, Str *name) {
    Version version;
    if (!name->len || !version_find(ctx, book, where, *name, &version)) {
        return !name->len;
    }
    *name = version_name(version);
    return true;
}

static bool check_module(Ctx *ctx, const Book *book, size_t index) {
    Module *module = book->modules.at[index];
    for (size_t i = 0; i < module->info.excludes.len; i++) {
        if (!find_module(ctx, book, module->where, module->info.excludes.at[i])) {
            return false;
        }
    }
    if (!close_requirements(ctx, book, index)) {
        return false;
    }
    const Module *clash = excluded_among(book, module, &module->info.requires);
    if (clash) {
        return fail(ctx, module->where, MSG_MODULE_CONTRADICTS, FMT(module->info.name), FMT(clash->info.name));
    }
    return settle_bound(ctx, book, module->where, &module->info.since) &&
           settle_bound(ctx, book, module->where, &module->info.until);
}

bool modules_check(Ctx *ctx, Book *book) {
    if (book->modules.len > LIMIT_MODULES) {
        ctx_limit(ctx, (Where){.file = book->path}, "modules", LIMIT_MODULES);
        return false;
    }
    for (size_t i = 0; i < book->modules.len; i++) {
        if (!check_module(ctx, book, i)) {
            return false;
        }
    }
    return true;
}

static bool suits(const Book *book, const ModuleInfo *module, Str version) {
    return (!module->since.len || version_reaches(book, version, module->since)) &&
           (!module->until.len || version_reaches(book, module->until, version));
}

static bool check_requirements(Ctx *ctx, const Book *book, const Module *module, const Strs *chosen) {
    Strs missing = {0};
    for (size_t i = 0; i < module->info.requires.len; i++) {
        if (!names_have(chosen, module->info.requires.at[i])) {
            PUSH(ctx->arena, &missing, module->info.requires.at[i]);
        }
    }
    if (missing.len) {
        report(ctx, module->where, MSG_MODULE_REQUIRES, FMT(module->info.name),
               FMT(str_join(ctx->arena, &missing, S("' and '"))), FMT(str_join(ctx->arena, &missing, S(" --with "))));
    }
    for (size_t i = 0; i < missing.len; i++) {
        report(ctx, module_named(book, missing.at[i])->where, MSG_MODULE_HERE, FMT(missing.at[i]));
    }
    return !missing.len;
}

static bool check_choice(Ctx *ctx, const Book *book, const Module *module, const Strs *chosen, Str version) {
    const ModuleInfo *info = &module->info;
    const Module *clash = excluded_among(book, module, chosen);
    if (clash) {
        report(ctx, module->where, MSG_MODULE_EXCLUDES, FMT(info->name), FMT(clash->info.name));
        return fail(ctx, clash->where, MSG_MODULE_HERE, FMT(clash->info.name));
    }
    if (!suits(book, info, version)) {
        bool early = info->since.len && !version_reaches(book, version, info->since);
        return fail(ctx, module->where, MSG_MODULE_UNSUITED, FMT(info->name), FMT(early ? info->since : info->until),
                    early ? "later" : "earlier", FMT(version));
    }
    return check_requirements(ctx, book, module, chosen);
}

static Strs in_book_order(Arena *arena, const Book *book, const Strs *names) {
    Strs ordered = {0};
    for (size_t i = 0; i < book->module_names.len; i++) {
        if (names_have(names, book->module_names.at[i])) {
            PUSH(arena, &ordered, book->module_names.at[i]);
        }
    }
    return ordered;
}

bool modules_choose(Ctx *ctx, const Book *book, const Strs *with, Str version, Strs *chosen) {
    Strs asked = {0};
    for (size_t i = 0; i < with->len; i++) {
        for (Str rest = with->at[i]; rest.len;) {
            Str name = str_trim(str_cut(&rest, ','));
            if (!find_module(ctx, book, (Where){.file = book->path}, name)) {
                return false;
            }
            PUSH(ctx->arena, &asked, name);
        }
    }
    *chosen = in_book_order(ctx->arena, book, &asked);
    // The last module's requirements take in the most.
    for (size_t i = chosen->len; i-- > 0;) {
        if (!check_choice(ctx, book, module_named(book, chosen->at[i]), chosen, version)) {
            return false;
        }
    }
    return true;
}

bool book_choice_with(Arena *arena, const Book *book, Choice *choice, Str module) {
    const Module *wanted = module_named(book, module);
    if (!wanted) {
        return false;
    }
    Strs all = in_book_order(arena, book, &choice->with);
    for (size_t i = 0; i <= wanted->info.requires.len; i++) {
        const Module *next = i < wanted->info.requires.len ? module_named(book, wanted->info.requires.at[i]) : wanted;
        if (excluded_among(book, next, &all) ||
            !suits(book, &next->info, choice->as_of.len ? choice->as_of : LAST(&book->version_names))) {
            return false;
        }
        PUSH(arena, &all, next->info.name);
    }
    choice->with = in_book_order(arena, book, &all);
    return true;
}

Choice book_choice_nearest(Arena *arena, const Book *book, const Choice *wanted) {
    Version version;
    const bool is_known = wanted->as_of.len && version_named(arena, book, wanted->as_of, &version);
    Choice choice = {is_known ? version_name(version) : S("")};
    for (size_t i = 0; i < wanted->with.len; i++) {
        (void)book_choice_with(arena, book, &choice, wanted->with.at[i]);
    }
    return choice;
}

void book_choice_fill(Arena *arena, const Book *book, Choice *choice) {
    for (size_t i = 0; i < book->module_names.len; i++) {
        (void)book_choice_with(arena, book, choice, book->module_names.at[i]);
    }
}
