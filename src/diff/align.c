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

typedef struct Aligner {
    const uint64_t *a, *b;
    uint32_t *to;
    Arena arena, scratch;
} Aligner;

static void align_exhaustively(Aligner *aligner, Hunk window) {
    const size_t rows = window.old_to - window.old_from;
    const size_t width = window.new_to - window.new_from + 1;
    const uint64_t *a = aligner->a + window.old_from;
    const uint64_t *b = aligner->b + window.new_from;
    uint16_t *common = NEW_ARRAY(&aligner->scratch, uint16_t, (rows + 1) * width);
    for (size_t i = rows; i-- > 0;) {
        uint16_t *row = common + i * width;
        for (size_t j = width - 1; j-- > 0;) {
            row[j] = (uint16_t)(a[i] == b[j] ? row[width + j + 1] + 1 : MAX(row[width + j], row[j + 1]));
        }
    }
    for (size_t i = 0, j = 0; i < rows && j + 1 < width;) {
        if (a[i] == b[j]) {
            aligner->to[window.old_from + i++] = (uint32_t)(window.new_from + j++);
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
static void pin(Aligner *aligner, Hunk window) {
    const size_t count = window.new_to - window.new_from;
    KeyTable table = key_table(&aligner->scratch, count);
    Occurrences *uses = NEW_ARRAY(&aligner->scratch, Occurrences, count);
    uint32_t *following = NEW_ARRAY(&aligner->scratch, uint32_t, count);
    for (size_t j = window.new_to; j-- > window.new_from;) {
        Occurrences *use = &uses[key_add(&table, aligner->b[j])];
        following[j - window.new_from] = use->in_b++ > 0 ? use->next_b : UNALIGNED;
        use->next_b = (uint32_t)j;
    }
    uint32_t *to = aligner->to;
    for (size_t i = window.old_from; i < window.old_to; i++) {
        to[i] = key_find(&table, aligner->a[i]);
        if (to[i] != UNALIGNED) {
            uses[to[i]].in_a++;
        }
    }
    bool any_once = false;
    for (size_t id = 0; id < table.count; id++) {
        any_once |= uses[id].in_a == 1 && uses[id].in_b == 1;
    }
    for (size_t i = window.old_from; i < window.old_to; i++) {
        Occurrences *use = to[i] == UNALIGNED ? NULL : &uses[to[i]];
        to[i] = use && (!any_once || (use->in_a == 1 && use->in_b == 1)) ? use->next_b : UNALIGNED;
        if (use && to[i] != UNALIGNED) {
            use->next_b = following[to[i] - window.new_from];
        }
    }
    keep_rising(&aligner->scratch, to + window.old_from, window.old_to - window.old_from);
}

static Hunks gaps_in(Arena *arena, const uint32_t *to, Hunk window) {
    Hunks gaps = {0};
    Hunk gap = window;
    for (size_t i = window.old_from; i <= window.old_to; i++) {
        if (i < window.old_to && to[i] == UNALIGNED) {
            continue;
        }
        gap.old_to = i;
        gap.new_to = i < window.old_to ? to[i] : window.new_to;
        if (gap.old_from < gap.old_to || gap.new_from < gap.new_to) {
            PUSH(arena, &gaps, gap);
        }
        gap.old_from = i + 1;
        gap.new_from = gap.new_to + 1;
    }
    return gaps;
}

Hunks align_hunks(Arena *arena, const uint32_t *to, size_t a_count, size_t b_count) {
    return gaps_in(arena, to, (Hunk){0, a_count, 0, b_count});
}

static size_t cells_of(Hunk window) { return (window.old_to - window.old_from) * (window.new_to - window.new_from); }

static void align_window(Aligner *aligner, Hunk window, size_t depth) {
    while (cells_of(window) > 0 && aligner->a[window.old_from] == aligner->b[window.new_from]) {
        aligner->to[window.old_from++] = (uint32_t)window.new_from++;
    }
    while (cells_of(window) > 0 && aligner->a[window.old_to - 1] == aligner->b[window.new_to - 1]) {
        aligner->to[--window.old_to] = (uint32_t)--window.new_to;
    }
    arena_reset(&aligner->scratch);
    if (cells_of(window) > 0 && cells_of(window) <= EXHAUSTIVE_CELLS) {
        align_exhaustively(aligner, window);
    } else if (cells_of(window) > 0 && depth <= DEEPEST) {
        pin(aligner, window);
        const Hunks gaps = gaps_in(&aligner->arena, aligner->to, window);
        // The gap is the window if the sides share nothing.
        for (size_t i = 0; i < gaps.len && cells_of(gaps.at[i]) < cells_of(window); i++) {
            align_window(aligner, gaps.at[i], depth + 1);
        }
    }
}

void align_gaps(const Keys *a, const Keys *b, uint32_t *to) {
    Aligner aligner = {.a = a->at, .b = b->at, .to = to};
    const Hunks gaps = align_hunks(&aligner.arena, to, a->len, b->len);
    for (size_t i = 0; i < gaps.len; i++) {
        align_window(&aligner, gaps.at[i], 1);
    }
    arena_free(&aligner.scratch);
    arena_free(&aligner.arena);
}

uint32_t *align(Arena *arena, const Keys *a, const Keys *b) {
    uint32_t *to = arena_alloc(arena, (a->len + 1) * sizeof *to);
    memset(to, 0xFF, (a->len + 1) * sizeof *to);
    align_gaps(a, b, to);
    return to;
}

void align_rest(Arena *scratch, size_t a_count, size_t b_count, uint32_t *to) {
    const Hunks gaps = align_hunks(scratch, to, a_count, b_count);
    for (size_t i = 0; i < gaps.len; i++) {
        for (Hunk gap = gaps.at[i]; cells_of(gap) > 0;) {
            to[gap.old_from++] = (uint32_t)gap.new_from++;
        }
    }
}

IndexPairs align_merge(Arena *arena, const uint32_t *to, size_t a_count, size_t b_count) {
    IndexPairs merged = {0};
    uint32_t b = 0;
    for (uint32_t a = 0; a <= a_count; a++) {
        const uint32_t until = a < a_count ? to[a] : (uint32_t)b_count;
        for (; until != UNALIGNED && b < until; b++) {
            PUSH(arena, &merged, (IndexPair){UNALIGNED, b});
        }
        if (a < a_count) {
            PUSH(arena, &merged, (IndexPair){a, until});
            b += until != UNALIGNED;
        }
    }
    return merged;
}
