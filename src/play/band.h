// What a row or column label says about numbers: "4 to 8", "63+", "3 or less", "≤2", "01-20", "2,3", "3:1".
#pragma once

#include "play/fraction.h"

// One end of a band. A zeroed one is no end at all.
typedef struct Bound {
    bool set;
    bool open; // the value itself is outside
    Fraction value;
} Bound;

typedef struct Band {
    Bound low, high;
} Band;

typedef VEC(Band) Bands;

static inline Bound bound_at(int64_t value) { return (Bound){.set = true, .value = fraction_whole(value)}; }

// The end of a band that starts just where `bound` stops.
static inline Bound bound_beyond(Bound bound) {
    return (Bound){.set = true, .open = !bound.open, .value = bound.value};
}

static inline bool band_is_closed(Band band) { return band.low.set && band.high.set; }
static inline Fraction band_anchor(Band band) { return band.low.set ? band.low.value : band.high.value; }
bool band_is_one_value(Band band);
bool band_holds(Band band, Fraction value);
bool bands_hold(const Bands *bands, Fraction value);

// "4", "4 to 8", "63 or more", "under 2".
Str band_text(Arena *arena, Band band);

// Reads the bands that folded `text` starts with. Returns the length read, or 0 if it starts with none.
size_t bands_scan(Arena *arena, Str text, Bands *bands);

// The same for odds: "3:1", "1-2", "3 to 2", "6:1+". The band is that one value, unless the text leaves an end open.
size_t ratio_scan(Str text, Band *band);

// "3/2" as "3:2". Any other text comes back as it is.
Str odds_respelt(Arena *arena, Str text);

// Moves the two ends out to take in these bands of rolls. An open band counts only by the end that it has.
void bands_widen(const Bands *rolls, int64_t *low, int64_t *high);
