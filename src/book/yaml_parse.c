// libyaml's events to a tree in the arena.
#include "book/yaml.h"
#include "core/limits.h"
#include "core/map.h"
#include "core/words.h"

#include <yaml.h>

// A list or map that is still open.
typedef struct Open {
    Yaml *node;
    Str anchor;
    size_t nodes_before;
    const Yaml *key; // in a map, the key that awaits its value
    Map keys;
} Open;

typedef struct Anchored {
    const Yaml *node;
    size_t nodes;
} Anchored;

typedef struct Builder {
    Ctx *ctx;
    Str file;
    const YamlHome *home;
    VEC(Open) open;
    Map anchors;
    size_t nodes; // aliases count in full, so that a few lines cannot stand for millions
    const Yaml *root;
} Builder;

static Str copy_of(Arena *arena, const yaml_char_t *text) { return str_copy(arena, str_of((const char *)text)); }

static Yaml *new_node(Builder *builder, YamlKind kind, const yaml_event_t *event) {
    Yaml *node = NEW(builder->ctx->arena, Yaml);
    *node = (Yaml){.kind = kind, .where = {builder->file, (uint32_t)event->start_mark.line + 1}, .home = builder->home};
    builder->nodes++;
    return node;
}

static void set_anchor(Builder *builder, Str anchor, const Yaml *node, size_t nodes) {
    if (anchor.len) {
        Anchored *anchored = NEW(builder->ctx->arena, Anchored);
        *anchored = (Anchored){node, nodes};
        *map_slot(builder->ctx->arena, &builder->anchors, anchor) = anchored;
    }
}

static bool add_key(Ctx *ctx, Open *map, Yaml *key) {
    if (key->kind != YAML_TEXT) {
        return fail(ctx, key->where, MSG_KEY_NOT_TEXT);
    }
    void **slot = map_slot(ctx->arena, &map->keys, key->text);
    if (*slot) {
        return fail(ctx, key->where, MSG_KEY_TWICE, FMT(key->text), ((const Yaml *)*slot)->where.line);
    }
    *slot = key;
    map->key = key;
    return true;
}

static bool add_node(Builder *builder, Yaml *node) {
    Ctx *ctx = builder->ctx;
    if (builder->nodes > LIMIT_YAML_VALUES) {
        ctx_limit(ctx, node->where, "values in a YAML file", LIMIT_YAML_VALUES);
        return false;
    }
    if (!builder->open.len) {
        if (builder->root) {
            return fail(ctx, node->where, MSG_YAML_TWO_DOCUMENTS);
        }
        builder->root = node;
        return true;
    }
    Open *parent = &LAST(&builder->open);
    if (parent->node->kind == YAML_MAP) {
        if (!parent->key) {
            return add_key(ctx, parent, node);
        }
        node->key = parent->key->text;
        node->where = parent->key->where;
        parent->key = NULL;
    }
    PUSH(ctx->arena, &parent->node->items, node);
    return true;
}

static bool on_scalar(Builder *builder, const yaml_event_t *event) {
    Arena *arena = builder->ctx->arena;
    Str text = copy_of(arena, event->data.scalar.value);
    if (text.len != event->data.scalar.length) {
        const Where where = {builder->file, (uint32_t)event->start_mark.line + 1};
        return fail(builder->ctx, where, MSG_YAML_NULL);
    }
    bool empty = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE && (!text.len || str_in(text, "~ null"));
    Yaml *node = new_node(builder, empty ? YAML_NULL : YAML_TEXT, event);
    node->text = empty ? S("") : text;
    set_anchor(builder, copy_of(arena, event->data.scalar.anchor), node, 1);
    return add_node(builder, node);
}

static bool on_alias(Builder *builder, const yaml_event_t *event) {
    Str name = str_of((const char *)event->data.alias.anchor);
    const Anchored *anchored = map_get(&builder->anchors, name);
    Yaml *node = new_node(builder, YAML_NULL, event);
    if (!anchored) {
        return fail(builder->ctx, node->where, MSG_YAML_ANCHOR, FMT(name));
    }
    node->kind = anchored->node->kind;
    node->text = anchored->node->text;
    node->items = anchored->node->items;
    builder->nodes += anchored->nodes;
    return add_node(builder, node);
}

static bool on_start(Builder *builder, const yaml_event_t *event, YamlKind kind, const yaml_char_t *anchor) {
    Open open = {.nodes_before = builder->nodes, .anchor = copy_of(builder->ctx->arena, anchor)};
    open.node = new_node(builder, kind, event);
    if (builder->open.len >= LIMIT_NESTING) {
        ctx_limit(builder->ctx, open.node->where, "levels of nesting", LIMIT_NESTING);
        return false;
    }
    PUSH(builder->ctx->arena, &builder->open, open);
    return true;
}

static bool on_end(Builder *builder) {
    if (!builder->open.len) {
        return true;
    }
    Open open = builder->open.at[--builder->open.len];
    set_anchor(builder, open.anchor, open.node, builder->nodes - open.nodes_before);
    return add_node(builder, open.node);
}

static bool on_event(Builder *builder, const yaml_event_t *event) {
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return on_scalar(builder, event);
    case YAML_ALIAS_EVENT:
        return on_alias(builder, event);
    case YAML_SEQUENCE_START_EVENT:
        return on_start(builder, event, YAML_LIST, event->data.sequence_start.anchor);
    case YAML_MAPPING_START_EVENT:
        return on_start(builder, event, YAML_MAP, event->data.mapping_start.anchor);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        return on_end(builder);
    default:
        return true;
    }
}

static void report_syntax(const Builder *builder, const yaml_parser_t *parser, Str bytes) {
    size_t line = parser->problem_mark.line;
    if (parser->error == YAML_READER_ERROR) {
        line += char_count(str_slice(bytes, 0, parser->problem_offset), '\n');
    }
    Str text = {0};
    for (size_t i = 0; i <= line; i++) {
        text = str_cut(&bytes, '\n');
    }
    const char *problem = parser->problem ? parser->problem : "it cannot be read";
    if (str_at(text, parser->problem_mark.column) == '\t') {
        problem = "indent with spaces, not tabs";
    }
    Ctx *ctx = builder->ctx;
    report(ctx, (Where){builder->file, (uint32_t)line + 1}, MSG_YAML_INVALID, problem);
    if (str_trim(text).len) {
        report_excerpt(ctx, (uint32_t)line + 1, text, 0, 0);
    }
    if (parser->context && parser->context_mark.line != line) {
        report(ctx, (Where){builder->file, (uint32_t)parser->context_mark.line + 1}, MSG_YAML_CONTEXT, parser->context);
    }
}

const Yaml *yaml_parse(Ctx *ctx, Str file, Str bytes, const YamlHome *home) {
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) {
        out_of_memory();
    }
    yaml_parser_set_input_string(&parser, (const unsigned char *)(bytes.p ? bytes.p : ""), bytes.len);
    Builder builder = {.ctx = ctx, .file = file, .home = home};
    bool ok = true;
    for (bool done = false; ok && !done;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event)) {
            report_syntax(&builder, &parser, bytes);
            ok = false;
            break;
        }
        done = event.type == YAML_STREAM_END_EVENT;
        ok = on_event(&builder, &event);
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    if (ok && (!builder.root || builder.root->kind == YAML_NULL)) {
        return new_node(&builder, YAML_MAP, &(yaml_event_t){0});
    }
    return ok ? builder.root : NULL;
}
