// Unlike a change list, a tracked change must have every difference, however slight.
#include "core/pattern.h"
#include "core/unicode.h"
#include "write/word/compared.h"

typedef struct Words {
    Keys keys;
    Strs texts;
} Words;

static Words words_of(Arena *arena, Str text) {
    PATTERN(WORD, "[\\p{L}\\p{N}\\p{M}]++(?:(?:['’]|[.,/](?=\\d))[\\p{L}\\p{N}\\p{M}]++)*+|[^\\s]");
    Words words = {0};
    for (Groups found = {0}; pattern_find(&WORD, text, found.to, &found);) {
        PUSH(arena, &words.keys, str_hash(found.at[0]));
        PUSH(arena, &words.texts, found.at[0]);
    }
    return words;
}

static size_t size_of(Hunk hunk) { return MAX(hunk.old_to - hunk.old_from, hunk.new_to - hunk.new_from); }

// A space or a stray "the" that two rewritten phrases share would only chop them up.
static bool is_chance(Str new, Hunk before, Hunk after) {
    enum { LONGEST = 24 };
    const Str shared = str_trim(str_slice(new, before.new_to, after.new_from));
    return shared.len <= LONGEST && shared.len * 2 <= MIN(size_of(before), size_of(after));
}

static void add_hunk(Arena *arena, Hunks *hunks, Str old, Str new, Hunk hunk) {
    while (hunk.old_from < hunk.old_to && hunk.new_from < hunk.new_to && is_space(old.p[hunk.old_from]) &&
           old.p[hunk.old_from] == new.p[hunk.new_from]) {
        hunk.old_from++;
        hunk.new_from++;
    }
    while (hunk.old_from < hunk.old_to && hunk.new_from < hunk.new_to && is_space(old.p[hunk.old_to - 1]) &&
           old.p[hunk.old_to - 1] == new.p[hunk.new_to - 1]) {
        hunk.old_to--;
        hunk.new_to--;
    }
    if (str_eq(str_slice(old, hunk.old_from, hunk.old_to), str_slice(new, hunk.new_from, hunk.new_to))) {
        return;
    }
    for (; hunks->len && is_chance(new, LAST(hunks), hunk); hunks->len--) {
        hunk.old_from = LAST(hunks).old_from;
        hunk.new_from = LAST(hunks).new_from;
    }
    PUSH(arena, hunks, hunk);
}

static bool shares_little(const Hunks *hunks, Str old, Str new) {
    enum { LEAST_SHARE = 5, FEWEST_PIECES = 3 };
    size_t shared = new.len;
    for (size_t i = 0; i < hunks->len; i++) {
        shared -= hunks->at[i].new_to - hunks->at[i].new_from;
    }
    return hunks->len >= FEWEST_PIECES && shared * LEAST_SHARE < MIN(old.len, new.len);
}

Hunks text_differences(Arena *arena, Str old, Str new) {
    Hunks hunks = {0};
    if (str_eq(old, new)) {
        return hunks;
    }
    const Words a = words_of(arena, old);
    const Words b = words_of(arena, new);
    const uint32_t *to = align(arena, &a.keys, &b.keys);
    Hunk gap = {0};
    for (size_t i = 0; i < a.texts.len; i++) {
        if (to[i] < b.texts.len && str_eq(a.texts.at[i], b.texts.at[to[i]])) {
            gap.old_to = (size_t)(a.texts.at[i].p - old.p);
            gap.new_to = (size_t)(b.texts.at[to[i]].p - new.p);
            add_hunk(arena, &hunks, old, new, gap);
            gap = (Hunk){.old_from = gap.old_to + a.texts.at[i].len, .new_from = gap.new_to + a.texts.at[i].len};
        }
    }
    add_hunk(arena, &hunks, old, new, (Hunk){gap.old_from, old.len, gap.new_from, new.len});
    if (shares_little(&hunks, old, new)) {
        hunks.len = 0;
        PUSH(arena, &hunks, (Hunk){0, old.len, 0, new.len});
    }
    return hunks;
}

bool is_typographic(Arena *arena, Str old, Str new, Hunk hunk) {
    const Str was = fold(arena, str_slice(old, hunk.old_from, hunk.old_to));
    return str_eq(was, fold(arena, str_slice(new, hunk.new_from, hunk.new_to)));
}
