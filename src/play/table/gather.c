// Gathers one table from the blocks that it is printed in: grids, entries, or both.
#include "play/table/printing.h"

#include "core/pattern.h"
#include "core/unicode.h"
#include "core/words.h"
#include "doc/flat.h"
#include "doc/outline.h"
#include "doc/sentence.h"

enum { MOST_BETWEEN = 16, MOST_SCRAPS = 3, LONGEST_TITLE = 60, FEWEST_TERSE = 5 };

PATTERN(CONTINUED, "(?i).{0,80}\\b(?:continued|cont'?d?\\b\\.?)[)\\]:. ]*(?:(?:on|from) .{1,30})?");
PATTERN(TABLE_TITLE, "(?:\\p{Lu}[^ .,:;]* ){1,6}(?:Table|Chart|TABLE|CHART)[:.]?");
PATTERN(FIGURES, "[\\d(\\[].*");

bool holds_prose(const Block *block) {
    const bool is_text = block->kind == BLOCK_PARAGRAPH || block->kind == BLOCK_ITEM || block->kind == BLOCK_CAPTION ||
                         block->kind == BLOCK_VERBATIM;
    return is_text && block->role != ROLE_CONTENTS;
}

// What a page may set in the midst of a table without being part of it.
static bool floats(const Block *block, const Block *first) {
    const bool is_aside = (block->flags & BLOCK_IS_QUOTED) && !(first->flags & BLOCK_IS_QUOTED);
    const bool is_remark = block_is_remark(block) && block->role != first->role;
    return is_aside || is_remark || block->kind == BLOCK_PICTURE || block->kind == BLOCK_DIVIDER ||
           block->kind == BLOCK_FOOTNOTE || block->kind == BLOCK_CAPTION;
}

static Str title_words(const DocReader *reader, const Block *block) {
    const Str words = block_words(reader->arena, block, reader->stage);
    Groups figures = {.from = words.len};
    pattern_find(&FIGURES, words, 1, &figures);
    return fold_name(reader->arena, str_slice(words, 0, figures.from));
}

// "Events (continued)", or "Events 41-66" after "Events 11-36".
static bool repeats_title(const DocReader *reader, const Block *block, const Block *first) {
    const Str words = fold(reader->arena, block_words(reader->arena, block, reader->stage));
    if (pattern_is(&CONTINUED, words, NULL)) {
        return true;
    }
    // "2D6 Result", again at the top of the next column.
    if (first->prev && !first->prev->first && text_names_dice(words) &&
        str_eq(marked_text_at(reader, block).text, marked_text_at(reader, first->prev).text)) {
        return true;
    }
    const Str own = words.len <= LONGEST_TITLE ? title_words(reader, block) : S("");
    const Block *titles[] = {first->prev, first->owner};
    for (size_t i = 0; own.len > 0 && i < COUNT_OF(titles); i++) {
        if (titles[i] && !titles[i]->first && str_eq(own, title_words(reader, titles[i]))) {
            return true;
        }
    }
    return false;
}

static void add_keys(Gathering *table, const CellGrid *grid, size_t from) {
    for (size_t i = from; i < grid->rows.len; i++) {
        const Bands key = grid_row_key(grid, &grid->rows.at[i]);
        sequence_add(&table->keys, &key);
    }
}

// Whether each row above a later part's first key is a title, or was printed above the first part too.
static bool repeats_headers(const CellGrid *whole, const CellGrid *part, size_t body) {
    for (size_t i = 0; i < body; i++) {
        bool known = grid_row_alone(&part->rows.at[i]).len > 0 || (grid_first_keyed(whole) == 0 && whole->width == 2);
        for (size_t j = 0; j < grid_first_keyed(whole); j++) {
            known |= grid_rows_agree(&whole->rows.at[j], &part->rows.at[i], whole->width);
        }
        if (!known) {
            return false;
        }
    }
    return true;
}

static bool take_grid(const DocReader *reader, Gathering *table, const Block *block, const Blocks *carried) {
    CellGrid *whole = &table->printing.grid;
    const CellGrid part = grid_read(reader, block);
    const size_t body = grid_first_keyed(&part);
    if (part.width != whole->width || body == part.rows.len || !repeats_headers(whole, &part, body)) {
        return false;
    }
    const Bands key = grid_row_key(&part, &part.rows.at[body]);
    const bool stands_alone =
        carried->len > 0 && (body > 0 || str_last(block_text(reader->arena, LAST(carried), reader->stage)) == ':');
    if (sequence_step(&table->keys, &key) != STEP_NEXT || stands_alone) {
        return false;
    }
    for (size_t i = 0; i < carried->len; i++) {
        list_append(reader, table, carried->at[i]);
    }
    add_keys(table, &part, body);
    for (size_t i = body; i < part.rows.len; i++) {
        PUSH(reader->arena, &whole->rows, part.rows.at[i]);
    }
    PUSH(reader->arena, &table->printing.blocks, (Block *)block);
    table->printing.form = TABLE_GRID;
    table->opener = block;
    table->line = NULL;
    return true;
}

// Only a key and its result can go on as paragraphs.
static bool takes_entries(const Gathering *table) {
    const CellGrid *grid = &table->printing.grid;
    return grid->width == 2 && LAST(&grid->rows).cells.len == 2 && grid_row_key(grid, &LAST(&grid->rows)).len > 0;
}

// A grid's last result may break off in mid-sentence, where its next line starts under the key.
static bool goes_on_in(const DocReader *reader, const Gathering *table, const Block *block) {
    if (table->opener->kind != BLOCK_TABLE) {
        return list_hangs_on(reader, table, block);
    }
    const GridRows *rows = &table->printing.grid.rows;
    const Str result = grid_text(&LAST(rows), 1);
    const bool is_lower = rune_is_lower(rune_at(marked_text_at(reader, block).text, 0));
    return result.len > LONGEST_TITLE && !ends_sentence(result) && block->prev == table->opener &&
           (is_lower || (table->keys.count == 1 && rune_is_lower(rune_at(last_word(result), 0))));
}

// No entry in a list of single lines goes on for several paragraphs.
static bool is_terse(const Gathering *table) {
    return table->keys.count >= FEWEST_TERSE && table->one_liners == table->keys.count &&
           !ends_sentence(grid_text(&LAST(&table->printing.grid.rows), 1));
}

static void append_words(const DocReader *reader, GridCell *cell, const Block *block) {
    const Str text = block->first ? S("") : marked_text_at(reader, block).text;
    if (text.len > 0) {
        grid_cell_append(reader->arena, cell, text);
    }
    for (const Block *part = block->first; part; part = part->next) {
        if (block_lives(part, reader->stage)) {
            append_words(reader, cell, part);
        }
    }
}

// Its header's dice, or keys such as 24 and 31, show that more entries must follow.
static bool is_unfinished(const Gathering *table) {
    const Sequence *keys = &table->keys;
    if (table->dice.count > 0) {
        return keys->most < dice_most(table->dice);
    }
    return keys->count > 1 && dice_can_give(D66, keys->least) && dice_can_give(D66, keys->most + 1) &&
           keys->values < (size_t)(keys->most - keys->least);
}

// Once a list may be whole, another table's title ends it, and so does "Roll of 1" where its own entries began so.
static bool starts_another(const DocReader *reader, const Gathering *table, const Block *block) {
    const Sequence *keys = &table->keys;
    if (is_unfinished(table) || usual_dice(keys->least, keys->most, (Hint){0}).count == 0) {
        return false;
    }
    const Str text = marked_text_at(reader, block).text;
    if (pattern_is(&TABLE_TITLE, text, NULL)) {
        return true;
    }
    ListEntry entry;
    return table->worded && entry_scan(reader->arena, text, 0, table->form, &entry) && entry.worded &&
           str_eq(entry.folded, grid_folded(&table->printing.grid.rows.at[0], 0));
}

// An entry may hold a grid of its own, such as a creature's figures or the table for a further roll. Its words after
// that grid are taken too, but their blocks stay free to be read as tables. Returns the block that carries the list on.
static const Block *take_past_grid(const DocReader *reader, Gathering *table, const Block *grid,
                                   const Blocks *carried) {
    Blocks skipped = {0};
    const size_t last = table->printing.grid.rows.len - 1;
    for (const Block *block = grid; block && !block_is_head(block) && skipped.len < MOST_BETWEEN;
         block = reader_next(reader, block)) {
        if (!holds_prose(block) || reader->listed[block->id] || !list_is_next(reader, table, block)) {
            PUSH(reader->arena, &skipped, (Block *)block);
            continue;
        }
        if (!list_take(reader, table, block, 0, carried)) {
            return NULL;
        }
        GridCell *result = &table->printing.grid.rows.at[last].cells.at[1];
        for (size_t i = 0; i < skipped.len; i++) {
            reader->holders[skipped.at[i]->id] = skipped.at[i]->kind == BLOCK_TABLE ? result->text : S("");
            append_words(reader, result, skipped.at[i]);
        }
        return block;
    }
    return NULL;
}

// A few words that are no sentence, as a running foot or a page's number is.
static bool is_scrap(const DocReader *reader, const Block *block) {
    const Str text = holds_prose(block) ? marked_text_at(reader, block).text : S("");
    return text.len > 0 && text.len <= LONGEST_TITLE && !ends_statement(text) && !rune_is_lower(rune_at(text, 0));
}

// Where the dice show that rows are missing, a grid that repeats the header and takes up the rolls is more of the
// table, whatever scraps stand between. Returns that grid if it was taken.
static const Block *take_past_scraps(const DocReader *reader, Gathering *table, const Block *block) {
    if (table->dice.count == 0 || !is_unfinished(table) || !is_scrap(reader, block)) {
        return NULL;
    }
    for (size_t scraps = 0; block && scraps < MOST_SCRAPS && is_scrap(reader, block); scraps++) {
        block = reader_next(reader, block);
    }
    if (!block || block->kind != BLOCK_TABLE) {
        return NULL;
    }
    const CellGrid part = grid_read(reader, block);
    const bool has_header = part.rows.len > 0 && grid_row_alone(part.rows.at).len == 0 && grid_first_keyed(&part) > 0;
    return has_header && take_grid(reader, table, block, &(Blocks){0}) ? block : NULL;
}

// "(1-2) Friendly:" over items from 1 is the title of their list, whose later numbers are no rolls of this one.
static bool opens_own_list(const DocReader *reader, const Gathering *table, const Block *block) {
    PATTERN(FIRST_ITEM, "\\(?1[.)] .*");
    const Block *opener = table->opener;
    const bool is_nested = opener->kind == BLOCK_ITEM && block->level > opener->level;
    return opener->kind != BLOCK_TABLE && !is_nested && holds_prose(block) &&
           str_last(grid_text(&LAST(&table->printing.grid.rows), 1)) == ':' &&
           pattern_is(&FIRST_ITEM, marked_text_at(reader, block).text, NULL);
}

// Takes in what follows, for as long as its keys carry on the table's. `carried` holds the paragraphs since the last
// entry, which are more of that entry if another follows them.
static void gather_rest(const DocReader *reader, Gathering *table) {
    const Block *first = table->printing.blocks.at[0];
    Blocks carried = {0};
    size_t between = 0;
    for (const Block *block = reader_next(reader, first); block && between++ < MOST_BETWEEN;
         block = reader_next(reader, block)) {
        if (opens_own_list(reader, table, block)) {
            return;
        }
        const bool is_prose = holds_prose(block) && takes_entries(table) && !reader->listed[block->id];
        const bool is_taken = block->kind == BLOCK_TABLE
                                  ? take_grid(reader, table, block, &carried)
                                  : is_prose && (!floats(block, first) || first->kind == block->kind) &&
                                        list_take(reader, table, block, 0, &carried);
        if (is_taken) {
            carried.len = between = 0;
            continue;
        }
        const Block *rest = carried.len == 0 ? take_past_scraps(reader, table, block) : NULL;
        if (rest) {
            block = rest;
            between = 0;
            continue;
        }
        if (block->kind == BLOCK_TABLE && takes_entries(table) && is_unfinished(table)) {
            block = take_past_grid(reader, table, block, &carried);
            if (!block) {
                return;
            }
            carried.len = between = 0;
            continue;
        }
        if (floats(block, first) || (block->kind != BLOCK_TABLE && repeats_title(reader, block, first))) {
            continue;
        }
        if (!is_prose || block_is_head(block) || carried.len == MOST_CARRIED || starts_another(reader, table, block)) {
            return;
        }
        if (carried.len == 0 && goes_on_in(reader, table, block)) {
            list_append(reader, table, block);
        } else if (carried.len == 0 ? has_every_roll(reader, table) : is_terse(table)) {
            return;
        } else {
            PUSH(reader->arena, &carried, (Block *)block);
        }
    }
}

Gathering *gather_grid(const DocReader *reader, const Block *block) {
    Gathering *table = NEW(reader->arena, Gathering);
    table->printing = (Printing){.form = TABLE_GRID, .grid = grid_read(reader, block)};
    table->opener = block;
    PUSH(reader->arena, &table->printing.blocks, (Block *)block);
    const size_t body = grid_first_keyed(&table->printing.grid);
    add_keys(table, &table->printing.grid, body);
    if (body > 0) {
        dice_parse(grid_folded(&table->printing.grid.rows.at[body - 1], 0), &table->dice);
    }
    // Figures in no order, or at intervals, are no rolls for a later part to carry on.
    if (table->keys.count > 0 && table->keys.joints * 2 + 1 >= table->keys.count) {
        gather_rest(reader, table);
    }
    return table;
}

static Gathering *gather_in_form(const DocReader *reader, const Block *block, const MarkedText *text, size_t line,
                                 EntryForm form) {
    ListEntry entry;
    if (!entry_scan(reader->arena, text->text, text->lines.at[line].at, form, &entry)) {
        return NULL;
    }
    Gathering *list = NEW(reader->arena, Gathering);
    list->form = form;
    list->has_form = true;
    list->printing = (Printing){.form = TABLE_LIST,
                                .lead = str_trim(str_slice(text->text, 0, entry.from)),
                                .grid = {.arena = reader->arena, .width = 2}};
    if (!list_take(reader, list, block, line, &(Blocks){0})) {
        return NULL;
    }
    gather_rest(reader, list);
    return list;
}

Gathering *gather_list(const DocReader *reader, const Block *block, const MarkedText *text, size_t line) {
    Gathering *best = NULL;
    for (size_t form = 0; form < ENTRY_FORMS; form++) {
        Gathering *list = gather_in_form(reader, block, text, line, entry_form(form));
        if (list && (!best || list->keys.joints > best->keys.joints)) {
            best = list;
        }
    }
    return best;
}
