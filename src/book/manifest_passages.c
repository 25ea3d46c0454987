// The keys of book.yaml that speak of a sheet's passages: `cites`, `passages` and `imports`.
#include "book/model.h"
#include "doc/number.h"

static bool read_other_book(Ctx *ctx, const Book *book, const Yaml *node, OtherBook **other) {
    Str name = {0};
    if (!yaml_text(ctx, node, &name)) {
        return false;
    }
    Strs names = {0};
    for (size_t i = 0; i < book->others.len; i++) {
        if (str_eq(book->others.at[i]->name, name)) {
            *other = book->others.at[i];
            return true;
        }
        PUSH(ctx->arena, &names, book->others.at[i]->name);
    }
    return fail(ctx, node->where, MSG_OTHER_BOOK_UNLISTED, FMT(name), yaml_advice(ctx->arena, name, &names));
}

static bool is_number(Str word, Str *bare) {
    Number number;
    if (!number_scan(word, &number) || number.length != word.len) {
        return false;
    }
    *bare = number.bare;
    return true;
}

// "7.13" or "7.0 to 7.23"
static bool read_range(Ctx *ctx, const Yaml *node, RuleRange *range) {
    Str text = {0};
    if (!yaml_text(ctx, node, &text)) {
        return false;
    }
    Str first = str_next_word(&text);
    Str to = str_next_word(&text);
    Str last = to.len ? str_next_word(&text) : first;
    if (!is_number(first, &range->first) || !is_number(last, &range->last) || str_trim(text).len ||
        (to.len && !str_eq(to, S("to")))) {
        return fail(ctx, node->where, MSG_RANGE_MALFORMED, FMT(node->text));
    }
    return true;
}

static bool read_ranges(Ctx *ctx, const Yaml *node, RuleRanges *ranges) {
    Yamls items = yaml_list(ctx->arena, node);
    for (size_t i = 0; i < items.len; i++) {
        RuleRange range;
        if (!read_range(ctx, items.at[i], &range)) {
            return false;
        }
        PUSH(ctx->arena, ranges, range);
    }
    return true;
}

bool manifest_cites(Ctx *ctx, const Book *book, const Yaml *node, CitesRules *cites) {
    Yamls items = yaml_list(ctx->arena, node);
    for (size_t i = 0; i < items.len; i++) {
        const Yaml *item = items.at[i];
        bool keyed = item->kind == YAML_MAP;
        CitesRule rule = {0};
        if (keyed && !(yaml_keys(ctx, item, "book only except in") && yaml_need(ctx, item, "book"))) {
            return false;
        }
        if (!read_other_book(ctx, book, keyed ? yaml_get(item, "book") : item, &rule.book) ||
            !read_ranges(ctx, yaml_get(item, "only"), &rule.only) ||
            !read_ranges(ctx, yaml_get(item, "except"), &rule.except) ||
            !read_ranges(ctx, yaml_get(item, "in"), &rule.in)) {
            return false;
        }
        PUSH(ctx->arena, cites, rule);
    }
    return true;
}

// "9.16, para 2", or choices such as "7.0 | 5.0 | none"
static bool read_place(Ctx *ctx, const Yaml *node, PlaceChoices *place) {
    Str rest = {0};
    if (!yaml_text(ctx, node, &rest)) {
        return false;
    }
    do {
        Str choice = str_trim(str_cut(&rest, '|'));
        Address address = {0};
        if (str_ends(choice, S(", legend"))) {
            choice.len -= S(", legend").len;
            place->legend = true;
        }
        if (place->choices.len && str_eq(choice, S("none"))) {
            place->optional = true;
        } else if (choice.len && address_parse(ctx->arena, choice, &address)) {
            PUSH(ctx->arena, &place->choices, address);
        } else {
            return fail(ctx, node->where, MSG_PLACE_MALFORMED, FMT(choice));
        }
    } while (rest.len);
    return true;
}

static bool read_places(Ctx *ctx, const Yaml *node, PlaceList *places) {
    Yamls items = yaml_list(ctx->arena, node);
    for (size_t i = 0; i < items.len; i++) {
        PlaceChoices place = {0};
        if (!read_place(ctx, items.at[i], &place)) {
            return false;
        }
        PUSH(ctx->arena, places, place);
    }
    return true;
}

static bool read_passage(Ctx *ctx, const Yaml *node, Placement *placement) {
    size_t treatment = NOT_FOUND;
    const YamlField fields[] = {{"passage", &placement->first, .needed = yaml_get(node, "through") != NULL},
                                {"through", &placement->last},
                                {"with"},
                                {"supersedes"},
                                {"as"},
                                {0}};
    if (!yaml_fields(ctx, node, fields) ||
        !yaml_word(ctx, yaml_get(node, "as"), "rule commentary reprint", &treatment)) {
        return false;
    }
    placement->treatment = treatment == NOT_FOUND ? TREAT_AS_READ : (Treatment)(TREAT_AS_RULE + treatment);
    const Yaml *supersedes = yaml_get(node, "supersedes");
    if (supersedes && placement->treatment == TREAT_AS_COMMENTARY) {
        return fail(ctx, supersedes->where, MSG_COMMENTARY_SUPERSEDES);
    }
    if (!supersedes && !yaml_get(node, "with") && placement->treatment == TREAT_AS_READ) {
        return fail(ctx, node->where, MSG_PASSAGE_IDLE);
    }
    return true;
}

static bool read_import(Ctx *ctx, const Book *book, const Yaml *node, Placement *placement) {
    return yaml_keys(ctx, node, "book rules with supersedes") && yaml_need(ctx, node, "book") &&
           yaml_need(ctx, node, "rules") && read_other_book(ctx, book, yaml_get(node, "book"), &placement->from) &&
           read_range(ctx, yaml_get(node, "rules"), &placement->rules);
}

bool manifest_placements(Ctx *ctx, const Book *book, const Yaml *node, Issue *issue) {
    Yamls passages = yaml_list(ctx->arena, yaml_get(node, "passages"));
    Yamls imports = yaml_list(ctx->arena, yaml_get(node, "imports"));
    for (size_t i = 0; i < passages.len + imports.len; i++) {
        const Yaml *item = i < passages.len ? passages.at[i] : imports.at[i - passages.len];
        Placement placement = {.where = item->where};
        bool ok = i < passages.len ? read_passage(ctx, item, &placement) : read_import(ctx, book, item, &placement);
        if (!ok || !read_places(ctx, yaml_get(item, "with"), &placement.with) ||
            !read_places(ctx, yaml_get(item, "supersedes"), &placement.supersedes)) {
            return false;
        }
        PUSH(ctx->arena, &issue->placements, placement);
    }
    return true;
}
