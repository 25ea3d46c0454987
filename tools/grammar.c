// Turns the files of grammar/ into the tables of src/sheet/grammar.h, as C on standard output.
//
// Names of traits, tags and values are written out as their enums, so the C compiler finds a misspelt one.
#include "sheet/grammar.h"
#include "core/map.h"
#include "core/words.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Node Node;

typedef struct Part {
    Node *node;
    Use use;
    Str tag, value;
} Part;

struct Node {
    SymbolKind kind;
    size_t index;
    Str name; // of a rule or a trait
    Strs words;
    VEC(Part) parts;
    int64_t cost;
    Str where;
    bool defined, used, may_be_empty;
    Strs traits;
    uint64_t filter[FILTER_WORDS];
    enum { UNSEEN, OPEN, DONE } state;
};

typedef struct Compiler {
    Arena *arena;
    VEC(Node *) nodes;
    Map known; // rules, traits and sets of words, by how they are written
    Strs words, goals;
    Str where, rest; // the line in hand
} Compiler;

static _Noreturn void quit(Str where, const char *what, Str word) {
    fprintf(stderr, "%.*s: error: %s: %.*s\n", FMT(where), what, FMT(word));
    exit(1);
}

static Node *new_node(Compiler *c, SymbolKind kind) {
    Node *node = NEW(c->arena, Node);
    *node = (Node){kind, c->nodes.len, .where = c->where, .defined = true, .used = true};
    PUSH(c->arena, &c->nodes, node);
    return node;
}

static Node *named_node(Compiler *c, SymbolKind kind, Str name) {
    void **slot = map_slot(c->arena, &c->known, str_format(c->arena, "%d%.*s", kind, FMT(name)));
    if (!*slot) {
        Node *node = new_node(c, kind);
        node->name = name;
        node->defined = node->used = kind != SYMBOL_CHOICE;
        *slot = node;
    }
    return *slot;
}

static bool take(Compiler *c, char sign) {
    const bool found = str_at(c->rest, 0) == sign;
    c->rest = str_from(c->rest, found);
    return found;
}

static Str take_run(Compiler *c, const char *others) {
    size_t end = 0;
    while (is_alnum(str_at(c->rest, end)) || is_one_of(str_at(c->rest, end), others)) {
        end++;
    }
    const Str run = str_slice(c->rest, 0, end);
    c->rest = str_from(c->rest, end);
    return run;
}

static void add_word(Compiler *c, Node *node, Str word) {
    PUSH(c->arena, &node->words, word);
    if (!strs_have(&c->words, word)) {
        PUSH(c->arena, &c->words, word);
    }
}

static Node *words_node(Compiler *c, Str written) {
    Node *node = named_node(c, SYMBOL_WORDS, written);
    for (Str rest = node->words.len ? S("") : written; rest.len;) {
        const Str word = str_cut(&rest, '|');
        const Str stem = str_trim_set(word, "~");
        add_word(c, node, stem);
        if (stem.len < word.len) {
            add_word(c, node, str_format(c->arena, "%.*ss", FMT(stem)));
        }
    }
    return node;
}

// Each character between the marks is a sign.
static Node *signs_node(Compiler *c) {
    const Str signs = str_cut(&c->rest, '"');
    Node *node = named_node(c, SYMBOL_WORDS, str_format(c->arena, "\"%.*s", FMT(signs)));
    for (size_t at = node->words.len ? signs.len : 0, end = at; at < signs.len; at = end) {
        do {
            end++;
        } while (((unsigned char)str_at(signs, end) & 0xC0) == 0x80);
        add_word(c, node, str_slice(signs, at, end));
    }
    return node;
}

static void read_choices(Compiler *c, Node *choice);

static Node *read_atom(Compiler *c) {
    if (take(c, '(')) {
        Node *group = new_node(c, SYMBOL_CHOICE);
        read_choices(c, group);
        if (!take(c, ')')) {
            quit(c->where, "a bracket is not closed at", c->rest);
        }
        return group->parts.len == 1 ? group->parts.at[0].node : group;
    }
    if (take(c, '"')) {
        return signs_node(c);
    }
    const bool gap = take(c, '_');
    if (gap || take(c, '<')) {
        Node *rule = named_node(c, SYMBOL_CHOICE, gap ? S("_") : str_cut(&c->rest, '>'));
        rule->used = true;
        return rule;
    }
    const Str word = take_run(c, "|~-'");
    if (word.len == 0) {
        quit(c->where, "no item starts at", c->rest);
    }
    return is_upper(word.p[0]) ? named_node(c, SYMBOL_TRAIT, word) : words_node(c, word);
}

static Use read_repetition(Compiler *c) {
    if (take(c, '?')) {
        return USE_MAYBE;
    }
    if (take(c, '*')) {
        return USE_ANY;
    }
    return take(c, '+') ? USE_SOME : USE_ONCE;
}

static Part read_part(Compiler *c) {
    Part part = {c->nodes.at[0]};
    if (take(c, '@')) {
        part.tag = take_run(c, "");
        part.value = take(c, '=') ? take_run(c, "-") : S("");
        return part;
    }
    const char lookahead = str_at(c->rest, 0);
    if (take(c, '!') || take(c, '&')) {
        return (Part){read_atom(c), lookahead == '!' ? USE_NOT : USE_AHEAD};
    }
    const Str start = c->rest;
    part.tag = take_run(c, "");
    if (!take(c, ':')) {
        c->rest = start;
        part.tag = S("");
    }
    const Str inner = c->rest;
    const bool tagged_again = take_run(c, "").len && take(c, ':');
    c->rest = inner;
    if (tagged_again) {
        part.node = new_node(c, SYMBOL_SEQUENCE);
        const Part inside = read_part(c);
        PUSH(c->arena, &part.node->parts, inside);
        return part;
    }
    part.node = read_atom(c);
    part.use = read_repetition(c);
    return part;
}

static Node *read_sequence(Compiler *c) {
    Node *sequence = new_node(c, SYMBOL_SEQUENCE);
    for (c->rest = str_trim(c->rest); c->rest.len && !is_one_of(c->rest.p[0], "|)"); c->rest = str_trim(c->rest)) {
        if (!take(c, '^')) {
            const Part part = read_part(c);
            PUSH(c->arena, &sequence->parts, part);
        } else if (!str_to_int(take_run(c, ""), &sequence->cost) || sequence->cost > UINT8_MAX) {
            quit(c->where, "a cost must be a number up to 255, before", c->rest);
        }
    }
    const Part *only = sequence->parts.len == 1 ? sequence->parts.at : NULL;
    const bool is_bare = only && only->use == USE_ONCE && !only->tag.len && !sequence->cost;
    if (is_bare && LAST(&c->nodes) == sequence) {
        c->nodes.len--;
        return only->node;
    }
    return sequence;
}

static void read_choices(Compiler *c, Node *choice) {
    do {
        Node *sequence = read_sequence(c);
        PUSH(c->arena, &choice->parts, (Part){sequence});
    } while (take(c, '|'));
}

static Node *start_rule(Compiler *c) {
    Str name = str_cut(&c->rest, ':');
    if (str_starts(name, S("goal "))) {
        name = str_from(name, strlen("goal "));
        PUSH(c->arena, &c->goals, name);
    }
    Node *rule = named_node(c, SYMBOL_CHOICE, name);
    if (rule->defined) {
        quit(c->where, "a second rule has the name", name);
    }
    rule->defined = true;
    rule->used = rule->used || strs_have(&c->goals, name);
    return rule;
}

static Str read_file(Arena *arena, const char *path) {
    FILE *file = fopen(path, "r");
    char *text = NULL;
    if (!file || getdelim(&text, &(size_t){0}, '\0', file) < 0) {
        perror(path);
        exit(1);
    }
    const Str copy = str_copy(arena, str_of(text));
    free(text);
    fclose(file);
    return copy;
}

static void read_rules(Compiler *c, const char *path) {
    Node *rule = NULL;
    Str text = read_file(c->arena, path);
    for (size_t number = 1; text.len; number++) {
        c->where = str_format(c->arena, "%s:%zu", path, number);
        c->rest = str_cut(&text, '\n');
        if (is_one_of(str_at(str_trim(c->rest), 0), "#>=")) {
            continue;
        }
        for (; str_last(c->rest) == '\\'; number++) {
            const Str more = str_cut(&text, '\n');
            c->rest =
                str_format(c->arena, "%.*s%.*s", FMT(str_slice(c->rest, 0, c->rest.len - 1)), FMT(str_trim(more)));
        }
        if (c->rest.len && !is_space(c->rest.p[0])) {
            rule = start_rule(c);
        }
        if (str_trim(c->rest).len && rule) {
            read_choices(c, rule);
        }
        if (str_trim(c->rest).len) {
            quit(c->where, "this belongs to no production", c->rest);
        }
    }
}

static void add_starts(Compiler *c, Node *node, const Node *from) {
    for (size_t i = 0; i < FILTER_WORDS; i++) {
        node->filter[i] |= from->filter[i];
    }
    for (size_t i = 0; i < from->traits.len; i++) {
        if (!strs_have(&node->traits, from->traits.at[i])) {
            PUSH(c->arena, &node->traits, from->traits.at[i]);
        }
    }
}

// Finds the tokens at which a symbol can start. The parser works from the top, so no rule may start with itself.
static void find_starts(Compiler *c, Node *node) {
    if (node->state == OPEN) {
        quit(node->where, "this rule can start with itself", node->name);
    }
    if (node->state == DONE) {
        return;
    }
    node->state = OPEN;
    node->may_be_empty = node->kind == SYMBOL_EMPTY || node->kind == SYMBOL_SEQUENCE;
    for (size_t i = 0; i < node->words.len; i++) {
        const size_t bit = strs_find(&c->words, node->words.at[i]) % FILTER_BITS;
        node->filter[bit / 64] |= UINT64_C(1) << bit % 64;
    }
    if (node->kind == SYMBOL_TRAIT) {
        PUSH(c->arena, &node->traits, node->name);
    }
    for (size_t i = 0; i < node->parts.len && (node->kind == SYMBOL_CHOICE || node->may_be_empty); i++) {
        const Part *part = &node->parts.at[i];
        find_starts(c, part->node);
        if (part->use == USE_AHEAD || part->use == USE_NOT) {
            continue;
        }
        add_starts(c, node, part->node);
        const bool empty = part->node->may_be_empty || part->use == USE_MAYBE || part->use == USE_ANY;
        node->may_be_empty = node->kind == SYMBOL_CHOICE ? node->may_be_empty || empty : empty;
    }
    node->state = DONE;
}

static void put_enum(Str prefix, Str name) {
    for (size_t i = 0; i < prefix.len; i++) {
        putchar(to_upper(prefix.p[i]));
    }
    putchar('_');
    for (size_t i = 0; i < name.len; i++) {
        putchar(name.p[i] == '-' ? '_' : to_upper(name.p[i]));
    }
}

static void put_part(const Part *part) {
    int64_t number = 0;
    printf("{%zu, %d, ", part->node->index, (int)part->use);
    put_enum(S("tag"), part->tag.len ? part->tag : S("none"));
    printf(", ");
    if (part->value.len == 0 || str_to_int(part->value, &number)) {
        printf("%d", (int)number);
    } else {
        put_enum(str_eq(part->tag, S("adds")) ? S("unit") : part->tag, part->value);
    }
    printf("},");
}

static void put_items(const Compiler *c) {
    printf("static const RuleItem ITEMS[] = {\n");
    for (size_t n = 0; n < c->nodes.len; n++) {
        const Node *node = c->nodes.at[n];
        for (size_t i = 0; i < node->words.len; i++) {
            printf("{%zu},", strs_find(&c->words, node->words.at[i]));
        }
        for (size_t i = 0; i < node->parts.len; i++) {
            put_part(&node->parts.at[i]);
        }
        printf("\n");
    }
    printf("};\n");
}

static void put_symbols(const Compiler *c) {
    printf("static const Symbol SYMBOLS[] = {\n");
    for (size_t n = 0, first = 0; n < c->nodes.len; n++) {
        const Node *node = c->nodes.at[n];
        const size_t count = node->words.len + node->parts.len;
        printf("{%d, %d, %d, %zu, %zu, 0", (int)node->kind, (int)node->cost, node->may_be_empty, first, count);
        for (size_t i = 0; i < node->traits.len; i++) {
            printf(" | TRAIT_%.*s", FMT(node->traits.at[i]));
        }
        printf(", {");
        for (size_t i = 0; i < FILTER_WORDS; i++) {
            printf("%#llx,", (unsigned long long)node->filter[i]);
        }
        printf("}},\n");
        first += count;
    }
    printf("};\n");
}

static void put_grammar(Compiler *c) {
    printf("// Made by tools/grammar.c from grammar/.\n#include \"sheet/grammar.h\"\n");
    put_items(c);
    put_symbols(c);
    printf("static const Str WORDS[] = {\n");
    for (size_t i = 0; i < c->words.len; i++) {
        printf("{\"%.*s\", %zu},\n", FMT(c->words.at[i]), c->words.at[i].len);
    }
    printf("};\nconst Grammar GRAMMAR = {SYMBOLS, ITEMS, WORDS,  COUNT_OF(WORDS), {\n");
    for (size_t i = 0; i < c->goals.len; i++) {
        printf("[");
        put_enum(S("goal"), c->goals.at[i]);
        printf("] = %zu,\n", named_node(c, SYMBOL_CHOICE, c->goals.at[i])->index);
    }
    printf("}};\n_Static_assert(GOALS == %zu, \"each goal has a rule\");\n", c->goals.len);
}

static int by_text(const void *a, const void *b) { return str_compare(*(const Str *)a, *(const Str *)b); }

int main(int argc, char **argv) {
    Arena arena = {0};
    Compiler c = {&arena};
    new_node(&c, SYMBOL_EMPTY);
    PUSH(&arena, &c.words, S(""));
    for (int i = 1; i < argc; i++) {
        read_rules(&c, argv[i]);
    }
    sort_items(c.words.at, c.words.len, sizeof *c.words.at, by_text);
    for (size_t i = 0; i < c.nodes.len; i++) {
        const Node *node = c.nodes.at[i];
        if (!node->defined || !node->used) {
            quit(node->where, node->defined ? "nothing uses the rule" : "there is no rule", node->name);
        }
    }
    for (size_t i = 0; i < c.nodes.len; i++) {
        find_starts(&c, c.nodes.at[i]);
    }
    put_grammar(&c);
    arena_free(&arena);
    return 0;
}
