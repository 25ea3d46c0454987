#include "amend/base/vocabulary.h"

#include "amend/base/blocks.h"
#include "amend/base/english.h"
#include "amend/base/prose.h"
#include "core/pattern.h"
#include "core/suggest.h"
#include "core/words.h"

#include <assert.h>

enum {
    LONGEST = 31,
    MOST_LIKELY = 3,
    LONGEST_SHORT = 3,    // letters of a word that is one from dozens of others
    LEAST_TELLING = 4,    // suspects that show a sheet to be damaged, whatever they look like
    SHORTEST_DOUBTED = 5, // letters of an everyday word that may still be a misreading
};

typedef struct BookWord {
    Str text;       // as first met
    uint64_t hash;  // of its lower case
    uint32_t count; // 0 in an empty slot
    bool has_lower; // it stands somewhere without a capital
} BookWord;

// Its own table, since every word of the book passes through it and none may be copied.
struct WordCounts {
    BookWord *slots;
    size_t len, cap;
    Map judged; // words that the book lacks, to Strs
};

// Eight bytes with the first lowest, and zeroes past the end.
static uint64_t eight_bytes(const char *at, const char *end) {
    uint64_t bytes = 0;
    if (end - at >= 8) {
        memcpy(&bytes, at, 8);
    } else {
        memcpy(&bytes, at, (size_t)(end - at));
    }
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    bytes = __builtin_bswap64(bytes);
#endif
    return bytes;
}

// Passes a run of ASCII letters, eight at a time, and gives the hash of their lower case.
static inline const char *pass_letters(const char *at, const char *end, uint64_t *hash) {
    const uint64_t each = 0x0101010101010101;
    const uint64_t multiplier = 0x9E3779B97F4A7C15;
    for (*hash = 0;; at += 8) {
        const uint64_t lower = eight_bytes(at, end) | 0x20 * each;
        const uint64_t seven = lower & 0x7F * each;
        // The top bit of each byte that is not ASCII, is below 'a' or is above 'z'.
        const uint64_t others = (lower | ~(seven + (0x80 - 'a') * each) | (seven + (0x7F - 'z') * each)) & 0x80 * each;
        if (others) {
            const uint64_t first = others & -others;
            *hash = (*hash ^ (lower & ((first >> 7) - 1))) * multiplier;
            return at + __builtin_ctzll(others) / 8;
        }
        *hash = (*hash ^ lower) * multiplier;
        *hash ^= *hash >> 32;
    }
}

static BookWord *slot_for(const WordCounts *words, uint64_t hash) {
    for (size_t i = (size_t)(hash >> 36);; i++) {
        BookWord *word = &words->slots[i & (words->cap - 1)];
        if (word->hash == hash || word->count == 0) {
            return word;
        }
    }
}

static void grow(Arena *arena, WordCounts *words) {
    const WordCounts old = *words;
    words->cap = MAX(old.cap * 4, 1024);
    words->slots = NEW_ARRAY(arena, BookWord, words->cap);
    for (size_t i = 0; i < old.cap; i++) {
        if (old.slots[i].count) {
            *slot_for(words, old.slots[i].hash) = old.slots[i];
        }
    }
}

static void add_words(Arena *arena, WordCounts *words, Str text) {
    for (size_t next = 0; next < text.len;) {
        const char *start = text.p + next;
        uint64_t hash;
        const size_t length = (size_t)(pass_letters(start, text.p + text.len, &hash) - start);
        next += length + 1;
        if (length < 2) {
            continue;
        }
        BookWord *word = slot_for(words, hash);
        word->has_lower = word->has_lower || is_lower(*start);
        if (word->count++ == 0) {
            word->text = (Str){start, length};
            word->hash = hash;
            if (++words->len * 2 > words->cap) {
                grow(arena, words);
            }
        }
    }
}

static void add_block(Arena *arena, WordCounts *words, const Block *block) {
    for (const Span *span = block->spans; span; span = span->next) {
        if (span->flags & SPAN_BROKEN) {
            add_words(arena, words, block->born ? S("") : block_text(arena, block, STAGE_PRINTED));
            return;
        }
    }
    for (const Span *span = block->spans; span && !block_top(block)->born; span = span->next) {
        add_words(arena, words, span->born && span->born->layer->kind != LAYER_FIXES ? S("") : span->text);
    }
}

static WordCounts *vocabulary_of(Job *job) {
    Amender *amender = job->amender;
    if (!amender->vocabulary) {
        amender->vocabulary = NEW(job->doc->arena, WordCounts);
        grow(job->doc->arena, amender->vocabulary);
        for (const Block *block = job->doc->first; block; block = block_walk(block)) {
            add_block(job->doc->arena, amender->vocabulary, block);
        }
    }
    return amender->vocabulary;
}

static const BookWord *lookup(const WordCounts *words, Str text) {
    uint64_t hash;
    if (text.len == 0 || pass_letters(text.p, text.p + text.len, &hash) != text.p + text.len) {
        return NULL;
    }
    const BookWord *word = slot_for(words, hash);
    return word->count && str_ieq(word->text, text) ? word : NULL;
}

bool vocabulary_is_name(Job *job, Str word) {
    const BookWord *found = lookup(vocabulary_of(job), word);
    return found && !found->has_lower && !is_common_word(word);
}

static bool is_ending(Str word, size_t stem) {
    return word.len == stem || is_one_of(to_lower(str_at(word, stem)), "sdrny");
}

// Whether two words differ only as forms of one word do: "horse", "horses", "horsed".
static bool are_forms(Str a, Str b) {
    const size_t stem = MAX(a.len, b.len) - 1;
    return stem > 2 && str_ieq(str_slice(a, 0, stem), str_slice(b, 0, stem)) && is_ending(a, stem) &&
           is_ending(b, stem);
}

typedef VEC(const BookWord *) BookWords;

static int by_use(const void *a, const void *b) {
    const BookWord *left = *(const BookWord *const *)a;
    const BookWord *right = *(const BookWord *const *)b;
    return left->count != right->count ? order_of(right->count, left->count) : str_compare(left->text, right->text);
}

// Every word of the book that one changed, added or dropped letter gives, or one misread pair.
static BookWords neighbours(Arena *arena, const WordCounts *words, Str word) {
    BookWords found = {0};
    char trial[LONGEST + 2];
    assert(word.len <= LONGEST);
    for (size_t at = 0; at <= word.len; at++) {
        memcpy(trial, word.p, at);
        for (int way = 0; way <= 2 * 26; way++) {
            const size_t put = way < 2 * 26;
            const size_t skipped = way >= 26;
            if (at + skipped > word.len) {
                break;
            }
            trial[at] = (char)('a' + way % 26);
            memcpy(trial + at + put, word.p + at + skipped, word.len - at - skipped);
            const BookWord *near = lookup(words, (Str){trial, word.len + put - skipped});
            if (near && near->text.len > 2 && (found.len == 0 || LAST(&found) != near)) {
                PUSH(arena, &found, near);
            }
        }
    }
    const Strs meant = misread_from(arena, word);
    for (size_t i = 0; i < meant.len; i++) {
        const BookWord *near = lookup(words, meant.at[i]);
        if (near && near->text.len > 2) {
            PUSH(arena, &found, near);
        }
    }
    sort_items(found.at, found.len, sizeof *found.at, by_use);
    return found;
}

static Str in_case_of(Arena *arena, Str word, Str model) {
    char *text = str_c(arena, word);
    const bool capitals = is_upper(str_last(model));
    for (size_t i = 0; i < word.len; i++) {
        text[i] = (char)(capitals || (i == 0 && is_upper(model.p[0])) ? to_upper(text[i]) : to_lower(text[i]));
    }
    return str_of(text);
}

static Strs likely_for(Job *job, WordCounts *words, Str word) {
    Arena *arena = job->doc->arena;
    void **slot = map_slot(arena, &words->judged, word);
    if (*slot) {
        return *(Strs *)*slot;
    }
    Strs *likely = NEW(arena, Strs);
    *slot = likely;
    const bool everyday = is_english(job->arena, word);
    const BookWords near =
        !everyday || word.len >= SHORTEST_DOUBTED ? neighbours(job->arena, words, word) : (BookWords){0};
    for (size_t i = 0; i < near.len; i++) {
        if (are_forms(word, near.at[i]->text)) {
            likely->len = 0;
            break;
        }
        if (likely->len < MOST_LIKELY && (!everyday || look_alike(word, near.at[i]->text))) {
            PUSH(arena, likely, in_case_of(arena, near.at[i]->text, word));
        }
    }
    return *likely;
}

// The old text is the book's, so its words are.
static bool is_quoted(Str word, Str old) {
    for (size_t at = 0; at + word.len <= old.len; at++) {
        const bool stands = old.p[at] == word.p[0] && str_starts(str_from(old, at), word);
        if (stands && !is_alpha(str_at(old, at - 1)) && !is_alpha(str_at(old, at + word.len))) {
            return true;
        }
    }
    return false;
}

void vocabulary_check(Job *job, Outcome *outcome) {
    // A word, with any stop or figure that has crept in between its letters: "J.S", "un1t".
    PATTERN(WORD, "[[:alnum:][:^ascii:]](?:[[:alnum:][:^ascii:]]|\\.(?=[a-zA-Z]))*+");
    // It is checked if it has no more than one of those, and is no rule's number.
    PATTERN(CHECKED, "(?![A-Z]\\d|(?i:e\\.g|i\\.e)$)(?=.{3})[a-zA-Z]+[\\d.]?[a-zA-Z]+");
    const Edit *edit = outcome->edit;
    Arena *arena = job->doc->arena;
    Map seen = {0};
    for (Groups found = {0}; pattern_find(&WORD, edit->new_text, found.to, &found);) {
        const Str word = found.at[0];
        const bool is_checked =
            word.len <= LONGEST && !is_quoted(word, edit->old_text) && pattern_is(&CHECKED, word, NULL);
        if (!is_checked || lookup(vocabulary_of(job), word)) {
            continue;
        }
        const Strs likely = likely_for(job, vocabulary_of(job), word);
        // An edit that mends a misprint brings a word one letter from it.
        const bool mends = count_words(edit->old_text) == 1 && count_words(edit->new_text) == 1 &&
                           edit_distance(without_stop(edit->old_text), word, 1) <= 1;
        if (likely.len && !mends && !map_get(&seen, word)) {
            *map_slot(job->arena, &seen, word) = outcome;
            PUSH(arena, &outcome->suspects, word);
            PUSH(arena, &outcome->doubts, (Suspect){word, likely});
        }
    }
}

// Whether a word is unlikely to be an ordinary one that the book happens to lack: "tbree", "un1t", "cavlry".
static bool shows_damage(Arena *arena, const Suspect *suspect) {
    const Str word = suspect->word;
    PATTERN(FIGURE_INSIDE, "[a-z]\\d");
    if (pattern_find(&FIGURE_INSIDE, word, 0, NULL)) {
        return true;
    }
    if (word.len <= LONGEST_SHORT || is_english(arena, word)) {
        return false;
    }
    const Strs meant = misread_from(arena, word);
    for (size_t i = 0; i < suspect->likely.len; i++) {
        const Str likely = suspect->likely.at[i];
        // Names, and the endings of words, differ by a letter in any text.
        const bool in_stem = !str_starts(likely, str_slice(word, 0, word.len - strlen("es")));
        const bool is_misspelt = in_stem && is_lower(word.p[0]) && word.len >= SHORTEST_DOUBTED;
        if (is_misspelt || look_alike(word, likely) || strs_have(&meant, likely)) {
            return true;
        }
    }
    return false;
}

void vocabulary_settle(Job *job, SheetResult *result) {
    size_t suspects = 0;
    for (size_t i = 0; i < result->outcomes.len; i++) {
        const Outcome *outcome = &result->outcomes.at[i];
        for (size_t k = 0; k < outcome->doubts.len; k++) {
            if (shows_damage(job->arena, &outcome->doubts.at[k]) || ++suspects >= LEAST_TELLING) {
                return;
            }
        }
    }
    for (size_t i = 0; i < result->outcomes.len; i++) {
        result->outcomes.at[i].suspects.len = result->outcomes.at[i].doubts.len = 0;
    }
}
