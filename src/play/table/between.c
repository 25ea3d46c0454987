// Labels that leave the ends of their bands to their neighbours.
#include "play/table/grid.h"

static Band *only_band(const Scale *scale, size_t at) {
    return scale->keys[at].bands.len == 1 ? scale->keys[at].bands.at : NULL;
}

// The one end of a band that is open above, or else of one that is open below; NULL for any other band.
static const Bound *rung_of(const Band *band, bool upwards) {
    if (!band || band->low.set != upwards || band->high.set == upwards) {
        return NULL;
    }
    return upwards ? &band->low : &band->high;
}

// 1 if the rungs rise and -1 if they fall; 0 if the labels are no ladder. One other band may stand at an end.
static int ladder_order(const Scale *scale, size_t len, bool upwards) {
    const Bound *last = NULL;
    size_t others = 0;
    int order = 0;
    for (size_t i = 0; i < len; i++) {
        const Bound *rung = rung_of(only_band(scale, i), upwards);
        const int step = rung && last ? fraction_compare(rung->value, last->value) : order;
        others += !rung && scale->keys[i].bands.len > 0;
        if (others > 1 || (rung && last && (step == 0 || step == -order))) {
            return 0;
        }
        order = step;
        last = rung ? rung : last;
    }
    return order;
}

static void close_rungs(Scale *scale, size_t len, bool upwards) {
    const int order = ladder_order(scale, len, upwards);
    // From the rung that the others leave least of.
    const bool forwards = (order > 0) != upwards;
    Bound limit = {0};
    for (size_t i = 0; order != 0 && i < len; i++) {
        Band *band = only_band(scale, forwards ? i : len - 1 - i);
        const Bound *rung = rung_of(band, upwards);
        if (rung) {
            Bound *end = upwards ? &band->high : &band->low;
            *end = limit;
            limit = bound_beyond(*rung);
        }
    }
}

void scale_close_ladder(Scale *scale, size_t len) {
    close_rungs(scale, len, false);
    close_rungs(scale, len, true);
}

static bool precedes(const Band *a, const Band *b) {
    return a->high.set && b->low.set && fraction_compare(a->high.value, b->low.value) <= 0;
}

static void settle_pair(Band *a, Band *b, Between between) {
    Band *lower = precedes(a, b) ? a : b;
    Band *higher = precedes(a, b) ? b : a;
    const bool shared = fraction_compare(lower->high.value, higher->low.value) == 0;
    if (shared && (lower->high.open || higher->low.open)) {
        return;
    }
    if (shared == (between == BETWEEN_LOWER)) {
        higher->low = bound_beyond(lower->high);
    } else {
        lower->high = bound_beyond(higher->low);
    }
}

void axis_fill_between(Axis *axis, Between between) {
    for (size_t s = 0; between != BETWEEN_UNSAID && axis->dice.count == 0 && s < axis->scales.len; s++) {
        Scale *scale = &axis->scales.at[s];
        for (size_t i = 1; !scale->ratios && i < axis->len; i++) {
            Band *a = only_band(scale, i - 1);
            Band *b = only_band(scale, i);
            if (a && b && str_eq(axis->groups[i - 1], axis->groups[i]) && precedes(a, b) != precedes(b, a)) {
                settle_pair(a, b, between);
            }
        }
        // The figure at the far end is a step like the rest. A range there is the table's limit.
        for (size_t i = 0; !scale->ratios && i < axis->len; i++) {
            Band *band = only_band(scale, i);
            Bound *reach = between == BETWEEN_LOWER ? &scale->reach.high : &scale->reach.low;
            if (band && band_is_one_value(*band) && reach->set &&
                fraction_compare(band->low.value, reach->value) == 0) {
                Bound *end = between == BETWEEN_LOWER ? &band->high : &band->low;
                *end = *reach = (Bound){0};
            }
        }
    }
}
