#include "desk/quoting.h"

#include "core/words.h"

enum {
    LEAST_WORDS = 4, // so that a fix does not fit by chance in a text that has changed
    MOST_AROUND = 12,
};

// Two texts, and how many bytes at the start and at the end of both are left out.
typedef struct Window {
    Str old, new;
    size_t head, tail;
} Window;

static Str inside(const Window *window, Str text) { return str_slice(text, window->head, text.len - window->tail); }

// Whether what differs starts or ends in a space, which a quotation cannot.
static bool starts_ill(const Window *window) {
    const Str old = inside(window, window->old);
    const Str new = inside(window, window->new);
    return !old.len || is_space(old.p[0]) || is_space(str_at(new, 0)) || (!new.len && window->head > 0);
}

static bool ends_ill(const Window *window) {
    const Str old = inside(window, window->old);
    const Str new = inside(window, window->new);
    return !old.len || is_space(str_last(old)) || is_space(str_last(new)) || (!new.len && window->tail > 0);
}

// Each takes in one more word, which must be of the same paragraph unless it `crosses`.
static void widen_head(Window *window, bool crosses) {
    size_t at = window->head;
    if (at > 0 && window->old.p[at - 1] == '\n' && !crosses) {
        return;
    }
    at -= at > 0 && is_space(window->old.p[at - 1]);
    while (at > 0 && !is_space(window->old.p[at - 1])) {
        at--;
    }
    window->head = at;
}

static void widen_tail(Window *window, bool crosses) {
    size_t at = window->old.len - window->tail;
    if (str_at(window->old, at) == '\n' && !crosses) {
        return;
    }
    at += is_space(str_at(window->old, at));
    while (at < window->old.len && !is_space(window->old.p[at])) {
        at++;
    }
    window->tail = window->old.len - at;
}

// The least that has all the differences, and starts and ends with whole words.
static Window window_of(Str old, Str new) {
    Window window = {old, new};
    const size_t shorter = MIN(old.len, new.len);
    while (window.head < shorter && old.p[window.head] == new.p[window.head]) {
        window.head++;
    }
    while (window.head + window.tail < shorter &&
           old.p[old.len - 1 - window.tail] == new.p[new.len - 1 - window.tail]) {
        window.tail++;
    }
    const bool has_head = window.head == 0 || is_space(old.p[window.head - 1]);
    const bool has_tail = window.tail == 0 || is_space(old.p[old.len - window.tail]);
    if (!has_head) {
        widen_head(&window, true);
    }
    if (!has_tail) {
        widen_tail(&window, true);
    }
    // One side is empty if words only come or only go, and then a word that stays must hold their place.
    for (int pass = 0; pass < 2; pass++) {
        if (starts_ill(&window)) {
            widen_head(&window, pass);
        }
        if (ends_ill(&window)) {
            widen_tail(&window, pass);
        }
    }
    return window;
}

// Widens it until its old words stand once, and says whether they do.
static bool widen_until_sole(Arena *arena, const Leaves *leaves, Window *window, bool crosses) {
    for (size_t around = 0; around <= MOST_AROUND; around++) {
        Window wider = *window;
        widen_head(&wider, crosses);
        widen_tail(&wider, crosses);
        const bool is_widest = wider.head == window->head && wider.tail == window->tail;
        const Str old = inside(window, window->old);
        const bool is_enough = is_widest || word_count(old, LEAST_WORDS) >= LEAST_WORDS;
        if (is_enough && typed_matches(arena, leaves, old).len == 1) {
            return true;
        }
        if (is_widest) {
            break;
        }
        *window = wider;
    }
    return false;
}

// `window` is of the leaves from `first` on.
static int32_t count_of(Arena *arena, const Leaves *leaves, const Flat *first, const Window *window) {
    size_t before = letters_of(arena, str_slice(window->old, 0, window->head)).len;
    for (const Flat *leaf = leaves->at; leaf < first; leaf++) {
        before += letters_of(arena, leaf->text).len;
    }
    const TypedMatches matches = typed_matches(arena, leaves, inside(window, window->old));
    size_t index = 0;
    while (index < matches.len && matches.at[index].letters_before < before) {
        index++;
    }
    return (int32_t)index + 1;
}

bool quote_change(Arena *arena, const Leaves *leaves, const Selection *selection, Str typed, bool counted,
                  Typing *typing) {
    const Leaves quoted = counted ? leaves_selected(leaves, selection) : *leaves;
    const Str text = leaves_text(arena, &quoted, false);
    const Str retyped = leaves_retyped(arena, &quoted, selection, typed, false);
    if (str_eq(text, retyped)) {
        return false;
    }
    Window window = window_of(text, retyped);
    typing->which = 0;
    if (!widen_until_sole(arena, leaves, &window, false)) {
        Window crossing = window;
        if (!counted && widen_until_sole(arena, leaves, &crossing, true)) {
            window = crossing;
        } else {
            typing->which = count_of(arena, leaves, quoted.at, &window);
        }
    }
    typing->old = inside(&window, text);
    typing->new = inside(&window, retyped);
    return true;
}
