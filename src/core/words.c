#include "core/words.h"

Strs split_words(Arena *arena, Str text) {
    Strs list = {0};
    for (Str word = str_next_word(&text); word.len; word = str_next_word(&text)) {
        PUSH(arena, &list, word);
    }
    return list;
}

Str single_spaced(Arena *arena, Str text, bool keeps_lines) {
    Strs lines = {0};
    for (Str rest = text; rest.len;) {
        const Strs words = split_words(arena, str_cut(&rest, '\n'));
        if (words.len) {
            PUSH(arena, &lines, str_join(arena, &words, S(" ")));
        }
    }
    return str_join(arena, &lines, keeps_lines ? S("\n") : S(" "));
}

size_t word_count(Str text, size_t most) {
    size_t count = 0;
    while (count <= most && str_next_word(&text).len) {
        count++;
    }
    return count;
}

bool str_has_digit(Str text) {
    for (size_t i = 0; i < text.len; i++) {
        if (is_digit(text.p[i])) {
            return true;
        }
    }
    return false;
}

size_t run_length(Str text, size_t from, bool (*is_wanted)(char)) {
    size_t at = from;
    while (is_wanted(str_at(text, at))) {
        at++;
    }
    return at - from;
}

size_t char_count(Str text, char c) {
    size_t count = 0;
    for (size_t i = 0; i < text.len; i++) {
        count += text.p[i] == c;
    }
    return count;
}

size_t strs_find(const Strs *list, Str text) {
    for (size_t i = 0; i < list->len; i++) {
        if (str_eq(list->at[i], text)) {
            return i;
        }
    }
    return NOT_FOUND;
}

bool names_have(const Strs *names, Str name) {
    for (size_t i = 0; i < names->len; i++) {
        if (str_ieq(names->at[i], name)) {
            return true;
        }
    }
    return false;
}
