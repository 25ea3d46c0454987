#include "sheet/vocabulary.h"

enum { LONGEST_WORD = 24 };

_Static_assert(TERM_COUNT <= 64, "Listing.terms has a bit for each term");

// The first word of a phrase with all its alternatives.
static Str first_slot(const char *phrase, const char **rest, bool *optional) {
    size_t len = strcspn(phrase, " ;");
    *rest = phrase[len] == ' ' ? phrase + len + 1 : NULL;
    *optional = len > 1 && phrase[len - 1] == '?';
    return (Str){phrase, *optional ? len - 1 : len};
}

bool phrase_starts(const char *phrase, Str word, const char **rest, bool *optional) {
    Str slot = first_slot(phrase, rest, optional);
    while (slot.len && word.len) {
        Str choice = str_cut(&slot, '|');
        if (to_lower(word.p[0]) != choice.p[0]) {
            continue;
        }
        if (str_last(choice) == '~') {
            choice.len--;
            if (to_lower(str_last(word)) == 's' && str_ieq(choice, str_slice(word, 0, word.len - 1))) {
                return true;
            }
        }
        if (str_ieq(choice, word)) {
            return true;
        }
    }
    return false;
}

// The initials of the words that the phrase may start with.
static uint32_t initials(const char *phrase) {
    uint32_t bits = 0;
    for (bool optional = true; optional;) {
        if (!phrase) {
            return UINT32_MAX;
        }
        Str slot = first_slot(phrase, &phrase, &optional);
        for (size_t i = 0; i < slot.len; i++) {
            bits |= !i || slot.p[i - 1] == '|' ? initial_bit(slot.p[i]) : 0;
        }
    }
    return bits;
}

static void list_word(Arena *arena, Vocabulary *vocabulary, Str word, const Listing *phrase) {
    const Listing **first = word.len == 1 ? &vocabulary->signs[word.p[0] & 0x7f]
                                          : (const Listing **)map_slot(arena, &vocabulary->words, word);
    Listing *listing = arena_alloc(arena, sizeof *listing);
    const Listing *next = *first;
    *listing = *phrase;
    listing->next = next;
    listing->next_term = next && next->wording->term == phrase->wording->term ? next->next_term : next;
    listing->terms = (next ? next->terms : 0) | UINT64_C(1) << phrase->wording->term;
    *first = listing;
}

static void list_phrase(Arena *arena, Vocabulary *vocabulary, const Wording *wording, const char *phrase) {
    bool optional = true;
    while (phrase && optional) {
        Str slot = first_slot(phrase, &phrase, &optional);
        Listing listing = {.wording = wording, .rest = phrase, .seconds = initials(phrase)};
        while (slot.len) {
            Str word = str_cut(&slot, '|');
            if (str_last(word) == '~') {
                char *plural = str_c(arena, word);
                plural[word.len - 1] = 's';
                list_word(arena, vocabulary, (Str){plural, word.len}, &listing);
                word.len--;
            }
            list_word(arena, vocabulary, word, &listing);
        }
    }
}

const Vocabulary *vocabulary_new(Arena *arena) {
    Vocabulary *vocabulary = NEW(arena, Vocabulary);
    size_t count = 0;
    const Wording *rows = wordings(&count);
    for (size_t i = 0; i < count; i++) {
        for (const char *phrase = rows[i].phrases; phrase; phrase = strchr(phrase, ';')) {
            phrase += strspn(phrase, "; ");
            list_phrase(arena, vocabulary, &rows[i], phrase);
        }
    }
    return vocabulary;
}

const Listing *vocabulary_find(const Vocabulary *vocabulary, Str word) {
    if (word.len == 1) {
        return vocabulary->signs[to_lower(word.p[0]) & 0x7f];
    }
    if (word.len > LONGEST_WORD) {
        return NULL;
    }
    char lower[LONGEST_WORD];
    for (size_t i = 0; i < word.len; i++) {
        lower[i] = to_lower(word.p[i]);
    }
    return word.len ? map_get(&vocabulary->words, (Str){lower, word.len}) : NULL;
}
