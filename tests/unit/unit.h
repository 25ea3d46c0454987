// What unit tests share. Each test_NAME.c defines suite_NAME, and the build lists them in suites.inc.
#pragma once

#include "core/ctx.h"

#include <check.h>

#define SUITE(name) Suite *suite_##name(void);
#include "suites.inc"
#undef SUITE

// An arena and a context whose messages go to `log`; both last until the test ends.
Arena *unit_arena(void);
Ctx *unit_ctx(void);

// A suite of the tests given.
#define UNIT_SUITE(name, ...) unit_suite(name, (const TTest *const[]){__VA_ARGS__, NULL})
Suite *unit_suite(const char *name, const TTest *const *tests);

#define ck_assert_text(text, expected) ck_assert_str_eq(str_c(unit_arena(), text), expected)
