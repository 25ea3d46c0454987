// The `examples` of book.yaml: worked examples, tied to procedures, that `emend check` holds against the rules.
#include "book/play.h"
#include "check/checks.h"
#include "core/unicode.h"

#include <math.h>

typedef struct Example {
    Where where;
    Str name, rule;
    Choice choice;
    Call call;
    const Yaml *expect;
} Example;

typedef struct Examiner {
    Ctx *ctx;
    Edition *edition;
    Map editions; // by version and modules
    Findings *findings;
} Examiner;

static bool read_example(Ctx *ctx, const Yaml *entry, Example *example) {
    Str run = {0};
    Strs dice = {0};
    *example =
        (Example){entry->where, .call = {.kind = CALL_RUN, .dice_given = true}, .expect = yaml_get(entry, "expect")};
    const YamlField fields[] = {{"name", &example->name},
                                {"rule", &example->rule},
                                {"run", &run, .needed = true},
                                {"dice", .texts = &dice},
                                {"with", .texts = &example->choice.with},
                                {"as_of", &example->choice.as_of},
                                {"expect", .needed = true},
                                {0}};
    if (!yaml_fields(ctx, entry, fields) || !yaml_keys(ctx, example->expect, NULL) ||
        !faces_parse(ctx, entry->where, str_join(ctx->arena, &dice, S(",")), &example->call.faces)) {
        return false;
    }
    call_parse(ctx->arena, run, &example->call);
    example->name = example->name.len > 0 ? example->name : str_format(ctx->arena, "the example '%.*s'", FMT(run));
    return true;
}

static Str choice_key(Arena *arena, Str version, const Strs *modules) {
    return str_format(arena, "%.*s\n%.*s", FMT(version), FMT(str_join(arena, modules, S("\n"))));
}

// An example is run in its own version and modules, whichever are being checked.
static const Edition *edition_for(Examiner *x, const Example *example) {
    const Str key = choice_key(x->ctx->arena, example->choice.as_of, &example->choice.with);
    void **slot = map_slot(x->ctx->arena, &x->editions, key);
    if (!*slot) {
        *slot = book_edition(x->ctx, x->edition->book, &example->choice);
    }
    if (!*slot) {
        report(x->ctx, example->where, MSG_EXAMPLE_HERE, FMT(example->name));
    }
    return *slot;
}

static bool agrees(Arena *arena, Str expected, const Field *field) {
    const Str folded = fold(arena, expected);
    Fraction value;
    if (!isnan(field->number) && folded.len > 0 && fraction_scan(folded, &value) == folded.len) {
        return fabs(fraction_value(value) - field->number) < 1e-9;
    }
    if (str_in(field->json, "true false")) {
        return str_in(folded, str_eq(field->json, S("true")) ? "true yes" : "false no");
    }
    return str_eq(folded, fold(arena, field->text));
}

// The result, or else the last figure recorded under that name.
static const Field *field_named(const CallResult *reply, Str name) {
    const Field *field = fields_get(&reply->result, name);
    for (size_t i = reply->records.len; !field && i-- > 0;) {
        field = str_eq(reply->records.at[i].name, name) ? &reply->records.at[i] : NULL;
    }
    return field;
}

static bool compare(Ctx *ctx, const Example *example, const CallResult *reply, Strs *faults) {
    Arena *arena = ctx->arena;
    for (size_t i = 0; i < example->expect->items.len; i++) {
        const Yaml *node = example->expect->items.at[i];
        Strs items = {0};
        if (!yaml_texts(ctx, node, &items)) {
            return false;
        }
        const Str expected = str_join(arena, &items, S(","));
        const Field *field = field_named(reply, node->key);
        if (!field) {
            PUSH(arena, faults,
                 reply->ending == ENDED_WELL ? str_format(arena, "the procedure gives no %.*s", FMT(node->key))
                                             : str_format(arena, "for %.*s, %.*s", FMT(node->key), FMT(reply->error)));
        } else if (!agrees(arena, expected, field)) {
            PUSH(arena, faults,
                 str_format(arena, "it has %.*s %.*s where the rules give %.*s", FMT(node->key), FMT(expected),
                            FMT(field->text)));
        }
    }
    if (reply->ending == ENDED_WELL && reply->faces.len < example->call.faces.len) {
        PUSH(arena, faults,
             str_format(arena, "it rolls %zu dice where the rules call for %zu", example->call.faces.len,
                        reply->faces.len));
    }
    return true;
}

static void add_finding(Examiner *x, const Example *example, Str fault) {
    const Str message =
        str_format(x->ctx->arena, "%.*s disagrees with the rules: %.*s", FMT(example->name), FMT(fault));
    PUSH(x->ctx->arena, x->findings,
         (Finding){"example", example->where, example->rule.len > 0 ? example->rule : example->name, message});
}

// A script that is broken would fail every later example in the same way.
static bool is_broken(Examiner *x, const CallResult *reply) {
    if (reply->ending == ENDED_BROKEN) {
        PUSH(x->ctx->arena, x->findings, (Finding){"procedure", reply->where, .message = reply->error});
    }
    return reply->ending == ENDED_BROKEN;
}

bool check_examples(Ctx *ctx, Edition *edition, Findings *findings) {
    Examiner x = {.ctx = ctx, .edition = edition, .findings = findings};
    CallResult reply = {0};
    if (book_section(edition->book, "procedures") && !edition_call(ctx, edition, &(Call){CALL_LIST}, &reply)) {
        return false;
    }
    const Yamls entries = yaml_list(ctx->arena, book_section(edition->book, "examples"));
    for (size_t i = 0; !is_broken(&x, &reply) && i < entries.len; i++) {
        Example example;
        const Edition *own = read_example(ctx, entries.at[i], &example) ? edition_for(&x, &example) : NULL;
        Strs faults = {0};
        if (!own || !edition_call(ctx, own, &example.call, &reply) || !compare(ctx, &example, &reply, &faults)) {
            return false;
        }
        if (reply.ending == ENDED_REFUSED) {
            add_finding(&x, &example, reply.error);
        } else if (reply.ending != ENDED_BROKEN && faults.len > 0) {
            add_finding(&x, &example, str_join(ctx->arena, &faults, S("; ")));
        }
    }
    return true;
}
