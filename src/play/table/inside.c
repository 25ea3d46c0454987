// Tables that print their rolls in the cells, shared out along each row or each column.
#include "play/table/grid.h"

#include "core/unicode.h"

// At each end of a line, this many cells may be something else: more labels, or results of another kind.
enum { MOST_EXTRA = 5 };

// A cell as rolls. A dash or a blank holds none.
typedef struct Share {
    Bands rolls;
    bool is_other; // it holds words
} Share;

// The table seen as lines of cells, of which [from, to) are tried.
typedef struct Sharing {
    const Table *table;
    const Share *shares; // row by row
    Inside inside;
    size_t from, to;
    Dice dice;
    size_t agreeing; // lines that share out those dice
} Sharing;

static Share share_of(Arena *arena, Str text) {
    const Str folded = fold(arena, text);
    Share share = {0};
    if (str_eq(folded, S("00"))) {
        PUSH(arena, &share.rolls, (Band){bound_at(100), bound_at(100)});
    } else if (str_trim_set(folded, "-").len > 0) {
        share.is_other = !text_is_bands(arena, folded) || bands_scan(arena, folded, &share.rolls) == 0;
    }
    return share;
}

static size_t line_count(const Sharing *s) {
    return s->inside == INSIDE_EACH_ROW ? s->table->rows.len : s->table->columns.len;
}

static size_t cell_index(const Sharing *s, size_t line, size_t at) {
    const size_t width = s->table->columns.len;
    return s->inside == INSIDE_EACH_ROW ? line * width + at : at * width + line;
}

static bool holds_only_rolls(const Sharing *s, size_t line) {
    bool any = false;
    for (size_t at = s->from; at < s->to; at++) {
        const Share *share = &s->shares[cell_index(s, line, at)];
        if (share->is_other) {
            return false;
        }
        any |= share->rolls.len > 0;
    }
    return any;
}

// The usual dice whose lowest and highest rolls are the line's; else none.
static Dice spanned_dice(const Sharing *s, size_t line) {
    int64_t low = INT64_MAX;
    int64_t high = INT64_MIN;
    for (size_t at = s->from; at < s->to; at++) {
        bands_widen(&s->shares[cell_index(s, line, at)].rolls, &low, &high);
    }
    return usual_dice(low, high, (Hint){0});
}

// The dice whose rolls a line shares out, each roll once; else none. Counts its cells of several rolls.
static Dice line_dice(const Sharing *s, size_t line, size_t *ranges) {
    const Dice dice = spanned_dice(s, line);
    size_t several = 0;
    for (int32_t roll = dice_least(dice); dice.count > 0 && roll <= dice_most(dice); roll++) {
        size_t holders = 0;
        for (size_t at = s->from; dice_can_give(dice, roll) && at < s->to; at++) {
            const Bands *rolls = &s->shares[cell_index(s, line, at)].rolls;
            const bool holds = bands_hold(rolls, fraction_whole(roll));
            holders += holds;
            several += holds && bands_hold(rolls, fraction_whole(roll + 1));
        }
        if (dice_can_give(dice, roll) && holders != 1) {
            return (Dice){0};
        }
    }
    *ranges += several > 0;
    return dice;
}

static bool is_headed_by_dice(const Sharing *s, size_t line) {
    const Axis *lines = s->inside == INSIDE_EACH_ROW ? &s->table->rows : &s->table->columns;
    return text_names_dice(LAST(&lines->scales).keys[line].label);
}

// Rolls are inside if most lines of figures share out the same dice; the others are then the faulty ones. A single
// such line must say that it holds rolls.
static void count_agreeing(Sharing *s) {
    size_t lines = 0;
    size_t ranges = 0;
    bool is_headed = false;
    for (size_t line = 0; line < line_count(s); line++) {
        if (!holds_only_rolls(s, line)) {
            continue;
        }
        const Dice own = line_dice(s, line, &ranges);
        s->dice = s->dice.count == 0 ? own : s->dice;
        const bool agrees =
            own.count > 0 && dice_least(own) == dice_least(s->dice) && dice_most(own) == dice_most(s->dice);
        s->agreeing += agrees;
        is_headed |= agrees && is_headed_by_dice(s, line);
        lines++;
    }
    const bool is_shared = s->agreeing >= 2 && s->agreeing * 2 > lines && ranges * 2 > s->agreeing;
    if (!is_shared && !(is_headed && s->agreeing == 1)) {
        s->agreeing = 0;
    }
}

// A line of words takes no part. A faulty line does, so that its faults are found.
static void give_rolls(Table *table, const Sharing *s) {
    table->inside = s->inside;
    table->inside_dice = s->dice;
    for (size_t line = 0; line < line_count(s); line++) {
        size_t ranges = 0;
        size_t others = 0;
        for (size_t at = s->from; at < s->to; at++) {
            others += s->shares[cell_index(s, line, at)].is_other;
        }
        const bool takes_part =
            s->agreeing > 1 ? others * 2 < s->to - s->from
                            : others == 0 && is_headed_by_dice(s, line) && line_dice(s, line, &ranges).count > 0;
        for (size_t at = s->from; takes_part && at < s->to; at++) {
            table->cells[cell_index(s, line, at)].rolls = s->shares[cell_index(s, line, at)].rolls;
        }
    }
}

// Each line starts at the lowest roll of its dice.
static bool may_start_rolls(const Share *share) {
    const int64_t low = share->rolls.len > 0 ? band_anchor(share->rolls.at[0]).num : -1;
    return (low >= 0 && low <= 3) || low == 11 || low == 111;
}

static const Share *read_shares(Arena *arena, const Table *table) {
    const size_t count = table->rows.len * table->columns.len;
    Share *shares = NEW_ARRAY(arena, Share, count);
    for (size_t i = 0; i < count; i++) {
        shares[i] = share_of(arena, table->cells[i].text);
    }
    return shares;
}

void table_roll_columns(Arena *arena, Table *table, size_t count, Dice stated) {
    const Sharing s = {table, read_shares(arena, table), INSIDE_EACH_COLUMN, 0, table->rows.len};
    table->inside = INSIDE_EACH_COLUMN;
    table->inside_dice = stated.count > 0 ? stated : spanned_dice(&s, 0);
    for (size_t column = 0; column < count; column++) {
        for (size_t row = 0; row < table->rows.len; row++) {
            const size_t at = cell_index(&s, column, row);
            table->cells[at].rolls = s.shares[at].rolls;
        }
    }
}

bool table_find_inside(Arena *arena, Table *table) {
    const Share *shares = read_shares(arena, table);
    bool may_start = false;
    for (size_t i = 0; i < table->rows.len * table->columns.len; i++) {
        may_start |= may_start_rolls(&shares[i]);
    }
    Sharing best = {0};
    for (Inside inside = INSIDE_EACH_ROW; may_start && inside <= INSIDE_EACH_COLUMN; inside++) {
        const size_t len = inside == INSIDE_EACH_ROW ? table->columns.len : table->rows.len;
        for (size_t before = 0; before <= MOST_EXTRA; before++) {
            for (size_t after = 0; after <= MOST_EXTRA && (before + after + 1) * 2 <= len + (before + after > 0);
                 after++) {
                Sharing trial = {table, shares, inside, before, len - after};
                count_agreeing(&trial);
                best = trial.agreeing > best.agreeing ? trial : best;
            }
        }
    }
    if (best.agreeing > 0) {
        give_rolls(table, &best);
    }
    return best.agreeing > 0;
}
