#include "diff/align.h"

#include <string.h>

enum { EXHAUSTIVE_CELLS = 20000, DEEPEST = 12 };

KeyTable key_table(Arena *arena, size_t most) {
    size_t size = 8;
    while (size < most + most / 2) {
        size *= 2;
    }
    return (KeyTable){arena_alloc(arena, (most + 1) * sizeof(uint64_t)), NEW_ARRAY(arena, uint32_t, size), size - 1, 0};
}

static uint32_t *key_slot(const KeyTable *table, uint64_t key) {
    size_t at = (size_t)((key * 0x9E3779B97F4A7C15U) >> 32) & table->mask;
    while (table->slots[at] != 0 && table->keys[table->slots[at] - 1] != key) {
        at = (at + 1) & table->mask;
    }
    return &table->slots[at];
}

uint32_t key_add(KeyTable *table, uint64_t key) {
    uint32_t *slot = key_slot(table, key);
    if (*slot == 0) {
        table->keys[table->count] = key;
        *slot = ++table->count;
    }
    return *slot - 1;
}

uint32_t key_find(const KeyTable *table, uint64_t key) { return *key_slot(table, key) - 1; }

void keep_rising(Arena *arena, uint32_t *values, size_t count) {
    uint32_t *ends = NEW_ARRAY(arena, uint32_t, count + 1); // of the best subsequence of each length
    uint32_t *before = NEW_ARRAY(arena, uint32_t, count + 1);
    size_t longest = 0;
    for (size_t i = 0; i < count; i++) {
        if (values[i] == UNALIGNED) {
            continue;
        }
        size_t low = longest > 0 && values[ends[longest - 1]] < values[i] ? longest : 0;
        for (size_t high = longest; low < high;) {
            const size_t middle = (low + high) / 2;
            if (values[ends[middle]] < values[i]) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        before[i] = low > 0 ? ends[low - 1] : UNALIGNED;
        ends[low] = (uint32_t)i;
        longest = MAX(longest, low + 1);
    }
    uint32_t kept = longest > 0 ? ends[longest - 1] : UNALIGNED;
    for (size_t i = count; i-- > 0;) {
        if (i == kept) {
            kept = before[i];
        } else {
            values[i] = UNALIGNED;
        }
    }
}

// The part of both sequences that is still to be lined up.
typedef struct Window {
    size_t a_from, a_to, b_from, b_to;
    size_t depth;
} Window;

typedef VEC(Window) Windows;

typedef struct Aligner {
    const uint64_t *a, *b;
    uint32_t *to;
    Arena scratch;
} Aligner;

static void align_exhaustively(Aligner *aligner, Window window) {
    const size_t rows = window.a_to - window.a_from;
    const size_t width = window.b_to - window.b_from + 1;
    const uint64_t *a = aligner->a + window.a_from;
    const uint64_t *b = aligner->b + window.b_from;
    uint16_t *common = NEW_ARRAY(&aligner->scratch, uint16_t, (rows + 1) * width);
    for (size_t i = rows; i-- > 0;) {
        uint16_t *row = common + i * width;
        for (size_t j = width - 1; j-- > 0;) {
            row[j] = (uint16_t)(a[i] == b[j] ? row[width + j + 1] + 1 : MAX(row[width + j], row[j + 1]));
        }
    }
    for (size_t i = 0, j = 0; i < rows && j + 1 < width;) {
        if (a[i] == b[j]) {
            aligner->to[window.a_from + i++] = (uint32_t)(window.b_from + j++);
        } else if (common[(i + 1) * width + j] >= common[i * width + j + 1]) {
            i++;
        } else {
            j++;
        }
    }
}

typedef struct Occurrences {
    uint32_t in_a, in_b, next_b;
} Occurrences;

// Pins the keys that each side has once. Without any, the nth use of a key on one side takes the nth on the other.
static void pin(Aligner *aligner, Window window) {
    const size_t count = window.b_to - window.b_from;
    KeyTable table = key_table(&aligner->scratch, count);
    Occurrences *uses = NEW_ARRAY(&aligner->scratch, Occurrences, count);
    uint32_t *following = NEW_ARRAY(&aligner->scratch, uint32_t, count);
    for (size_t j = window.b_to; j-- > window.b_from;) {
        Occurrences *use = &uses[key_add(&table, aligner->b[j])];
        following[j - window.b_from] = use->in_b++ > 0 ? use->next_b : UNALIGNED;
        use->next_b = (uint32_t)j;
    }
    uint32_t *to = aligner->to;
    for (size_t i = window.a_from; i < window.a_to; i++) {
        to[i] = key_find(&table, aligner->a[i]);
        if (to[i] != UNALIGNED) {
            uses[to[i]].in_a++;
        }
    }
    bool any_once = false;
    for (size_t id = 0; id < table.count; id++) {
        any_once |= uses[id].in_a == 1 && uses[id].in_b == 1;
    }
    for (size_t i = window.a_from; i < window.a_to; i++) {
        Occurrences *use = to[i] == UNALIGNED ? NULL : &uses[to[i]];
        to[i] = use && (!any_once || (use->in_a == 1 && use->in_b == 1)) ? use->next_b : UNALIGNED;
        if (use && to[i] != UNALIGNED) {
            use->next_b = following[to[i] - window.b_from];
        }
    }
    keep_rising(&aligner->scratch, to + window.a_from, window.a_to - window.a_from);
}

// Lists the stretches between aligned items that have something on both sides.
static void list_gaps(Arena *arena, const uint32_t *to, Window window, Windows *gaps) {
    Window gap = {.a_from = window.a_from, .b_from = window.b_from, .depth = window.depth + 1};
    for (size_t i = window.a_from; i <= window.a_to; i++) {
        if (i < window.a_to && to[i] == UNALIGNED) {
            continue;
        }
        gap.a_to = i;
        gap.b_to = i < window.a_to ? to[i] : window.b_to;
        if (gap.a_from < gap.a_to && gap.b_from < gap.b_to) {
            PUSH(arena, gaps, gap);
        }
        gap.a_from = i + 1;
        gap.b_from = gap.b_to + 1;
    }
}

static Window trim_ends(Aligner *aligner, Window window) {
    while (window.a_from < window.a_to && window.b_from < window.b_to &&
           aligner->a[window.a_from] == aligner->b[window.b_from]) {
        aligner->to[window.a_from++] = (uint32_t)window.b_from++;
    }
    while (window.a_from < window.a_to && window.b_from < window.b_to &&
           aligner->a[window.a_to - 1] == aligner->b[window.b_to - 1]) {
        aligner->to[--window.a_to] = (uint32_t)--window.b_to;
    }
    return window;
}

void align_gaps(const Keys *a, const Keys *b, uint32_t *to) {
    Aligner aligner = {.a = a->at, .b = b->at, .to = to};
    Arena arena = {0};
    Windows todo = {0};
    list_gaps(&arena, to, (Window){.a_to = a->len, .b_to = b->len}, &todo);
    while (todo.len > 0) {
        const Window window = trim_ends(&aligner, todo.at[--todo.len]);
        const size_t cells = (window.a_to - window.a_from) * (window.b_to - window.b_from);
        arena_reset(&aligner.scratch);
        if (cells > 0 && cells <= EXHAUSTIVE_CELLS) {
            align_exhaustively(&aligner, window);
        } else if (cells > 0 && window.depth <= DEEPEST) {
            pin(&aligner, window);
            const size_t listed = todo.len;
            list_gaps(&arena, to, window, &todo);
            if (todo.len == listed + 1 && LAST(&todo).a_to - LAST(&todo).a_from == window.a_to - window.a_from) {
                todo.len--; // the sides share nothing
            }
        }
    }
    arena_free(&aligner.scratch);
    arena_free(&arena);
}

uint32_t *align(Arena *arena, const Keys *a, const Keys *b) {
    uint32_t *to = arena_alloc(arena, (a->len + 1) * sizeof *to);
    memset(to, 0xFF, (a->len + 1) * sizeof *to);
    align_gaps(a, b, to);
    return to;
}

void align_rest(size_t a_count, size_t b_count, bool even, uint32_t *to) {
    Arena arena = {0};
    Windows gaps = {0};
    list_gaps(&arena, to, (Window){.a_to = a_count, .b_to = b_count}, &gaps);
    for (size_t i = 0; i < gaps.len; i++) {
        Window gap = gaps.at[i];
        const bool fits = !even || gap.a_to - gap.a_from == gap.b_to - gap.b_from;
        while (fits && gap.a_from < gap.a_to && gap.b_from < gap.b_to) {
            to[gap.a_from++] = (uint32_t)gap.b_from++;
        }
    }
    arena_free(&arena);
}

Alignment align_merge(Arena *arena, const uint32_t *to, size_t a_count, size_t b_count) {
    Alignment merged = {0};
    uint32_t b = 0;
    for (uint32_t a = 0; a <= a_count; a++) {
        const uint32_t until = a < a_count ? to[a] : (uint32_t)b_count;
        for (; until != UNALIGNED && b < until; b++) {
            PUSH(arena, &merged, (Aligned){UNALIGNED, b});
        }
        if (a < a_count) {
            PUSH(arena, &merged, (Aligned){a, until});
            b += until != UNALIGNED;
        }
    }
    return merged;
}
