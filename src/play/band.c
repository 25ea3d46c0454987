#include "play/band.h"

#include "core/pattern.h"

static bool above_low(Bound low, Fraction value) { return !low.set || fraction_compare(value, low.value) >= low.open; }

static bool below_high(Bound high, Fraction value) {
    return !high.set || fraction_compare(high.value, value) >= high.open;
}

bool band_is_one_value(Band band) {
    return band_is_closed(band) && fraction_compare(band.low.value, band.high.value) == 0;
}

bool band_holds(Band band, Fraction value) { return above_low(band.low, value) && below_high(band.high, value); }

Str band_text(Arena *arena, Band band) {
    const Str low = band.low.set ? fraction_text(arena, band.low.value) : S("");
    const Str high = band.high.set ? fraction_text(arena, band.high.value) : S("");
    if (!band.low.set) {
        return band.high.open ? str_format(arena, "under %s", high.p) : str_format(arena, "%s or less", high.p);
    }
    if (!band.high.set) {
        return band.low.open ? str_format(arena, "over %s", low.p) : str_format(arena, "%s or more", low.p);
    }
    if (str_eq(low, high)) {
        return low;
    }
    return str_format(arena, "%s%s to %s%s", band.low.open ? "over " : "", low.p, band.high.open ? "under " : "",
                      high.p);
}

// Each piece of a band may have a space before it, and one that ends in a letter must end a word.
#define PIECE(choices) "(?i: ?(?:" choices ")(?!(?<=[a-z])[a-z]))"
#define NO_WORD_NEXT "(?! ?[\\p{L}\\p{M}\\p{N}])"
// The words alone mend a scan that lost the "or": "0 less".
#define OPEN_END(words) PIECE("or|and|&") PIECE(words) "|" PIECE(words) NO_WORD_NEXT

// The groups of BEFORE_FIGURE are in this order.
typedef enum Limit { EXACTLY, AT_MOST, UNDER, AT_LEAST, OVER } Limit;

PATTERN(BEFORE_FIGURE, PIECE("([≤⩽]|<=|=<|up to|at most|no more than)"
                             "|(<|(?:less|fewer|lower|worse) than|under|below)"
                             "|([≥⩾]|>=|=>|at least)"
                             "|(>|(?:more|greater|higher|better) than|over|above|beyond)"));
PATTERN(OR_MORE,
        " ?\\+(?! ?\\d)|" OPEN_END("more|higher|greater|over|above|better|up|upwards|beyond|later|plus|onwards"));
PATTERN(OR_LESS, "-" NO_WORD_NEXT "|" OPEN_END("less|fewer|lower|under|below|worse|down"));
PATTERN(AND_SO_ON, PIECE("et seq\\.?"));
// What may stand between a figure and the rest of its band: 6" to 12", 1st-4th, 10%+, 12 cm or less.
PATTERN(UNIT, PIECE("[\"'%″]|st|nd|rd|th|hex|hexes|inches|[cmk]?m|ft\\.?|feet|yards|yds|miles|paces|points|pts"));
PATTERN(RANGE_JOINT, PIECE("to|-|\\.\\.\\.?|through|thru|up to") "(" PIECE("under|<") ")?");
PATTERN(SECOND_NEGATIVE, " -\\d"); // "-8 -9" is two figures
// "2d6", "3x", "4/2" and "10.2.1" are no figures, though "3a" may be one with a footnote mark.
PATTERN(NO_FIGURE, "[/:.A-Za-z][[:alnum:]]");
PATTERN(LIST_JOINT, "(?: ?[,;])?" PIECE("or|and|&") "(?: an?(?= \\d))?| ?[,;]|(?= )");
PATTERN(ODDS_JOINT, PIECE(":|-|to"));

static Limit take_limit(Str *rest) {
    Groups found;
    if (!pattern_take(&BEFORE_FIGURE, rest, &found)) {
        return EXACTLY;
    }
    Limit limit = AT_MOST;
    while (!found.at[limit].p) {
        limit++;
    }
    return limit;
}

// Figures run away from 0, so "-11 et seq" goes on downwards.
static Limit take_open_end(Str *rest, Fraction from) {
    if (pattern_take(&AND_SO_ON, rest, NULL)) {
        return from.num < 0 ? AT_MOST : AT_LEAST;
    }
    if (pattern_take(&OR_MORE, rest, NULL)) {
        return AT_LEAST;
    }
    return pattern_take(&OR_LESS, rest, NULL) ? AT_MOST : EXACTLY;
}

// Returns the length of the figure, without a space before it; or 0.
static size_t take_figure(Str *rest, Fraction *value) {
    const Str text = str_from(*rest, str_at(*rest, 0) == ' ');
    const size_t length = fraction_scan(text, value);
    *rest = str_from(text, length);
    return length;
}

static Band band_of(Fraction value, Limit limit) {
    const Bound bound = {.set = true, .open = limit == UNDER || limit == OVER, .value = value};
    const Bound none = {0};
    return (Band){limit == AT_MOST || limit == UNDER ? none : bound, limit == AT_LEAST || limit == OVER ? none : bound};
}

// Percentile dice show 100 as "00", and a ten-sided die 10 as "0".
static Fraction top_of_range(size_t zeros, Fraction low, Fraction high) {
    if (high.num != 0 || low.num <= 0 || low.den != 1) {
        return high;
    }
    static const int64_t tops[] = {0, 10, 100, 1000};
    const int64_t top = tops[MIN(zeros, 3)];
    return low.num < top && (zeros > 1 || low.num > 4) ? fraction_whole(top) : high;
}

// "1943-44" and "101-10" leave out the digits that both ends share, but "105-96" and "100-25" fall. The narrower
// reading is the one that is meant.
static Fraction unshortened(size_t digits, Fraction low, Fraction high) {
    const int64_t place = digits == 1 ? 10 : 100;
    const int64_t least = digits == 1 ? 1001 : 101;
    if (digits > 2 || low.den != 1 || high.den != 1 || low.num < least || low.num > 9999 || high.num < 0) {
        return high;
    }
    const int64_t rise = (high.num - low.num % place + place) % place;
    return rise > 0 && rise < low.num - high.num ? fraction_whole(low.num + rise) : high;
}

// What follows the first figure of a range.
static bool take_range(Str *text, Band *band) {
    Str rest = *text;
    Groups joint;
    if ((band->low.value.num < 0 && pattern_length(&SECOND_NEGATIVE, rest)) ||
        !pattern_take(&RANGE_JOINT, &rest, &joint)) {
        return false;
    }
    Fraction high;
    const size_t length = take_figure(&rest, &high);
    if (!length) {
        return false;
    }
    high = unshortened(length, band->low.value, top_of_range(length, band->low.value, high));
    const Bound end = {.set = true, .open = joint.at[1].len, .value = high};
    *band = fraction_compare(band->low.value, end.value) <= 0 ? (Band){band->low, end} : (Band){end, band->low};
    pattern_take(&UNIT, &rest, NULL);
    if (take_open_end(&rest, high) == AT_LEAST) {
        band->high = (Bound){0};
    }
    *text = rest;
    return true;
}

// band: [limit] figure [unit] [range | open end]
static bool take_band(Str *rest, Band *band) {
    const Limit limit = take_limit(rest);
    Fraction value;
    if (!take_figure(rest, &value)) {
        return false;
    }
    pattern_take(&UNIT, rest, NULL);
    *band = band_of(value, limit);
    const bool is_range = band->low.set && take_range(rest, band);
    if (!is_range && limit == EXACTLY) {
        *band = band_of(value, take_open_end(rest, value));
    }
    return !pattern_length(&NO_FIGURE, *rest);
}

// Most cells are words, and are told from bands without a pattern. A fraction's sign is past ASCII.
static bool has_early_figure(Str text) {
    for (size_t i = 0; i < MIN(text.len, sizeof "no more than -.0"); i++) {
        if (is_digit(text.p[i]) || (unsigned char)text.p[i] > 0x7F) {
            return true;
        }
    }
    return false;
}

size_t bands_scan(Arena *arena, Str text, Bands *bands) {
    if (!has_early_figure(text)) {
        return 0;
    }
    size_t length = 0;
    Str rest = text;
    for (Band band; take_band(&rest, &band);) {
        PUSH(arena, bands, band);
        length = text.len - rest.len;
        if (!pattern_take(&LIST_JOINT, &rest, NULL)) {
            break;
        }
    }
    return length;
}

// ratio: [limit] figure joint figure [open end]
size_t ratio_scan(Str text, Band *band) {
    if (!has_early_figure(text)) {
        return 0;
    }
    Str rest = text;
    const Limit limit = take_limit(&rest);
    Fraction attack;
    Fraction defence;
    Fraction value;
    if (!take_figure(&rest, &attack) || !pattern_take(&ODDS_JOINT, &rest, NULL) || !take_figure(&rest, &defence)) {
        return 0;
    }
    if (attack.num <= 0 || defence.num <= 0 || !fraction_divide(attack, defence, &value)) {
        return 0;
    }
    *band = band_of(value, limit == EXACTLY ? take_open_end(&rest, value) : limit);
    return text.len - rest.len;
}

Str odds_respelt(Arena *arena, Str text) {
    const size_t slash = str_find_char(text, '/');
    if (slash == NOT_FOUND) {
        return text;
    }
    const Str odds = str_format(arena, "%.*s:%.*s", FMT(str_slice(text, 0, slash)), FMT(str_from(text, slash + 1)));
    Band band;
    return ratio_scan(odds, &band) > slash ? odds : text;
}

bool bands_hold(const Bands *bands, Fraction value) {
    for (size_t i = 0; i < bands->len; i++) {
        if (band_holds(bands->at[i], value)) {
            return true;
        }
    }
    return false;
}

void bands_widen(const Bands *rolls, int64_t *low, int64_t *high) {
    for (size_t i = 0; i < rolls->len; i++) {
        const Band band = rolls->at[i];
        *low = MIN(*low, band_anchor(band).num);
        *high = MAX(*high, band.high.set ? band.high.value.num : band.low.value.num);
    }
}
