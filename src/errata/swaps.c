#include "errata/swaps.h"

#include "core/unicode.h"
#include "diff/align.h"

enum { NEAREST = 3, MOST_CONTEXT = 12 }; // in words

typedef struct KeyedWords {
    Strs at;
    Keys keys;
} KeyedWords;

static KeyedWords words_of(const Draft *draft, Str text) {
    Arena *arena = draft->arena;
    KeyedWords words = {0};
    for (Str word = str_next_word(&text); word.len > 0; word = str_next_word(&text)) {
        PUSH(arena, &words.at, word);
        PUSH(arena, &words.keys, str_hash(as_compared(draft, word)));
    }
    return words;
}

static Str words_text(const KeyedWords *words, size_t from, size_t to) {
    if (from >= to || to > words->at.len) {
        return (Str){0};
    }
    const Str *at = words->at.at;
    return (Str){at[from].p, (size_t)(at[to - 1].p - at[from].p) + at[to - 1].len};
}

// Changes that are near each other are one.
static Hunks hunks_of(Arena *arena, const KeyedWords *old, const KeyedWords *new) {
    Hunks hunks = align_hunks(arena, align(arena, &old->keys, &new->keys), old->at.len, new->at.len);
    const size_t count = hunks.len;
    hunks.len = MIN(count, 1);
    for (size_t i = 1; i < count; i++) {
        if (hunks.at[i].old_from - LAST(&hunks).old_to < NEAREST) {
            LAST(&hunks).old_to = hunks.at[i].old_to;
            LAST(&hunks).new_to = hunks.at[i].new_to;
        } else {
            hunks.at[hunks.len++] = hunks.at[i];
        }
    }
    return hunks;
}

size_t times_in(Arena *arena, Str words, Str scope) {
    words = fold(arena, words);
    size_t count = 0;
    for (size_t at = 0; words.len; at++) {
        const size_t found = str_ifind(str_from(scope, at), words);
        if (found == NOT_FOUND) {
            break;
        }
        at += found;
        count += !is_alnum(str_at(scope, at - 1)) && !is_alnum(str_at(scope, at + words.len));
    }
    return count;
}

static bool stands_once(Arena *arena, Str words, Str scope) { return times_in(arena, words, scope) <= 1; }

static bool closes_bracket(Str text, Rune rune) {
    const char opener = rune == ')' ? '(' : '[';
    return rune == '}' || ((rune == ')' || rune == ']') && str_find_char(text, opener) != NOT_FOUND);
}

// Drops the marks that both sides start or end with: at the edge of a quotation they could be the sheet's own.
static Swap trim_marks(Str old, Str new) {
    if (!old.p || !new.p) {
        return (Swap){.old = old, .new = new};
    }
    for (size_t a = old.len, b = new.len;; old.len = a, new.len = b) {
        const Rune rune = rune_prev(old, &a);
        const bool is_shared = rune == rune_prev(new, &b) && a > 0 && b > 0;
        if (!is_shared || rune_is_word(rune) || closes_bracket(old, rune) || closes_bracket(new, rune)) {
            break;
        }
    }
    for (;;) {
        size_t a = 0;
        size_t b = 0;
        const Rune rune = rune_next(old, &a);
        const bool both_open = (rune == '"' || rune == 0x201C) && rune == rune_next(new, &b);
        if (!both_open || a == old.len || b == new.len) {
            return (Swap){.old = str_trim(old), .new = str_trim(new)};
        }
        old = str_from(old, a);
        new = str_from(new, b);
    }
}

typedef struct SwapTexts {
    Arena *arena;
    KeyedWords old, new;
    Str scope;
} SwapTexts;

static Swap swap_of(const SwapTexts *texts, Hunk hunk) {
    return trim_marks(words_text(&texts->old, hunk.old_from, hunk.old_to),
                      words_text(&texts->new, hunk.new_from, hunk.new_to));
}

// A stop or a comma at the end of a quotation could be the sheet's own.
static bool is_frayed(Swap swap) { return is_one_of(str_last(swap.old), ".,") || is_one_of(str_last(swap.new), ".,"); }

// Whether words have only one end of a quotation. A mark after a figure may be for inches.
static bool cuts_quotation(Str words) {
    size_t open = 0;
    for (size_t at = 0; at < words.len;) {
        const char before = str_at(words, at - 1);
        const Rune rune = rune_next(words, &at);
        if (rune == U'“' || (rune == '"' && (!before || is_one_of(before, " ([")))) {
            open++;
        } else if ((rune == U'”' || rune == '"') && open > 0) {
            open--;
        } else if ((rune == U'”' || rune == '"') && !is_digit(before)) {
            return true;
        }
    }
    return open > 0;
}

static bool is_findable(const SwapTexts *texts, Swap swap) {
    const bool is_quotable = !is_frayed(swap) && !cuts_quotation(swap.old) && !cuts_quotation(swap.new);
    return swap.old.len > 0 && swap.new.len > 0 && is_quotable &&stands_once(texts->arena, swap.old, texts->scope);
}

// Takes in words around the hunk, those before it first, within [least, most) of the old text.
static Hunk widen(const SwapTexts *texts, Hunk hunk, size_t least, size_t most, size_t extra) {
    const bool inserts = hunk.old_from == hunk.old_to;
    for (size_t taken = 0; taken < MOST_CONTEXT + 2 * extra; taken++) {
        const Swap swap = swap_of(texts, hunk);
        const bool short_anchor = inserts && (hunk.old_from > least ? taken < 2 : hunk.old_from == 0 && taken < 3);
        if (taken >= 2 * extra && !short_anchor && is_findable(texts, swap)) {
            break;
        }

        const bool alternates = (extra > 0 || !inserts) && taken % 2 == 1;
        const bool rightwards = alternates || hunk.old_from == least || (is_frayed(swap) && taken > 1);
        if (rightwards && hunk.old_to < most) {
            hunk.old_to++;
            hunk.new_to++;
        } else if (hunk.old_from > least) {
            hunk.old_from--;
            hunk.new_from--;
        }
    }
    return hunk;
}

// The words of a plain insertion: whole sentences between sentences, or words between words.
static Str added_by(const SwapTexts *texts, Hunk hunk, Hunk wide) {
    const Str added = words_text(&texts->new, hunk.new_from, hunk.new_to);
    const Str anchor = words_text(&texts->old, wide.old_from, wide.old_to);
    if (hunk.old_from < hunk.old_to || wide.old_to > hunk.old_to || anchor.len == 0 || cuts_quotation(added)) {
        return (Str){0};
    }
    const bool sentences = str_last(anchor) == '.' && str_last(added) == '.' && is_upper(added.p[0]);
    return sentences || (is_alnum(str_last(anchor)) && is_alnum(str_last(added))) ? added : S("");
}

// Words [from, to), if they are whole sentences.
static Str whole_sentences(const KeyedWords *words, size_t from, size_t to) {
    const Str text = words_text(words, from, to);
    const bool starts = from == 0 || str_last(words_text(words, from - 1, from)) == '.';
    return starts && is_upper(str_at(text, 0)) && str_last(text) == '.' ? text : S("");
}

// Lets a swap that only adds or drops words say so.
static void simplify(const SwapTexts *texts, Hunk hunk, Hunk wide, Swap *swap) {
    swap->added = added_by(texts, hunk, wide);
    if (hunk.old_to == 0) {
        swap->ahead = whole_sentences(&texts->new, 0, hunk.new_to);
    } else if (hunk.new_from == hunk.new_to) {
        const Str dropped = whole_sentences(&texts->old, hunk.old_from, hunk.old_to);
        swap->dropped = dropped.len > 0 && stands_once(texts->arena, dropped, texts->scope) ? dropped : S("");
    }
}

Swaps swaps_between(const Draft *draft, Str old, Str new, Str scope, size_t extra) {
    Arena *arena = draft->arena;
    const SwapTexts texts = {arena, words_of(draft, old), words_of(draft, new), fold(arena, scope)};
    Hunks hunks = hunks_of(arena, &texts.old, &texts.new);
    Swaps swaps = {0};
    size_t least = 0;
    for (size_t i = 0; i < hunks.len; i++) {
        const Hunk *next = i + 1 < hunks.len ? &hunks.at[i + 1] : NULL;
        const Hunk wide = widen(&texts, hunks.at[i], least, next ? next->old_from : texts.old.at.len, extra);
        Swap swap = swap_of(&texts, wide);
        if (next && !is_findable(&texts, swap)) { // the next change has the words that would tell it apart
            hunks.at[i + 1].old_from = hunks.at[i].old_from;
            hunks.at[i + 1].new_from = hunks.at[i].new_from;
            continue;
        }
        const Swap bare = swap_of(&texts, hunks.at[i]);
        swap.was = bare.old;
        swap.now = bare.new;
        if (extra == 0) {
            simplify(&texts, hunks.at[i], wide, &swap);
        }
        PUSH(arena, &swaps, swap);
        least = wide.old_to;
    }
    return swaps;
}
