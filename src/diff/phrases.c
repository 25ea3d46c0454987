#include "diff/phrases.h"

#include "diff/tidy.h"

#include <assert.h>

// The number that an old citation's rule has now; empty if it has none.
static Str number_now(const Diff *diff, const Citation *citation) {
    const Passage *meant = diff && citation ? passage_of(&diff->old, citation->target) : NULL;
    return meant && meant->match && str_eq(meant->number, citation->cites) ? meant->match->number : S("");
}

// Whether it now cites the counterpart of what it cited.
static bool follows(const Diff *diff, const Citation *old, const Citation *new) {
    const Passage *meant = diff && old && new ? passage_of(&diff->old, old->target) : NULL;
    const Passage *means = meant ? passage_of(&diff->new, new->target) : NULL;
    return means && means->pair == meant->pair && !str_eq(meant->number, means->number);
}

static uint64_t citations_key(const DiffWording *wording) {
    uint64_t key = 0;
    for (size_t i = 0; i < wording->tokens.len; i++) {
        key = wording->tokens.at[i].citation ? key_mix(key, wording->tokens.at[i].key) : key;
    }
    return key;
}

static Keys keys_of(Arena *arena, const DiffWording *wording) {
    const size_t count = wording->tokens.len;
    Keys keys = {arena_alloc(arena, (count + 1) * sizeof(uint64_t)), count, count};
    for (size_t i = 0; i < count; i++) {
        keys.at[i] = wording->tokens.at[i].key;
    }
    return keys;
}

// Lines up a citation with its rule's new number where the new text has that, then with its old one, then with any.
static uint32_t *align_tokens(const Phrasing *words) {
    Keys old = keys_of(words->arena, words->old);
    Keys new = keys_of(words->arena, words->new);
    if (!words->diff || citations_key(words->old) == citations_key(words->new)) {
        return align(words->arena, &old, &new);
    }
    for (size_t i = 0; i < old.len; i++) {
        const Str now = number_now(words->diff, words->old->tokens.at[i].citation);
        old.at[i] = now.len > 0 ? word_key(now) : old.at[i];
    }
    uint32_t *to = align(words->arena, &old, &new);
    old = keys_of(words->arena, words->old);
    align_gaps(&old, &new, to);
    for (size_t i = 0; i < old.len; i++) {
        old.at[i] = words->old->tokens.at[i].citation ? 0 : old.at[i];
    }
    for (size_t i = 0; i < new.len; i++) {
        new.at[i] = words->new->tokens.at[i].citation ? 0 : new.at[i];
    }
    align_gaps(&old, &new, to);
    return to;
}

static StretchKind judge(const Phrasing *words, const DiffToken *old, const DiffToken *new) {
    if (old->key != new->key) {
        return follows(words->diff, old->citation, new->citation) ? STRETCH_FOLLOWED : STRETCH_CHANGED;
    }
    if (old->citation && words->kept) {
        PUSH(words->diff->arena, words->kept, old->citation);
    }
    const bool style = old->titled || new->titled || old->citation || new->citation;
    return style || old->spelling == new->spelling ? STRETCH_SAME : STRETCH_CHANGED;
}

static DiffPhrases phrases_of(const Phrasing *words, const uint32_t *to) {
    const uint32_t old_count = (uint32_t)words->old->tokens.len;
    DiffPhrases phrases = {0};
    uint32_t old = 0;
    uint32_t new = 0;
    for (uint32_t i = 0; i < old_count; i++) {
        if (to[i] != UNALIGNED) {
            add_phrase(words->arena, &phrases, (DiffPhrase){old, i, new, to[i], STRETCH_CHANGED});
            old = i + 1;
            new = to[i] + 1;
            const StretchKind kind = judge(words, &words->old->tokens.at[i], &words->new->tokens.at[to[i]]);
            add_phrase(words->arena, &phrases, (DiffPhrase){i, old, to[i], new, kind});
        }
    }
    add_phrase(words->arena, &phrases,
               (DiffPhrase){old, old_count, new, (uint32_t)words->new->tokens.len, STRETCH_CHANGED});
    return phrases;
}

static Str cut(const DiffWording *wording, uint32_t from, uint32_t to, Str *gap) {
    const DiffToken *tokens = wording->tokens.at;
    const size_t before = from > 0 ? tokens[from - 1].to : 0;
    if (from == to) {
        return (Str){wording->text.p ? wording->text.p + before : NULL, 0};
    }
    const Str between = {wording->text.p + before, tokens[from].from - before};
    if (from > 0 && between.len > 0) {
        *gap = str_find_char(between, '\n') == NOT_FOUND ? S(" ") : S("\n");
    }
    return (Str){wording->text.p + tokens[from].from, tokens[to - 1].to - tokens[from].from};
}

static Str styles_of(const DiffWording *wording, Str words) {
    return words.len > 0 ? str_from((Str){wording->styles.p, wording->styles.len}, (size_t)(words.p - wording->text.p))
                         : S("");
}

Stretches words_compare(Arena *arena, Arena *scratch, const Diff *diff, const DiffWording *old, const DiffWording *new,
                        KeptCitations *kept) {
    assert(diff || !kept);
    const Phrasing words = {scratch, diff, old, new, kept};
    DiffPhrases phrases = phrases_of(&words, align_tokens(&words));
    phrases = phrases_tidy(&words, &phrases);
    Stretches stretches = {0};
    for (size_t i = 0; i < phrases.len; i++) {
        const DiffPhrase *phrase = &phrases.at[i];
        Stretch stretch = {.kind = phrase->kind, .figure = phrase->figure};
        stretch.old = cut(old, phrase->old_from, phrase->old_to, &stretch.old_gap);
        stretch.new = cut(new, phrase->new_from, phrase->new_to, &stretch.new_gap);
        stretch.old_styles = styles_of(old, stretch.old);
        stretch.new_styles = styles_of(new, stretch.new);
        PUSH(arena, &stretches, stretch);
    }
    return stretches;
}
