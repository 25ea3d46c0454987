#include "book/yaml.h"
#include "unit.h"

static const Yaml *parsed(Ctx *ctx, Str text) {
    static const YamlHome home = {.folder = {".", 1}};
    const Yaml *root = yaml_parse(ctx, S("book.yaml"), text, &home);
    ck_assert_ptr_nonnull(root);
    return root;
}

START_TEST(scalars_stay_as_typed) {
    const Yaml *root = parsed(unit_ctx(), S("a: 9.10\nb: 010\nc: null\nd: 'null'\ne: no\n"));
    ck_assert_text(yaml_get(root, "a")->text, "9.10");
    ck_assert_text(yaml_get(root, "b")->text, "010");
    ck_assert_ptr_null(yaml_get(root, "c"));
    ck_assert_text(yaml_get(root, "d")->text, "null");
    ck_assert_text(yaml_get(root, "e")->text, "no");
    ck_assert_uint_eq(yaml_get(root, "e")->where.line, 5);
}
END_TEST

START_TEST(an_alias_takes_its_own_key) {
    const Yaml *root = parsed(unit_ctx(), S("a: &both [x, y]\nb: *both\n"));
    ck_assert_text(yaml_get(root, "a")->key, "a");
    ck_assert_text(yaml_get(root, "b")->items.at[1]->text, "y");
}
END_TEST

START_TEST(maps_merge_in_order_and_the_rest_replaces) {
    Ctx *ctx = unit_ctx();
    const Yaml *merged = yaml_merge(ctx->arena, parsed(ctx, S("m: {a: 1, b: 2, c: 3}\nl: [1, 2]\n")),
                                    parsed(ctx, S("l: [3]\nm: {d: 4, b: null, a: 5}\n")));
    const Yamls *map = &yaml_get(merged, "m")->items;
    ck_assert_uint_eq(map->len, 3);
    ck_assert_text(map->at[0]->text, "5");
    ck_assert_text(map->at[1]->key, "c");
    ck_assert_text(map->at[2]->key, "d");
    ck_assert_uint_eq(yaml_get(merged, "l")->items.len, 1);
}
END_TEST

START_TEST(quoted_text_reads_back) {
    static const char *const texts[] = {"rules.md", "a: b", "#1",          "it's \"x\" \\", "null",  "~", " a ",
                                        "-",        "[x]",  "tab\there\n", "Règles – 2",    "*star", ""};
    Ctx *ctx = unit_ctx();
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Str line = str_format(ctx->arena, "key: %.*s\n", FMT(yaml_quote(ctx->arena, str_of(texts[i]))));
        ck_assert_text(yaml_get(parsed(ctx, line), "key")->text, texts[i]);
    }
}
END_TEST

Suite *suite_yaml(void) {
    return UNIT_SUITE("yaml", scalars_stay_as_typed, an_alias_takes_its_own_key,
                      maps_merge_in_order_and_the_rest_replaces, quoted_text_reads_back);
}
