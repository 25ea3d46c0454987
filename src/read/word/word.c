#include "read/word/word.h"

#include "core/limits.h"
#include "core/unicode.h"
#include "core/xml.h"
#include "doc/number.h"
#include "read/decode.h"
#include "read/text/typed.h"
#include "read/word/pages.h"
#include "read/word/styles.h"

#include <stdlib.h>

typedef VEC(const xmlNode *) Nodes;

typedef struct Reader {
    Lines *lines;
    Arena *scratch;
    Package package;
    Styles styles;
    ParagraphLook look; // of the paragraph being read
    Map notes;          // "f3" or "e1" to a footnote or endnote that is not yet cited
    Nodes cited;        // notes that follow this paragraph
    Nodes boxes;        // text boxes that do
    Sections sections;
    size_t section; // the one being read
    size_t note_count;
    size_t depth;
    uint8_t aside;   // LINE_FOOTNOTE within a note
    bool in_cell;    // everything stays on one line
    bool in_symbols; // the run is in the Symbol font
    bool tabbed;     // the paragraph is a table's row, with tabs between its cells
    bool runs_on;    // the last paragraph's mark was deleted
    bool page_owed;  // a page started within this row
    bool laid_out;   // Word recorded where its pages start
    bool has_headings;
} Reader;

static void read_blocks(Reader *reader, const xmlNode *parent);

static void start_line(Reader *reader, bool first) {
    Line *next = &reader->lines->next;
    next->kind = reader->aside                               ? reader->aside
                 : first || reader->look.kind != LINE_BULLET ? reader->look.kind
                                                             : LINE_TEXT;
    next->level = first || next->kind == LINE_HEADING ? reader->look.level : 0;
    next->source_line = (uint32_t)reader->lines->print->lines.len + 1;
}

// The signs of the Symbol font that rules use. The rest are pictures, and show as a question mark in a box.
static Rune symbol_meaning(Rune code) {
    static const Rune meanings[][2] = {{0xA3, 0x2264}, {0xB3, 0x2265}, {0xB4, 0xD7},   {0xB8, 0xF7},
                                       {0xB1, 0xB1},   {0xB0, 0xB0},   {0xB7, 0x2022}, {0xAE, 0x2192},
                                       {0xAC, 0x2190}, {0xB9, 0x2260}, {0x2D, 0x2212}};
    for (size_t i = 0; i < COUNT_OF(meanings); i++) {
        if (meanings[i][0] == code) {
            return meanings[i][1];
        }
    }
    return code < 0x80 && is_one_of((char)code, " !#%&()+,./0123456789:;<=>?[]") ? code : 0xFFFD;
}

// Text in the Symbol font is stored in a private range.
static void add_text(Reader *reader, Str text) {
    Buf signs = {.arena = reader->scratch};
    for (size_t at = 0; reader->in_symbols && at < text.len;) {
        const Rune rune = rune_next(text, &at);
        buf_rune(&signs, rune >> 8 == 0xF0 ? symbol_meaning(rune & 0xFF) : rune);
    }
    lines_add_typed(reader->lines, decode_clean(reader->scratch, signs.len ? buf_str(&signs) : text));
}

// Word records a page that a break started a second time, before its first word, so only a break that was `typed`
// leaves a page blank.
static void turn_page(Reader *reader, bool typed) {
    Lines *lines = reader->lines;
    if (reader->in_cell || reader->aside) {
        reader->page_owed = reader->in_cell;
        return;
    }
    const bool only_number = reader->look.number.len && lines->text.len == reader->look.number.len;
    if (!only_number && lines_end(lines)) {
        start_line(reader, false);
        lines->next.flags |= LINE_JOINS;
    }
    if ((typed || !lines->turned) && lines->print->lines.len) {
        lines_next_page(lines);
    }
}

static void break_line(Reader *reader) {
    Lines *lines = reader->lines;
    if (reader->in_cell) {
        lines_add(lines, S(" "));
    } else if (lines_end(lines)) {
        lines_break(lines);
        start_line(reader, false);
    } else {
        lines_gap(lines, GAP_BLOCK);
    }
}

static void add_raised(Reader *reader, size_t number) {
    Lines *lines = reader->lines;
    const uint16_t style = lines->style;
    lines->style = STYLE_SUPER;
    lines_add(lines, str_format(reader->scratch, "%zu", number));
    lines->style = style;
}

static Str note_key(Reader *reader, const xmlNode *node) {
    return str_format(reader->scratch, "%c%.*s", node->name[0], FMT(xml_attribute(node, "id")));
}

static void cite_note(Reader *reader, const xmlNode *reference) {
    void **slot = map_slot(reader->scratch, &reader->notes, note_key(reader, reference));
    if (*slot && !reader->aside) {
        PUSH(reader->scratch, &reader->cited, *slot);
        *slot = NULL;
        add_raised(reader, reader->note_count + reader->cited.len);
    }
}

static void add_symbol(Reader *reader, const xmlNode *node) {
    const unsigned long code = strtoul(str_c(reader->scratch, xml_attribute(node, "char")), NULL, 16) & 0xFF;
    Buf text = {.arena = reader->scratch};
    buf_rune(&text, str_in(xml_attribute(node, "font"), "Symbol") ? symbol_meaning((Rune)code) : 0xFFFD);
    add_text(reader, buf_str(&text));
}

// Several tabs in a row only reach the next column.
static void add_tab(Reader *reader) {
    Lines *lines = reader->lines;
    if (!reader->tabbed) {
        lines_add(lines, S(" "));
    } else if (lines_has_text(lines) && lines->text.p[lines->text.len - 1] != '\t') {
        lines_next_cell(lines);
    }
}

static bool descend(Reader *reader) {
    enum { DEEPEST = 4 * LIMIT_NESTING };
    if (++reader->depth > DEEPEST) {
        lines_limit(reader->lines, "levels of a Word document", DEEPEST);
    }
    return !reader->lines->failed;
}

// Finds the pictures and text boxes in a drawing.
static void read_drawing(Reader *reader, const xmlNode *parent, Str *description) {
    for (const xmlNode *node = descend(reader) ? parent->children : NULL; node; node = node->next) {
        if (xml_is(node, "docPr")) {
            *description = decode_clean(reader->scratch, xml_attribute(node, "descr"));
        } else if (xml_is(node, "blip") || xml_is(node, "imagedata")) {
            const Str id = xml_attribute(node, xml_is(node, "blip") ? "embed" : "id");
            lines_picture(reader->lines, package_picture(&reader->package, id), *description);
        } else if (xml_is(node, "txbxContent")) {
            PUSH(reader->scratch, &reader->boxes, node);
        } else if (node->type == XML_ELEMENT_NODE && !xml_is(node, "Fallback")) {
            read_drawing(reader, node, description);
        }
    }
    reader->depth--;
}

static void read_run_part(Reader *reader, const xmlNode *node) {
    const Str name = str_of((const char *)node->name);
    if (str_in(name, "t")) {
        for (const xmlNode *text = node->children; text; text = text->next) {
            add_text(reader, text->type == XML_TEXT_NODE || text->type == XML_CDATA_SECTION_NODE
                                 ? str_of((const char *)text->content)
                                 : S(""));
        }
    } else if (str_in(name, "tab ptab")) {
        add_tab(reader);
    } else if (str_in(name, "noBreakHyphen")) {
        lines_add(reader->lines, S("-"));
    } else if (str_in(name, "lastRenderedPageBreak") ||
               (str_in(name, "br") && str_in(xml_attribute(node, "type"), "page"))) {
        reader->laid_out |= name.p[0] == 'l';
        turn_page(reader, name.p[0] == 'b');
    } else if (str_in(name, "br cr")) {
        break_line(reader);
    } else if (str_in(name, "sym")) {
        add_symbol(reader, node);
    } else if (str_in(name, "footnoteReference endnoteReference")) {
        cite_note(reader, node);
    } else if (str_in(name, "footnoteRef endnoteRef")) {
        add_raised(reader, reader->note_count);
    } else if (str_in(name, "drawing pict object AlternateContent")) {
        Str description = {0};
        read_drawing(reader, node, &description);
    }
}

static void read_run(Reader *reader, const xmlNode *run) {
    const xmlNode *properties = xml_child(run, "rPr");
    if (docx_is_on(properties, "vanish")) {
        return;
    }
    const xmlNode *fonts = xml_child(properties, "rFonts");
    reader->in_symbols = fonts && str_in(xml_attribute(fonts, "ascii"), "Symbol");
    reader->lines->style = styles_run(&reader->styles, properties, reader->look.style);
    for (const xmlNode *node = run->children; node; node = node->next) {
        if (node->type == XML_ELEMENT_NODE) {
            read_run_part(reader, node);
        }
    }
    reader->lines->style = 0;
}

static bool is_container(const xmlNode *node) {
    return node->type == XML_ELEMENT_NODE &&
           !str_in(str_of((const char *)node->name), "del moveFrom pPr rPr sdtPr sdtEndPr tcPr sectPr Fallback");
}

static void read_runs(Reader *reader, const xmlNode *parent) {
    for (const xmlNode *node = descend(reader) ? parent->children : NULL; node; node = node->next) {
        if (xml_is(node, "r")) {
            read_run(reader, node);
        } else if (is_container(node)) {
            const Link *outer = reader->lines->link;
            const Str url =
                xml_is(node, "hyperlink") ? package_target(&reader->package, xml_attribute(node, "id")) : (Str){0};
            reader->lines->link = url.len ? lines_url(reader->lines, url) : outer;
            read_runs(reader, node);
            reader->lines->link = outer;
        }
    }
    reader->depth--;
}

// Text boxes and notes stand after the paragraph or table that holds them.
static void read_asides(Reader *reader) {
    const Nodes boxes = reader->boxes;
    const Nodes cited = reader->cited;
    const bool quoted = reader->lines->quoted;
    reader->boxes = reader->cited = (Nodes){0};
    for (size_t i = 0; i < cited.len; i++) {
        reader->aside = LINE_FOOTNOTE;
        reader->note_count++;
        read_blocks(reader, cited.at[i]);
        reader->aside = LINE_TEXT;
    }
    for (size_t i = 0; i < boxes.len; i++) {
        reader->lines->quoted = true;
        read_blocks(reader, boxes.at[i]);
    }
    reader->lines->quoted = quoted;
}

// Whether tabs part the paragraph into three cells or more, of which the first is no rule's or item's number.
static bool is_tabbed(Reader *reader, const xmlNode *paragraph) {
    enum { FEWEST_CELLS = 3, LONGEST_ROW = 160 };
    Buf first = {.arena = reader->scratch};
    size_t cells = 0;
    size_t length = 0;
    bool parted = true;
    for (const xmlNode *run = paragraph && xml_is(paragraph, "p") ? paragraph->children : NULL; run; run = run->next) {
        for (const xmlNode *node = xml_is(run, "r") ? run->children : NULL; node; node = node->next) {
            const bool has_text = xml_is(node, "t") && node->children && node->children->type == XML_TEXT_NODE;
            const Str text = has_text ? str_trim(str_of((const char *)node->children->content)) : (Str){0};
            cells += text.len && parted;
            parted = xml_is(node, "tab") || (parted && !text.len);
            length += xml_is(node, "br") ? LONGEST_ROW : text.len;
            buf_add(&first, cells == 1 && length < LONGEST_ROW ? text : S(""));
        }
    }
    return cells >= FEWEST_CELLS && length < LONGEST_ROW && !typed_is_label(buf_str(&first));
}

// People who do not know Word's tables set them with tabs, a paragraph for each row.
static void start_tabbed_row(Reader *reader, const xmlNode *paragraph) {
    Lines *lines = reader->lines;
    if (lines->next.kind != LINE_TEXT || reader->look.number.len || !is_tabbed(reader, paragraph)) {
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
    if (lines->next.kind == LINE_HEADING && text.len > LONGEST_HEADING && is_one_of(str_last(text), ".:") &&
        number_scan(text, &number) && number.parts > 1) {
        lines->next.kind = LINE_TEXT;
        lines->next.level = 0;
    }
}

static void end_section(Reader *reader, const xmlNode *properties) {
    const Sections *sections = &reader->sections;
    if (reader->section + 1 < sections->len && sections->at[reader->section].properties == properties) {
        Section *next = &sections->at[++reader->section];
        const bool turns = section_turns_page(next->properties);
        if (turns) {
            turn_page(reader, false);
        }
        next->page = reader->lines->print->pages.len - turns;
    }
}

static void read_paragraph(Reader *reader, const xmlNode *paragraph) {
    Lines *lines = reader->lines;
    const xmlNode *properties = xml_child(paragraph, "pPr");
    const xmlNode *mark = xml_child(properties, "rPr");
    const bool quoted = lines->quoted;
    // Accepting the deletion of a paragraph's mark joins it to the next, whose number and style it takes.
    const bool deleted = xml_child(mark, "del") || xml_child(mark, "moveFrom");
    if (!(reader->runs_on && lines_has_text(lines)) && (!deleted || xml_child(paragraph, "r"))) {
        reader->look = styles_paragraph(&reader->styles, properties);
        if (reader->look.starts_page) {
            turn_page(reader, false);
        }
        if (!reader->in_cell) {
            start_line(reader, true);
            lines_gap(lines, GAP_BLOCK);
            reader->has_headings |= reader->look.kind == LINE_HEADING;
            start_tabbed_row(reader, paragraph);
        }
        lines_add(lines, decode_clean(reader->scratch, reader->look.number));
        lines_add(lines, S(" "));
    }
    read_runs(reader, paragraph);
    reader->runs_on = deleted;
    reader->tabbed = false;
    if (reader->in_cell || deleted) {
        return;
    }
    lines->quoted |= reader->look.quoted;
    demote_prose(lines);
    lines_end(lines);
    lines->quoted = quoted;
    lines->next = (Line){.gap = MAX(lines->next.gap, GAP_BLOCK)};
    read_asides(reader);
}

static void gather(Reader *reader, const xmlNode *parent, const char *name, Nodes *found) {
    for (const xmlNode *node = descend(reader) ? parent->children : NULL; node; node = node->next) {
        if (xml_is(node, name)) {
            PUSH(reader->scratch, found, node);
        } else if (xml_is(node, "sdt") || xml_is(node, "sdtContent") || xml_is(node, "customXml")) {
            gather(reader, node, name, found);
        }
    }
    reader->depth--;
}

static void read_row(Reader *reader, const xmlNode *row, const Nodes *cells) {
    Lines *lines = reader->lines;
    const xmlNode *properties = xml_child(row, "trPr");
    int64_t skipped = docx_number(properties, "gridBefore", 0);
    lines->next.kind = LINE_ROW;
    lines->next.flags = docx_is_on(properties, "tblHeader") ? LINE_HEADER_ROW : 0;
    lines->next.source_line = (uint32_t)lines->print->lines.len + 1;
    reader->in_cell = true;
    lines->next.joins_left = lines->next.joins_up = 0;
    for (size_t i = 0, column = 0; i < cells->len; i++) {
        for (int64_t n = 0; n < MIN(skipped, LIMIT_TABLE_COLUMNS); n++, column++) {
            lines_next_cell(lines);
        }
        read_blocks(reader, cells->at[i]);
        const xmlNode *cell = xml_child(cells->at[i], "tcPr");
        skipped = MIN(MAX(docx_number(cell, "gridSpan", 1), 1), LIMIT_TABLE_COLUMNS);
        const bool goes_on = xml_child(cell, "vMerge") && !str_in(docx_value(cell, "vMerge"), "restart");
        lines->next.joins_left |= lines_cells(column + 1, column + (size_t)skipped);
        lines->next.joins_up |= goes_on ? lines_cells(column, column + (size_t)skipped) : 0;
    }
    reader->in_cell = false;
    if (reader->page_owed && !lines->turned) {
        lines_next_page(lines);
    }
    reader->page_owed = false;
    lines_end(lines);
}

// A table of one cell is a box, and one within a cell only more of that cell's text.
static void read_table(Reader *reader, const xmlNode *table) {
    Nodes rows = {0};
    gather(reader, table, "tr", &rows);
    if (!reader->in_cell) {
        lines_end(reader->lines);
        lines_gap(reader->lines, GAP_BLOCK);
    }
    for (size_t i = 0; i < rows.len && !reader->lines->failed; i++) {
        Nodes cells = {0};
        if (!xml_child(xml_child(rows.at[i], "trPr"), "del")) {
            gather(reader, rows.at[i], "tc", &cells);
        }
        if (!reader->in_cell && cells.len && (rows.len > 1 || cells.len > 1)) {
            read_row(reader, rows.at[i], &cells);
            continue;
        }
        for (size_t cell = 0; cell < cells.len; cell++) {
            read_blocks(reader, cells.at[cell]);
        }
    }
    if (!reader->in_cell) {
        reader->lines->next = (Line){.gap = GAP_BLOCK};
        read_asides(reader);
    }
}

static void read_blocks(Reader *reader, const xmlNode *parent) {
    for (const xmlNode *node = descend(reader) ? parent->children : NULL; node && !reader->lines->failed;
         node = node->next) {
        if (xml_is(node, "p")) {
            read_paragraph(reader, node);
            end_section(reader, xml_child(xml_child(node, "pPr"), "sectPr"));
        } else if (xml_is(node, "tbl")) {
            read_table(reader, node);
        } else if (is_container(node)) {
            read_blocks(reader, node);
        }
    }
    reader->depth--;
}

static void index_notes(Reader *reader, const char *part) {
    const xmlNode *root = package_part(&reader->package, part);
    for (xmlNode *node = root ? root->children : NULL; node; node = node->next) {
        if (node->type == XML_ELEMENT_NODE) {
            *map_slot(reader->scratch, &reader->notes, note_key(reader, node)) = node;
        }
    }
}

// A section's properties stand at its end, but say how it starts.
static void find_sections(Reader *reader, const xmlNode *body) {
    Nodes paragraphs = {0};
    gather(reader, body, "p", &paragraphs);
    for (size_t i = 0; i <= paragraphs.len; i++) {
        const xmlNode *properties = xml_child(i < paragraphs.len ? xml_child(paragraphs.at[i], "pPr") : body, "sectPr");
        if (properties) {
            PUSH(reader->scratch, &reader->sections, (Section){properties, reader->sections.len ? SIZE_MAX : 0});
        }
    }
}

void read_docx(Lines *lines, Str bytes) {
    Arena scratch = {0};
    Reader reader = {.lines = lines, .scratch = &scratch};
    const xmlNode *body = package_open(&reader.package, lines, bytes);
    if (body) {
        reader.styles = styles_read(&reader.package, &scratch);
        index_notes(&reader, "footnotes.xml");
        index_notes(&reader, "endnotes.xml");
        find_sections(&reader, body);
        read_blocks(&reader, body);
        lines_end(lines);
        settle_pages(lines, &reader.sections, reader.laid_out);
        for (size_t i = 0; i < lines->print->lines.len && !reader.has_headings; i++) {
            lines->print->lines.at[i].flags |= LINE_PLAIN;
        }
    }
    package_close(&reader.package);
    arena_free(&scratch);
}
