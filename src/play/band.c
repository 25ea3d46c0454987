#include "play/band.h"

#include "core/unicode.h"

static bool above_low(Bound low, Fraction value) { return !low.set || fraction_compare(value, low.value) >= low.open; }

static bool below_high(Bound high, Fraction value) {
    return !high.set || fraction_compare(high.value, value) >= high.open;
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

typedef enum Reach { EXACTLY, AT_MOST, UNDER, AT_LEAST, OVER } Reach;

typedef struct Phrase {
    const char *words;
    Reach reach;
} Phrase;

static const Phrase before_figure[] = {
    {"≤", AT_MOST},
    {"⩽", AT_MOST},
    {"<=", AT_MOST},
    {"=<", AT_MOST},
    {"<", UNDER},
    {"≥", AT_LEAST},
    {"⩾", AT_LEAST},
    {">=", AT_LEAST},
    {"=>", AT_LEAST},
    {">", OVER},
    {"up to", AT_MOST},
    {"at most", AT_MOST},
    {"no more than", AT_MOST},
    {"less than", UNDER},
    {"fewer than", UNDER},
    {"lower than", UNDER},
    {"worse than", UNDER},
    {"under", UNDER},
    {"below", UNDER},
    {"at least", AT_LEAST},
    {"more than", OVER},
    {"greater than", OVER},
    {"higher than", OVER},
    {"better than", OVER},
    {"over", OVER},
    {"above", OVER},
    {"beyond", OVER},
};

// Each may follow "or", "and" or "&". Alone, they mend a scan that lost that word: "0 less".
static const Phrase after_figure[] = {
    {"less", AT_MOST},    {"fewer", AT_MOST},  {"lower", AT_MOST},   {"under", AT_MOST},    {"below", AT_MOST},
    {"worse", AT_MOST},   {"down", AT_MOST},   {"more", AT_LEAST},   {"higher", AT_LEAST},  {"greater", AT_LEAST},
    {"over", AT_LEAST},   {"above", AT_LEAST}, {"better", AT_LEAST}, {"upwards", AT_LEAST}, {"up", AT_LEAST},
    {"beyond", AT_LEAST}, {"later", AT_LEAST}, {"plus", AT_LEAST},   {"onwards", AT_LEAST},
};

static size_t past_space(Str text, size_t at) { return at + (str_at(text, at) == ' '); }

// Steps over a space and `words`, if they stand there whole.
static bool take(Str text, size_t *at, const char *words) {
    const size_t from = past_space(text, *at);
    const Str wanted = str_of(words);
    if (!str_istarts(str_from(text, from), wanted) ||
        (is_alpha(str_last(wanted)) && is_alpha(str_at(text, from + wanted.len)))) {
        return false;
    }
    *at = from + wanted.len;
    return true;
}

static Reach take_phrase(Str text, size_t *at, const Phrase *phrases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (take(text, at, phrases[i].words)) {
            return phrases[i].reach;
        }
    }
    return EXACTLY;
}

static bool take_figure(Str text, size_t *at, Fraction *value) {
    const size_t from = past_space(text, *at);
    const size_t length = fraction_scan(str_from(text, from), value);
    *at = length > 0 ? from + length : *at;
    return length > 0;
}

// What may stand between a figure and the rest of its band: 6" to 12", 1st-4th, 10%+, 12 cm or less.
static void take_unit(Str text, size_t *at) {
    static const char *const units[] = {"\"",    "'",    "%",      "″",   "st",    "nd",    "rd",     "th",
                                        "hexes", "hex",  "inches", "cm",  "mm",    "km",    "m",      "ft.",
                                        "ft",    "feet", "yards",  "yds", "miles", "paces", "points", "pts"};
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (take(text, at, units[i])) {
            return;
        }
    }
}

static bool word_follows(Str text, size_t at) { return rune_is_word(rune_at(text, past_space(text, at))); }

static Reach take_open_end(Str text, size_t *at) {
    size_t next = *at;
    if (take(text, &next, "+") && !is_digit(str_at(text, past_space(text, next)))) {
        *at = next;
        return AT_LEAST;
    }
    next = *at;
    if (take(text, &next, "-") && !word_follows(text, next) && str_at(text, *at) == '-') {
        *at = next;
        return AT_MOST;
    }
    next = *at;
    const bool joined = take(text, &next, "or") || take(text, &next, "and") || take(text, &next, "&");
    const Reach reach = take_phrase(text, &next, after_figure, COUNT_OF(after_figure));
    if (reach == EXACTLY || (!joined && word_follows(text, next))) {
        return EXACTLY;
    }
    *at = next;
    return reach;
}

static Band band_of(Fraction value, Reach reach) {
    const Bound bound = {.set = true, .open = reach == UNDER || reach == OVER, .value = value};
    const Bound none = {0};
    return (Band){reach == AT_MOST || reach == UNDER ? none : bound, reach == AT_LEAST || reach == OVER ? none : bound};
}

// Percentile dice show 100 as "00", and a ten-sided die 10 as "0".
static Fraction top_of_range(Str written, Fraction low, Fraction high) {
    if (high.num != 0 || low.num <= 0 || low.den != 1) {
        return high;
    }
    const size_t zeros = str_trim(written).len;
    const int64_t wrapped = zeros == 1 ? 10 : zeros == 2 ? 100 : 1000;
    return low.num < wrapped && (zeros > 1 || low.num > 4) ? fraction_whole(wrapped) : high;
}

// range: ("to" | "-" | "..." | "through") ["under"] figure
static bool take_range(Str text, size_t *at, Band *band) {
    size_t next = *at;
    // "-8 -9" is two figures.
    if (band->low.value.num < 0 && str_starts(str_from(text, next), S(" -")) && is_digit(str_at(text, next + 2))) {
        return false;
    }
    if (!take(text, &next, "to") && !take(text, &next, "-") && !take(text, &next, "...") && !take(text, &next, "..") &&
        !take(text, &next, "through") && !take(text, &next, "thru") && !take(text, &next, "up to")) {
        return false;
    }
    const bool open = take(text, &next, "under") || take(text, &next, "<");
    const size_t from = next;
    Fraction high;
    if (!take_figure(text, &next, &high)) {
        return false;
    }
    high = top_of_range(str_slice(text, from, next), band->low.value, high);
    take_unit(text, &next);
    const Bound end = {.set = true, .open = open, .value = high};
    *band = fraction_compare(band->low.value, high) <= 0 ? (Band){band->low, end} : (Band){end, band->low};
    if (take_open_end(text, &next) == AT_LEAST) {
        band->high = (Bound){0};
    }
    *at = next;
    return true;
}

// band: [before_figure] figure [unit] [range | open_end]
static bool take_band(Str text, size_t *at, Band *band) {
    size_t next = *at;
    const Reach reach = take_phrase(text, &next, before_figure, COUNT_OF(before_figure));
    Fraction value;
    if (!take_figure(text, &next, &value)) {
        return false;
    }
    take_unit(text, &next);
    *band = band_of(value, reach);
    if (!(band->low.set && take_range(text, &next, band)) && reach == EXACTLY) {
        *band = band_of(value, take_open_end(text, &next));
    }
    // "2d6", "3x", "4/2" and "10.2.1" are no figures, though "3a" may be one with a footnote mark.
    const char after = str_at(text, next);
    if ((is_one_of(after, "/:.") || is_alpha(after)) && is_alnum(str_at(text, next + 1))) {
        return false;
    }
    *at = next;
    return true;
}

// bands: band {("," | "or" | "and" | "&" | " ") band}
size_t bands_scan(Arena *arena, Str text, Bands *bands) {
    size_t at = 0;
    Band band;
    for (size_t next = 0; take_band(text, &next, &band);) {
        PUSH(arena, bands, band);
        at = next;
        const bool comma = take(text, &next, ",") || take(text, &next, ";");
        if (!take(text, &next, "or") && !take(text, &next, "and") && !take(text, &next, "&") && !comma &&
            str_at(text, next) != ' ') {
            break;
        }
    }
    return at;
}

// ratio: [before_figure] figure (":" | "-" | "to") figure [open_end]
size_t ratio_scan(Str text, Band *band) {
    size_t at = 0;
    const Reach reach = take_phrase(text, &at, before_figure, COUNT_OF(before_figure));
    Fraction attack;
    Fraction defence;
    Fraction value;
    if (!take_figure(text, &at, &attack) || !(take(text, &at, ":") || take(text, &at, "-") || take(text, &at, "to")) ||
        !take_figure(text, &at, &defence) || attack.num <= 0 || defence.num <= 0 ||
        !fraction_divide(attack, defence, &value)) {
        return 0;
    }
    *band = band_of(value, reach == EXACTLY ? take_open_end(text, &at) : reach);
    return at;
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
