// Which dice a table is rolled with, and whether they run down it, across it or through its cells.
#include "play/table/grid.h"

#include "core/pattern.h"
#include "core/unicode.h"
#include "play/lookup.h"

enum { MOST_ROLLS = 1000, LONGEST_DICE_HEADER = 48, MODIFIER_REACH = 3 };

typedef enum Plural { SAYS_NOTHING, SAYS_ROLL, SAYS_DIE, SAYS_DICE } Plural;

// What a header says of dice.
typedef struct Hint {
    Dice dice;
    Plural plural;
    bool across; // it is the second half of a corner such as "Strength \ Die"
} Hint;

// A word, and any figure that is added to it: "2d6+1" is one throw, but "2d6 + Morale" is 2d6.
PATTERN(TOKEN, "[[:alnum:]][[:alnum:]%]*+(?=([+-]\\d+)?)");

static bool token_is_dice(Str token, Str with_plus, Dice *dice) {
    if (token.len == 2 && is_one_of(token.p[0], "123") && token.p[1] == 'D') {
        *dice = (Dice){.count = token.p[0] - '0', .sides = 6};
        return true;
    }
    return dice_parse(with_plus, dice) && dice_most(*dice) - dice_least(*dice) < MOST_ROLLS;
}

static bool says_something(Hint hint) { return hint.dice.count > 0 || hint.plural != SAYS_NOTHING; }

static Hint hint_of(Str text) {
    Hint hint = {0};
    Str last = {0};
    for (Groups found = {0}; pattern_find(&TOKEN, text, found.to, &found); last = found.at[0]) {
        const Str token = found.at[0];
        Dice dice;
        if (token_is_dice(token, (Str){token.p, token.len + found.at[1].len}, &dice)) {
            // "d12 + d8" is neither.
            if (hint.dice.count > 0) {
                return (Hint){0};
            }
            hint.dice = dice;
        } else if (str_in(token, "dice") && str_in(last, "two 2 three 3")) {
            hint.dice = (Dice){.count = str_in(last, "two 2") ? 2 : 3, .sides = 6};
        } else if (str_in(token, "die dieroll") || str_eq(token, S("dr"))) {
            hint.plural = SAYS_DIE;
        } else if (str_in(token, "dice")) {
            hint.plural = SAYS_DICE;
        } else if (hint.plural == SAYS_NOTHING && (str_in(token, "roll rolled throw") || str_eq(token, S("DR")))) {
            hint.plural = SAYS_ROLL;
        } else if (str_in(token, "modifier modifiers drm drms number")) {
            hint.plural = SAYS_NOTHING;
            return hint;
        }
    }
    return hint;
}

bool text_names_dice(Str folded) { return folded.len <= LONGEST_DICE_HEADER && says_something(hint_of(folded)); }

// The lowest and highest whole numbers that a scale's labels name.
typedef struct NamedRolls {
    int64_t low, high;
} NamedRolls;

static void name_bands(NamedRolls *named, const Bands *bands) {
    for (size_t i = 0; i < bands->len; i++) {
        const Bound ends[] = {bands->at[i].low, bands->at[i].high};
        for (size_t e = 0; e < COUNT_OF(ends); e++) {
            if (ends[e].set) {
                const int64_t value = ends[e].value.num / ends[e].value.den + (ends[e].open ? 1 - 2 * (int64_t)e : 0);
                *named = (NamedRolls){MIN(named->low, value), MAX(named->high, value)};
            }
        }
    }
}

static NamedRolls named_by(const Axis *axis) {
    NamedRolls named = {INT64_MAX, INT64_MIN};
    for (size_t i = 0; i < axis->len; i++) {
        name_bands(&named, &axis->scales.at[0].keys[i].bands);
    }
    return named;
}

// The usual dice that give just these numbers.
static Dice dice_giving(NamedRolls named, Plural plural) {
    static const Dice usual[] = {{1, 6}, {1, 10}, {1, 10, -1}, {1, 20}, {1, 100}, {1, 100, -1},   {2, 6},
                                 {3, 6}, {2, 10}, {1, 4},      {1, 8},  {1, 12},  {2, 6, 0, true}};
    for (size_t i = 0; i < COUNT_OF(usual); i++) {
        const Dice dice = usual[i];
        // A "die" that runs to 8 is more often a d6 with modifiers than a d8.
        const bool unlikely = plural == SAYS_DIE && (dice.count > 1 || dice.sides == 8 || dice.sides == 12);
        if (!unlikely && dice_least(dice) == named.low && dice_most(dice) == named.high) {
            return dice;
        }
    }
    return (Dice){0};
}

static bool reaches(const Axis *axis, Dice dice) {
    const Band reach = axis->scales.at[0].reach;
    return band_holds(reach, fraction_whole(dice_least(dice))) && band_holds(reach, fraction_whole(dice_most(dice)));
}

static bool takes_dice(const Axis *axis) { return axis->scales.at[0].numeric && !axis->scales.at[0].ratios; }

static void set_dice(Axis *axis, Hint hint) {
    const NamedRolls named = named_by(axis);
    axis->dice = hint.dice.count > 0 ? hint.dice : dice_giving(named, hint.plural);
    Dice *dice = &axis->dice;
    const bool is_decimal = dice->count == 1 && dice->plus == 0 && dice->sides % 10 == 0;
    if (is_decimal && named.low <= 0 && named.high == dice->sides - 1) {
        dice->plus = -1;
    }
    const Dice plain = {.count = hint.plural == SAYS_DIE ? 1 : 2, .sides = 6};
    if (dice->count == 0 && hint.plural >= SAYS_DIE && reaches(axis, plain) &&
        named.high <= dice_most(plain) + MODIFIER_REACH) {
        *dice = plain;
        axis->dice_assumed = true;
    }
}

static bool fits_hint(const Axis *axis, Hint hint) {
    return hint.dice.count > 0 ? reaches(axis, hint.dice) : dice_giving(named_by(axis), hint.plural).count > 0;
}

// A corner cell heads both the row labels and its own row.
static Axis *axis_for_corner(Table *table, Hint hint) {
    if (!takes_dice(&table->columns)) {
        return takes_dice(&table->rows) ? &table->rows : NULL;
    }
    if (!takes_dice(&table->rows)) {
        return &table->columns;
    }
    const bool down = fits_hint(&table->rows, hint);
    const bool across = fits_hint(&table->columns, hint);
    if (hint.across || table->rows.len == 1) {
        return across || !down ? &table->columns : &table->rows;
    }
    return hint.dice.count > 0 && across && !down ? &table->columns : &table->rows;
}

bool cell_rolls(Arena *arena, Str text, Dice dice, Bands *bands) {
    const Str folded = fold(arena, text);
    if (folded.len == 0 || str_eq(folded, S("-")) || str_eq(folded, S("--"))) {
        return true;
    }
    const bool is_top = dice_have_zero(dice) && str_eq(folded, dice.sides == 100 ? S("00") : S("0"));
    if (is_top && dice.count == 1 && dice.plus == 0) {
        PUSH(arena, bands, (Band){bound_at(dice.sides), bound_at(dice.sides)});
        return true;
    }
    return text_is_bands(arena, folded) && bands_scan(arena, folded, bands) > 0;
}

// The dice whose rolls one line of cells shares out, each roll once and in order; else none.
static Dice line_dice(Arena *arena, const Table *table, Inside inside, size_t line, size_t *ranges) {
    Bands bands = {0};
    const size_t len = inside == INSIDE_EACH_ROW ? table->columns.len : table->rows.len;
    for (size_t i = 0; i < len; i++) {
        const Cell *cell = inside == INSIDE_EACH_ROW ? table_cell(table, line, i) : table_cell(table, i, line);
        if (!cell_rolls(arena, cell->text, (Dice){.count = 1, .sides = 100}, &bands)) {
            return (Dice){0};
        }
    }
    NamedRolls named = {INT64_MAX, INT64_MIN};
    name_bands(&named, &bands);
    const Dice dice = dice_giving(named, SAYS_ROLL);
    if (dice.count == 0) {
        return dice;
    }
    int64_t covered = 0;
    for (size_t i = 0; i < bands.len && i < MOST_ROLLS; i++) {
        const int64_t before = covered;
        for (int32_t roll = dice_least(dice); roll <= dice_most(dice); roll++) {
            covered += dice_can_give(dice, roll) && band_holds(bands.at[i], fraction_whole(roll));
        }
        *ranges += covered > before + 1;
    }
    const int64_t rolls = dice.digits ? 36 : named.high - named.low + 1;
    return covered == rolls ? dice : (Dice){0};
}

// Rolls are inside if most lines share out the same dice. The others are then the faulty ones.
static bool find_inside(Arena *arena, Table *table, Inside inside) {
    const size_t lines = inside == INSIDE_EACH_ROW ? table->rows.len : table->columns.len;
    Dice dice = {0};
    size_t agreeing = 0;
    size_t ranges = 0;
    for (size_t line = 0; line < lines; line++) {
        const Dice own = line_dice(arena, table, inside, line, &ranges);
        dice = dice.count == 0 ? own : dice;
        agreeing += own.count > 0 && dice_least(own) == dice_least(dice) && dice_most(own) == dice_most(dice);
    }
    if (agreeing < 2 || agreeing * 2 <= lines || ranges < agreeing) {
        return false;
    }
    table->inside = inside;
    table->inside_dice = dice;
    return true;
}

static bool dice_from_headers(Arena *arena, Table *table, const Strs *corners) {
    Hint hint = {0};
    for (size_t i = 0; i < corners->len; i++) {
        const Str corner = fold(arena, corners->at[i]);
        const Hint own = text_names_dice(corner) ? hint_of(corner) : (Hint){0};
        const size_t stroke = MIN(str_find_char(corner, '\\'), str_find_char(corner, '/'));
        const bool across = text_names_dice(str_from(corner, stroke)) && !text_names_dice(str_slice(corner, 0, stroke));
        hint = (Hint){own.dice.count > 0 ? own.dice : hint.dice, MAX(own.plural, hint.plural), hint.across || across};
    }
    Axis *axis = axis_for_corner(table, hint);
    if (!says_something(hint)) {
        hint = hint_of(fold(arena, table->columns.title));
        axis = takes_dice(&table->columns) ? &table->columns : NULL;
    }
    if (!axis || !says_something(hint)) {
        return false;
    }
    const Dice captioned = hint_of(table->title).dice;
    hint.dice = hint.dice.count == 0 && captioned.count > 0 && reaches(axis, captioned) ? captioned : hint.dice;
    set_dice(axis, hint);
    return true;
}

static void state_dice(Table *table, Dice dice, bool across) {
    across |= !takes_dice(&table->rows) && takes_dice(&table->columns);
    set_dice(across ? &table->columns : &table->rows, (Hint){.dice = dice});
}

const Table *table_with_dice(Arena *arena, const Table *table, Dice dice) {
    Table *copy = NEW(arena, Table);
    *copy = *table;
    if (table->inside != INSIDE_NONE) {
        copy->inside_dice = dice;
    } else if (table->problem.len == 0) {
        copy->rows.dice = copy->columns.dice = (Dice){0};
        copy->rows.dice_assumed = copy->columns.dice_assumed = false;
        state_dice(copy, dice, table->columns.dice.count > 0);
    }
    return copy;
}

void table_find_dice(Arena *arena, Table *table, const TableFacts *facts, const Strs *corners) {
    if (facts->dice.count > 0) {
        state_dice(table, facts->dice, facts->across);
        return;
    }
    if (dice_from_headers(arena, table, corners) || find_inside(arena, table, INSIDE_EACH_ROW) ||
        find_inside(arena, table, INSIDE_EACH_COLUMN)) {
        return;
    }
    const Hint captioned = hint_of(table->title);
    Axis *axis = captioned.dice.count > 0 ? axis_for_corner(table, captioned) : NULL;
    if (axis && reaches(axis, captioned.dice)) {
        set_dice(axis, captioned);
    }
}

// Whether an axis is labelled with the dice's rolls, give or take a few modifiers.
static bool suits(const Axis *axis, Dice dice) {
    const NamedRolls named = named_by(axis);
    return takes_dice(axis) && reaches(axis, dice) && named.low >= dice_least(dice) - MODIFIER_REACH &&
           named.high <= dice_most(dice) + MODIFIER_REACH;
}

void table_infer_dice(Table *table, Str lead_in) {
    if (table_dice(table).count > 0) {
        return;
    }
    const Hint hint = hint_of(lead_in);
    Axis *axis = takes_dice(&table->rows) ? &table->rows : &table->columns;
    const Axis *other = axis == &table->rows ? &table->columns : &table->rows;
    // With figures both ways, nothing says which of them are rolls.
    if (!takes_dice(axis) || (takes_dice(other) && hint.dice.count > 0 && suits(other, hint.dice))) {
        return;
    }
    if (hint.dice.count > 0 && suits(axis, hint.dice)) {
        set_dice(axis, hint);
    } else if (other->scales.at[0].ratios || (hint.plural >= SAYS_DIE && !takes_dice(other))) {
        axis->dice = dice_giving(named_by(axis), hint.plural);
        axis->dice_assumed = axis->dice.count > 0;
    }
}
