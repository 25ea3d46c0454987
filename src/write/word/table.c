// Tables, with their header rows, merged cells, and tracked rows and cells.
#include "core/unicode.h"
#include "doc/flat.h"
#include "write/merges.h"
#include "write/word/writer.h"

enum { COLUMNS = OWN_LAST_COLUMN + 1, MOST_ROWS_KEPT = 14, LETTER_TWIPS = 105, PADDING_TWIPS = 190 };

typedef struct TableWriter {
    WordWriter *writer;
    const Block *table;
    Track track;
    ShownRows rows;
    size_t columns;
    int64_t widths[COLUMNS];
    bool is_tight; // its words would not fit in the usual type
    WordPlace first;
} TableWriter;

static Track track_within(const TableWriter *table, Track outer, const Block *block) {
    return track_of(table->writer, outer, block->born, block->died);
}

static void list_rows(TableWriter *table) {
    Arena *arena = table->writer->arena;
    for (const Block *block = table->table->first; block; block = block->next) {
        const Track track = track_within(table, table->track, block);
        ShownRow row = {block, block->flags & BLOCK_IS_HEADER};
        for (const Block *cell = track.is_hidden ? NULL : block->first; cell; cell = cell->next) {
            // An empty cell keeps the columns in line, in a row that only one of the texts has.
            if (!track_within(table, (Track){0}, cell).is_hidden) {
                PUSH(arena, &row.cells, (ShownCell){cell});
            }
        }
        if (row.cells.len) {
            PUSH(arena, &table->rows, row);
            table->columns = MIN(MAX(table->columns, row.cells.len), (size_t)COLUMNS);
        }
    }
}

// A column's width if its cells break at every space, and if they break at none.
typedef struct Extent {
    int64_t least, most;
} Extent;

static void measure(Arena *scratch, const ShownCell *cell, Stage stage, Extent *extents) {
    Str text = block_text(scratch, cell->block, stage);
    const int64_t share = (int64_t)cell->across;
    Extent own = {0, (int64_t)utf8_width(text)};
    for (Str word = str_next_word(&text); word.len; word = str_next_word(&text)) {
        own.least = MAX(own.least, (int64_t)utf8_width(word));
    }
    for (int64_t i = 0; i < share; i++) {
        extents[i].least = MAX(extents[i].least, (own.least / share + 1) * LETTER_TWIPS + PADDING_TWIPS);
        extents[i].most = MAX(extents[i].most, (own.most / share + 2) * LETTER_TWIPS + PADDING_TWIPS);
    }
}

// Each column gets its least, and what is left of the page goes to those that would use it.
static void set_widths(TableWriter *table) {
    Arena scratch = {0};
    Extent extents[COLUMNS] = {0};
    for (size_t i = 0; i < table->rows.len; i++) {
        const ShownRow *row = &table->rows.at[i];
        for (size_t column = 0; column < MIN(row->cells.len, table->columns); column++) {
            if (row->cells.at[column].across) {
                measure(&scratch, &row->cells.at[column], STAGE_NOW, &extents[column]);
                measure(&scratch, &row->cells.at[column], table->writer->since, &extents[column]);
            }
        }
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    Extent total = {0};
    for (size_t i = 0; i < table->columns; i++) {
        total.least += extents[i].least;
        total.most += extents[i].most;
    }
    const int64_t spare = MIN(table->writer->width, total.most) - total.least;
    table->is_tight = spare < 0;
    for (size_t i = 0; i < table->columns; i++) {
        const Extent own = extents[i];
        table->widths[i] = table->is_tight
                               ? own.least * table->writer->width / MAX(total.least, 1)
                               : own.least + spare * (own.most - own.least) / MAX(total.most - total.least, 1);
    }
}

static void add_width(xmlNode *parent, const char *name, const TableWriter *table, size_t from, size_t count) {
    int64_t twips = 0;
    for (size_t i = from; i < MIN(from + count, table->columns); i++) {
        twips += table->widths[i];
    }
    xmlNode *node = xml_add(parent, name);
    xml_set_int(node, "w:w", twips);
    xml_set(node, "w:type", S("dxa"));
}

static void add_cell_properties(const TableWriter *table, xmlNode *node, const ShownRow *row, size_t column) {
    const ShownCell *cell = &row->cells.at[column];
    xmlNode *properties = xml_add(node, "w:tcPr");
    add_width(properties, "w:tcW", table, column, cell->across);
    if (cell->across > 1) {
        word_add_int(properties, "w:gridSpan", (int64_t)cell->across);
    }
    if (cell->continues || cell->down > 1) {
        word_add(properties, "w:vMerge", cell->continues ? NULL : "restart");
    }
    if (row->is_header) {
        xmlNode *shade = word_add(properties, "w:shd", "clear");
        xml_set(shade, "w:color", S("auto"));
        xml_set(shade, "w:fill", S("E7ECF2"));
    }
    const Track own = track_within(table, (Track){0}, cell->block);
    if (is_tracked(own)) { // Word has room for only one of them
        add_signed(table->writer, properties, own.died ? "w:cellDel" : "w:cellIns", own.died ? own.died : own.born);
    }
}

static OwnStyle cell_style(const TableWriter *table, const ShownRow *row) {
    if (role_style(table->table) != OWN_OTHER) {
        return role_style(table->table);
    }
    if (table->is_tight) {
        return OWN_TIGHT_CELL;
    }
    return row->is_header ? OWN_HEADER_CELL : OWN_CELL;
}

static void add_row(TableWriter *table, xmlNode *parent, const ShownRow *row) {
    WordWriter *writer = table->writer;
    const Track row_track = track_within(table, table->track, row->block);
    xmlNode *node = xml_add(parent, "w:tr");
    xmlNode *properties = xml_add(node, "w:trPr");
    if (row->is_header) {
        xml_add(properties, "w:tblHeader");
    }
    track_mark(writer, properties, row_track);
    xmlNode *paragraph = NULL;
    for (size_t column = 0; column < row->cells.len; column++) {
        const ShownCell *cell = &row->cells.at[column];
        const Track track = track_within(table, row_track, cell->block);
        if (column >= COLUMNS) {
            add_run_text(add_run(add_tracked(writer, paragraph, track.is_hidden ? row_track : track), NULL), S("\t"),
                         false);
        } else if (cell->across) {
            xmlNode *cell_node = xml_add(node, "w:tc");
            add_cell_properties(table, cell_node, row, column);
            paragraph = add_styled(writer, cell_node, cell_style(table, row), row_track);
            if (table->rows.len <= MOST_ROWS_KEPT && row != &LAST(&table->rows)) { // a short table stays on one page
                xmlNode *look = paragraph->children;
                xmlAddNextSibling(look->children, xml_add(look, "w:keepNext"));
            }
        }
        add_runs(writer, paragraph, cell->block, track, 0);
        if (!table->first.node && !track.died) {
            table->first = (WordPlace){paragraph, track};
        }
    }
}

// Word cannot span the columns that it does not have.
static void settle_spans(const TableWriter *table) {
    merge_cells(table->writer->copy.doc, table->table, &table->rows);
    for (size_t i = 0; table->columns == COLUMNS && i < table->rows.len; i++) {
        for (size_t column = 0; column < table->rows.at[i].cells.len; column++) {
            ShownCell *cell = &table->rows.at[i].cells.at[column];
            *cell = (ShownCell){cell->block, 1, 1};
        }
    }
}

WordPlace add_table(WordWriter *writer, const Block *block, Track track) {
    TableWriter table = {writer, block, track};
    list_rows(&table);
    if (!table.rows.len) {
        return (WordPlace){0};
    }
    settle_spans(&table);
    set_widths(&table);
    xmlNode *node = xml_add(writer->body, "w:tbl");
    xmlNode *properties = xml_add(node, "w:tblPr");
    word_add(properties, "w:tblStyle", "RulesTable");
    add_width(properties, "w:tblW", &table, 0, table.columns);
    xmlNode *look = word_add(properties, "w:tblLook", table.rows.at[0].is_header ? "0620" : "0600");
    xml_set_int(look, "w:firstRow", table.rows.at[0].is_header);
    xmlNode *grid = xml_add(node, "w:tblGrid");
    for (size_t i = 0; i < table.columns; i++) {
        xml_set_int(xml_add(grid, "w:gridCol"), "w:w", table.widths[i]);
    }
    for (size_t i = 0; i < table.rows.len; i++) {
        add_row(&table, node, &table.rows.at[i]);
    }
    // Without a paragraph between them, Word would make one table of two.
    writer->last = (WordPlace){add_styled(writer, writer->body, OWN_TABLE_GAP, track), track};
    return table.first;
}
