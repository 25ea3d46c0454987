#include "doc/marks.h"

#include "core/pattern.h"

// After the first three dots, one that is spaced off needs a space after it too: in "... .5" it is a decimal point.
#define DOTS "(?: (?:\\.[ ]?){2}\\. | (?:\\.[ ]?){0,2}… ) (?: [.…] | [ ]\\.(?=[ ]) )*+"
PATTERN(ELLIPSIS, "(?x) [[(] " DOTS " [])] | " DOTS);

Strs ellipsis_parts(Arena *arena, Str text) {
    Strs parts = {0};
    size_t start = 0;
    const bool has_dots = str_find_char(text, '.') != NOT_FOUND || str_find(text, S("…")) != NOT_FOUND;
    for (Groups dots; has_dots && pattern_find(&ELLIPSIS, text, start, &dots); start = dots.to) {
        PUSH(arena, &parts, str_trim(str_slice(text, start, dots.from)));
    }
    const Str rest = str_trim(str_from(text, start));
    const bool is_only_stop = parts.len && str_eq(rest, S("."));
    PUSH(arena, &parts, is_only_stop ? S("") : rest);
    return parts;
}

int number_word(Str word) {
    Str words = S("one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
                  "seventeen eighteen nineteen twenty");
    for (int value = 1; words.len; value++) {
        if (str_ieq(str_cut(&words, ' '), word)) {
            return value;
        }
    }
    return 0;
}

const char *ordinal_ending(size_t number) {
    static const char *const endings[10] = {"th", "st", "nd", "rd", "th", "th", "th", "th", "th", "th"};
    const bool is_teen = number % 100 / 10 == 1;
    return is_teen ? "th" : endings[number % 10];
}
