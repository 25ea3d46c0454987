#include "diff/align.h"
#include "unit.h"

static Keys keys_of(const char *letters) {
    Keys keys = {0};
    for (; *letters; letters++) {
        PUSH(unit_arena(), &keys, (uint64_t)*letters);
    }
    return keys;
}

// Checks that the alignment is one, and returns how many keys it lines up.
static size_t aligned_count(const Keys *a, const Keys *b) {
    const uint32_t *to = align(unit_arena(), a, b);
    size_t count = 0;
    int64_t last = -1;
    for (size_t i = 0; i < a->len; i++) {
        if (to[i] != UNALIGNED) {
            ck_assert(to[i] > last && to[i] < b->len && a->at[i] == b->at[to[i]]);
            last = to[i];
            count++;
        }
    }
    return count;
}

START_TEST(short_sequences_get_a_longest_common_subsequence) {
    const Keys a = keys_of("abcabba");
    const Keys b = keys_of("cbabac");
    const Keys none = {0};
    ck_assert_uint_eq(aligned_count(&a, &b), 4);
    ck_assert_uint_eq(aligned_count(&a, &none), 0);
    ck_assert_uint_eq(aligned_count(&none, &b), 0);
}
END_TEST

START_TEST(long_sequences_align_without_any_unique_key) {
    enum { LENGTH = 30000 };
    Keys a = {0};
    Keys b = {0};
    PUSH(unit_arena(), &a, 100);
    for (uint64_t i = 0; i < LENGTH; i++) {
        PUSH(unit_arena(), &a, i % 7);
        PUSH(unit_arena(), &b, i % 7);
    }
    PUSH(unit_arena(), &b, 200);
    ck_assert_uint_eq(aligned_count(&a, &b), LENGTH);
}
END_TEST

START_TEST(only_a_longest_rising_run_is_kept) {
    uint32_t values[] = {5, 0, 1, UNALIGNED, 9, 2, 3};
    const uint32_t kept[] = {UNALIGNED, 0, 1, UNALIGNED, UNALIGNED, 2, 3};
    keep_rising(unit_arena(), values, COUNT_OF(values));
    ck_assert_mem_eq(values, kept, sizeof kept);
}
END_TEST

Suite *suite_align(void) {
    return UNIT_SUITE("align", short_sequences_get_a_longest_common_subsequence,
                      long_sequences_align_without_any_unique_key, only_a_longest_rising_run_is_kept);
}
