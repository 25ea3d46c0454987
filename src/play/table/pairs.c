// Tables that are keyed by the faces of two dice, and not by their sum.
#include "play/table/entry.h"
#include "play/table/grid.h"
#include "play/table/sequence.h"

#include "core/pattern.h"
#include "core/unicode.h"
#include "core/words.h"
#include "play/names.h"

enum { FEWEST_IN_ORDER = 6, FEWEST_IN_ANY_ORDER = 16, UNORDERED_PAIRS = 21, FEWEST_WORDS = 12 };

#define FIRST "\\b(?:first|1st|tens|(?:die|roll) (?:1|one))\\b"
#define SECOND "\\b(?:second|2nd|units|ones|(?:die|roll) (?:2|two))\\b"
PATTERN(SAYS_FIRST, "(?i)" FIRST);
PATTERN(SAYS_SECOND, "(?i)" SECOND);
PATTERN(SAYS_BOTH, "(?i)" FIRST ".*" SECOND "|\\btwice\\b|\\b(?:rows?|down)\\b.*\\b(?:columns?|across)\\b"
                   "|\\b(?:columns?|across)\\b.*\\b(?:rows?|down)\\b");
PATTERN(FIRST_GIVES_COLUMN, "(?i)" FIRST "(?:(?!\\brows?\\b|\\bdown\\b|" SECOND ").)*\\b(?:columns?|across|top)\\b");

// As bands, "1-1, 1-2, 1-3" and "1,1" would overlap; as odds they would not be so many, nor rise by ones.
static bool holds_pairs(const CellGrid *grid, size_t column) {
    Sequence keys = {0};
    for (size_t i = 0; i < grid->rows.len; i++) {
        const Str text = grid_folded(&grid->rows.at[i], column);
        const Bands key = label_bands(grid->arena, paired_key(grid->arena, text));
        if (key.len == 0 ? keys.count > 0 && is_digit(str_at(text, 0)) : sequence_has(&keys, key.at[0].low.value.num)) {
            return false;
        }
        sequence_add(&keys, &key);
    }
    const bool in_order = keys.direction > 0 && keys.joints * 3 >= (keys.count - 1) * 2;
    return keys.count >= (in_order ? FEWEST_IN_ORDER : FEWEST_IN_ANY_ORDER);
}

void grid_pair_keys(CellGrid *grid) {
    for (size_t column = 0; column + 1 < grid->width; column++) {
        if (!holds_pairs(grid, column)) {
            if (column == 0) {
                return;
            }
            continue;
        }
        for (size_t i = 0; i < grid->rows.len; i++) {
            const Str key = paired_key(grid->arena, grid_folded(&grid->rows.at[i], column));
            if (key.len > 0) {
                grid->rows.at[i].cells.at[column].folded = key;
            }
        }
    }
}

void grid_mirror_pairs(CellGrid *grid) {
    if (grid->labels != 0 || grid->rows.len != grid->body + UNORDERED_PAIRS) {
        return;
    }
    Sequence keys = {0};
    for (size_t i = grid->body; i < grid->rows.len; i++) {
        const Str key = grid_folded(&grid->rows.at[i], 0);
        int64_t roll = 0;
        if (!str_to_int(key, &roll) || !dice_can_give(D66, roll) || sequence_has(&keys, roll) ||
            sequence_has(&keys, roll % 10 * 10 + roll / 10)) {
            return;
        }
        const Bands bands = label_bands(grid->arena, key);
        sequence_add(&keys, &bands);
    }
    for (size_t i = grid->body; i < grid->rows.len; i++) {
        Str *key = &grid->rows.at[i].cells.at[0].folded;
        if (key->p[0] != key->p[1]) {
            *key = str_format(grid->arena, "%.*s, %c%c", FMT(*key), key->p[1], key->p[0]);
        }
    }
}

// The values of one die along an axis: 1 to 6, 0 to 9, or tens from 00 to 90.
typedef struct AxisFaces {
    int32_t low, high, step;
} AxisFaces;

static AxisFaces faces_of(const Axis *axis) {
    const Scale *scale = axis->scales.at;
    const Band reach = scale->reach;
    if (!scale->numeric || scale->ratios || axis->len < 2 || !band_is_closed(reach) || reach.low.value.den != 1) {
        return (AxisFaces){0};
    }
    const int64_t step = reach.high.value.num > 10 ? 10 : 1;
    const int64_t low = reach.low.value.num;
    const int64_t high = reach.high.value.num;
    if ((low != 0 && low != step) || high > 90 || high % step != 0) {
        return (AxisFaces){0};
    }
    return (AxisFaces){(int32_t)low, (int32_t)high, (int32_t)step};
}

static int32_t sides_of(AxisFaces faces) { return faces.step > 0 ? (faces.high - faces.low) / faces.step + 1 : 0; }

static bool speaks_of_one_die(Str head) {
    return text_names_dice(head) || pattern_find(&SAYS_FIRST, head, 0, NULL) ||
           pattern_find(&SAYS_SECOND, head, 0, NULL);
}

static bool names_both_dice(Arena *arena, Str text, Dice dice) {
    const Hints hints = prose_hints(arena, fold(arena, text));
    for (size_t i = 0; i < hints.len; i++) {
        const Dice own = hints.at[i].dice;
        const bool is_pair =
            own.count == 2 && (hints.at[i].sides_unsaid || own.sides == (dice.digits ? dice.sides : 10));
        if (is_pair || (own.count == 1 && own.sides == 100 && !dice.digits)) {
            return true;
        }
    }
    return hints.len > 0 && pattern_find(&SAYS_FIRST, text, 0, NULL) && pattern_find(&SAYS_SECOND, text, 0, NULL);
}

// A table of results repeats them. One that has other words in nearly every cell is there to pick one at random.
static bool holds_different_words(Arena *arena, const Table *table) {
    const size_t count = table->rows.len * table->columns.len;
    Map seen = {0};
    for (size_t i = 0; i < count; i++) {
        const Str text = table->cells[i].text;
        if (starts_with_letter(text) && !str_has_digit(text)) {
            *map_slot(arena, &seen, text) = &table->cells[i];
        }
    }
    return count >= FEWEST_WORDS && seen.len * 10 >= count * 9;
}

static void give_rolls(Arena *arena, Table *table, AxisFaces down, AxisFaces across, bool rows_first) {
    const AxisFaces tens = rows_first ? down : across;
    for (size_t i = 0; i < table->rows.len * table->columns.len; i++) {
        const Bands *row = &table->rows.scales.at[0].keys[i / table->columns.len].bands;
        const Bands *column = &table->columns.scales.at[0].keys[i % table->columns.len].bands;
        for (int64_t r = down.low; r <= down.high; r += down.step) {
            for (int64_t c = across.low; bands_hold(row, fraction_whole(r)) && c <= across.high; c += across.step) {
                const int64_t first = rows_first ? r : c;
                const int64_t second = rows_first ? c : r;
                const int64_t sum = tens.step == 10 ? first + second : first % 10 * 10 + second % 10;
                const Bound roll = bound_at(sum > 0 ? sum : 100);
                if (bands_hold(column, fraction_whole(c))) {
                    PUSH(arena, &table->cells[i].rolls, (Band){roll, roll});
                }
            }
        }
    }
}

bool table_cross_dice(Arena *arena, Table *table, Dice stated, const Strs *prose) {
    const AxisFaces down = faces_of(&table->rows);
    const AxisFaces across = faces_of(&table->columns);
    const int32_t sides = sides_of(down);
    const bool is_die = sides == 10 || ((sides == 4 || sides == 6 || sides == 8) && down.low > 0 && across.low > 0);
    if (!is_die || sides != sides_of(across) || down.step + across.step > 11 || table->inside != INSIDE_NONE) {
        return false;
    }
    const Dice dice = sides == 10 ? (Dice){1, 100} : (Dice){2, sides, 0, true};
    const Str corner = fold(arena, table->rows.scales.at[0].name);
    const size_t stroke = MIN(str_find_char(corner, '\\'), str_find_char(corner, '/'));
    const Str beside = str_format(arena, "%.*s %.*s", FMT(table->rows.title), FMT(str_slice(corner, 0, stroke)));
    const Str above = str_format(arena, "%.*s %.*s", FMT(table->columns.title), FMT(str_from(corner, stroke)));
    bool is_crossed = stated.digits || names_both_dice(arena, corner, dice) || names_both_dice(arena, above, dice) ||
                      (speaks_of_one_die(beside) && speaks_of_one_die(above));
    bool columns_first = pattern_find(&SAYS_FIRST, above, 0, NULL) || pattern_find(&SAYS_SECOND, beside, 0, NULL);
    columns_first &= !pattern_find(&SAYS_FIRST, beside, 0, NULL);
    // A head such as "Strength" shows that its figures are no die's, whatever the prose says.
    const bool may_be = (str_trim(beside).len == 0 || speaks_of_one_die(beside)) &&
                        (str_trim(above).len == 0 || speaks_of_one_die(above));
    for (size_t i = 0; may_be && i < MIN(prose->len, 2); i++) {
        const Str text = prose->at[i];
        is_crossed |=
            names_both_dice(arena, text, dice) || (speaks_of_rolling(text) && pattern_find(&SAYS_BOTH, text, 0, NULL));
        columns_first |= pattern_find(&FIRST_GIVES_COLUMN, text, 0, NULL);
    }
    is_crossed |= may_be && names_both_dice(arena, table->title, dice);
    if (!is_crossed && !(sides == 6 && holds_different_words(arena, table))) {
        return false;
    }
    table->rows.dice = table->columns.dice = (Dice){0};
    table->rows.dice_assumed = !is_crossed;
    table->columns.dice_assumed = false;
    table->inside = INSIDE_CROSSED;
    table->inside_dice = dice;
    give_rolls(arena, table, down, across, down.step == across.step ? !columns_first : down.step > across.step);
    return true;
}
