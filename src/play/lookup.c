#include "play/lookup.h"

#include "core/unicode.h"
#include "play/names.h"
#include "play/table/entry.h"
#include "play/table/fit.h"
#include "play/table/search.h"
#include "play/table/sequence.h"
#include "play/table/which_dice.h"

enum { MOST_TOTALS = 10000 };

// Both axes of a table, ready to be searched.
typedef struct Crossing {
    const Table *table;
    AxisSearch rows, columns;
    size_t row, column;
    bool whole_row; // no column is chosen, since none has a head to be called by
} Crossing;

static bool crossing_start(Arena *arena, const Table *table, const Query *query, Crossing *c, Str *why) {
    *c = (Crossing){table, axis_search(arena, table, &table->rows, query->group, why),
                    axis_search(arena, table, &table->columns, query->group, why)};
    if (table->problem.len > 0) {
        return search_give_up(&c->rows, "it cannot be looked up: %.*s", FMT(table->problem));
    }
    return query->group.len == 0 || c->rows.group.len > 0 || c->columns.group.len > 0 ||
           search_give_up(&c->rows, "no group of rows or columns is called \"%.*s\"", FMT(query->group));
}

static bool has_no_heads(const Table *table) {
    const Axis *columns = &table->columns;
    for (size_t i = 0; i < columns->len; i++) {
        if (columns->scales.at[0].keys[i].label.len > 0 || columns->groups[i].len > 0) {
            return false;
        }
    }
    return columns->len > 1 && columns->scales.len == 1 && table->inside == INSIDE_NONE;
}

static bool cross_column(Crossing *c, const Query *query, int64_t modifier) {
    if (has_no_heads(c->table)) {
        c->whole_row = true;
        return (query->column.len == 0 && query->shift == 0 && modifier == 0) ||
               search_give_up(&c->columns, "its columns have no heads; give only a row, to get all of it");
    }
    if (!search_column(&c->columns, query, modifier, &c->column)) {
        return false;
    }
    c->column = search_shifted(&c->columns, c->column, query->shift);
    return true;
}

// Its cells as one, which is in doubt if any of them is.
static const Cell *joined_row(Arena *arena, const Table *table, size_t row) {
    Cell *joined = NEW(arena, Cell);
    *joined = *table_cell(table, row, 0);
    Strs texts = {0};
    for (size_t column = 0; column < table->columns.len; column++) {
        const Cell *cell = table_cell(table, row, column);
        if (cell->doubt) {
            return cell;
        }
        if (cell->text.len > 0) {
            PUSH(arena, &texts, cell->text);
        }
    }
    joined->text = str_join(arena, &texts, S(" | "));
    return joined;
}

static bool crossing_finish(const Crossing *c, Found *found) {
    const Cell *cell =
        c->whole_row ? joined_row(c->rows.arena, c->table, c->row) : table_cell(c->table, c->row, c->column);
    *found =
        (Found){c->row, c->column, c->columns.scale, &c->rows.scale->keys[c->row], &c->columns.scale->keys[c->column],
                cell,   cell->text};
    if (c->table->ragged[c->row]) {
        return search_give_up(&c->rows, "row %s has too few cells or too many, so its columns are unsure",
                              search_shown(&c->rows, c->row).p);
    }
    const Cell read[] = {*cell,
                         {found->row_key->label, found->row_key->cell, found->row_key->doubt},
                         {found->column_key->label, found->column_key->cell, found->column_key->doubt}};
    for (size_t i = 0; i < COUNT_OF(read); i++) {
        if (read[i].doubt) {
            return search_give_up(&c->rows, "in row %s, %s", search_shown(&c->rows, c->row).p,
                                  doubt_text(c->rows.arena, c->table, &read[i]).p);
        }
    }
    return true;
}

// A row may be named beside its label, as a unit is beside its symbol.
static bool cross_row(Crossing *c, Str value, int64_t modifier) {
    if (search_line(&c->rows, value, modifier, &c->row)) {
        return true;
    }
    const Table *table = c->table;
    const Str words = fold_name(c->rows.arena, value);
    Fits fits = {0};
    for (size_t row = 0; modifier == 0 && starts_with_letter(words) && row < table->rows.len; row++) {
        if (str_eq(table->rows.scales.at[0].keys[row].words, words)) {
            return false;
        }
        if (table->columns.len > 1 && str_eq(fold_name(c->rows.arena, table_cell(table, row, 0)->text), words)) {
            add_fit(&fits, row);
        }
    }
    c->row = fits.first;
    return fits.count == 1 && c->rows.group.len == 0;
}

static bool rolls_down(const Table *table) { return table->rows.dice.count > 0 || table->inside == INSIDE_EACH_COLUMN; }

// Where the rolls are in the cells and lead to words, a number given for those words can only be a roll.
static bool take_roll(const Table *table, Query *query, int32_t *roll) {
    const bool down = rolls_down(table);
    Str *value = down ? &query->row : &query->column;
    int64_t number = 0;
    if (table->inside == INSIDE_NONE || table->inside == INSIDE_CROSSED ||
        scale_has_bands((down ? &table->rows : &table->columns)->scales.at) || !str_to_int(*value, &number) ||
        number < ROLL_LEAST || number > ROLL_MOST) {
        return false;
    }
    *value = S("");
    *roll = (int32_t)number;
    return true;
}

// Where two dice give the row and the column, "34" or "3,4" for the row alone is a roll of both.
static bool take_crossed_roll(Arena *arena, const Table *table, Query *query, int32_t *roll) {
    const Str faces = paired_key(arena, fold(arena, query->row));
    int64_t number = 0;
    if (table->inside != INSIDE_CROSSED || query->column.len > 0 ||
        !str_to_int(faces.len > 0 ? faces : query->row, &number) || !dice_can_give(table->inside_dice, number)) {
        return false;
    }
    query->row = S("");
    *roll = (int32_t)number;
    return true;
}

// In a single line of figures under their heads, the first is a figure like the others and not only the row's label.
static bool find_in_corner(const Crossing *c, const Query *query, Found *found) {
    Arena *arena = c->rows.arena;
    const Key *label = c->rows.scale->keys;
    const Str words = fold_name(arena, query->column);
    const bool is_asked = words.len > 0 && str_eq(words, fold_name(arena, c->rows.scale->name));
    if (!is_asked || c->table->rows.len > 1 || query->shift != 0 || label->doubt || c->table->ragged[0]) {
        return false;
    }
    Key *head = NEW(arena, Key);
    Cell *cell = NEW(arena, Cell);
    *head = (Key){.label = c->rows.scale->name, .words = words};
    *cell = (Cell){label->label, label->cell};
    *found = (Found){0, 0, c->columns.scale, label, head, cell, cell->text};
    return true;
}

// In a list of names and values, a first row that is not set as a header may be one more of them.
static bool is_top_row(Arena *arena, const Table *table, const Query *query) {
    const Scale *labels = table->rows.scales.at;
    const Key *value = table->columns.scales.at[0].keys;
    if (table->columns.len > 1 || table->columns.scales.len > 1 || labels->numeric || !value->cell || value->doubt) {
        return false;
    }
    const bool is_set_as_header = !value->cell->parent || (value->cell->parent->flags & BLOCK_IS_HEADER);
    const bool is_plain = query->column.len == 0 && query->modifier == 0;
    const Str words = fold_name(arena, query->row);
    return !is_set_as_header && is_plain && words.len > 0 && str_eq(words, fold_name(arena, labels->name));
}

static bool find_in_top_row(const Crossing *c, const Query *query, Found *found) {
    Arena *arena = c->rows.arena;
    if (!is_top_row(arena, c->table, query)) {
        return false;
    }
    const Key *value = c->columns.scale->keys;
    Key *label = NEW(arena, Key);
    Cell *cell = NEW(arena, Cell);
    *label = (Key){.label = c->rows.scale->name};
    *cell = (Cell){value->label, value->cell};
    *found = (Found){0, 0, c->columns.scale, label, NEW(arena, Key), cell, cell->text};
    return true;
}

static bool look_up_roll(Arena *arena, const Table *table, const Query *query, int32_t roll, Found *found, Str *why);

bool table_lookup(Arena *arena, const Table *table, const Query *query, Found *found, Str *why) {
    Query asked = *query;
    int32_t roll = 0;
    if (take_crossed_roll(arena, table, &asked, &roll) || take_roll(table, &asked, &roll)) {
        return look_up_roll(arena, table, &asked, roll, found, why);
    }
    Crossing c;
    if (!crossing_start(arena, table, query, &c, why)) {
        return false;
    }
    Fraction number;
    // In a table of one row that runs across, the only number there is to give is the column's.
    const bool runs_across = table->rows.len == 1 && table->columns.len > 1 && !c.rows.scale->numeric;
    if (runs_across && asked.column.len == 0 && search_reads_number(&c.columns, asked.row, &number)) {
        asked.column = asked.row;
        asked.row = S("");
    }
    const bool across = table->columns.dice.count > 0 || !c.rows.scale->numeric;
    if (!cross_row(&c, asked.row, across ? 0 : asked.modifier)) {
        return find_in_top_row(&c, &asked, found);
    }
    return cross_column(&c, &asked, across ? asked.modifier : 0) ? crossing_finish(&c, found)
                                                                 : find_in_corner(&c, &asked, found);
}

static bool is_word(Arena *arena, Str value) { return starts_with_letter(fold_name(arena, value)); }

static bool has_numbers(const Axis *axis) {
    bool any = false;
    for (size_t i = 0; i < axis->scales.len; i++) {
        any |= scale_has_bands(&axis->scales.at[i]);
    }
    return any;
}

bool table_suits(Arena *arena, const Table *table, const Query *query, bool rolls) {
    Crossing c;
    Str why = {0};
    if (!crossing_start(arena, table, query, &c, &why)) {
        return false;
    }
    if (!rolls && is_top_row(arena, table, query)) {
        return true;
    }
    const bool takes_numbers = table_dice(table).count > 0 || table->inside != INSIDE_NONE ||
                               has_numbers(&table->rows) || has_numbers(&table->columns);
    const bool seeks_row = is_word(arena, query->row) || (query->row.len > 0 && !takes_numbers);
    const bool seeks_column = is_word(arena, query->column) ||
                              (query->column.len > 0 && table->columns.len == 1 && !has_numbers(&table->columns));
    return (takes_numbers || !rolls) && (!seeks_row || cross_row(&c, query->row, 0)) &&
           (!seeks_column || cross_column(&c, query, 0));
}

// A roll may have been modified a little, and the table of a die may have lost rows.
static bool axis_spans(Arena *arena, const Table *table, const Axis *axis, Str value) {
    Str why = {0};
    AxisSearch s = axis_search(arena, table, axis, S(""), &why);
    const Dice dice = axis->dice;
    const Band rolls = {bound_at(dice_least(dice) - MODIFIER_REACH), bound_at(dice_most(dice) + MODIFIER_REACH)};
    for (size_t i = 0; i < axis->scales.len; i++) {
        Fraction number;
        s.scale = &axis->scales.at[i];
        if (!scale_has_bands(s.scale) || !search_reads_number(&s, fold(arena, value), &number)) {
            return true;
        }
        if (band_holds(s.scale->reach, number) || (dice.count > 0 && band_holds(rolls, number))) {
            return true;
        }
    }
    return false;
}

bool table_reaches(Arena *arena, const Table *table, const Query *query) {
    if (query->modifier != 0 || table->inside != INSIDE_NONE) {
        return true;
    }
    return axis_spans(arena, table, &table->rows, query->row) &&
           axis_spans(arena, table, &table->columns, query->column);
}

Query query_with_name(Arena *arena, const Table *table, Query query, Str name) {
    const Str words = fold_name(arena, name);
    const bool runs_across =
        table->columns.dice.count > 0 || table->inside == INSIDE_EACH_ROW || table->inside == INSIDE_CROSSED;
    if (table->problem.len > 0 || !is_word(arena, name)) {
        return query;
    }
    for (size_t row = 0; query.group.len == 0 && row < table->rows.len; row++) {
        query.group = str_eq(fold_name(arena, table->rows.groups[row]), words) ? name : query.group;
    }
    // Words of the title name the whole table, although a head may have them too.
    if (query.column.len > 0 || table->columns.len == 1 || runs_across ||
        words_include(fold_name(arena, table->title), words)) {
        return query;
    }
    Str why = {0};
    size_t column = 0;
    AxisSearch columns = axis_search(arena, table, &table->columns, query.group, &why);
    Query headed = query;
    headed.column = name;
    if (search_column(&columns, &headed, 0, &column)) {
        return headed;
    }
    headed.column = placed_head(arena, table, words);
    return headed.column.len > 0 && search_column(&columns, &headed, 0, &column) ? headed : query;
}

Dice table_dice(const Table *table) {
    if (table->rows.dice.count > 0) {
        return table->rows.dice;
    }
    return table->columns.dice.count > 0 ? table->columns.dice : table->inside_dice;
}

static bool has_sole_column_of_rolls(const Table *table, size_t *column) {
    Fits fits = {0};
    for (size_t c = 0; c < table->columns.len; c++) {
        size_t row = 0;
        while (row < table->rows.len && table_cell(table, row, c)->rolls.len == 0) {
            row++;
        }
        if (row < table->rows.len) {
            add_fit(&fits, c);
        }
    }
    *column = fits.first;
    return fits.count == 1;
}

// A table that cannot be looked up at all is refused for that reason instead.
static bool has_dice(const Table *table, Str *why) {
    if (table_dice(table).count == 0 && table->problem.len == 0) {
        *why = S("its header does not say which dice to roll; say so with --die, or with `dice:` in book.yaml");
        return false;
    }
    return true;
}

// Finds the line that the dice do not choose.
static bool roll_start(Arena *arena, const Table *table, const Query *query, Crossing *c, Str *why) {
    if (!crossing_start(arena, table, query, c, why)) {
        return false;
    }
    if (table->inside == INSIDE_CROSSED) {
        return (query->row.len == 0 && query->column.len == 0 && query->shift == 0) ||
               search_give_up(&c->rows, "the dice choose its row and its column, so give neither, and no shift");
    }
    if ((rolls_down(table) ? query->row : query->column).len > 0) {
        return search_give_up(&c->rows, "the dice choose its %s, so give none", rolls_down(table) ? "row" : "column");
    }
    if (table->inside == INSIDE_EACH_COLUMN && query->column.len == 0 && has_sole_column_of_rolls(table, &c->column)) {
        return true;
    }
    return rolls_down(table) ? cross_column(c, query, 0) : cross_row(c, query->row, 0);
}

// The roll is looked for along the line that the query gave.
static bool find_inside(Crossing *c, Fraction roll) {
    const bool down = rolls_down(c->table);
    const AxisSearch *along = down ? &c->rows : &c->columns;
    const AxisSearch *given = down ? &c->columns : &c->rows;
    const size_t line = down ? c->column : c->row;
    size_t *at = down ? &c->row : &c->column;
    Fits fits = {0};
    for (*at = 0; *at < along->axis->len; ++*at) {
        if (bands_hold(&table_cell(c->table, c->row, c->column)->rolls, roll)) {
            add_fit(&fits, *at);
        }
    }
    *at = fits.first;
    return fits.count == 1 ||
           search_give_up(given, "%s cell of %s %s covers %s", fits.count == 0 ? "no" : "more than one", given->line,
                          search_shown(given, line).p, fraction_text(given->arena, roll).p);
}

static bool find_crossed(Crossing *c, Fraction roll) {
    const size_t width = c->table->columns.len;
    Fits fits = {0};
    for (size_t i = 0; i < c->table->rows.len * width; i++) {
        if (bands_hold(&c->table->cells[i].rolls, roll) && search_admits(&c->rows, i / width)) {
            add_fit(&fits, i);
        }
    }
    c->row = fits.first / width;
    c->column = fits.first % width;
    return fits.count == 1 || search_give_up(&c->rows, "%s cell covers %s", fits.count == 0 ? "no" : "more than one",
                                             fraction_text(c->rows.arena, roll).p);
}

// That of the dice, or of the cells where they go on for modified rolls.
static Band inside_reach(const Table *table) {
    int64_t low = dice_least(table->inside_dice);
    int64_t high = dice_most(table->inside_dice);
    for (size_t i = 0; i < table->rows.len * table->columns.len; i++) {
        bands_widen(&table->cells[i].rolls, &low, &high);
    }
    return (Band){bound_at(low), bound_at(high)};
}

static bool roll_finish(Crossing c, const Query *query, int32_t roll, Found *found) {
    const Fraction value = fraction_whole(roll);
    if (c.table->inside != INSIDE_NONE) {
        const Dice dice = c.table->inside_dice;
        const Band reach = dice.count > 0 && query->modifier != 0 ? inside_reach(c.table) : (Band){0};
        const Fraction modified = roll_modified(dice, reach, value, query->modifier);
        if (c.table->inside == INSIDE_CROSSED) {
            return find_crossed(&c, modified) && crossing_finish(&c, found);
        }
        if (!find_inside(&c, modified) || !crossing_finish(&c, found)) {
            return false;
        }
        found->result = rolls_down(c.table) ? found->row_key->label : found->column_key->label;
        return true;
    }
    if (rolls_down(c.table)) {
        return search_number(&c.rows, value, query->modifier, &c.row) && crossing_finish(&c, found);
    }
    Query across = *query;
    across.column = fraction_text(c.rows.arena, value);
    return cross_column(&c, &across, query->modifier) && crossing_finish(&c, found);
}

static bool look_up_roll(Arena *arena, const Table *table, const Query *query, int32_t roll, Found *found, Str *why) {
    Crossing c;
    return roll_start(arena, table, query, &c, why) && roll_finish(c, query, roll, found);
}

bool table_lookup_roll(Arena *arena, const Table *table, const Query *query, int32_t roll, Found *found, Str *why) {
    return has_dice(table, why) && look_up_roll(arena, table, query, roll, found, why);
}

bool table_odds(Arena *arena, const Table *table, const Query *query, TableOdds *odds, Str *why) {
    Crossing c;
    if (!has_dice(table, why) || !roll_start(arena, table, query, &c, why)) {
        return false;
    }
    if (dice_most(table_dice(table)) - dice_least(table_dice(table)) >= MOST_TOTALS) {
        return search_give_up(&c.rows, "odds are given only for dice with at most %d totals", MOST_TOTALS);
    }
    Spread *spread = spread_of_total(arena, table_dice(table));
    Map places = {0};
    mpq_t chance;
    mpq_init(chance);
    Found found;
    size_t i = 0;
    for (; i < spread->len && roll_finish(c, query, spread->values[i], &found); i++) {
        size_t **place = (size_t **)map_slot(arena, &places, fold(arena, found.result));
        if (!*place) {
            *place = NEW(arena, size_t);
            **place = odds->len;
            PUSH(arena, odds, (CellOdds){.cell = found.result});
        }
        mpq_set_num(chance, spread->ways[i]);
        mpq_set_den(chance, spread->total);
        mpq_canonicalize(chance);
        odds->at[**place].odds = odds_sum(arena, odds->at[**place].odds, odds_of(arena, chance));
    }
    const bool whole = i == spread->len;
    mpq_clear(chance);
    spread_clear(spread);
    return whole;
}
