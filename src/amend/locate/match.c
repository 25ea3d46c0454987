#include "amend/locate/match.h"

#include "amend/base/blocks.h"
#include "doc/footnote.h"
#include "doc/marks.h"

enum { SOFT_HYPHEN = 0xAD, HYPHEN = 0x2010, NO_BREAK_HYPHEN = 0x2011 };

Quote quote_of(Arena *arena, Str text) {
    Quote quote = {.whole = fold(arena, text)};
    const Strs parts = ellipsis_parts(arena, quote.whole);
    for (size_t i = 0; i < parts.len; i++) {
        if (parts.at[i].len) {
            PUSH(arena, &quote.parts, parts.at[i]);
        }
    }
    if (quote.parts.len) {
        quote.open_start = parts.at[0].len == 0;
        quote.open_end = LAST(&parts).len == 0;
        const Str last = LAST(&quote.parts);
        quote.whole = (Str){quote.parts.at[0].p, (size_t)(last.p + last.len - quote.parts.at[0].p)};
    }
    return quote;
}

// One character of the text, folded.
typedef struct Glyph {
    char bytes[32];
    size_t len, next;
} Glyph;

static void read_glyph(Str text, size_t at, Glyph *glyph) {
    const char c = text.p[at];
    if ((unsigned char)c < 0x80 && c != '`') {
        glyph->bytes[0] = (char)(is_space(c) ? ' ' : c);
        glyph->len = 1;
        glyph->next = at + 1;
        return;
    }
    Buf out = {.p = glyph->bytes, .cap = sizeof glyph->bytes};
    fold_rune(&out, rune_next(text, &at));
    glyph->len = out.len;
    glyph->next = at;
}

// The span that ends a printed line at `at`, or NULL.
static const Span *line_ending_at(const Flat *flat, size_t at) {
    const Piece *piece = flat_piece(flat, at);
    return piece && piece->at == at && piece_starts_line(piece) ? piece[-1].span : NULL;
}

// How much of the quotation at `q` is layout that the text lacks: a space by a dash, or a hyphen that broke a line.
static size_t quoted_layout(const Flat *flat, size_t at, Str quote, size_t q) {
    const char before = str_at(quote, q - 1);
    const char after = str_at(quote, q + 1);
    if (quote.p[q] == ' ') {
        return is_one_of(before, "-/+") || is_one_of(after, "-/+");
    }
    if (quote.p[q] != '-' || q == 0) {
        return 0;
    }
    if (is_alpha(before) && after == ' ' && is_lower(str_at(quote, q + 2)) && is_lower(str_at(flat->text, at))) {
        return 2;
    }
    const Span *ending = line_ending_at(flat, at);
    return before == '-' || (ending && ending->flags & SPAN_BROKEN);
}

// Whether a character of the text is such layout, which the quotation lacks.
static bool printed_layout(const Flat *flat, const Glyph *glyph, Str quote, size_t q) {
    const char before = str_at(quote, q - 1);
    if (q == 0 || glyph->len != 1) {
        return q > 0 && glyph->len == 0;
    }
    if (glyph->bytes[0] == ' ') {
        return is_one_of(before, " -/+") || is_one_of(quote.p[q], "-/+");
    }
    const bool in_word = is_alpha(before) && is_alpha(quote.p[q]);
    return glyph->bytes[0] == '-' && (before == '-' || (in_word && line_ending_at(flat, glyph->next)));
}

// After a figure they are feet and inches, and differ.
static bool both_quotes(const Glyph *glyph, Str quote, size_t q) {
    return glyph->len == 1 && is_one_of(glyph->bytes[0], "'\"") && is_one_of(quote.p[q], "'\"") &&
           !is_digit(str_at(quote, q - 1));
}

// How many bytes of the quotation at `q` are the glyph with its first letter in the other case, or 0.
static size_t in_other_case(const Glyph *glyph, Str quote, size_t q) {
    const Str printed = {glyph->bytes, glyph->len};
    size_t after = 0;
    size_t end = q;
    const Rune letter = rune_next(printed, &after);
    const bool same = rune_is_letter(letter) && rune_lower(letter) == rune_lower(rune_next(quote, &end)) &&
                      str_starts(str_from(quote, end), str_from(printed, after));
    return same ? end - q + printed.len - after : 0;
}

// "3a" quotes "3ᵃ", since a raised letter is seldom typed.
static bool is_typed_flat(const Flat *flat, size_t at, char quoted) {
    return is_alpha(quoted) && rune_unraised(rune_at(flat->text, at)) == quoted && flat_mark_end(flat, at) == at;
}

// Where a footnote mark ends that starts at `at` and may be passed over; else `at`. "4¹5" is not 45.
static size_t past_mark(const Flat *flat, size_t at) {
    const size_t end = flat_mark_end(flat, at);
    return end > at && !flat_splits_mark(flat, at) && !is_alnum(str_at(flat->text, end)) ? end : at;
}

static size_t match_from(const Flat *flat, size_t at, Str quote, bool *recased) {
    const size_t first = is_one_of(str_at(quote, 0), "(\"'[");
    size_t q = 0;
    *recased = false;
    while (q < quote.len && at < flat->text.len) {
        if (flat->text.p[at] == quote.p[q] && (unsigned char)quote.p[q] < 0x80) {
            at++;
            q++;
            continue;
        }
        Glyph glyph;
        read_glyph(flat->text, at, &glyph);
        size_t step = 0;
        if (glyph.len &&
            (str_starts(str_from(quote, q), (Str){glyph.bytes, glyph.len}) || both_quotes(&glyph, quote, q))) {
            q += glyph.len;
        } else if (q == first && (step = in_other_case(&glyph, quote, q)) > 0) {
            *recased = true;
            q += step;
        } else if (q > 0 && is_typed_flat(flat, at, quote.p[q])) {
            q++;
        } else if (q > 0 && !is_alnum(flat->text.p[at]) && past_mark(flat, at) > at) {
            glyph.next = past_mark(flat, at);
        } else if (!printed_layout(flat, &glyph, quote, q)) {
            step = quoted_layout(flat, at, quote, q);
            if (step == 0) {
                return NOT_FOUND;
            }
            q += step;
            continue;
        }
        at = glyph.next;
    }
    return q >= quote.len && quote.len ? at : NOT_FOUND;
}

static bool is_apostrophe(Rune rune) { return rune == '\'' || rune == 0x2019; }

// Whether the mark between two characters makes one word or figure of them: "1,800", "5.2", "1/2", "can't".
static bool binds(Rune left, Rune mark, Str right) {
    if (left < 0x80 && is_digit((char)left) && is_digit(str_at(right, 0))) {
        const bool thousands = is_digit(str_at(right, 1)) && is_digit(str_at(right, 2));
        return mark == '.' || mark == '/' || mark == U'⁄' || mark == '^' || mark == ':' || (mark == ',' && thousands);
    }
    const bool possessive = to_lower(str_at(right, 0)) == 's' && !rune_is_word(rune_at(right, 1));
    return is_apostrophe(mark) && rune_is_letter(left) && rune_is_letter(rune_at(right, 0)) && !possessive;
}

// Whether a text ends with a part that makes another word of what follows its hyphen: "non-phasing", "twenty-five".
static bool ends_with_prefix(Str text) {
    return str_in(last_letters(text), "non un anti semi sub pre post re co de ex mid multi counter twenty thirty "
                                      "forty fifty sixty seventy eighty ninety");
}

// A raised character that may be a power or an ending is part of its word.
static bool is_power(const Flat *flat, size_t at) {
    return rune_is_raised(rune_at(flat->text, at)) && flat_mark_end(flat, at) == at;
}

// Whether `at` is inside a word, a figure or a footnote mark.
static bool splits_word(const Flat *flat, size_t at) {
    const Str text = flat->text;
    if (splits_mixed_number(text, at) || flat_splits_mark(flat, at)) {
        return true;
    }
    if (at == 0 || at >= text.len || text.p[at] == ' ' || text.p[at - 1] == ' ') {
        return false;
    }
    size_t left_at = at;
    size_t right_at = at;
    const Rune left = rune_prev(text, &left_at);
    const Rune right = rune_next(text, &right_at);
    const size_t past_stop = right == '.' ? right_at : at; // "ft.²"
    const bool by_power = is_power(flat, past_stop) || (is_power(flat, left_at) && rune_is_word(right));
    if (left == SOFT_HYPHEN || right == SOFT_HYPHEN || by_power) {
        return true;
    }
    if (rune_is_word(left)) {
        return rune_is_word(right) || binds(left, right, str_from(text, right_at));
    }
    if ((left == '-' || left == HYPHEN || left == NO_BREAK_HYPHEN) && rune_is_letter(right)) {
        return ends_with_prefix(str_slice(text, 0, left_at));
    }
    const Rune earlier = rune_before(text, left_at);
    const bool after_apostrophe = is_apostrophe(left) && rune_is_letter(earlier) && rune_is_letter(right);
    const bool after_point = left == '.' && earlier == ' ' && is_digit(text.p[at]);
    return after_apostrophe || after_point || binds(earlier, left, str_from(text, at));
}

// A quotation may be the prefix itself: "non-".
static bool splits_at_end(const Flat *flat, size_t end) {
    return str_at(flat->text, end - 1) != '-' && splits_word(flat, end);
}

static bool joins_words(Str text, size_t at) {
    return str_at(text, at) == '-' && is_alnum(str_at(text, at - 1)) && is_alnum(str_at(text, at + 1));
}

size_t match_here(const Flat *flat, size_t at, Str folded) {
    bool recased;
    const size_t end = match_from(flat, at, folded, &recased);
    return end != NOT_FOUND && !splits_at_end(flat, end) ? end : NOT_FOUND;
}

// The next byte that may start words whose first is this letter or figure: that in either case, or one outside ASCII.
static size_t skip_to(Str text, size_t at, size_t stop, char first) {
    const uint64_t each = 0x0101010101010101;
    for (; at + 8 <= stop; at += 8) {
        uint64_t bytes;
        memcpy(&bytes, text.p + at, 8);
        const uint64_t differ = (bytes | 0x20 * each) ^ (unsigned char)first * each;
        if ((((differ - each) & ~differ) | bytes) & 0x80 * each) {
            break;
        }
    }
    while (at < stop && (text.p[at] | 0x20) != first && (unsigned char)text.p[at] < 0x80) {
        at++;
    }
    return at;
}

// The first match of a quotation's whole text that starts in `starts`.
static bool match_next(const Flat *flat, Range starts, const Quote *quote, Hit *hit) {
    const Str text = flat->text;
    const char first = to_lower(str_at(quote->whole, 0));
    const bool plain = is_alnum(first);
    const size_t stop = MIN(starts.to, text.len);
    for (size_t at = starts.from; at < stop; at++) {
        at = plain ? skip_to(text, at, stop, first) : at;
        const bool mid_word = plain && !quote->part_start && is_lower(str_at(text, at - 1));
        if (at == stop || mid_word || ((unsigned char)text.p[at] & 0xC0) == 0x80) {
            continue;
        }
        bool recased;
        const size_t end = match_from(flat, at, quote->whole, &recased);
        if (end == NOT_FOUND) {
            continue;
        }
        // The dash of "1-3" is no minus sign.
        const bool in_range = first == '-' && is_digit(str_at(quote->whole, 1)) && is_digit(str_at(text, at - 1));
        const bool starts_well = quote->part_start || !(in_range || splits_word(flat, at));
        if (starts_well && (quote->part_end || !splits_at_end(flat, end))) {
            *hit = (Hit){flat->block, {at, end}, recased, joins_words(text, at - 1) || joins_words(text, end)};
            return true;
        }
    }
    return false;
}

// Extends a match of the first part over the nearest match of each later one.
static bool match_rest(const Flat *flat, const Quote *quote, Hit *hit) {
    for (size_t i = 1; i < quote->parts.len; i++) {
        Hit part = {.range.to = hit->range.to};
        do {
            if (!match_next(flat, (Range){part.range.to, flat->text.len}, &(Quote){quote->parts.at[i]}, &part)) {
                return false;
            }
        } while (part.recased);
        hit->range.to = part.range.to;
    }
    return true;
}

static Hits match_stretches(const Flat *flat, Range starts, const Quote *quote) {
    Hits hits = {0};
    for (Hit hit; match_next(flat, starts, &(Quote){quote->parts.at[0]}, &hit) && match_rest(flat, quote, &hit);) {
        // Of two stretches with one end, the shorter is meant.
        hits.len -= hits.len && LAST(&hits).range.to == hit.range.to && LAST(&hits).recased >= hit.recased;
        PUSH(flat->arena, &hits, hit);
        starts.from = hit.range.from + 1;
    }
    return hits;
}

Hits match_all(const Flat *flat, Range starts, Quote quote) {
    Hits hits = {0};
    Range rest = starts;
    for (Hit hit; match_next(flat, rest, &quote, &hit); rest.from = hit.range.to) {
        PUSH(flat->arena, &hits, hit);
    }
    return hits.len == 0 && quote.parts.len > 1 ? match_stretches(flat, starts, &quote) : hits;
}

bool same_words(Arena *arena, Str a, Str b) {
    const Flat flat = {.text = without_stop(a)};
    const Str folded = fold(arena, without_stop(b));
    bool recased;
    return folded.len ? match_from(&flat, 0, folded, &recased) == flat.text.len : flat.text.len == 0;
}
