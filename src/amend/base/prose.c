#include "amend/base/prose.h"

#include "amend/base/job.h"
#include "core/unicode.h"
#include "doc/marks.h"

enum { OPEN_SINGLE = 0x2018, OPEN_DOUBLE = 0x201C, EM_DASH = 0x2014 };

size_t count_words(Str text) {
    size_t count = 0;
    bool counted = false;
    for (size_t at = 0; at < text.len;) {
        const char c = text.p[at];
        bool is_word = is_alnum(c);
        if ((unsigned char)c >= 0x80) {
            is_word = rune_is_word(rune_next(text, &at));
        } else {
            at++;
        }
        count += is_word && !counted;
        counted = is_word || (counted && !is_space(c));
    }
    return count;
}

Str without_stop(Str text) {
    text = str_trim(text);
    return text.len > 1 && is_one_of(str_last(text), ".,") && !str_ends(text, S(".."))
               ? str_slice(text, 0, text.len - 1)
               : text;
}

Str without_edges(Arena *arena, Str text) {
    const Strs parts = ellipsis_parts(arena, text);
    size_t first = 0;
    size_t last = parts.len - 1;
    while (first < last && parts.at[first].len == 0) {
        first++;
    }
    while (last > first && parts.at[last].len == 0) {
        last--;
    }
    const Str end = parts.at[last];
    return end.len ? (Str){parts.at[first].p, (size_t)(end.p + end.len - parts.at[first].p)} : text;
}

// The offset of the first letter or figure, past opening brackets and quotes.
size_t first_letter(Str text) {
    size_t at = 0;
    for (size_t next = 0; at < text.len; at = next) {
        const Rune rune = rune_next(text, &next);
        if (rune != '(' && rune != '[' && rune != '"' && rune != '\'' && rune != OPEN_SINGLE && rune != OPEN_DOUBLE) {
            break;
        }
    }
    return at;
}

bool begins_upper(Str text) { return rune_is_upper(rune_at(text, first_letter(text))); }

bool begins_lower(Str text) { return rune_is_lower(rune_at(text, first_letter(text))); }

bool ends_abbreviation(Str text) {
    const size_t space = str_rfind_char(text, ' ');
    const Str word = str_trim_set(space == NOT_FOUND ? text : str_from(text, space + 1), "(");
    return str_in(word, "etc. e.g. i.e. cf. vs. viz. approx. incl. ft. lb. lbs. oz. yd. yds. pp. p. u.s.");
}

bool is_sentence(Str words) { return !is_continuation(words) && ends_sentence(words) && !ends_abbreviation(words); }

bool starts_with_marker(Str words) {
    const Str first = str_next_word(&words);
    const Str mark = str_trim_set(first, "().");
    const bool shaped = mark.len == 1 ? is_alnum(mark.p[0])
                                      : (mark.len == 2 && is_digit(mark.p[0]) && is_digit(mark.p[1])) ||
                                            str_in(mark, "ii iii iv vi vii viii ix");
    return shaped && count_words(words) > 1 &&
           (str_last(first) == ')' || (str_last(first) == '.' && begins_upper(str_trim(words))));
}

bool is_continuation(Str words) {
    if (starts_with_marker(words)) {
        return false;
    }
    const bool aside = is_one_of(str_at(words, 0), "([") && is_one_of(str_last(words), ")]") && !ends_sentence(words);
    return begins_lower(words) || aside || is_one_of(str_at(words, 0), ",;:)/") || rune_at(words, 0) == EM_DASH;
}

bool opens_sentence(const Flat *flat, size_t at) {
    const Str before = str_trim(str_slice(flat->text, MIN(at, flat->body), at));
    return before.len == 0 || (ends_sentence(before) && !ends_abbreviation(before));
}

size_t stop_before(const Flat *flat, size_t at) {
    const Range before = range_trim(flat->text, (Range){MIN(at, flat->body), at});
    const Str text = range_text(flat->text, before);
    return str_last(text) == '.' && !str_ends(text, S("..")) && !ends_abbreviation(text) ? before.to - 1 : NOT_FOUND;
}
