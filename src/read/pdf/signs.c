#include "read/pdf/signs.h"

static bool is_one_rune(Str word, Rune *rune) {
    size_t at = 0;
    *rune = rune_next(word, &at);
    return at == word.len;
}

bool sign_is_bullet(Str word) {
    Rune rune;
    if (!is_one_rune(word, &rune)) {
        return false;
    }
    bool is_shape = rune >= 0x25A0 && rune <= 0x27BF;
    bool is_private = rune >= 0xE000 && rune <= 0xF8FF; // Symbol and Wingdings, as Word embeds them
    return rune == 0x2022 || rune == 0x2023 || rune == 0x2043 || rune == 0x2219 || rune == 0xB7 || is_shape ||
           is_private;
}

bool sign_may_be_bullet(Str word) {
    Rune rune;
    return sign_is_bullet(word) || (is_one_rune(word, &rune) && (rune == '-' || rune == '*' || rune == 'o' ||
                                                                 rune == 0x2013 || rune == 0x2217 || rune == 0xAB));
}

bool sign_is_marker(Str word) {
    if (word.len < 2 || word.len > 16 || (is_alpha(word.p[0]) && is_alpha(word.p[1]) && is_alpha(str_last(word)))) {
        return false;
    }
    Str core = str_trim_set(word, "[]().:");
    bool closed = is_one_of(str_last(word), ".)]");
    size_t digits = 0, dots = 0, letters = 0;
    for (size_t i = 0; i < core.len; i++) {
        digits += is_digit(core.p[i]);
        dots += core.p[i] == '.';
        letters += is_alpha(core.p[i]);
    }
    if (!core.len || digits + dots + letters != core.len) {
        return false;
    }
    if (digits) {
        return letters <= 2 && (dots > 0 || (closed && digits <= 3));
    }
    return closed && !dots && (letters == 1 || (letters <= 4 && roman_value(core) > 0 && roman_value(core) < 40));
}

bool sign_is_digits(Str word) {
    for (size_t i = 0; i < word.len; i++) {
        if (!is_digit(word.p[i])) {
            return false;
        }
    }
    return word.len > 0;
}

bool sign_is_note_mark(Str word) {
    Rune first = rune_at(word, 0);
    bool is_raised = first == 0xB9 || first == 0xB2 || first == 0xB3 || (first >= 0x2074 && first <= 0x2079);
    return first == '*' || first == 0x2020 || first == 0x2021 || first == 0x2217 || is_raised ||
           (word.len <= 3 && sign_is_digits(str_trim_set(word, ".)"))) || (word.len == 1 && is_lower(word.p[0]));
}

bool sign_has_letter(Str word) {
    for (size_t at = 0; at < word.len;) {
        if (rune_is_letter(rune_next(word, &at))) {
            return true;
        }
    }
    return false;
}

bool sign_is_capitals(Str word) {
    for (size_t at = 0; at < word.len;) {
        if (rune_is_lower(rune_next(word, &at))) {
            return false;
        }
    }
    return sign_has_letter(word);
}

bool sign_starts_small(Str word) { return rune_is_lower(rune_at(word, 0)) && !sign_is_marker(word); }

Rune sign_last(Str word) {
    size_t at = word.len;
    Rune rune = rune_prev(word, &at);
    while (at > 0 && (rune == ')' || rune == ']' || rune == '"' || rune == '\'' || rune == 0x2019 || rune == 0x201D)) {
        rune = rune_prev(word, &at);
    }
    return rune;
}

bool sign_ends_sentence(Str word) {
    Rune last = sign_last(word);
    return last == '.' || last == '!' || last == '?' || last == ':' || last == 0x2026;
}

static int by_value(const void *a, const void *b) { return compare_floats(*(const float *)a, *(const float *)b); }

float floats_quantile(Floats *values, float share) {
    if (!values->len) {
        return 0;
    }
    sort_items(values->at, values->len, sizeof(float), by_value);
    return values->at[MIN((size_t)((float)values->len * share), values->len - 1)];
}
