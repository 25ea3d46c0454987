// Paragraphs and tables, with the notes and text boxes that follow them.
#include "core/limits.h"
#include "doc/number.h"
#include "read/decode.h"
#include "read/text/typed.h"
#include "read/word/reader.h"

// Text boxes and notes stand after the paragraph or table that holds them.
static void read_asides(WordReader *reader) {
    const Nodes boxes = reader->boxes;
    const CitedNotes cited = reader->notes.due;
    const bool quoted = reader->lines->quoted;
    reader->boxes = (Nodes){0};
    reader->notes.due = (CitedNotes){0};
    for (size_t i = 0; i < cited.len; i++) {
        reader->aside = LINE_FOOTNOTE;
        reader->note = cited.at[i];
        word_read_blocks(reader, cited.at[i].node);
        reader->aside = LINE_TEXT;
    }
    for (size_t i = 0; i < boxes.len; i++) {
        reader->lines->quoted = true;
        word_read_blocks(reader, boxes.at[i]);
    }
    reader->lines->quoted = quoted;
}

// Whether tabs part the paragraph into three cells or more, of which the first is no rule's or item's number.
static bool is_tabbed(WordReader *reader, const xmlNode *paragraph) {
    enum { FEWEST_CELLS = 3, LONGEST_ROW = 160 };
    Buf first = {.arena = reader->scratch};
    size_t cells = 0;
    size_t length = 0;
    bool parted = true;
    for (const xmlNode *run = paragraph && xml_is(paragraph, "p") ? paragraph->children : NULL; run; run = run->next) {
        for (const xmlNode *node = xml_is(run, "r") ? run->children : NULL; node; node = node->next) {
            const Str text = xml_is(node, "t") ? str_trim(xml_text(reader->scratch, node)) : S("");
            cells += text.len && parted;
            parted = xml_is(node, "tab") || (parted && !text.len);
            length += xml_is(node, "br") ? LONGEST_ROW : text.len;
            buf_add(&first, cells == 1 && length < LONGEST_ROW ? text : S(""));
        }
    }
    return cells >= FEWEST_CELLS && length < LONGEST_ROW && !typed_is_label(buf_str(&first));
}

// People who do not know Word's tables set them with tabs, a paragraph for each row.
static void start_tabbed_row(WordReader *reader, const xmlNode *paragraph) {
    Lines *lines = reader->lines;
    if (reader->declarations || lines->next.kind != LINE_TEXT || reader->look.number.len ||
        !is_tabbed(reader, paragraph)) {
        return;
    }
    const bool goes_on = is_tabbed(reader, xmlPreviousElementSibling((xmlNode *)paragraph)) &&
                         lines->print->lines.len && LAST(&lines->print->lines).kind == LINE_ROW;
    reader->tabbed = goes_on || is_tabbed(reader, xmlNextElementSibling((xmlNode *)paragraph));
    if (reader->tabbed) {
        reader->look.kind = lines->next.kind = LINE_ROW;
        lines->next.gap = goes_on ? GAP_NONE : GAP_BLOCK;
    }
}

// A heading style is the easiest way to number rules, so whole sentences in one are no heading.
static void demote_prose(Lines *lines) {
    enum { LONGEST_HEADING = 60 };
    const Str text = {lines->text.p, lines->text.len};
    Number number;
    const bool is_prose = text.len > LONGEST_HEADING && is_one_of(str_last(text), ".:");
    if (lines->next.kind == LINE_HEADING && is_prose && number_scan(text, &number) && number.parts > 1) {
        lines->next.kind = LINE_TEXT;
        lines->next.level = 0;
    }
}

static void end_section(WordReader *reader, const xmlNode *properties) {
    const WordSections *sections = &reader->sections;
    if (reader->section + 1 < sections->len && sections->at[reader->section].properties == properties) {
        WordSection *next = &sections->at[++reader->section];
        const bool turns = section_turns_page(next->properties);
        if (turns) {
            word_turn_page(reader, false);
        }
        next->page = reader->lines->print->pages.len - turns;
    }
}

static bool shows_text(const WordReader *reader, const xmlNode *node) {
    if (xml_is(node, "r")) {
        return xml_child(node, "t") && !styles_run(&reader->styles, xml_child(node, "rPr"), reader->look.text).hidden;
    }
    const xmlNode *child = word_is_container(node) ? node->children : NULL;
    while (child && !shows_text(reader, child)) {
        child = child->next;
    }
    return child != NULL;
}

static void start_paragraph(WordReader *reader, const xmlNode *paragraph) {
    reader->look = styles_paragraph(&reader->styles, xml_child(paragraph, "pPr"));
    if (reader->look.starts_page) {
        word_turn_page(reader, false);
    }
    if (!reader->in_cell) {
        reader->declared = (Declared){
            .is_counted = reader->look.number.len > 0, .depth = reader->look.depth, .style = reader->look.own};
        word_start_line(reader, true);
        lines_gap(reader->lines, GAP_BLOCK);
        reader->has_headings |= reader->look.kind == LINE_HEADING;
        start_tabbed_row(reader, paragraph);
    } else {
        reader->declared.style = reader->look.own;
    }
    // A hidden paragraph takes a number, but does not show it.
    const xmlNode *mark = xml_child(xml_child(paragraph, "pPr"), "rPr");
    const bool hidden = styles_run(&reader->styles, mark, reader->look.text).hidden && !shows_text(reader, paragraph);
    const Str number = hidden ? S("") : decode_clean(reader->scratch, reader->look.number);
    lines_add(reader->lines, str_format(reader->scratch, " %.*s ", FMT(number)));
}

static void read_paragraph(WordReader *reader, const xmlNode *paragraph) {
    Lines *lines = reader->lines;
    const xmlNode *properties = xml_child(paragraph, "pPr");
    const bool quoted = lines->quoted;
    const xmlNode *following = xmlNextElementSibling((xmlNode *)paragraph);
    while (following && str_in(word_name(following), "bookmarkStart bookmarkEnd")) {
        following = xmlNextElementSibling((xmlNode *)following);
    }
    if (following && xml_is(following, "p") && !reader->drop_cap && styles_is_drop_cap(&reader->styles, properties)) {
        reader->drop_cap = paragraph;
        return;
    }
    if (!reader->in_cell && !reader->aside) {
        notes_reach(&reader->notes, paragraph, true);
        read_asides(reader);
    }
    start_paragraph(reader, paragraph);
    lines->quoted |= reader->look.quoted && reader->declarations && !reader->in_cell;
    if (reader->drop_cap) {
        word_read_runs(reader, reader->drop_cap);
        reader->drop_cap = NULL;
    }
    word_read_runs(reader, paragraph);
    reader->tabbed = false;
    if (reader->in_cell) {
        return;
    }
    lines->quoted |= reader->look.quoted;
    if (!reader->declarations) {
        demote_prose(lines);
    } else if (reader->look.own == OWN_DIVIDER && !lines_has_text(lines)) {
        lines_divider(lines);
    }
    word_end_line(reader);
    lines->quoted = quoted;
    lines->next = (Line){.gap = MAX(lines->next.gap, GAP_BLOCK)};
    notes_reach(&reader->notes, paragraph, false);
    read_asides(reader);
}

void word_gather(WordReader *reader, const xmlNode *parent, const char *name, Nodes *found) {
    for (const xmlNode *node = parent->children; node; node = node->next) {
        if (xml_is(node, name)) {
            PUSH(reader->scratch, found, node);
        } else if (xml_is(node, "sdt") || xml_is(node, "sdtContent") || xml_is(node, "customXml")) {
            word_gather(reader, node, name, found);
        }
    }
}

static void read_row(WordReader *reader, const xmlNode *row, const Nodes *cells) {
    Lines *lines = reader->lines;
    const xmlNode *properties = xml_child(row, "trPr");
    int64_t skipped = word_number(properties, "gridBefore", 0);
    lines->next.kind = LINE_ROW;
    lines->next.flags = word_is_on(properties, "tblHeader") ? LINE_HEADER_ROW : 0;
    lines->next.source_line = (uint32_t)lines->print->lines.len + 1;
    reader->in_cell = true;
    lines->next.joins_left = lines->next.joins_up = 0;
    for (size_t i = 0, column = 0; i < cells->len; i++) {
        for (int64_t n = 0; n < MIN(skipped, LIMIT_TABLE_COLUMNS); n++, column++) {
            lines_next_cell(lines);
        }
        reader->in_last_column = reader->declarations && column == OWN_LAST_COLUMN;
        word_read_blocks(reader, cells->at[i]);
        const xmlNode *cell = xml_child(cells->at[i], "tcPr");
        skipped = MIN(MAX(word_number(cell, "gridSpan", 1), 1), LIMIT_TABLE_COLUMNS);
        const bool goes_on = xml_child(cell, "vMerge") && !str_in(word_value(cell, "vMerge"), "restart");
        lines->next.joins_left |= lines_cells(column + 1, column + (size_t)skipped);
        lines->next.joins_up |= goes_on ? lines_cells(column, column + (size_t)skipped) : 0;
    }
    reader->in_cell = reader->in_last_column = false;
    if (reader->page_owed && !lines->turned) {
        lines_next_page(lines);
    }
    reader->page_owed = false;
    word_end_line(reader);
}

// A table of one cell is a box, and one within a cell only more of that cell's text.
static void read_table(WordReader *reader, const xmlNode *table) {
    Nodes rows = {0};
    word_gather(reader, table, "tr", &rows);
    if (!reader->in_cell) {
        word_end_line(reader);
        reader->declared = (Declared){0};
        lines_gap(reader->lines, GAP_BLOCK);
    }
    for (size_t i = 0; i < rows.len && !reader->lines->failed; i++) {
        Nodes cells = {0};
        const xmlNode *properties = xml_child(rows.at[i], "trPr");
        if (!word_is_on(properties, "hidden")) {
            word_gather(reader, rows.at[i], "tc", &cells);
        }
        if (!reader->in_cell && cells.len && (rows.len > 1 || cells.len > 1 || reader->declarations)) {
            read_row(reader, rows.at[i], &cells);
            continue;
        }
        for (size_t cell = 0; cell < cells.len; cell++) {
            word_read_blocks(reader, cells.at[cell]);
        }
    }
    if (!reader->in_cell) {
        reader->lines->next = (Line){.gap = GAP_BLOCK};
        read_asides(reader);
    }
}

void word_read_blocks(WordReader *reader, const xmlNode *parent) {
    for (const xmlNode *node = parent->children; node && !reader->lines->failed; node = node->next) {
        if (xml_is(node, "p")) {
            read_paragraph(reader, node);
            end_section(reader, xml_child(xml_child(node, "pPr"), "sectPr"));
        } else if (xml_is(node, "tbl")) {
            read_table(reader, node);
        } else if (word_is_container(node)) {
            word_read_blocks(reader, node);
        }
    }
}
