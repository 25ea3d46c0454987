// Series: neighbouring rules that are alike but for their figures. When "2, 3, 4" become "3, 4, 5", two of the old
// rules stand word for word in the new text, yet all three have changed and none has moved.
#include "diff/pairing.h"
#include "doc/outline.h"

// A key for a passage's words without their digits; 0 beyond either end of the text.
static uint64_t pattern_at(Arena *arena, const Text *text, size_t index) {
    const Str words = index < text->passages.len ? passage_text(arena, text->passages.at[index]) : S("");
    uint64_t key = 0;
    for (size_t i = 0; i < words.len; i++) {
        key = is_digit(words.p[i]) ? key : key * 131 + (unsigned char)words.p[i];
    }
    return key;
}

// How many passages the series has that starts here; 0 if it started earlier.
static size_t series_length(Arena *arena, const Text *text, size_t first, uint64_t pattern) {
    if (pattern_at(arena, text, first - 1) == pattern) {
        return 0;
    }
    size_t length = 0;
    while (pattern_at(arena, text, first + length) == pattern) {
        length++;
    }
    return length;
}

// Whether the next rule is about as long, which spares reading most of a book.
static bool may_start_series(const Text *text, const Passage *passage) {
    enum { MOST_DIGITS_MORE = 4 };
    if (passage->kind != PASSAGE_RULE || passage->index + 1 == text->passages.len) {
        return false;
    }
    const size_t next = text->passages.at[passage->index + 1]->size;
    return MAX(next, passage->size) - MIN(next, passage->size) <= MOST_DIGITS_MORE;
}

void match_series(Matcher *matcher) {
    const Text *old = &matcher->diff->old;
    const Text *new = &matcher->diff->new;
    for (size_t i = 0; i < old->passages.len; i++) {
        const Passage *first = old->passages.at[i];
        const Passage *same = may_start_series(old, first) ? passage_of(new, rule_now(new->doc, first->number)) : NULL;
        const uint64_t pattern = same && same->hash != first->hash ? pattern_at(matcher->scratch, old, i) : 0;
        const size_t length = pattern != 0 ? series_length(matcher->scratch, old, i, pattern) : 0;
        if (length < 2 || series_length(matcher->scratch, new, same->index, pattern) != length) {
            continue;
        }
        for (size_t j = 0; j < length; j++) {
            matcher_match(matcher, old->passages.at[i + j], new->passages.at[same->index + j], 1);
        }
    }
}
