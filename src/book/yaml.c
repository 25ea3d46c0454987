// Typed access to a YAML tree.
#include "book/yaml.h"
#include "core/file.h"
#include "core/map.h"
#include "core/pattern.h"
#include "core/suggest.h"
#include "core/words.h"

// The key that another word for the same thing stands for, if it is one of `keys`.
static Str key_meant(Str typed, const Strs *keys) {
    static const char *const others[][2] = {
        {"sheets", "errata erratum amendments corrections updates faq"},
        {"base", "rulebook rules source book file files"},
        {"file", "path source sheet"},
        {"title", "name label"},
        {"editions", "versions printings"},
        {"modules", "options optional variants expansions house-rules"},
        {"commentaries", "comments notes articles"},
        {"requires", "needs depends depends-on dependencies"},
        {"excludes", "conflicts conflicts-with incompatible"},
        {"supersedes", "replaces overrides"},
        {"replaces", "supersedes"},
        {"qrs", "quick-reference reference"},
    };
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (str_in(typed, others[i][1]) && strs_have(keys, str_of(others[i][0]))) {
            return str_of(others[i][0]);
        }
    }
    return typed;
}

const char *yaml_advice(Arena *arena, Str typed, const Strs *choices) {
    const char *nearest = did_you_mean(arena, typed, choices);
    return *nearest || !choices->len
               ? nearest
               : str_format(arena, "; expected one of %.*s", FMT(str_join(arena, choices, S(", ")))).p;
}

static bool expected(Ctx *ctx, const Yaml *node, const char *what) {
    static const char *const FOUND[] = {"empty", "", "a list", "a set of keys"};
    Str subject = node->key.len ? str_format(ctx->arena, "'%.*s'", FMT(node->key)) : S("this");
    Str found = node->kind == YAML_TEXT ? str_format(ctx->arena, "'%.*s'", FMT(node->text)) : str_of(FOUND[node->kind]);
    return fail(ctx, node->where, MSG_VALUE_UNSUITED, FMT(subject), what, FMT(found));
}

// The depth is bounded by yaml_parse.
const Yaml *yaml_merge(Arena *arena, const Yaml *under, const Yaml *over) {
    if (!under || under->kind != YAML_MAP || over->kind != YAML_MAP) {
        return over;
    }
    Yaml *merged = NEW(arena, Yaml);
    *merged = *over;
    merged->items = (Yamls){.at = NEW_ARRAY(arena, const Yaml *, under->items.len + over->items.len + 1)};
    Map slots = {0};
    const Yamls *sides[] = {&under->items, &over->items};
    for (size_t side = 0; side < COUNT_OF(sides); side++) {
        for (size_t i = 0; i < sides[side]->len; i++) {
            const Yaml *item = sides[side]->at[i];
            void **slot = map_slot(arena, &slots, item->key);
            if (!*slot) {
                *slot = (void *)&merged->items.at[merged->items.len++];
            }
            const Yaml **place = (const Yaml **)*slot;
            *place = yaml_merge(arena, *place, item);
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < merged->items.len; i++) {
        if (merged->items.at[i]->kind != YAML_NULL) {
            merged->items.at[kept++] = merged->items.at[i];
        }
    }
    merged->items.len = merged->items.cap = kept;
    return merged;
}

const Yaml *yaml_get(const Yaml *map, const char *key) {
    for (size_t i = 0; map && map->kind == YAML_MAP && i < map->items.len; i++) {
        if (str_eq(map->items.at[i]->key, str_of(key))) {
            return map->items.at[i]->kind == YAML_NULL ? NULL : map->items.at[i];
        }
    }
    return NULL;
}

bool yaml_keys(Ctx *ctx, const Yaml *map, const char *keys) {
    if (map && map->kind != YAML_MAP) {
        return expected(ctx, map, "lines of 'key: value'");
    }
    Strs known = split_words(ctx->arena, str_of(keys));
    bool ok = true;
    for (size_t i = 0; map && keys && i < map->items.len; i++) {
        const Yaml *item = map->items.at[i];
        if (!strs_have(&known, item->key)) {
            report(ctx, item->where, MSG_KEY_UNKNOWN, FMT(item->key),
                   yaml_advice(ctx->arena, key_meant(item->key, &known), &known));
            ok = false;
        }
    }
    return ok;
}

bool yaml_need(Ctx *ctx, const Yaml *map, const char *key) {
    if (map && !yaml_get(map, key)) {
        return fail(ctx, map->where, MSG_KEY_MISSING, key);
    }
    return true;
}

Yamls yaml_list(Arena *arena, const Yaml *node) {
    Yamls list = {0};
    if (node && node->kind == YAML_LIST) {
        list = node->items;
        list.cap = list.len;
    } else if (node && node->kind != YAML_NULL) {
        PUSH(arena, &list, node);
    }
    return list;
}

bool yaml_text(Ctx *ctx, const Yaml *node, Str *text) {
    if (node && node->kind != YAML_TEXT) {
        return expected(ctx, node, "text");
    }
    if (node) {
        *text = node->text;
    }
    return true;
}

static bool each(Ctx *ctx, const Yaml *node, bool (*get)(Ctx *, const Yaml *, Str *), Strs *texts) {
    Yamls items = yaml_list(ctx->arena, node);
    for (size_t i = 0; i < items.len; i++) {
        Str text = {0};
        if (!get(ctx, items.at[i], &text)) {
            return false;
        }
        PUSH(ctx->arena, texts, text);
    }
    return true;
}

bool yaml_texts(Ctx *ctx, const Yaml *node, Strs *texts) { return each(ctx, node, yaml_text, texts); }
bool yaml_paths(Ctx *ctx, const Yaml *node, Strs *paths) { return each(ctx, node, yaml_path, paths); }

bool yaml_int(Ctx *ctx, const Yaml *node, int64_t least, int64_t most, int64_t *value) {
    if (!node) {
        return true;
    }
    int64_t read = 0;
    if (!str_to_int(node->text, &read) || read < least || read > most) {
        return expected(
            ctx, node, str_format(ctx->arena, "a whole number from %lld to %lld", (long long)least, (long long)most).p);
    }
    *value = read;
    return true;
}

static bool yaml_bool(Ctx *ctx, const Yaml *node, bool *value) {
    if (node && !str_in(node->text, "true false yes no")) {
        return expected(ctx, node, "true or false");
    }
    if (node) {
        *value = str_in(node->text, "true yes");
    }
    return true;
}

static bool read_field(Ctx *ctx, const Yaml *node, const YamlField *field) {
    if (field->text) {
        return yaml_text(ctx, node, field->text);
    }
    if (field->texts) {
        return yaml_texts(ctx, node, field->texts);
    }
    return !field->flag || yaml_bool(ctx, node, field->flag);
}

bool yaml_fields(Ctx *ctx, const Yaml *map, const YamlField *fields) {
    Buf keys = {.arena = ctx->arena};
    for (const YamlField *field = fields; field->key; field++) {
        buf_format(&keys, "%s ", field->key);
    }
    bool sound = yaml_keys(ctx, map, buf_str(&keys).p);
    for (const YamlField *field = fields; sound && field->key; field++) {
        sound =
            (!field->needed || yaml_need(ctx, map, field->key)) && read_field(ctx, yaml_get(map, field->key), field);
    }
    return sound;
}

bool yaml_word(Ctx *ctx, const Yaml *node, const char *words, size_t *index) {
    Str word = {0};
    if (!node || !yaml_text(ctx, node, &word)) {
        return !node;
    }
    Strs known = split_words(ctx->arena, str_of(words));
    size_t found = strs_find(&known, str_lower(ctx->arena, word));
    if (found == NOT_FOUND) {
        return fail(ctx, node->where, MSG_VALUE_UNKNOWN, FMT(word), yaml_advice(ctx->arena, word, &known));
    }
    *index = found;
    return true;
}

// Takes out "folder/..", which only clutters messages, unless a link gives it another meaning.
static Str tidied(Ctx *ctx, Str path) {
    const Str tidy = path_tidy(ctx->arena, path);
    return !str_eq(tidy, S("-")) && str_eq(path_real(ctx, tidy), path_real(ctx, path)) ? tidy : path;
}

static bool is_fenced_in(Ctx *ctx, Str path, const Strs *fences) {
    for (size_t i = 0; i < fences->len; i++) {
        if (path_is_inside(ctx, path, fences->at[i])) {
            return true;
        }
    }
    return fences->len == 0;
}

bool yaml_path(Ctx *ctx, const Yaml *node, Str *path) {
    if (!node) {
        return true;
    }
    if (node->kind != YAML_TEXT || !node->text.len) {
        return expected(ctx, node, "the name of a file");
    }
    Arena *arena = ctx->arena;
    Str joined = path_join(arena, node->home->folder, node->text);
    joined = str_eq(joined, S("-")) ? S("./-") : joined; // a book never reads standard input
    if (!path_real(ctx, joined).len) {
        return fail(ctx, node->where, MSG_FILE_MISSING, FMT(joined));
    }
    if (file_kind(ctx, joined) == FILE_STREAM) {
        return fail(ctx, node->where, MSG_FILE_IS_STREAM, FMT(joined));
    }
    if (!is_fenced_in(ctx, joined, &node->home->fences)) {
        return fail(ctx, node->where, MSG_FILE_OUTSIDE, FMT(node->text));
    }
    *path = tidied(ctx, joined);
    return true;
}

Str yaml_quote(Arena *arena, Str text) {
    PATTERN(PLAIN, "(?!(?i)null$)[[:alnum:]][\\w ./+()-]*(?<! )");
    if (pattern_is(&PLAIN, text, NULL)) {
        return text;
    }
    Buf out = {.arena = arena};
    buf_char(&out, '"');
    for (size_t i = 0; i < text.len; i++) {
        unsigned char c = (unsigned char)text.p[i];
        if (c < ' ' || c == 0x7f) {
            buf_format(&out, "\\x%02x", c);
        } else {
            buf_format(&out, c == '"' || c == '\\' ? "\\%c" : "%c", c);
        }
    }
    buf_char(&out, '"');
    return buf_str(&out);
}
