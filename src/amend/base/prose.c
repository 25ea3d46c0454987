#include "amend/base/prose.h"

#include "core/pattern.h"
#include "core/words.h"
#include "doc/marks.h"

Range range_trim(Str text, Range range) {
    while (range.from < range.to && is_space(str_at(text, range.from))) {
        range.from++;
    }
    while (range.from < range.to && is_space(str_at(text, range.to - 1))) {
        range.to--;
    }
    return range;
}

bool splits_mixed_number(Str text, size_t at) {
    PATTERN(
        MIXED,
        "(?<![\\w.,/])\\d{1,3}(?:[ \\x{A0}\\x{2009}\\x{202F}-])(?:(\\d\\d?)[/⁄](\\d\\d?)(?![\\d/]|\\.\\d)|[¼-¾⅐-⅞])");
    enum { REACH = 8 }; // bytes from its start to the end of its numerator
    for (size_t from = at - MIN(at, REACH); from < at; from++) {
        Groups found;
        if (is_digit(text.p[from]) && pattern_at(&MIXED, text, from, &found) && found.to > at) {
            int64_t over = 0;
            int64_t under = 0;
            return !str_to_int(found.at[1], &over) || (str_to_int(found.at[2], &under) && over > 0 && over < under);
        }
    }
    return false;
}

Str with_splice(Arena *arena, Str text, Range cut, Str words) {
    return str_format(arena, "%.*s%.*s%.*s", FMT(str_slice(text, 0, cut.from)), FMT(words),
                      FMT(str_from(text, cut.to)));
}

Str with_words(Arena *arena, Str text, Str more) {
    if (text.len && more.len) {
        return str_format(arena, "%.*s %.*s", FMT(text), FMT(more));
    }
    return text.len ? text : more;
}

Str with_stop(Arena *arena, Str text) { return str_format(arena, "%.*s.", FMT(text)); }

Str last_letters(Str text) {
    size_t start = text.len;
    while (is_alpha(str_at(text, start - 1))) {
        start--;
    }
    return str_from(text, start);
}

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
    text.len -= text.len > 1 && is_one_of(str_last(text), ".,") && !str_ends(text, S(".."));
    return text;
}

Str without_edges(Arena *arena, Str text) {
    const Strs parts = ellipsis_parts(arena, text);
    const char *start = NULL;
    for (size_t i = 0; i < parts.len; i++) {
        if (parts.at[i].len) {
            start = start ? start : parts.at[i].p;
            text = (Str){start, (size_t)(parts.at[i].p - start) + parts.at[i].len};
        }
    }
    return text;
}

static bool leads_word(Rune rune) { return rune_opens(rune) || rune == '"' || rune == '\''; }

// The offset of the first letter or figure, past opening brackets and quotes.
size_t first_letter(Str text) { return runes_end(text, 0, leads_word); }

bool begins_upper(Str text) { return rune_is_upper(rune_at(text, first_letter(text))); }

bool begins_lower(Str text) { return rune_is_lower(rune_at(text, first_letter(text))); }

bool ends_abbreviation(Str text) {
    return str_in(str_trim_set(last_word(text), "("),
                  "etc. e.g. i.e. cf. vs. viz. approx. incl. ft. lb. lbs. oz. yd. yds. pp. p. u.s.");
}

bool is_sentence(Str words) { return !is_continuation(words) && ends_sentence(words) && !ends_abbreviation(words); }

bool starts_with_marker(Str words) {
    PATTERN(MARKER, "[().]*(?:[[:alnum:]]|\\d\\d|(?i:iii?|iv|vi{1,3}|ix))[().]*[).]");
    const Str first = str_next_word(&words);
    const bool is_closed = str_last(first) == ')' || (str_last(first) == '.' && begins_upper(str_trim(words)));
    return is_closed && pattern_is(&MARKER, first, NULL) && count_words(words) > 1;
}

bool is_continuation(Str words) {
    if (starts_with_marker(words)) {
        return false;
    }
    const bool aside = is_one_of(str_at(words, 0), "([") && is_one_of(str_last(words), ")]") && !ends_sentence(words);
    return begins_lower(words) || aside || is_one_of(str_at(words, 0), ",;:)/") || str_starts(words, S("—"));
}

bool opens_sentence(const Flat *flat, size_t at) {
    const Str before = str_trim(str_slice(flat->text, flat->body, at));
    return before.len == 0 || (ends_sentence(before) && !ends_abbreviation(before));
}

size_t stop_before(const Flat *flat, size_t at) {
    const Range before = range_trim(flat->text, (Range){MIN(at, flat->body), at});
    const Str text = range_text(flat->text, before);
    return str_last(text) == '.' && !str_ends(text, S("..")) && !ends_abbreviation(text) ? before.to - 1 : NOT_FOUND;
}
