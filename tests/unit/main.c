#include "unit.h"

#include <stdlib.h>

// Check runs each test in a process of its own, so these start empty.
Arena *unit_arena(void) {
    static Arena arena;
    return &arena;
}

Ctx *unit_ctx(void) {
    static Messages log;
    static Ctx ctx;
    ctx.arena = unit_arena();
    ctx.host = emend_native_host;
    ctx.log = &log;
    return &ctx;
}

Suite *unit_suite(const char *name, const TTest *const *tests) {
    Suite *suite = suite_create(name);
    TCase *group = tcase_create(name);
    for (; *tests; tests++) {
        tcase_add_test(group, *tests);
    }
    suite_add_tcase(suite, group);
    return suite;
}

int main(void) {
    setenv("CK_DEFAULT_TIMEOUT", "120", 0);
    SRunner *runner = srunner_create(NULL);
#define SUITE(name) srunner_add_suite(runner, suite_##name());
#include "suites.inc"
    srunner_run_all(runner, CK_ENV);
    const bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
