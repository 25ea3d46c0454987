// The `procedures` of book.yaml: which scripts an edition has, and comparing their odds between two editions.
#include "book/play.h"
#include "core/file.h"
#include "core/words.h"

static bool check_name(Ctx *ctx, const Yaml *node, const char *kind, Str name, Strs known) {
    if (strs_have(&known, name)) {
        return true;
    }
    return fail(ctx, node->where, MSG_SCRIPT_CONDITION_UNKNOWN, kind, FMT(name), yaml_advice(ctx->arena, name, &known));
}

// Reads `with` or `since`, and whether the edition has all that it names.
static bool read_condition(Ctx *ctx, const Edition *edition, const Yaml *entry, const char *key, Script *script,
                           bool *applies) {
    const Yaml *node = yaml_get(entry, key);
    const bool modules = strcmp(key, "with") == 0;
    Strs names = {0};
    if (!yaml_texts(ctx, node, &names)) {
        return false;
    }
    for (size_t i = 0; i < names.len; i++) {
        if (!check_name(ctx, node, modules ? "module" : "version", names.at[i],
                        modules ? book_modules(edition->book) : book_versions(edition->book))) {
            return false;
        }
        *applies &= edition_has(edition, names.at[i]);
        script->layer = names.at[i];
    }
    return true;
}

static bool read_script(Ctx *ctx, const Edition *edition, const Yaml *entry, Scripts *scripts) {
    Script script = {0};
    bool applies = true;
    const bool bare = entry->kind != YAML_MAP;
    if (!bare && !(yaml_keys(ctx, entry, "file with since") && yaml_need(ctx, entry, "file"))) {
        return false;
    }
    if (!yaml_path(ctx, bare ? entry : yaml_get(entry, "file"), &script.path) ||
        !read_condition(ctx, edition, entry, "since", &script, &applies) ||
        !read_condition(ctx, edition, entry, "with", &script, &applies) ||
        (applies && !file_read(ctx, script.path, &script.source))) {
        return false;
    }
    if (applies) {
        PUSH(ctx->arena, scripts, script);
    }
    return true;
}

bool edition_call(Ctx *ctx, const Edition *edition, const Call *call, CallResult *reply) {
    const Yamls entries = yaml_list(ctx->arena, book_section(edition->book, "procedures"));
    Scripts scripts = {0};
    for (size_t i = 0; i < entries.len; i++) {
        if (!read_script(ctx, edition, entries.at[i], &scripts)) {
            return false;
        }
    }
    const Tables *tables = edition_tables(ctx, edition);
    return tables && procedure_call(ctx, tables, &scripts, call, reply);
}

static int by_pair(const void *a, const void *b) {
    return fields_compare(&((const OddsPair *)a)->result, &((const OddsPair *)b)->result);
}

// Each result of either list, in order, with its odds in both.
static OddsPairs pair_up(Arena *arena, const ResultOddsList *before, const ResultOddsList *after) {
    const Odds never = {S("0"), 0};
    OddsPairs all = {0};
    for (size_t i = 0; i < before->len; i++) {
        PUSH(arena, &all, (OddsPair){before->at[i].result, before->at[i].odds, never});
    }
    for (size_t i = 0; i < after->len; i++) {
        PUSH(arena, &all, (OddsPair){after->at[i].result, never, after->at[i].odds});
    }
    sort_items(all.at, all.len, sizeof(OddsPair), by_pair);
    OddsPairs pairs = {0};
    for (size_t i = 0; i < all.len; i++) {
        OddsPair pair = all.at[i];
        if (i + 1 < all.len && by_pair(&pair, &all.at[i + 1]) == 0) {
            i++;
            pair.before = odds_sum(arena, pair.before, all.at[i].before);
            pair.after = odds_sum(arena, pair.after, all.at[i].after);
        }
        PUSH(arena, &pairs, pair);
    }
    return pairs;
}

bool odds_compare(Ctx *ctx, const Edition *before, const Edition *after, Str run, OddsComparison *comparison) {
    Arena *arena = ctx->arena;
    Call call = {.kind = CALL_ODDS};
    call_parse(arena, run, &call);
    CallResult old;
    CallResult new;
    if (!edition_call(ctx, before, &call, &old) || !call_report(ctx, &old) || !edition_call(ctx, after, &call, &new) ||
        !call_report(ctx, &new)) {
        return false;
    }
    const ResultOddsList old_fields = odds_by_field(arena, &old.outcomes);
    const ResultOddsList new_fields = odds_by_field(arena, &new.outcomes);
    *comparison = (OddsComparison){run, pair_up(arena, &old.outcomes, &new.outcomes),
                                   pair_up(arena, &old_fields, &new_fields), old.unresolved, new.unresolved};
    for (size_t i = 0; i < comparison->outcomes.len; i++) {
        comparison->differs |= !str_eq(comparison->outcomes.at[i].before.exact, comparison->outcomes.at[i].after.exact);
    }
    return true;
}
