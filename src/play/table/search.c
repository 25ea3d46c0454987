#include "play/table/search.h"

#include "core/unicode.h"
#include "play/names.h"
#include "play/table/entry.h"

enum { MOST_LISTED = 14 };

bool search_give_up(const AxisSearch *s, const char *format, ...) {
    Buf text = {.arena = s->arena};
    va_list args;
    va_start(args, format);
    buf_vformat(&text, format, args);
    va_end(args);
    *s->why = buf_str(&text);
    return false;
}

bool search_admits(const AxisSearch *s, size_t line) {
    if (s->group.len == 0) {
        return true;
    }
    const Str own = fold_name(s->arena, s->axis->groups[line]);
    return s->whole_group ? str_eq(own, s->group) : words_include(own, s->group);
}

Str search_shown(const AxisSearch *s, size_t line) {
    const Str label = utf8_shorten(s->arena, s->scale->keys[line].label, 30);
    const Str group = utf8_shorten(s->arena, s->axis->groups[line], 30);
    return group.len > 0 ? str_format(s->arena, "\"%.*s\" (under \"%.*s\")", FMT(label), FMT(group))
                         : str_format(s->arena, "\"%.*s\"", FMT(label));
}

static const char *listed(const AxisSearch *s) {
    Buf list = {.arena = s->arena};
    for (size_t i = 0; i < MIN(s->axis->len, MOST_LISTED); i++) {
        buf_format(&list, "%s%.*s", i > 0 ? " | " : "", FMT(utf8_shorten(s->arena, s->scale->keys[i].label, 24)));
    }
    buf_add(&list, s->axis->len > MOST_LISTED ? S(" | ...") : S(""));
    return buf_str(&list).p;
}

// The dice of a d66 are digits in base 6, so that 16 + 1 is 21.
static int64_t add_in_digits(Dice dice, int64_t roll, int64_t modifier) {
    int64_t rank = 0;
    int64_t ranks = 1;
    for (int64_t rest = roll - dice.plus; rest > 0; rest /= 10, ranks *= dice.sides) {
        rank += (rest % 10 - 1) * ranks;
    }
    rank = MAX(0, MIN(rank + modifier, ranks - 1));
    int64_t sum = dice.plus;
    for (int64_t place = 1; ranks > 1; ranks /= dice.sides, place *= 10, rank /= dice.sides) {
        sum += (rank % dice.sides + 1) * place;
    }
    return sum;
}

Fraction roll_modified(Dice dice, Band reach, Fraction value, int64_t modifier) {
    if (modifier == 0) {
        return value;
    }
    modifier = MAX(-FRACTION_MOST / 2, MIN(modifier, FRACTION_MOST / 2));
    if (dice.digits && value.den == 1 && dice_can_give(dice, value.num)) {
        value.num = add_in_digits(dice, value.num, modifier);
    } else if (!fraction_add(value, fraction_whole(modifier), &value)) {
        value = fraction_whole(modifier < 0 ? -FRACTION_MOST : FRACTION_MOST);
    }
    if (reach.low.set && !band_holds((Band){.low = reach.low}, value)) {
        fraction_add(reach.low.value, fraction_whole(reach.low.open), &value);
    } else if (reach.high.set && !band_holds((Band){.high = reach.high}, value)) {
        fraction_add(reach.high.value, fraction_whole(-(int64_t)reach.high.open), &value);
    }
    return value;
}

bool search_number(const AxisSearch *s, Fraction value, int64_t modifier, size_t *line) {
    const Dice dice = s->axis->dice;
    if (value.num == 0 && dice.count == 1 && dice_have_zero(dice) && !band_holds(s->scale->reach, value)) {
        value.num = dice.sides;
    }
    value = roll_modified(dice, s->scale->reach, value, modifier);
    Fits fits = {0};
    for (size_t i = 0; i < s->axis->len; i++) {
        if (bands_hold(&s->scale->keys[i].bands, value) && search_admits(s, i)) {
            add_fit(&fits, i);
        }
    }
    *line = fits.first;
    if (fits.count == 1) {
        return true;
    }
    const Str text = s->scale->ratios ? str_format(s->arena, "%lld:%lld", (long long)value.num, (long long)value.den)
                                      : fraction_text(s->arena, value);
    const bool unsaid = dice.count == 0 && !s->scale->ratios && band_holds(s->scale->reach, value);
    const char *advice = unsaid ? BETWEEN_ADVICE : "";
    if (fits.count > 1) {
        const bool grouped = !str_eq(s->axis->groups[fits.first], s->axis->groups[fits.second]);
        return search_give_up(s, "%ss %s and %s both cover %s%s", s->line, search_shown(s, fits.first).p,
                              search_shown(s, fits.second).p, text.p, grouped ? "; say which group" : advice);
    }
    return search_give_up(s, "no %s covers %s%s; the %ss are %s", s->line, text.p, advice, s->line, listed(s));
}

typedef enum Likeness {
    SAME_TEXT,
    SAME_LETTERS,
    SAME_WORDS,
    SAME_UNSPACED,
    SAME_START,
    HAS_WORDS,
    WITH_GROUP,
    LIKENESSES
} Likeness;

// A narrow cell may break a word without a hyphen.
static bool differ_in_spaces(Str printed, Str asked) {
    size_t matched = 0;
    for (size_t i = 0; i < printed.len; i++) {
        if (printed.p[i] == str_at(asked, matched)) {
            matched++;
        } else if (printed.p[i] != ' ' || !is_lower(str_at(printed, i + 1))) {
            return false;
        }
    }
    return matched == asked.len;
}

static bool is_like(const AxisSearch *s, size_t line, Str text, Str words, Likeness likeness) {
    const Key *key = &s->scale->keys[line];
    const bool wordy = key->bands.len == 0 || starts_with_letter(key->words);
    switch (likeness) {
    case SAME_TEXT:
        return str_eq(fold(s->arena, key->label), text);
    case SAME_LETTERS:
        return str_ieq(fold(s->arena, key->label), text);
    case SAME_WORDS:
        return wordy && words.len > 0 && str_eq(key->words, words);
    case SAME_UNSPACED:
        return wordy && words.len > 0 && differ_in_spaces(key->words, words);
    case SAME_START:
        return wordy ? words_start(key->words, words) : words_start(fold(s->arena, key->label), text);
    case HAS_WORDS:
        return !is_digit(str_at(words, 0)) && words_include(key->words, words);
    default:
        return s->axis->groups[line].len > 0 && !is_digit(str_at(words, 0)) &&
               words_include(
                   fold_name(s->arena, str_format(s->arena, "%.*s %.*s", FMT(s->axis->groups[line]), FMT(key->label))),
                   words);
    }
}

static bool find_label(const AxisSearch *s, Str text, size_t *line) {
    const Str words = fold_name(s->arena, text);
    Fits fits = {0};
    for (Likeness likeness = SAME_TEXT; likeness < LIKENESSES && fits.count == 0; likeness++) {
        for (size_t i = 0; i < s->axis->len; i++) {
            if (is_like(s, i, text, words, likeness) && search_admits(s, i)) {
                add_fit(&fits, i);
            }
        }
    }
    *line = fits.first;
    if (fits.count > 1) {
        return search_give_up(s, "\"%.*s\" fits both %ss %s and %s", FMT(text), s->line, search_shown(s, fits.first).p,
                              search_shown(s, fits.second).p);
    }
    return fits.count == 1 ||
           search_give_up(s, "no %s is called \"%.*s\"; the %ss are %s", s->line, FMT(text), s->line, listed(s));
}

// Whether a figure with this after it is in the labels' own measure: 7" or 170%.
static bool is_unit(const AxisSearch *s, Str unit) {
    Bands bands = {0};
    const Str one = str_format(s->arena, "1%.*s", FMT(unit));
    const bool is_one_band = bands_scan(s->arena, one, &bands) == one.len && bands.len == 1;
    if (!is_one_band || !band_is_closed(bands.at[0]) || is_digit(str_last(unit))) {
        return false;
    }
    unit = str_trim(unit);
    size_t labels = 0;
    for (size_t i = 0; i < s->axis->len; i++) {
        const Key *key = &s->scale->keys[i];
        const Str label = str_trim_set(fold(s->arena, key->label), "+)");
        const Str figure = str_trim(str_slice(label, 0, label.len - MIN(label.len, unit.len)));
        labels += key->bands.len > 0 && str_ends(label, unit) && is_digit(str_last(figure));
    }
    return labels > 1;
}

bool search_reads_number(const AxisSearch *s, Str text, Fraction *value) {
    Band band;
    if (text.len == 0) {
        return false;
    }
    if (s->scale->ratios && ratio_scan(odds_respelt(s->arena, text), &band) == text.len && band_is_closed(band)) {
        *value = band.low.value;
        return true;
    }
    const Str faces = s->axis->dice.digits ? paired_key(s->arena, text) : S("");
    if (faces.len == 2) {
        return fraction_scan(faces, value) > 0;
    }
    const size_t read = fraction_scan(text, value);
    return read == text.len || (read > 0 && is_unit(s, str_from(text, read)));
}

bool scale_has_bands(const Scale *scale) { return scale->numeric || scale->reach.low.set || scale->reach.high.set; }

bool search_line(const AxisSearch *s, Str value, int64_t modifier, size_t *line) {
    const Str text = fold(s->arena, value);
    Fraction number;
    if (text.len == 0) {
        *line = 0;
        return s->axis->len == 1 || search_give_up(s, "say which %s; the %ss are %s", s->line, s->line, listed(s));
    }
    if (scale_has_bands(s->scale) && search_reads_number(s, text, &number)) {
        return search_number(s, number, modifier, line);
    }
    if (modifier != 0) {
        return search_give_up(s, "a modifier cannot be added to \"%.*s\"", FMT(text));
    }
    return find_label(s, text, line);
}

AxisSearch axis_search(Arena *arena, const Table *table, const Axis *axis, Str group, Str *why) {
    AxisSearch s = {arena, axis, axis->scales.at, axis == &table->rows ? "row" : "column", fold_name(arena, group),
                    true,  why};
    for (int tries = 0; tries < 2; tries++, s.whole_group = false) {
        for (size_t i = 0; i < axis->len; i++) {
            if (search_admits(&s, i)) {
                return s;
            }
        }
    }
    s.group = S("");
    return s;
}

static const char *listed_scales(const AxisSearch *s) {
    Buf text = {.arena = s->arena};
    for (size_t i = 0; i < s->axis->scales.len; i++) {
        buf_format(&text, "%s%zu \"%.*s\"", i > 0 ? ", " : "", i + 1, FMT(s->axis->scales.at[i].name));
    }
    return buf_str(&text).p;
}

static bool choose_scale(AxisSearch *s, Str name) {
    const Str words = fold_name(s->arena, name);
    int64_t position = 0;
    Fits same = {0};
    Fits like = {0};
    for (size_t i = 0; i < s->axis->scales.len; i++) {
        const Str own = fold_name(s->arena, s->axis->scales.at[i].name);
        if (str_eq(own, words) || (str_to_int(name, &position) && position == (int64_t)i + 1)) {
            add_fit(&same, i);
        } else if (words_include(own, words)) {
            add_fit(&like, i);
        }
    }
    const Fits fits = same.count > 0 ? same : like;
    s->scale = &s->axis->scales.at[fits.first];
    return fits.count == 1 || search_give_up(s, "%s scale is called \"%.*s\"; the scales are %s",
                                             fits.count == 0 ? "no" : "more than one", FMT(name), listed_scales(s));
}

// With no scale named, every scale that could take the value must give the same column.
bool search_column(AxisSearch *s, const Query *query, int64_t modifier, size_t *line) {
    if (query->scale.len > 0 || s->axis->scales.len == 1) {
        return (query->scale.len == 0 || choose_scale(s, query->scale)) &&
               search_line(s, query->column, modifier, line);
    }
    const Scale *found = NULL;
    bool unsure = false;
    for (size_t i = s->axis->scales.len; i-- > 0;) {
        size_t own = 0;
        Fraction number;
        s->scale = &s->axis->scales.at[i];
        if (search_line(s, query->column, modifier, &own)) {
            unsure |= found && own != *line;
            found = s->scale;
            *line = own;
        } else {
            unsure |= s->scale->numeric && search_reads_number(s, fold(s->arena, query->column), &number);
        }
    }
    s->scale = found ? found : s->scale;
    return unsure ? search_give_up(s, "say which scale; the scales are %s", listed_scales(s)) : found != NULL;
}

size_t search_shifted(const AxisSearch *s, size_t line, int64_t shift) {
    const bool banded = s->scale->numeric && s->scale->keys[line].bands.len > 0;
    for (size_t next = line; shift != 0;) {
        next = shift > 0 ? next + 1 : next - 1;
        if (next >= s->axis->len) {
            break;
        }
        if ((!banded || s->scale->keys[next].bands.len > 0) && search_admits(s, next)) {
            line = next;
            shift -= shift > 0 ? 1 : -1;
        }
    }
    return line;
}
