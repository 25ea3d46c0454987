// book.yaml as a tree in the arena, with typed access that reports the file, the line and what was probably meant.
//
// Every getter accepts a NULL node (an absent key), and then succeeds and leaves its result alone. A getter that
// returns false has reported why. Scalars are kept as typed, so that the rule 9.10 is never the number 9.1.
//
//     const YamlField fields[] = {{"rule", .text = &rule, .needed = true}, {"with", .texts = &with}, {0}};
//     if (!yaml_fields(ctx, entry, fields)) { return false; }
#pragma once

#include "core/ctx.h"

typedef enum YamlKind { YAML_NULL, YAML_TEXT, YAML_LIST, YAML_MAP } YamlKind;

// Where the paths of one file start from, and the folders that they must stay in (none for anywhere).
typedef struct YamlHome {
    Str folder;
    Strs fences;
    Str encoding; // of the texts that it names; may be empty
} YamlHome;

typedef struct Yaml Yaml;
typedef VEC(const Yaml *) Yamls;

struct Yaml {
    YamlKind kind;
    Where where; // of its key, if it has one
    Str key;     // in its parent, if that is a map
    Str text;    // YAML_TEXT
    Yamls items; // of a list, or the values of a map, in the file's order
    const YamlHome *home;
};

// NULL after reporting the line and the cause. An empty file is an empty map.
const Yaml *yaml_parse(Ctx *ctx, Str file, Str bytes, const YamlHome *home);

// `over` laid on `under`: maps merge key by key, a null removes its key, and anything else replaces.
const Yaml *yaml_merge(Arena *arena, const Yaml *under, const Yaml *over);

// A map's value; NULL if it is absent or null, or if `map` is NULL or no map.
const Yaml *yaml_get(const Yaml *map, const char *key);

// Checks that the node is a map, with no keys but the space-separated `keys`; NULL allows any.
bool yaml_keys(Ctx *ctx, const Yaml *map, const char *keys);

// Checks that a map has this key.
bool yaml_need(Ctx *ctx, const Yaml *map, const char *key);

// A key of a map, and where its value goes. With nowhere, the caller reads it.
typedef struct YamlField {
    const char *key;
    Str *text;
    Strs *texts;
    bool *flag;
    bool needed;
} YamlField;

// Checks that the node is a map with no other keys, and reads these. The list ends with {0}.
bool yaml_fields(Ctx *ctx, const Yaml *map, const YamlField *fields);

// A list's items; any other node counts as a list of one.
Yamls yaml_list(Arena *arena, const Yaml *node);

bool yaml_text(Ctx *ctx, const Yaml *node, Str *text);
bool yaml_texts(Ctx *ctx, const Yaml *node, Strs *texts); // appends one or a list
bool yaml_int(Ctx *ctx, const Yaml *node, int64_t least, int64_t most, int64_t *value);

// The position of the value among the space-separated `words`.
bool yaml_word(Ctx *ctx, const Yaml *node, const char *words, size_t *index);

// A file or folder that exists, relative to the book.yaml that names it and inside that book's folder.
bool yaml_path(Ctx *ctx, const Yaml *node, Str *path);
bool yaml_paths(Ctx *ctx, const Yaml *node, Strs *paths); // appends one or a list

// The choice that was probably meant, or failing that all of them, to end a message with.
const char *yaml_advice(Arena *arena, Str typed, const Strs *choices);

// The text as a YAML scalar, quoted if it needs to be.
Str yaml_quote(Arena *arena, Str text);
