// The dice of a table that names none: by what introduces it, or by its labels.
#include "play/table/which_dice.h"

#include "core/pattern.h"
#include "core/unicode.h"
#include "doc/flat.h"
#include "doc/outline.h"
#include "play/lookup.h"

enum { MOST_SECTION_BLOCKS = 3, MOST_NEAR = 3 };

// A head that could stand above rolls although it names no dice.
PATTERN(HEADS_ROLLS, "(?i)(?:(?:modified|final|net) )?(?:results?|score|total|sum|no\\.?|number|#|%)?");
PATTERN(OPENING_KEY, "(\\d{1,3})(?:[-–]\\d+|\\+)?(?: |$)");
PATTERN(MODIFIED, "(?i)\\b(?:add|subtract|plus|minus|modif|drm)|\\+");

// How well an axis's labels fit a throw.
typedef enum Suiting { SUITS_NOT, SUITS_MODIFIED, SUITS_NEARLY, SUITS_EXACTLY } Suiting;

static Suiting suiting(const Axis *axis, Hint hint) {
    if (!axis_takes_dice(axis)) {
        return SUITS_NOT;
    }
    Axis trial = *axis;
    axis_set_dice(&trial, hint);
    const Dice dice = trial.dice;
    if (dice.count == 0 || !axis_reaches(axis, dice)) {
        return SUITS_NOT;
    }
    const NamedRolls named = axis_named_rolls(axis);
    const int64_t beyond = MAX(dice_least(dice) - named.low, named.high - dice_most(dice));
    if (beyond > MODIFIER_REACH) {
        return SUITS_MODIFIED;
    }
    return named.low == dice_least(dice) && named.high == dice_most(dice) ? SUITS_EXACTLY : SUITS_NEARLY;
}

static bool may_be_rolled(const Table *table, const Axis *axis) {
    const bool has_corner = axis == &table->rows || (axis->title.len == 0 && table->rows.len == 1);
    const Str head = has_corner ? axis->scales.at[0].name : axis->title;
    return axis->says_rolled || pattern_is(&HEADS_ROLLS, head, NULL);
}

// Where a text stands: it is the very sentence that introduces the table, the rest of that paragraph, or further off.
typedef enum Distance { IN_SENTENCE, IN_PARAGRAPH, FURTHER_OFF } Distance;

// Labels under a head such as "Level" are rolls only by words that are near and fit well.
static bool is_said_of(const Table *table, const Axis *axis, Hint hint, Suiting fit, Distance distance) {
    if (hint.dice.count == 0 && fit < SUITS_NEARLY) {
        return false;
    }
    if (may_be_rolled(table, axis)) {
        return true;
    }
    if (distance == IN_SENTENCE) {
        return hint.plural != SAYS_ROLL && fit >= SUITS_NEARLY;
    }
    return distance == IN_PARAGRAPH && hint.dice.count > 0 && fit == SUITS_EXACTLY;
}

// Takes the throw of a text that best fits one axis, the last among equals.
static bool dice_from_prose(Arena *arena, Table *table, Str text, Distance distance) {
    const Hints hints = prose_hints(arena, fold(arena, text));
    const Suiting least =
        distance == IN_SENTENCE && pattern_find(&MODIFIED, text, 0, NULL) ? SUITS_MODIFIED : SUITS_NEARLY;
    Suiting best = least;
    Axis *chosen = NULL;
    Hint taken = {0};
    for (size_t i = 0; i < hints.len; i++) {
        const Hint hint = hints.at[i];
        const Suiting down = suiting(&table->rows, hint);
        const Suiting across = suiting(&table->columns, hint);
        Axis *axis = down > across || (down == across && table->rows.says_rolled) ? &table->rows : &table->columns;
        const Suiting own = MAX(down, across);
        // With the same figures both ways, nothing says which of them are rolls.
        const bool is_clear = MIN(down, across) < SUITS_NEARLY || axis->says_rolled;
        const bool is_vaguer = hint.dice.count == 0 && taken.dice.count > 0;
        if (is_clear && own >= best && !is_vaguer && is_said_of(table, axis, hint, own, distance)) {
            best = own;
            chosen = axis;
            taken = hint;
        }
    }
    if (chosen) {
        axis_set_dice(chosen, taken);
        chosen->dice_assumed = taken.dice.count == 0 || (taken.sides_unsaid && chosen->dice.sides != taken.dice.sides);
    }
    return chosen != NULL;
}

// "Roll two dice and consult the proper table below" may open a section, above the headings of its tables.
static bool dice_from_section(Arena *arena, Table *table) {
    const Block *owner = table->block->owner;
    const Block *heads[] = {owner, owner ? owner->owner : NULL};
    for (size_t i = 0; i < COUNT_OF(heads) && heads[i]; i++) {
        const Block *block = heads[i];
        for (size_t n = 0; block && block != table->block && !block->first && n < MOST_SECTION_BLOCKS; n++) {
            if (block_lives(block, STAGE_NOW) &&
                dice_from_prose(arena, table, block_words(arena, block, STAGE_NOW), FURTHER_OFF)) {
                return true;
            }
            block = block->next && !block_is_head(block->next) ? block->next : NULL;
        }
    }
    for (const Block *head = heads[1] ? heads[1]->owner : NULL; head; head = head->owner) {
        if (dice_from_prose(arena, table, block_title(arena, head, STAGE_NOW), FURTHER_OFF)) {
            return true;
        }
    }
    return false;
}

// 11 to 66, or 1-2, 3-5, 6 with no head, can hardly be anything but rolls.
static bool labels_show_rolls(const Table *table, const Axis *axis) {
    const Scale *scale = axis->scales.at;
    bool has_ranges = false;
    for (size_t i = 0; i < axis->len; i++) {
        const Bands *bands = &scale->keys[i].bands;
        has_ranges |= bands->len > 1 || (bands->len == 1 && !band_is_one_value(bands->at[0]));
    }
    const bool is_long_count = scale->name.len == 0 && table->columns.len == 1 && (axis->len == 20 || axis->len == 100);
    return may_be_rolled(table, axis) && (has_ranges || axis_named_rolls(axis).low > 1 || table->form != TABLE_GRID ||
                                          is_long_count || axis->says_rolled);
}

// 11, 22 ... 66 are doubles among a handful of dice, and not what a d66 gives.
static bool lists_multiples(const Axis *axis) {
    const NamedRolls named = axis_named_rolls(axis);
    bool all = axis->len > 2 && named.low >= 11 && named.low <= named.high;
    for (size_t i = 0; all && i < axis->len; i++) {
        const Bands *bands = &axis->scales.at[0].keys[i].bands;
        all = bands->len == 1 && band_is_one_value(bands->at[0]) && bands->at[0].low.value.num % named.low == 0;
    }
    return all && (named.low == 11 || named.low == 111);
}

// The usual dice with just that range; or 2d6 for labels from 2 to "11+".
static Dice dice_of_labels(const Axis *axis) {
    const NamedRolls named = axis_named_rolls(axis);
    const Hint two = {.dice = {2, 6}};
    const bool is_open = named.low == 2 && named.high >= 10 && !axis->scales.at[0].reach.high.set;
    const Dice usual = usual_dice(named.low, named.high, (Hint){0});
    return usual.count == 0 && is_open && suiting(axis, two) >= SUITS_NEARLY ? two.dice : usual;
}

// A list that stops short of the die named just above it has lost an entry, and is not for a smaller die.
static Dice named_larger_die(Arena *arena, const Table *table, const Strs *prose, Dice assumed) {
    for (size_t i = 0; table->form != TABLE_GRID && assumed.count == 1 && i < MIN(prose->len, MOST_NEAR); i++) {
        const Hints hints = prose_hints(arena, fold(arena, prose->at[i]));
        for (size_t j = 0; j < hints.len; j++) {
            const Dice own = hints.at[j].dice;
            if (own.count == 1 && own.plus == 0 && own.sides == assumed.sides + 2) {
                return own;
            }
        }
    }
    return assumed;
}

static void infer_dice(Arena *arena, Table *table, const Strs *prose) {
    const bool is_stated = table_dice(table).count > 0 && !table->rows.dice_assumed && !table->columns.dice_assumed;
    if (is_stated || lists_multiples(&table->rows) ||
        (!axis_takes_dice(&table->rows) && !axis_takes_dice(&table->columns))) {
        return;
    }
    Table told = *table;
    told.rows.dice = told.columns.dice = (Dice){0};
    told.rows.dice_assumed = told.columns.dice_assumed = false;
    for (size_t i = 0; i < prose->len; i++) {
        if (dice_from_prose(arena, &told, prose->at[i], (Distance)MIN(i, (size_t)FURTHER_OFF))) {
            *table = told;
            return;
        }
    }
    Axis *axis = axis_takes_dice(&table->rows) ? &table->rows : &table->columns;
    const Axis *other = axis == &table->rows ? &table->columns : &table->rows;
    if (table_dice(table).count > 0 || (axis_takes_dice(other) && !axis->says_rolled)) {
        return;
    }
    if (!may_be_rolled(table, axis) || !dice_from_section(arena, table)) {
        const bool is_key =
            axis == &table->rows || (table->rows.len == 1 && other->scales.at[0].keys[0].label.len == 0);
        const bool is_rolled = other->scales.at[0].ratios || (is_key && labels_show_rolls(table, axis));
        axis->dice = is_rolled ? dice_of_labels(axis) : (Dice){0};
    }
    axis->dice_assumed = axis->dice.count > 0;
}

// Whether what follows the table starts with the next roll, and so is more of its rows that could not be read with it.
static bool is_cut_short(Arena *arena, const Table *table) {
    const Block *next = LAST(&table->blocks)->next;
    while (next && (!block_lives(next, STAGE_NOW) || next->kind == BLOCK_PICTURE)) {
        next = next->next;
    }
    if (!next || block_is_head(next)) {
        return false;
    }
    while (next->first) {
        next = next->first;
    }
    Groups found;
    int64_t key = 0;
    return pattern_at(&OPENING_KEY, block_words(arena, next, STAGE_NOW), 0, &found) && str_to_int(found.at[1], &key) &&
           key == axis_named_rolls(&table->rows).high + 1;
}

static int32_t sides_in_book(const DocReader *reader) {
    if (!reader->sides->is_known) {
        int32_t sides = 0;
        for (const Block *block = reader->doc->first; block && sides != SIDES_VARIOUS; block = block_walk(block)) {
            sides = block_lives(block, reader->stage) ? sides_named(marked_text_at(reader, block).text, sides) : sides;
        }
        *reader->sides = (BookSides){true, sides};
    }
    return reader->sides->count;
}

// In a game that has only one kind of die, labels that would suit a larger one run past it for the modifiers.
static void keep_to_books_die(const DocReader *reader, Axis *axis) {
    if (!axis->dice_assumed || axis->dice.count != 1 || axis->dice.sides == 6) {
        return;
    }
    const Dice own = {1, sides_in_book(reader)};
    const NamedRolls named = axis_named_rolls(axis);
    const bool is_smaller = own.sides > 0 && own.sides < axis->dice.sides;
    if (is_smaller && axis_reaches(axis, own) && named.high - named.low < own.sides + 2 * MODIFIER_REACH) {
        axis->dice = own;
    }
}

void table_infer_dice(const DocReader *reader, Table *table, const Strs *prose) {
    Arena *arena = reader->arena;
    infer_dice(arena, table, prose);
    if (table->form == TABLE_GRID) {
        keep_to_books_die(reader, table->rows.dice_assumed ? &table->rows : &table->columns);
    }
    if (table->rows.dice_assumed) {
        table->rows.dice = named_larger_die(arena, table, prose, table->rows.dice);
    }
    if (table->rows.dice_assumed && is_cut_short(arena, table)) {
        table->rows.dice = (Dice){0};
        table->rows.dice_assumed = false;
        // Nor is its last row the edge at which a modifier stops.
        table->rows.scales.at[0].reach.high = (Bound){0};
    }
}
