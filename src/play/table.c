// A document's tables, each read from its printing and given its place.
#include "play/table.h"

#include "core/unicode.h"
#include "core/words.h"
#include "play/names.h"
#include "play/table/printing.h"

// What may say how the table is rolled, the nearest first.
static Strs prose_about(Arena *arena, const Table *table, const Approach *approach, Str own_title) {
    Strs prose = {0};
    PUSH(arena, &prose, own_title.len > 0 && speaks_of_rolling(own_title) ? own_title : approach->sentence);
    for (size_t i = 0; i < approach->texts.len; i++) {
        PUSH(arena, &prose, approach->texts.at[i]);
    }
    PUSH(arena, &prose, table->title);
    return prose;
}

// Over the caption or heading. A row of one text under a caption says rather what the columns are.
static bool prefers_own_title(Arena *arena, const Table *table, const Printing *printing, Str own_title) {
    if (says_table(arena, own_title) || table->title.len == 0) {
        return true;
    }
    const Block *above = table->block->prev;
    const bool follows_table = !table->caption && above && above->kind == BLOCK_TABLE;
    const bool is_title = rune_is_word(rune_at(last_word(own_title), 0));
    return own_title.len > 0 && (printing->is_lower || printing->is_beside || (follows_table && is_title));
}

// A table under another in one grid has no title but its corner, unless that only names its dice.
static void title_by_corner(Arena *arena, Table *table) {
    const Str corner = table->rows.scales.at[0].name;
    if (starts_with_letter(corner) && !text_names_dice(fold(arena, corner))) {
        table->title = corner;
    }
}

static void understand(const DocReader *reader, const Printing *printing, Table *table, const TableFacts *facts) {
    Arena *arena = reader->arena;
    *table = (Table){.doc = reader->doc,
                     .form = printing->form,
                     .block = printing->blocks.at[0],
                     .blocks = printing->blocks,
                     .copy_of = table->copy_of,
                     .index = table->index,
                     .alias = facts->alias};
    const Approach approach = approach_of(reader, printing);
    table_take_title(reader, table, printing, &approach);
    CellGrid grid = grid_with_facts(&printing->grid, facts);
    if (table->block->kind != BLOCK_TABLE || printing->form == TABLE_RUN_IN) {
        grid.body = !printing->is_led && grid_first_keyed(&grid) > 0;
    } else if (grid.rows.len > 0) {
        grid_trim_labels(&grid);
        grid_divide(&grid);
        grid_nest_labels(&grid);
    }
    grid_mirror_pairs(&grid);
    table->is_contents = table->block->kind == BLOCK_TABLE && grid_is_contents(&grid, table->block);
    table->is_blank = grid_is_blank_form(&grid);
    const Str own_title = table_build(table, &grid);
    if (printing->is_beside && text_is_bands(arena, fold(arena, own_title))) {
        table->title = str_trim(str_format(arena, "%.*s %.*s", FMT(table->title), FMT(own_title)));
    } else if (prefers_own_title(arena, table, printing, own_title)) {
        table_set_title(table, own_title);
    } else if (table->columns.title.len == 0) {
        table->columns.title = own_title;
    }
    table_take_names(arena, table, &approach, own_title);
    if (table->problem.len > 0) {
        return;
    }
    if (printing->is_lower && own_title.len == 0) {
        title_by_corner(arena, table);
    }
    table->rows.says_rolled |= printing->is_beside && str_eq(table->rows.scales.at[0].name, own_title);
    const Strs prose = prose_about(arena, table, &approach, own_title);
    if ((facts->dice.count > 0 && !facts->dice.digits) || !table_cross_dice(arena, table, facts->dice, &prose)) {
        table_infer_dice(reader, table, &prose);
    }
    axis_fill_between(&table->rows, facts->between);
    axis_fill_between(&table->columns, facts->between);
    table_find_faults(arena, table);
    table_read_legend(arena, table, &grid.notes);
    table_find_doubts(arena, table, facts);
}

const Table *table_of(const Tables *tables, const Block *block) {
    return block->id <= tables->block_count ? tables->by_block[block->id] : NULL;
}

Str table_name(Arena *arena, const Table *table) {
    if (table->rule.len == 0 && table->title.len == 0) {
        return str_format(arena, "#%u", table->index);
    }
    return str_trim(str_format(arena, "%.*s %.*s", FMT(table->rule), FMT(utf8_shorten(arena, table->title, 60))));
}

Str table_place(Arena *arena, const Table *table, const Block *block) {
    const Print *print = &table->doc->print;
    const Line *line = block && block->kind == BLOCK_CELL ? row_line(table->doc, block->parent) : NULL;
    line = line || !block ? line : block_line(table->doc, block);
    line = line ? line : block_line(table->doc, table->block);
    if (!line) {
        const Where where = block_where(table->doc, table->block);
        return str_format(arena, "line %u of %.*s", where.line, FMT(where.file));
    }
    const Page *page = &print->pages.at[line->page];
    if (page->label.len > 0) {
        return str_format(arena, "page %.*s", FMT(page->label));
    }
    return page->pdf_page > 0 ? str_format(arena, "page %u of the PDF", page->pdf_page)
                              : str_format(arena, "line %u", line->source_line);
}

typedef struct Placer {
    const DocReader *reader;
    Tables *tables;
    VEC(Printing *) printings; // of each place
} Placer;

static void add_place(Placer *placer, Printing *printing, Table *table) {
    Arena *arena = placer->reader->arena;
    PUSH(arena, &placer->tables->places, table);
    PUSH(arena, &placer->printings, printing);
    if (table->index == 0) {
        table->index = (uint32_t)placer->tables->places.len;
        understand(placer->reader, printing, table, &(TableFacts){0});
    }
}

static void place_grid(Placer *placer, Printing *printing) {
    Table *table = NEW(placer->reader->arena, Table);
    for (size_t i = 0; i < printing->blocks.len; i++) {
        const Block *block = printing->blocks.at[i];
        if (block->kind == BLOCK_TABLE) {
            add_place(placer, printing, table);
            placer->tables->by_block[block->id] = table;
        }
    }
}

static void place_other(Placer *placer, Printing *printing) {
    Table *table = NEW(placer->reader->arena, Table);
    add_place(placer, printing, table);
    Table **slot = &placer->tables->by_block[LAST(&printing->blocks)->id];
    *slot = *slot || printing->nested ? *slot : table;
}

static bool has_own_grid(const Printing *printing) { return printing->form == TABLE_GRID && !printing->is_neighbour; }

Tables *tables_read(Arena *arena, const Doc *doc, const TableFactsList *facts) {
    Tables *tables = NEW(arena, Tables);
    *tables = (Tables){.doc = doc, .block_count = doc->block_count};
    tables->by_block = NEW_ARRAY(arena, Table *, tables->block_count + 1);
    const DocReader reader = reader_new(arena, doc, STAGE_NOW);
    const Printings printings = printings_find(&reader);
    Placer placer = {&reader, tables};
    for (size_t i = 0; i < printings.len; i++) {
        if (has_own_grid(printings.at[i])) {
            place_grid(&placer, printings.at[i]);
        }
    }
    for (size_t i = 0; i < printings.len; i++) {
        if (!has_own_grid(printings.at[i])) {
            place_other(&placer, printings.at[i]);
        }
    }
    tables_link_reprints(arena, tables, placer.printings.at);
    for (size_t i = 0; facts && i < facts->len; i++) {
        const TableList fits = tables_named(arena, tables, facts->at[i].table);
        for (size_t at = 0; fits.len == 1 && at < placer.printings.len; at++) {
            Table *table = tables->places.at[at];
            if (table->index == at + 1 && (table == fits.at[0] || table->copy_of == fits.at[0])) {
                understand(&reader, placer.printings.at[at], table, &facts->at[i]);
            }
        }
    }
    tables_tell_apart(arena, &tables->all);
    return tables;
}
