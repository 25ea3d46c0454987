#include "link/known_names.h"

#include "core/pattern.h"
#include "core/unicode.h"

enum { LONGEST_NAME = 120, LONGEST_GAP = 4 };

// Passes over characters for as long as being part of a word is `wordy`.
static size_t pass_over(Str text, size_t at, bool wordy) {
    while (at < text.len) {
        size_t next = at + 1;
        bool in_word = is_alnum(text.p[at]);
        if ((unsigned char)text.p[at] >= 0x80) {
            next = at;
            in_word = rune_is_word(rune_next(text, &next));
        }
        if (in_word != wordy) {
            break;
        }
        at = next;
    }
    return at;
}

size_t word_end(Str text, size_t at) { return pass_over(text, at, true); }
size_t word_next(Str text, size_t at) { return pass_over(text, at, false); }

typedef struct NameKey {
    char bytes[LONGEST_NAME];
    size_t len;
} NameKey;

static bool key_add(NameKey *key, Str word) {
    if (key->len + word.len + 1 > sizeof key->bytes) {
        return false;
    }
    key->bytes[key->len++] = ' ';
    for (size_t i = 0; i < word.len; i++) {
        key->bytes[key->len++] = to_lower(str_at(word, i));
    }
    return true;
}

void phrases_add(Arena *arena, KnownNames *phrases, Str name, Block *target) {
    NameKey key;
    key.len = 0;
    KnownName *phrase = NULL;
    for (size_t at = word_next(name, 0); at < name.len;) {
        const size_t end = word_end(name, at);
        if (!key_add(&key, str_slice(name, at, end))) {
            return;
        }
        void **slot = map_slot(arena, &phrases->by_words, str_copy(arena, (Str){key.bytes, key.len}));
        if (!*slot) {
            *slot = NEW(arena, KnownName);
        }
        phrase = *slot;
        at = word_next(name, end);
    }
    if (phrase && phrase->target) {
        phrase->ambiguous |= phrase->target != target;
    } else if (phrase) {
        *phrase = (KnownName){.target = target, .spelling = name};
    }
}

static bool gap_stays_in_name(Str gap) {
    PATTERN(CLAUSE_MARK, "[][().;!?\\n]");
    return str_eq(gap, S(" ")) || (gap.len <= LONGEST_GAP && !pattern_find(&CLAUSE_MARK, gap, 0, NULL));
}

const KnownName *phrases_match(const KnownNames *phrases, Str text, size_t at, size_t *end) {
    NameKey key;
    key.len = 0;
    const KnownName *longest = NULL;
    while (at < text.len) {
        const size_t stop = word_end(text, at);
        if (!key_add(&key, str_slice(text, at, stop))) {
            break;
        }
        const KnownName *exact = map_get(&phrases->by_words, (Str){key.bytes, key.len});
        const KnownName *found = exact;
        if ((!found || !found->target) && text.p[stop - 1] == 's' && stop - at > 2) {
            found = map_get(&phrases->by_words, (Str){key.bytes, key.len - 1});
        }
        if (found && found->target) {
            longest = found;
            *end = stop;
        }
        at = word_next(text, stop);
        if (!exact || !gap_stays_in_name(str_slice(text, stop, at))) {
            break;
        }
    }
    return longest;
}
