#include "doc/footnote.h"

#include "core/pattern.h"
#include "core/unicode.h"

enum { LONGEST_BRACKETS = 48 }; // bytes

// A quick test, since every stop and rule number is asked. Dashes and quotes are most of what is not ASCII.
static inline bool may_be_in_mark(Rune rune) {
    return rune < 0x80 ? rune == '*' || rune == '[' || rune == ']' : rune < u'‐' || rune == u'‖' || rune > u'‟';
}

size_t mark_length(Str text, size_t at) {
    PATTERN(UNRAISED, "[*†‡§¶‖]|\\[[\\p{L}\\d ?_-]{1,20}\\]");
    size_t end = at;
    while (may_be_in_mark(rune_at(text, end))) {
        const size_t raised = runes_end(text, end, rune_is_raised) - end;
        const size_t length = raised ? raised : pattern_length(&UNRAISED, str_from(text, end));
        if (!length) {
            break;
        }
        end += length;
    }
    return end - at;
}

size_t marks_start(Str text) {
    size_t end = text.len;
    while (may_be_in_mark(rune_before(text, end))) {
        size_t start = end;
        if (rune_prev(text, &start) == ']') {
            const Str near = str_slice(text, end - MIN(end, LONGEST_BRACKETS), end);
            start = end - near.len + MIN(str_rfind_char(near, '['), near.len);
        }
        if (start == end || !mark_length(str_slice(text, 0, end), start)) {
            break;
        }
        end = start;
    }
    return end;
}

bool mark_is_evident(Str before, Str raised) {
    enum { LOOKED_AT = 12 };
    PATTERN(CLAUSE_END, "[.,;:!?]\\p{Pf}?$|[^\\d][\"”]$");
    PATTERN(UNIT, "(?i)(?<![a-z])(?:in|ft|yds?|mi|[ckm]?m)\\.$"); // "10 ft.²"
    PATTERN(WORD, "\\p{L}{3}$");
    PATTERN(NO_POWER, "(?![²³]$)[⁰¹²³⁴-⁹˒]++"); // a word may be squared or cubed, and "Regᵗ" is one word
    size_t from = before.len - MIN(before.len, LOOKED_AT);
    while (((unsigned char)str_at(before, from) & 0xC0) == 0x80) {
        from++;
    }
    const bool ends_clause = pattern_find(&CLAUSE_END, before, from, NULL);
    if (ends_clause && !pattern_find(&UNIT, before, from, NULL)) {
        return true;
    }
    return !before.len ||
           ((ends_clause || pattern_find(&WORD, before, from, NULL)) && pattern_is(&NO_POWER, raised, NULL));
}

size_t flat_mark_end(const Flat *flat, size_t at) {
    const Str text = flat->text;
    size_t end = at;
    for (const Piece *piece; end < text.len && (piece = flat_piece(flat, end)) && piece->span->style & STYLE_MARK;) {
        end = piece->at + piece->span->text.len;
    }
    while (end > at && is_space(text.p[end - 1])) { // that stands for a line end
        end--;
    }
    if (end > at || !rune_is_raised(rune_at(text, at))) {
        return end;
    }
    const size_t start = runes_start(text, at, rune_is_raised);
    end = runes_end(text, at, rune_is_raised);
    return mark_is_evident(str_slice(text, 0, start), str_slice(text, start, end)) ? end : at;
}

bool flat_splits_mark(const Flat *flat, size_t at) {
    size_t before = at;
    return rune_prev(flat->text, &before) && flat_mark_end(flat, before) > at;
}
